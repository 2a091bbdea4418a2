package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tabask/tabask/internal/table"
)

// fileCase is a file and the table that it holds or, after "error: ", a part of the message.
type fileCase struct {
	name, data string
	options    Options
	want       string
}

// checkFiles reads each file both from disk and as a stream.
func checkFiles(t *testing.T, cases []fileCase) {
	t.Helper()
	folder := t.TempDir()
	for _, c := range cases {
		path := filepath.Join(folder, c.name)
		if err := os.WriteFile(path, []byte(c.data), 0o600); err != nil {
			t.Fatal(err)
		}
		opened, openErr := c.options.Open(path)
		c.check(t, opened, openErr)
		streamed, streamErr := c.options.Read(iotest.HalfReader(strings.NewReader(c.data)), c.name)
		c.check(t, streamed, streamErr)
	}
}

func (c fileCase) check(t *testing.T, got *table.Table, err error) {
	t.Helper()
	message, fails := strings.CutPrefix(c.want, "error: ")
	switch {
	case err == nil && show(got) != c.want:
		t.Errorf("%s: got %q, want %q", c.name, show(got), c.want)
	case err != nil && (!fails || !strings.Contains(err.Error(), message)):
		t.Errorf("%s: got %v, want %q", c.name, err, c.want)
	case err != nil && errors.Is(err, ErrLimit) != strings.Contains(message, "limit"):
		t.Errorf("%s: %v wraps ErrLimit, or fails to", c.name, err)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // a buffer takes everything
	_ = w.Close()
	return packed.String()
}

func plumbingCases() []fileCase {
	long := gzipped("a,b\n" + strings.Repeat("1,2\n", 1000))
	return []fileCase{
		{name: "t.csv.gz", data: gzipped("a,b\n1,2\n"), want: "a|b / 1|2"},
		{name: "members.gz", data: gzipped("a,b\n1,2\n") + gzipped("3,4\n"), want: "a|b / 1|2 / 3|4"},
		{name: "packed json", data: gzipped(`[{"a": 1}]`), want: "a / 1"},
		{name: "cut.csv.gz", data: long[:len(long)-12], want: "error: the gzip file is damaged or cut short"},
		{name: "brackets", data: "[id],[name]\n1,x\n", want: "[id]|[name] / 1|x"},
		{name: "really html.xls", data: "<html><table><tr><td>a<td>b<tr><td>1<td>2</table>", want: "a|b / 1|2"},
		{name: "really csv.xlsx", data: "a,b\n1,2\n", want: "a|b / 1|2"},
		{name: "stdin", data: "| a | b |\n|---|---|\n| 1 | 2 |\n", want: "a|b / 1|2"},
		{name: "utf-16 json", data: "\xff\xfe{\x00\"\x00\xe9\x00\"\x00:\x001\x00}\x00", want: "é / 1"},
		{name: "named.csv", data: `{"a": 1}`, options: Options{Format: "jsonl"}, want: "a / 1"},
		{name: "misnamed.csv", data: "a\n", options: Options{Format: "xml"}, want: "error: unknown input format"},
		{name: "latin.csv", data: "a\ncaf\xe9 \x80\n", want: "error: --encoding"},
		{name: "latin.html", data: "<table><tr><td>caf\xe9", want: "error: --encoding"},
		{name: "latin.json", data: "[{\"a\": \"caf\xe9\"}]", want: "error: record 1: the text is not UTF-8"},
		{name: "latin named.csv", data: "a\ncaf\xe9 \x80\n", options: Options{Encoding: "Windows-1252"}, want: "a / café €"},
		{name: "not utf-8.csv", data: "a\ncaf\xe9\n", options: Options{Encoding: "utf8"}, want: "error: not UTF-8"},
		{name: "mark wins.csv", data: "\ufeffa\né\n", options: Options{Encoding: "latin1"}, want: "a / é"},
		{name: "unknown.csv", data: "a\n", options: Options{Encoding: "klingon"}, want: "error: unknown --encoding"},
		{name: "colons.csv", data: "a:b\n1:2\n", options: Options{Delimiter: ':'}, want: "a|b / 1|2"},
		{name: "one table.csv", data: "a\n1\n", options: Options{Sheet: "Sales"}, want: "error: the file is a single table"},
		{name: "old.xls", data: "\xd0\xcf\x11\xe0\xa1\xb1", want: "error: save it as XLSX"},
		{name: "scan.pdf", data: "%PDF-1.7\n", want: "error: this is a PDF"},
		{name: "t.ods", data: zipped(map[string]string{"content.xml": ""}), want: "error: OpenDocument"},
		{name: "t.numbers", data: zipped(map[string]string{"Index/Document.iwa": ""}), want: "error: Apple Numbers"},
		{name: "t.zip", data: zipped(map[string]string{"t.csv": "a\n1\n"}), want: "error: unpack it"},
	}
}

func TestPlumbing(t *testing.T) { checkFiles(t, plumbingCases()) }

func TestTableIsNamedWithoutExtensions(t *testing.T) {
	got, err := (Options{}).Read(strings.NewReader(gzipped("a\n1\n")), "in/sales.csv.gz")
	if err != nil || got.Name != "sales" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestProgressReachesTheTotal(t *testing.T) {
	for name, data := range map[string]string{
		"t.csv.gz":  gzipped("a,b\n" + strings.Repeat("1,2\n", 1000)),
		"t.jsonl":   strings.Repeat(`{"a": 1}`, 10_000),
		"t.xlsx":    workbookOf(`<row><c><v>1</v></c></row>`, ""),
		"t.parquet": parquetOf(t, struct{ A int }{1}),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		var done, total int64
		_, err := Options{Progress: func(d, t int64) { done, total = d, t }}.Open(path)
		if err != nil || done == 0 || done != total {
			t.Errorf("%s: %d of %d, %v", name, done, total, err)
		}
	}
}

func TestLimits(t *testing.T) {
	rows, long := "a,b\n"+strings.Repeat("1,2\n", 1000), strings.Repeat("x", 101)
	type pair struct{ A, B string }
	for _, c := range []struct {
		limits Limits
		want   string
		files  []string
	}{
		{Limits{Bytes: 100}, "the file's size is past the limit of 100 B", []string{rows, workbookOf("", "")}},
		{Limits{UnpackedBytes: 100}, "the unpacked size is past the limit of 100 B", []string{
			gzipped(rows), workbookOf("", ""), parquetOf(t, pair{A: long}),
		}},
		{Limits{MarkupBytes: 100, MarkdownBytes: 100}, "is past the limit of 100 B", []string{"<table>" + long, "|a|\n|---|\n|" + long, `{"a": "` + strings.Repeat(long, 100) + `"}`}},
		{Limits{Columns: 1}, "the number of columns is past the limit of 1", []string{
			rows, `{"a": 1, "b": null}`, "<table><tr><td colspan=2>a", "|a|b|\n|---|---|\n", parquetOf(t, pair{}),
			workbookOf(`<row><c r="B1"><v>1</v></c></row>`, ""),
		}},
		{Limits{Cells: 3}, "the number of cells is past the limit of 3", []string{
			rows, `{"a": 1} {"b": 1}`, parquetOf(t, pair{}, pair{}), workbookOf(`<row r="9"><c><v>1</v></c></row>`, ""),
		}},
		{Limits{CellBytes: 100}, "a cell's size is past the limit of 100 B", []string{
			"a\n" + long, `{"a": "` + long + `"}`, "<table><tr><td>" + long, parquetOf(t, pair{A: long}),
			workbookOf(`<row><c t="inlineStr"><is><t>`+long+`</t></is></c></row>`, ""),
		}},
		{Limits{Nesting: 1}, "the number of levels of nesting is past the limit of 1", []string{
			`[{"a": {"b": 1}}]`, parquetOf(t, struct{ P pair }{}),
		}},
		{Limits{MergedCells: 3}, "the number of merged cells is past the limit of 3", []string{
			"<table><tr><td rowspan=2 colspan=2>a<tr>",
			workbookOf(`<row r="2"><c r="B2"><v>1</v></c></row>`, `<mergeCells><mergeCell ref="A1:B2"/></mergeCells>`),
		}},
	} {
		for _, data := range c.files {
			checkFiles(t, []fileCase{{"stdin", data, Options{Limits: c.limits}, "error: " + c.want}})
		}
	}
}
