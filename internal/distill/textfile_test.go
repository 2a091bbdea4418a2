package distill

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/vectors"
)

func write(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func importText(t *testing.T, content string, opts Options) (*vectors.Table, error) {
	t.Helper()
	return Import(t.Context(), write(t, t.TempDir(), "vectors.txt", content), opts)
}

// The words differ most in the second dimension and share the first.
const glove = "Fee 9 4 1\n, 1 1 1\nfee 0 0 1\nfine 9 4 -1\nat home 1 2 3\ncat 9 -4 1\ndog 9 -4 -1\n"

func TestTextIsCentredAndReduced(t *testing.T) {
	for _, content := range []string{glove, "7 3\r\n" + strings.ReplaceAll(glove, "\n", " \r\n")} {
		for dimensions, want := range map[int][]float32{1: {1, -1}, 2: {15.0 / 17, -15.0 / 17}} {
			table, err := importText(t, content, Options{Dimensions: dimensions, MaxBytes: 1000})
			if err != nil {
				t.Fatal(err)
			}
			fee := table.Lookup("fee")
			got := []float32{vectors.Cosine(fee, table.Lookup("fine")), vectors.Cosine(fee, table.Lookup("cat"))}
			if table.Len() != 4 || got[0] < want[0]-0.01 || got[0] > want[0]+0.01 || got[1] != -got[0] {
				t.Errorf("%d dimensions: %d words with cosines %v, want 4 with %v", dimensions, table.Len(), got, want)
			}
		}
	}
}

func TestTheFirstWordsThatFitAreKept(t *testing.T) {
	table, err := importText(t, glove, Options{Dimensions: 50, MaxBytes: 43})
	if err != nil {
		t.Fatal(err)
	}
	if size := len(table.Encode()); size != 43 || table.Lookup("cat") == nil || table.Lookup("dog") != nil {
		t.Errorf("%d words in %d bytes, want the first 3 in 43", table.Len(), size)
	}
}

func TestUnreadableText(t *testing.T) {
	for content, want := range map[string]string{
		"":                   "fewer than two words",
		"a,b,c\n":            "line 1: too few numbers",
		"a 1 2\nb 1\n":       "line 2: too few numbers",
		"a 1 2\nb 1 NaN\n":   `line 2: "NaN" is not a number`,
		"this is some prose": `line 1: "is" is not a number`,
	} {
		if _, err := importText(t, content, Options{Dimensions: 2, MaxBytes: 1000}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", content, err, want)
		}
	}
}
