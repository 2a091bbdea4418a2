package source

import (
	"encoding/json"
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func jsonCases() []fileCase {
	return []fileCase{
		{name: "order.json", data: `[{"z": 1, "a": "x\u00e9\n"}, {"m": true, "z": null}]`, want: "z|a|m / 1|xé\n| / ||true"},
		{name: "lines.jsonl", data: "{\"a\": 1}\r\n\r\n{}\n{\"a\": 2}\n{\"a\": null}", want: "a / 1 /  / 2 / "},
		{name: "numbers.json", data: `[{"id": 12345678901234567891, "x": 1.5e3, "y": 0.30000000000000004, "z": 2.50}]`, want: "id|x|y|z / 12345678901234567891|1500|0.3|2.50"},
		{name: "nested.json", data: `[{"at": null, "tags": [1, 234]}, {"at": {"city": "Oslo"}, "tags": [{"k": 1}]}]`, want: `tags|at.city / 1; 234| / {"k":1}|Oslo`},
		{name: "wrapped.json", data: `{"count": 1, "result": {"items": [{"a": 1}]}}`, want: "a / 1"},
		{name: "schema.json", data: `{"schema": {"fields": [{"name": "a"}]}, "data": [{"a": 1}]}`, want: "a / 1"},
		{name: "two.json", data: `{"x": [{"a": 1}], "y": [{"b": 2}]}`, want: `error: several lists hold data: 1 "x", 2 "y"`},
		{name: "chosen.json", data: `{"x": [{"a": 1}], "y": [{"b": 2}]}`, options: Options{Sheet: "y"}, want: "b / 2"},
		{name: "one line.jsonl", data: `{"id": 1, "x": [{"a": 1}]}`, want: `id|x / 1|{"a":1}`},
		{name: "python", data: `[{"a": NaN, "NaN": "\\\" NaN\\"}, {"a": 1}]`, want: `a|NaN / |\" NaN\ / 1|`},
		{name: "none.jsonl", data: "{\"a\": 1}\n{\"a\": None}", want: "error: record 2 is not valid JSON"},
		{name: "headings", data: "[Name],[Age]\nAnn,3\n", want: "[Name]|[Age] / Ann|3"},
		{name: "pages.json", data: `[{"a": 1}] [{"a": 2}]`, want: "a / 1 / 2"},
		{name: "rows.json", data: `[["a", "b"], [1, 2]]`, want: "a|b / 1|2"},
		{name: "by column.json", data: `{"a": {"0": 1, "1": 2}}`, want: `error: orient="records"`},
		{name: "empty.json", data: `[]`, want: "error: no list of records"},
		{name: "blank.json", data: " \n", want: "error: the file is empty"},
		{name: "bad line.jsonl", data: "{\"a\": 1}\n{\"a\": }\n{\"a\": 3}\n", want: "error: record 2 is not valid JSON"},
		{name: "stray.jsonl", data: "{\"a\": 1}\n}\n{\"a\": 3}\n", want: "error: record 2 is not valid JSON"},
		{name: "cut.json", data: `[{"a": 1}, {"a": 2}`, want: "error: the list is not closed after record 2"},
		{name: "mixed.json", data: `[{"a": 1}, 5]`, want: "error: record 2: it is not of the same kind"},
	}
}

func htmlCases() []fileCase {
	const first, second = "<table><tr><td>a<td>b<tr><td>1<td>2</table>", "<table><caption>Costs</caption><tr><th>c<th>d<tr><td>3<td>4</table>"
	return []fileCase{
		{name: "spans.html", data: `<table><tr><th>a<th>b<th>c<tr><td rowspan=0>x<td colspan="2;">y<tr><td>1<td>2`, want: "a|b|c / x|y|y / x|1|2"},
		{name: "header.html", data: `<table><tr><th colspan=3>Sales<tr><th rowspan=2>Shop<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td>x<td>1<td>2`, want: "Shop|2024 Q1|2024 Q2 / x|1|2"},
		{name: "plain header.html", data: `<table><tr><td rowspan=2>Shop<td colspan=2>2024<tr><td>Q1<td>Q2<tr><td>x<td>1<td>2`, want: "Shop|2024 Q1|2024 Q2 / x|1|2"},
		{name: "wide heading.html", data: `<table><tr><td colspan=2>Name<td>Age<tr><td>Ann<td>Lee<td>30<tr><td>Bo<td>Ek<td>41`, want: "Name|Name 2|Age / Ann|Lee|30 / Bo|Ek|41"},
		{name: "row headings.html", data: `<table><tr><th>a<th>b<tr><th>x<td><tr><th>y<td>1<tr><th>z<td>2`, want: "a|b / x| / y|1 / z|2"},
		{name: "footer.html", data: `<table><thead><tr><td>a<td>b<tfoot><tr><td>z<td>9<tbody><tr><td rowspan=5>x<td>1`, want: "a|b / x|1 / z|9"},
		{name: "text.html", data: `<table><tr><th>a<th>b<tr><td>x&amp;<b>y</b><br>z<sup class="reference">[1]</sup><td><i style="display: none">007</i>7<sup>2</sup><script>1</script>`, want: "a|b / x&y\nz|7^2"},
		{name: "layout.html", data: "<table><tr><td>Menu<td>" + first + "<tr><td>Help<td></table>", want: "a|b / 1|2"},
		{name: "two.html", data: first + second, want: `error: several tables hold data: 1, 2 "Costs"; choose one by name or number with --sheet`},
		{name: "named.html", data: first + second, options: Options{Sheet: "costs"}, want: "c|d / 3|4"},
		{name: "none.html", data: "<p>Hello", want: "error: the page has no <table>"},
	}
}

func markdownCases() []fileCase {
	const header = "| a | b |\n|---|--:|\n"
	return []fileCase{
		{name: "inline.md", data: "# T\n\n" + header + "| **x** \\| [y](z) &amp; `*c*` | <none><br>1 |\n| short |x\n\nText.\n", want: "a|b / x | y & *c*|<none>\n1 / short|x"},
		{name: "bare.md", data: "a | b\r\n--- | ---\r\n1 | 2\r\n", want: "a|b / 1|2"},
		{name: "old mac.md", data: "a | b\r--- | ---\r1 | 2\r", want: "a|b / 1|2"},
		{name: "code.md", data: "```\n" + header + "|8|9|\n```\n\n" + header + "|1|2|\n", want: "a|b / 1|2"},
		{name: "two.md", data: "# X\n" + header + "|1|2|\n\n# Y\n" + header + "|3|4|\n", options: Options{Sheet: "Y"}, want: "a|b / 3|4"},
		{name: "long row.md", data: header + "|1|2|3|\n", want: "error: line 3 has more cells than the header"},
		{name: "gap.md", data: header + "|1|2|\n\n|3|4|\n", want: "error: line 5 is a row that an empty line cuts off"},
		{name: "none.md", data: "Hello\n", want: "error: the Markdown has no table"},
	}
}

func TestJSON(t *testing.T)     { checkFiles(t, jsonCases()) }
func TestHTML(t *testing.T)     { checkFiles(t, htmlCases()) }
func TestMarkdown(t *testing.T) { checkFiles(t, markdownCases()) }

func TestTypedNumbersAreNotAmbiguous(t *testing.T) {
	for _, decimal := range []byte{0, '.', ','} {
		got, err := Options{Decimal: decimal}.Read(strings.NewReader(`[{"x": 1.234}, {"x": 5.678}]`), "t.json")
		if err != nil {
			t.Fatal(err)
		}
		if c := got.Columns[0]; c.Number(c.Codes[0]) != 1.234 {
			t.Errorf("with the mark %q: got %v", decimal, c.Number(c.Codes[0]))
		}
	}
}

func TestFormatsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`[é&<"0-9][a-c,;>]{0,3}`)
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, 2, 2), 1, 2*headRows).Draw(t, "rows")
		want, page, document, lines := "a|b", "<table><tr><th>a<th>b", "a|b\n---|---\n", ""
		for _, row := range rows {
			want += " / " + row[0] + "|" + row[1]
			page += "<tr><td>" + html.EscapeString(row[0]) + "<td>" + html.EscapeString(row[1])
			document += "|" + html.EscapeString(row[0]) + "|" + html.EscapeString(row[1]) + "|\n"
			line, _ := json.Marshal(map[string]string{"a": row[0], "b": row[1]})
			lines += string(line) + "\n"
		}
		for _, data := range []string{page, document, lines} {
			if got, err := (Options{}).Read(strings.NewReader(data), "stdin"); err != nil {
				t.Fatal(err)
			} else if show(got) != want {
				t.Fatalf("%q: got %q", data, show(got))
			}
		}
	})
}
