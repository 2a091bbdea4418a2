package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// guard decides who may talk to the server.
type guard struct {
	// token is hashed, so that comparing takes the same time whatever its length. It is nil if there is none.
	token *[sha256.Size]byte
	hosts []string
}

func newGuard(token string, hosts []string) (guard, error) {
	g := guard{hosts: []string{"localhost"}}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return g, errors.New("a token must be printable ASCII without spaces, or no header could carry it")
	}
	if token != "" {
		g.token = new(sha256.Sum256([]byte(token)))
	}
	for _, host := range hosts {
		name := hostName(host)
		switch {
		case name == "" || strings.ContainsAny(host, "/* "):
			return g, fmt.Errorf("%q is not a host's name, such as tables.example.org", host)
		case token == "" && !IsLoopback(name):
			return g, fmt.Errorf("answering to the name %s needs a token", name)
		}
		g.hosts = append(g.hosts, name)
	}
	return g, nil
}

// IsLoopback reports whether a host, given without a port, can only be this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// hostName drops the port, which a tunnel or a container changes.
func hostName(hostPort string) string {
	if _, err := netip.ParseAddr(hostPort); err != nil {
		hostPort = (&url.URL{Host: hostPort}).Hostname()
	}
	return strings.ToLower(strings.TrimSuffix(hostPort, "."))
}

func (g guard) check(r *http.Request, forAPI bool) error {
	switch {
	case !g.answersTo(r):
		return huma.Error403Forbidden("the Host header does not name this server; --allow-host adds a name")
	case isFromAnotherSite(r, forAPI):
		return huma.Error403Forbidden("requests from other sites' pages are refused")
	case forAPI && !g.hasToken(r):
		return huma.ErrorWithHeaders(huma.Error401Unauthorized("send this server's token in the header Authorization: Bearer TOKEN"),
			http.Header{"Www-Authenticate": {"Bearer"}})
	}
	return nil
}

// answersTo stops a foreign page whose own name has been made to resolve to this machine.
func (g guard) answersTo(r *http.Request) bool {
	name := hostName(r.Host)
	if IsLoopback(name) || slices.Contains(g.hosts, name) {
		return true
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.Equal(net.ParseIP(name))
}

// isFromAnotherSite lets a link lead to the page. Unlike [http.CrossOriginProtection], it covers GET.
func isFromAnotherSite(r *http.Request, forAPI bool) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return forAPI && (site == "cross-site" || site == "same-site")
}

func (g guard) hasToken(r *http.Request) bool {
	if g.token == nil {
		return true
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given := sha256.Sum256([]byte(strings.TrimSpace(token)))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(given[:], g.token[:]) == 1
}

func setSafeHeaders(h http.Header) {
	h.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin") // with no-referrer, a browser may send its own page's Origin as null
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
}
