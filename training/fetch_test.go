package training

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// zipped packs files that each hold their own name. A name that ends in @ is a symbolic link.
func zipped(t *testing.T, prefix string, names ...string) []byte {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range names {
		header := &zip.FileHeader{Name: prefix + name}
		if strings.HasSuffix(name, "@") {
			header.SetMode(fs.ModeSymlink)
		}
		file, err := writer.CreateHeader(header)
		if err == nil && !strings.HasSuffix(name, "/") {
			_, err = file.Write([]byte(name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func releaseFiles(extra ...string) []string {
	names := []string{"data/"}
	for _, pattern := range wikiContents() {
		names = append(names, strings.ReplaceAll(pattern, "*", "1"))
	}
	return append(names, extra...)
}

func sending(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func expectEntries(t *testing.T, folder string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != want {
		t.Errorf("the folder holds %v (%v), want %d entries", entries, err, want)
	}
}

func TestFetchUnpacksOnceAndNeverOverwrites(t *testing.T) {
	for _, prefix := range []string{"WikiTableQuestions/", ""} {
		parent := t.TempDir()
		folder := filepath.Join(parent, "wtq")
		if err := FetchWikiTableQuestions(t.Context(), serve(t, sending(zipped(t, prefix, releaseFiles()...))), folder+"/"); err != nil {
			t.Fatal(err)
		}
		unwanted := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a needless download") })
		if err := FetchWikiTableQuestions(t.Context(), unwanted, folder); !errors.Is(err, fs.ErrExist) {
			t.Errorf("fetching again: %v", err)
		}
		if got, err := os.ReadFile(filepath.Join(folder, "csv", "1-csv", "1.tsv")); string(got) != "csv/1-csv/1.tsv" {
			t.Errorf("a table holds %q (%v)", got, err)
		}
		expectEntries(t, parent, 1)
	}
}

func TestFailedFetchLeavesNothing(t *testing.T) {
	with := func(extra ...string) http.HandlerFunc { return sending(zipped(t, "", releaseFiles(extra...)...)) }
	good := zipped(t, "", releaseFiles()...)
	cutShort := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(good)))
		_, _ = w.Write(good[:100])
	}
	for want, handler := range map[string]http.HandlerFunc{
		"404":                      http.NotFound,
		"unexpected EOF":           cutShort,
		"not a valid zip":          sending([]byte("<html>")),
		"checksum":                 sending(bytes.Replace(good, []byte(".tsvdata/"), []byte(".tsvDATA/"), 1)),
		"larger than 10000 bytes":  sending(make([]byte, 10_001)),
		"more than 500 bytes":      with(strings.Repeat("x", 250)),
		"more than 13 entries":     with("a", "b", "c"),
		"escapes":                  with("../../outside"),
		"not a regular file":       with("link@"),
		`"data/training.tsv"`:      with("data/training.tsv"),
		"has no data/training.tsv": sending(zipped(t, "", "README.md")),
	} {
		t.Run(want, func(t *testing.T) {
			parent := t.TempDir()
			err := fetchWiki(t.Context(), serve(t, handler), filepath.Join(parent, "wtq"), archiveLimits{10_000, 500, 13})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("error %v", err)
			}
			expectEntries(t, parent, 0)
		})
	}
}

func TestCancelledFetchLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	url := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	parent := t.TempDir()
	if err := FetchWikiTableQuestions(ctx, url, filepath.Join(parent, "wtq")); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
	expectEntries(t, parent, 0)
}
