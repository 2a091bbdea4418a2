package page_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/page"
)

func TestAssetsHaveTheirTypes(t *testing.T) {
	for path, want := range map[string]string{"/": "text/html", "/main.js": "javascript", "/base.css": "text/css", "/icon.svg": "image/svg+xml"} {
		response := httptest.NewRecorder()
		page.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if got := response.Header().Get("Content-Type"); response.Code != http.StatusOK || !strings.Contains(got, want) {
			t.Errorf("%s: status %d and type %q, want 200 and %s", path, response.Code, got, want)
		}
	}
}

func TestAssetsParseNoMarkupAndNameNoOtherHost(t *testing.T) {
	forbidden := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|setHTML|DOMParser|document\.write|srcdoc|\beval\(|https?://`)
	files, err := os.ReadDir("assets")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		text, err := os.ReadFile("assets/" + file.Name())
		if err != nil {
			t.Fatal(err)
		}
		if found := forbidden.FindString(strings.ReplaceAll(string(text), `xmlns="http://www.w3.org/2000/svg"`, "")); found != "" {
			t.Errorf("%s has %s", file.Name(), found)
		}
	}
}
