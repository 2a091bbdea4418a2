package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/tabask/tabask/internal/table"
)

func zipped(files map[string]string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range files {
		f, _ := w.CreateHeader(&zip.FileHeader{Name: name}) // a buffer takes everything
		_, _ = f.Write([]byte(content))
	}
	_ = w.Close()
	return archive.String()
}

// workbookOf has one sheet, of the XML for its rows and for what follows them. It asks to be recalculated.
func workbookOf(rows, after string) string {
	return zipped(map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="S" r:id="a"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/s.xml"/></Relationships>`,
		"xl/s.xml":                   "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>",
	})
}

// testSheet has its rows from A1, and merges such as "A1:B1".
type testSheet struct {
	name   string
	hidden bool
	rows   [][]any
	merges []string
}

func savedWorkbook(t testing.TB, from1904 bool, sheets ...testSheet) string {
	t.Helper()
	f := excelize.NewFile() // its own first sheet stays empty
	defer f.Close()
	err := f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	for _, s := range sheets {
		_, sheetErr := f.NewSheet(s.name)
		err = cmp.Or(err, sheetErr, f.SetSheetVisible(s.name, !s.hidden))
		for i, row := range s.rows {
			err = cmp.Or(err, f.SetSheetRow(s.name, storedCell{row: i}.name(), &row))
		}
		for _, m := range s.merges {
			from, to, _ := strings.Cut(m, ":")
			err = cmp.Or(err, f.MergeCell(s.name, from, to))
		}
	}
	saved, saveErr := f.WriteToBuffer()
	if err = cmp.Or(err, saveErr); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestWorkbooks(t *testing.T) {
	typed := testSheet{name: "T", rows: [][]any{
		{"Day", "At", "Sum", "Paid", "Code"},
		{time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC), time.Date(2024, 4, 3, 14, 30, 5, 0, time.UTC), 0.30000000000000004, true, "007"},
	}}
	const typedWant = "Day|At|Sum|Paid|Code / 2024-03-04|2024-04-03 14:30:05|0.3|TRUE|007"
	report := savedWorkbook(t, false, testSheet{
		name:   "Report",
		rows:   [][]any{{nil, "Sales"}, {}, {nil, "Shop", 2024}, {nil, nil, "Q1", "Q2"}, {nil, "North", 1, 2}, {nil, nil, 3, 4}},
		merges: []string{"B1:D1", "B3:B4", "C3:D3", "B5:B6"},
	})
	pivot := testSheet{name: "P", rows: [][]any{{nil, 2024}, {nil, "Q1", "Q2"}, {"Shop"}, {"North", 1, 2}}, merges: []string{"B1:C1"}}
	long := testSheet{name: "L", rows: [][]any{{"a", "b"}}}
	for range 2 * headRows {
		long.rows = append(long.rows, []any{"x", 1})
	}
	long.rows, long.merges = append(long.rows, []any{nil, 2}), []string{"A101:A102"}
	sales, costs := testSheet{name: "Sales", rows: [][]any{{"a", "b"}, {1, 2}}}, testSheet{name: "2", rows: [][]any{{"c", "d"}, {3, 4}}}
	hidden, notes := testSheet{name: "Old", hidden: true, rows: costs.rows}, testSheet{name: "Notes", rows: [][]any{{"Read me"}, {"first"}}}
	several := savedWorkbook(t, false, sales, costs, hidden)
	checkFiles(t, []fileCase{
		{name: "typed.xlsx", data: savedWorkbook(t, false, typed), want: typedWant},
		{name: "1904.xlsx", data: savedWorkbook(t, true, typed), want: typedWant},
		{name: "packed.gz", data: gzipped(savedWorkbook(t, false, typed)), want: typedWant},
		{name: "report.xlsx", data: report, want: "Shop|2024 Q1|2024 Q2 / North|1|2 / North|3|4"},
		{name: "no header.xlsx", data: savedWorkbook(t, false, sales), options: Options{Settings: table.Settings{HeaderRow: table.NoHeader}}, want: "Column 1|Column 2 / a|b / 1|2"},
		{name: "pivot.xlsx", data: savedWorkbook(t, false, pivot), want: "Shop|2024 Q1|2024 Q2 / North|1|2"},
		{name: "long.xlsx", data: savedWorkbook(t, false, long), want: "a|b" + strings.Repeat(" / x|1", 2*headRows) + " / x|2"},
		{name: "one with data.xlsx", data: savedWorkbook(t, false, notes, hidden, sales), want: "a|b / 1|2"},
		{name: "several.xlsx", data: several, want: `error: several sheets hold data: 2 "Sales", 3 "2"; choose one`},
		{name: "by name.xlsx", data: several, options: Options{Sheet: "2"}, want: "c|d / 3|4"},
		{name: "by number.xlsx", data: several, options: Options{Sheet: "4"}, want: "c|d / 3|4"},
		{name: "missing.xlsx", data: several, options: Options{Sheet: "Tax"}, want: `error: 3 "2", 4 "Old" (hidden)`},
		{name: "empty.xlsx", data: savedWorkbook(t, false), want: "error: the table has no cells"},
		{name: "cut.xlsx", data: several[:len(several)/2], want: "error: the workbook is damaged"},
	})
}

