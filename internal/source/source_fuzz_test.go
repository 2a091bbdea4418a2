package source

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// checkReadable holds that any bytes give an error, or a whole table of valid text.
func checkReadable(t *testing.T, data, format string) {
	limits := Limits{UnpackedBytes: 1 << 20, Columns: 200, Cells: 100_000, MergedCells: 100_000}
	got, err := Options{Format: format, Limits: limits}.Read(strings.NewReader(data), "t")
	if err != nil {
		return
	}
	for _, c := range got.Columns {
		if len(c.Codes) != got.Len() || c.Name == "" {
			t.Fatalf("column %q has %d of %d rows", c.Name, len(c.Codes), got.Len())
		}
	}
	if text := show(got); !utf8.ValidString(text) {
		t.Fatalf("%q is not UTF-8", text)
	}
}

func fuzzFormat(f *testing.F, format string, seeds []fileCase) {
	for _, seed := range seeds {
		f.Add(seed.data)
	}
	f.Fuzz(func(t *testing.T, data string) { checkReadable(t, data, format) })
}

func FuzzAnyFormat(f *testing.F) {
	fuzzFormat(f, "", slices.Concat(plumbingCases(), jsonCases(), htmlCases(), markdownCases()))
}

func FuzzCSV(f *testing.F) {
	fuzzFormat(f, "csv", []fileCase{
		{data: "Title\n\na;b\r\n\"x;\"\"y\"\"\";1,5\r\nTotal;1,5"},
		{data: "a,b\n5\" nail,3/4/2025\n\"Help!\" (live),($3.50)\n"},
	})
}

func FuzzJSON(f *testing.F)     { fuzzFormat(f, "json", jsonCases()) }
func FuzzHTML(f *testing.F)     { fuzzFormat(f, "html", htmlCases()) }
func FuzzMarkdown(f *testing.F) { fuzzFormat(f, "markdown", markdownCases()) }
func FuzzParquet(f *testing.F)  { fuzzFormat(f, "parquet", parquetCases(f)) }

// FuzzSheet changes the XML, since the archive's checksum would stop changes to a whole workbook.
func FuzzSheet(f *testing.F) {
	for cell := range storedCells() {
		f.Add(`<row r="1"><c r="A1"><v>1</v></c><c r="C1"><v>2</v></c></row><row>`+cell+`</row>`, `<mergeCell ref="A1:B2"/>`)
	}
	f.Fuzz(func(t *testing.T, rows, after string) { checkReadable(t, workbookOf(rows, after), "xlsx") })
}

func FuzzNumberFormat(f *testing.F) {
	for _, code := range []string{`_($* #,##0.00_);(0)`, `[$€-407]0.0%`, `[h]:mm`, `[>5]d/m/yy "x"`, `# ?/8`} {
		f.Add(code, "45355.5")
	}
	f.Fuzz(func(t *testing.T, code, stored string) {
		if got := parseNumberFormat(code).spell(stored, epoch{}, &speller{}); got == "" && stored != "" {
			t.Errorf("%q as %q is lost", stored, code)
		}
	})
}
