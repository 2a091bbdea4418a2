package server

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestForeignHostsAndOrigins(t *testing.T) {
	c := start(t, newServer(Config{}))
	for header, allowed := range map[string]bool{
		"Host: localhost:9000": true, "Host: LOCALHOST.": true, "Host: [::1]:80": true, "Origin: " + c.url: true, "Sec-Fetch-Site: same-origin": true,
		"Host: other.example": false, "Host: localhost.other.example": false, "Host: 127.0.0.1.other.example": false, "Host: 192.0.2.1": false,
		"Origin: https://other.example": false, "Origin: null": false, "Origin: http://127.0.0.1:1": false,
		"Sec-Fetch-Site: cross-site": false, "Sec-Fetch-Site: same-site": false,
	} {
		for request, body := range map[string]string{"GET /api/tables": "", askOrders: byRegion} {
			if r := c.send(request, body, header); (r.status == http.StatusOK) != allowed || !allowed && r.status != http.StatusForbidden {
				t.Errorf("%s with %s: %s", request, header, r)
			}
		}
	}
	wantProblem(t, c.send("GET /", "", "Host: other.example"), http.StatusForbidden, "--allow-host")
	page := c.send("GET /", "", "Sec-Fetch-Site: cross-site") // a link to the page
	if page.status != http.StatusOK || !strings.HasPrefix(page.header.Get("Content-Security-Policy"), "default-src 'self';") {
		t.Errorf("the page came with %d and %v", page.status, page.header)
	}
}

func TestTheServerAnswersToTheAddressThatItWasReachedAt(t *testing.T) {
	s := newServer(Config{Token: "sesame"})
	ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP("192.0.2.1"), Port: 8080})
	for host, status := range map[string]int{"192.0.2.1:8080": http.StatusOK, "192.0.2.2:8080": http.StatusForbidden} {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, "http://"+host+"/", nil))
		wantEqual(t, w.Code, status)
	}
}

func TestToken(t *testing.T) {
	c := start(t, newServer(Config{Token: "sesame", Hosts: []string{"Tables.example:443"}}))
	for _, request := range []string{"GET /api/health", "GET /api/tables", askOrders, "POST /models/tabask", "GET //api/tables", "GET /x/../api/tables", "GET /%61pi/tables"} {
		for _, header := range []string{"X: y", "Authorization: Bearer sesam", "Authorization: Basic sesame", "Authorization: Bearer"} {
			wantProblem(t, c.send(request, "", header), http.StatusUnauthorized, "Authorization: Bearer")
		}
	}
	wantEqual(t, c.send("GET /api/health", "").header.Get("WWW-Authenticate"), "Bearer")
	wantEqual(t, c.send(askOrders, byRegion, "Authorization: bearer sesame", "Host: tables.example", "Origin: https://tables.example").status, http.StatusOK)
	wantEqual(t, c.send("GET /", "").status, http.StatusOK)
}

func TestUnsafeConfigsAreRefused(t *testing.T) {
	for want, config := range map[string]Config{
		"needs a token":     {Hosts: []string{"tables.example"}},
		"not a host's name": {Token: "sesame", Hosts: []string{"https://tables.example"}},
		"printable ASCII":   {Token: "sesame\n"},
		"negative":          {Limits: Limits{Tables: -1}},
	} {
		config.Model = must(defaultModel())
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := newServer(Config{}).Serve(t.Context(), seeminglyPublic{listen()}); err == nil || !strings.Contains(err.Error(), "needs a token") {
		t.Errorf("got %v", err)
	}
}

// seeminglyPublic listens on loopback, and says that it listens everywhere.
type seeminglyPublic struct{ net.Listener }

func (seeminglyPublic) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 8080} }

func TestTheLogHoldsNothingThatAClientSent(t *testing.T) {
	var log bytes.Buffer
	s := newServer(Config{Log: slog.New(slog.NewTextHandler(&log, nil))})
	s.routes.HandleFunc("/api/panic", func(http.ResponseWriter, *http.Request) { panic("secret") })
	s.routes.HandleFunc("/api/panic/later", func(w http.ResponseWriter, r *http.Request) {
		_, err := work(r.Context(), s, func(context.Context) (int, error) { panic("secret") })
		writeProblem(w, err)
	})
	listening := httptest.NewServer(s)
	defer listening.Close()
	c := connect(t, listening.URL)
	path := c.upload("secret.csv", "Secret,N\nsecret,1\n")
	c.send("POST "+path+"/ask", `{"question": "where is the secret?"}`)
	c.send("POST "+path+"/teach", `{"synonym": "secret", "column": "secrets"}`)
	c.send("POST /models/tabask", `{"query": "secret", "table": {"secret": "secret"}}`)
	c.send("SECRET /api/tables/secret?secret", "")
	c.send("GET /secret", "", "Host: secret.example")
	wantProblem(t, c.send("GET /api/panic", ""), http.StatusInternalServerError, "a fault of its own")
	wantProblem(t, c.send("GET /api/panic/later", ""), http.StatusInternalServerError, "a fault of its own")
	listening.Close()
	if text := log.String(); strings.Contains(strings.ToLower(text), "secret") || strings.Count(text, "msg=request") != 8 ||
		!strings.Contains(text, `route="POST /api/tables/{id}/ask" status=200`) {
		t.Errorf("the log is:\n%s", text)
	}
}