// storedCells are the XML of a cell, and what is read from it.
func storedCells() map[string]string {
	return map[string]string{
		`<c><f>1+1</f><v>2</v></c>`:               "a / 2",
		`<c t="str"><f>B1</f><v>x</v></c>`:        "a / x",
		`<c t="e"><f>1/0</f><v>#N/A</v></c>`:      "a / #N/A",
		`<c t="d"><v>2024-03-04T00:00:00</v></c>`: "a / 2024-03-04",
		`<c t="inlineStr"><is><r><t>x_x000A_</t></r><r><t>y</t></r><rPh><t>z</t></rPh></is></c>`: "a / x\ny",
		`<c><f>1+1</f></c>`:                   "error: the formula in cell A2 has no stored value",
		`<c><f>1+1</f><v/></c>`:               "error: the formula in cell A2 has no stored value",
		`<c><f>1+1</f><v>0</v></c>`:           "error: the formula in cell A2 has no stored value",
		`<c t="s"><v>5</v></c>`:               "error: cell A2: the workbook is damaged",
		`<c r="A1"><v>5</v></c>`:              "error: out of place",
		`<c><v>1</v></c></row><row><c><v>2 <`: "error: the workbook is damaged",
	}
}

func TestStoredCells(t *testing.T) {
	for cell, want := range storedCells() {
		data := workbookOf(`<row><c t="inlineStr"><is><t>a</t></is></c></row><row>`+cell+`</row>`, "")
		checkFiles(t, []fileCase{{name: "t.xlsx", data: data, want: want}})
	}
}

func TestNumberFormats(t *testing.T) {
	for _, c := range []struct{ format, stored, want string }{
		{"General", "1234567890123456789", "1234567890123456789"},
		{"0.00", "1.23456E-3", "0.00123456"},
		{"0%", "7.0000000000000007E-2", "7%"},
		{"00000", "42", "00042"},
		{`"$"#,##0`, "-1234.5", "-$1234.5"},
		{`_($* #,##0.00_);_($* (#,##0.00)`, "5", "$5"},
		{`#,##0.00\ [$€-407]`, "5", "5 €"},
		{`0.0" days"`, "5", "5 days"},
		{`0.0,,"M"`, "5000000", "5000000"},
		{`[Red]0.00`, "5", "5"},
		{`dd/mm/yyyy`, "45355", "2024-03-04"},
		{`[$-F800]dddd\,\ mmmm\ dd`, "45355.999999999", "2024-03-05"},
		{`d-mmm`, "59", "1900-02-28"},
		{`d-mmm`, "61", "1900-03-01"},
		{`h:mm AM/PM`, "0.604166666666667", "14:30:00"},
		{`[h]:mm`, "1.5", "36:00:00"},
	} {
		if got := parseNumberFormat(c.format).spell(c.stored, epoch{}, &speller{}); got != c.want {
			t.Errorf("%s as %s: got %q, want %q", c.stored, c.format, got, c.want)
		}
	}
}
