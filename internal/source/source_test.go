package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/table"
)

// show writes a table as "a|b / 1|2".
func show(t *table.Table) string {
	lines := make([][]string, t.Len()+1)
	for _, c := range t.Columns {
		lines[0] = append(lines[0], c.Name)
		for row, code := range c.Codes {
			lines[row+1] = append(lines[row+1], c.Text(code))
		}
	}
	var joined []string
	for _, line := range lines {
		joined = append(joined, strings.Join(line, "|"))
	}
	return strings.Join(joined, " / ")
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"commas.csv", "a,b\r\n1,2\r\n\r\n3,4", "a|b / 1|2 / 3|4"},
		{"tabs.tsv", "a, b, c\td\n1, 2, 3\t\n", "a, b, c|d / 1, 2, 3|"},
		{"semicolons.csv", "a;b, net\n1,5;2,5\n", "a|b, net / 1,5|2,5"},
		{"bars", "a|b\n1,5|2\n", "a|b / 1,5|2"},
		{"one column.csv", "a\nx;y\n", "a / x;y"},
		{"gap.csv", "a\n\"x\ny\"\n\nz\n\n", "a / x\ny /  / z"},
		{"only header.csv", "a,b\n", "a|b"},
		{"ragged.csv", "a,b\n1\n2,3,,\n", "a|b / 1| / 2|3"},
		{"old mac.csv", "a,b\r1,2\r", "a|b / 1|2"},
		{"quoted.csv", "a,b\n\"x,\n\"\"y\"\"\",\"\"\n", "a|b / x,\n\"y\"|"},
		{"inches.csv", "a,b\n5\" nail,1\n6\" nail,2\n", `a|b / 5" nail|1 / 6" nail|2`},
		{"title.csv", "a,b\n\"Help!\" (live),1\n\"x\",2\n", `a|b / "Help!" (live)|1 / x|2`},
		{"padded.csv", "a,b\n\"x,y\" ,1\nz,2\n", "a|b / x,y|1 / z|2"},
		{"utf-8 mark.csv", "\ufeff\"a\",b\né,2\n", "a|b / é|2"},
		{"utf-16.csv", "\xff\xfea\x00\n\x00\xe9\x00", "a / é"},
	} {
		got, err := (Options{}).Read(strings.NewReader(c.data), c.name)
		if err != nil {
			t.Error(err)
		} else if show(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, show(got), c.want)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for data, want := range map[string]string{
		"":                           "the file is empty",
		"\ufeff \n\n":                "the file is empty",
		"\x89PNG\r\n\x00\x00":        "this is a binary file",
		"a\nb\ncaf\xe9\n":            "line 3: the text is not UTF-8",
		"\ufeffa\ncaf\xe9\n":         "line 2: the text is not UTF-8",
		"a,b\n\"1\n\",2\n1,2,3\n":    "line 4 has 3 cells, but the header has 2",
		"a,b\n1,\"x\n2,y\n":          "line 2: a quote opens a cell but does not close it",
		"a,b\n1,\"x\n2,\"y\"\n3,z\n": "line 2: a quote opens a cell but does not close it",
	} {
		_, err := (Options{}).Read(strings.NewReader(data), "t.csv")
		if err == nil || !strings.HasPrefix(err.Error(), "t.csv: "+want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestOpen(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "sales.2024.csv")
	if _, err := Open(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: got %v", err)
	}
	if _, err := Open(folder); !errors.Is(err, ErrFolder) {
		t.Errorf("folder: got %v", err)
	}
	if err := os.WriteFile(path, []byte("a\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := Open(path); err != nil || got.Name != "sales.2024" || show(got) != "a / 1" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func BenchmarkReadMillionRows(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	regions := []string{"North", "South", "East", "West"}
	data := []byte("Order,Date,Customer,Region,Units,Amount\n")
	for i := range 1_000_000 {
		data = fmt.Appendf(data, "%d,%d-%02d-%02d,Customer %d,%s,%d,%.2f\n", i+1, 2020+random.IntN(5), 1+random.IntN(12), 1+random.IntN(28),
			random.IntN(20_000), regions[random.IntN(len(regions))], 1+random.IntN(50), random.Float64()*2000)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := (Options{}).Read(bytes.NewReader(data), "orders.csv"); err != nil {
			b.Fatal(err)
		}
	}
}
