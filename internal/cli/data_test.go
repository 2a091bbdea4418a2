package cli

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

func TestFetchReportsMistakes(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	parent := t.TempDir()
	fresh := filepath.Join(parent, "wtq")
	for want, args := range map[string][]string{
		"usage":            {"--to", fresh},
		"unknown data set": {"spider", "--to", fresh},
		"404 Not Found":    {"wtq", "--to", fresh},
		"already exists":   {"wtq", "--to", parent},
		"can't make":       {"wtq", "--to", filepath.Join(fresh, "inner")},
		"can't be empty":   {"wtq", "--to", ""},
	} {
		var stdout, stderr strings.Builder
		code := Run(t.Context(), append([]string{"data", "fetch", "--url", server.URL}, args...), nil, &stdout, &stderr)
		if code != exitError || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%v: exit %d and %q, want an error with %q", args, code, stderr.String(), want)
		}
	}
}
