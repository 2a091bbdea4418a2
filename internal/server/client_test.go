package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

var defaultModel = sync.OnceValues(tabask.DefaultModel)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) string { return filepath.Join("..", "..", "examples", name) }

// newServer fills in the model, and serves examples/orders.csv unless the config has tables.
func newServer(config Config) *Server {
	config.Model = must(defaultModel())
	if config.Tables == nil {
		config.Tables = []*tabask.Table{must(tabask.Open(example("orders.csv")))}
	}
	return must(New(config))
}

// client talks to a server on loopback.
type client struct {
	testing.TB
	url  string
	http *http.Client
}

func start(tb testing.TB, s http.Handler) client {
	listening := httptest.NewServer(s)
	tb.Cleanup(listening.Close)
	return connect(tb, listening.URL)
}

func connect(tb testing.TB, url string) client {
	c := client{tb, url, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}}
	tb.Cleanup(c.http.CloseIdleConnections)
	return c
}

type result struct {
	status int
	header http.Header
	body   []byte
}

// try sends a request such as "GET /api/health", with headers such as "Origin: null".
func (c client) try(request string, body io.Reader, headers ...string) (result, error) {
	method, path, _ := strings.Cut(request, " ")
	r := must(http.NewRequestWithContext(context.Background(), method, c.url+path, body))
	for _, header := range headers {
		if name, value, _ := strings.Cut(header, ": "); name == "Host" {
			r.Host = value
		} else {
			r.Header.Set(name, value)
		}
	}
	response, err := c.http.Do(r)
	if err != nil {
		return result{}, err
	}
	defer response.Body.Close()
	var content bytes.Buffer
	_, err = content.ReadFrom(response.Body)
	return result{response.StatusCode, response.Header, content.Bytes()}, err
}

func (c client) send(request, body string, headers ...string) result {
	c.Helper()
	r, err := c.try(request, strings.NewReader(body), headers...)
	if err != nil {
		c.Fatal(err)
	}
	return r
}

// call sends a request that must succeed, and decodes its reply.
func call[T any](c client, request, body string) (reply T) {
	c.Helper()
	r := c.send(request, body)
	if err := json.Unmarshal(r.body, &reply); err != nil || r.status >= 300 {
		c.Fatalf("%s %s: %d %s (%v)", request, body, r.status, r.body, err)
	}
	return reply
}

// upload gives the new table's path.
func (c client) upload(name, content string) string {
	c.Helper()
	return "/api/tables/" + call[TableSummary](c, "POST /api/tables?name="+url.QueryEscape(name), content).ID
}

func toJSON(value any) string { return string(must(json.Marshal(value))) }

func (r result) String() string { return fmt.Sprintf("%d %s", r.status, r.body) }

func wantProblem(tb testing.TB, r result, status int, detail string) {
	tb.Helper()
	var problem huma.ErrorModel
	err := json.Unmarshal(r.body, &problem)
	if err != nil || r.status != status || problem.Status != status || !strings.Contains(problem.Detail, detail) ||
		r.header.Get("Content-Type") != "application/problem+json" {
		tb.Errorf("got %s, want a problem %d with %q", r, status, detail)
	}
}
