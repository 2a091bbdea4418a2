package tabask_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask"
)

// chartResult takes a header and rows as "a|b;c|d", and the ranking measure's values.
func chartResult(program, cells string, ranks ...string) *tabask.Reading {
	r := &tabask.Reading{English: "the title", Program: program}
	for line := range strings.SplitSeq(cells, ";") {
		r.Rows = append(r.Rows, strings.Split(line, "|"))
	}
	r.Columns, r.Rows = r.Rows[0], r.Rows[1:]
	if ranks != nil {
		r.RankedBy = &tabask.Ranking{Name: "rank", Values: ranks}
	}
	return r
}

func chartTexts(t *testing.T, r *tabask.Reading) []string {
	t.Helper()
	var svg bytes.Buffer
	if err := r.WriteChart(&svg, tabask.SVG); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Texts
}

func TestChartTellsKeysFromMeasures(t *testing.T) {
	for want, r := range map[string]*tabask.Reading{
		"N;S;1,200.5;98.0":       chartResult("summary(group(all(), R), sum(A))", "R|total;N|1200.5;S|98"),
		"1000;2000;3;4":          chartResult("summary(group(all(), R), count())", "R|rows;1000|3;2000|4"),
		"1;7;8;3;4":              chartResult("summary(group(all(), R, S), count())", "R|S|rows;1|7|3;1|8|4"),
		"N;S;9.000;1.234":        chartResult("summary(group(all(), R), max(A))", "R|highest;N|9.000;S|1.234"),
		"17;12;9;5":              chartResult("summary(top_groups(group(all(), R), count(), 2))", "R;17;12", "9", "5"),
		"Bo · 5001;Al · 7;$9;$5": chartResult("select(top(all(), A, 2), Name, Id)", "Name|Id;Bo|5001;Al|7", "$9", "$5"),
		"Bo;Al;1,200;950":        chartResult("select(first(sort_down(all(), A), 2), A, Name)", "A|Name;1,200|Bo;950|Al"),
		"N;S;3;4":                chartResult("summary(sort_groups_up(group(all(), R), min(D)), count())", "R|rows;N|3;S|4", "2024-01-05", "2024-02-01"),
	} {
		if got := chartTexts(t, r); !r.CanChart() || !slices.Equal(got, strings.Split("The title;"+want, ";")) {
			t.Errorf("%s: got %q, want %s", r.Program, got, want)
		}
	}
}

func TestNoChart(t *testing.T) {
	const highest = "summary(group(all(), R), max(A))"
	for name, r := range map[string]*tabask.Reading{
		"nothing":         {},
		"one figure":      chartResult("of(count(), all())", "rows;3"),
		"one group":       chartResult("summary(group(all(), R), count())", "R|rows;N|3"),
		"only keys":       chartResult("summary(group(all(), R, S))", "R|S;N|1;S|2"),
		"ids":             chartResult("select(all(), Name, Id)", "Name|Id;Bo|5001;Al|5002"),
		"no labels":       chartResult("select(top(all(), A, 2), A)", "A;9;5"),
		"ranked by date":  chartResult("select(top(all(), D, 2), Name)", "Name;Bo;Al", "2024-03-01", "2024-02-01"),
		"years":           chartResult(highest, "R|A;N|2019;S|2024"),
		"two currencies":  chartResult(highest, "R|A;N|$5;S|€7"),
		"two units":       chartResult(highest, "R|A;N|5 kg;S|700 g"),
		"an unclear mark": chartResult(highest, "R|A;N|1.200;S|950"),
		"one value":       chartResult(highest, "R|A;N|5;S|"),
		"a short row":     chartResult(highest, "R|A;N|5;S"),
		"overflow":        chartResult("summary(group(all(), R), sum(A))", "R|A;N|1.7e308;S|-1.7e308"),
	} {
		var out bytes.Buffer
		if err := r.WriteChart(&out, tabask.SVG); r.CanChart() || !errors.Is(err, tabask.ErrNoChart) || out.Len() > 0 {
			t.Errorf("%s: got %v and %d bytes", name, err, out.Len())
		}
	}
}

func TestChartKeepsLabelsAsText(t *testing.T) {
	r := chartResult("summary(group(all(), R), count())", "R|rows;</text><script>&|1;a\x00\u202eb|2;東京|3;|4")
	r.English = "</title><script>"
	want := []string{"</title><script>", "</text><script>&", "a\ufffd\ufffdb", "東京", "(blank)", "1", "2", "3", "4"}
	if got := chartTexts(t, r); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPNGIsNeverGarbled(t *testing.T) {
	for label, legible := range map[string]bool{"Zürich": true, "Москва": true, "Αθήνα": true, "東京": false, "חיפה": false} {
		var out bytes.Buffer
		err := chartResult("summary(group(all(), R), count())", "R|rows;Oslo|1;"+label+"|2").WriteChart(&out, tabask.PNG)
		if !legible {
			if !errors.Is(err, tabask.ErrNoChart) || !strings.Contains(err.Error(), "use SVG") || out.Len() > 0 {
				t.Errorf("%s: got %v", label, err)
			}
		} else if image, decodeErr := png.DecodeConfig(&out); err != nil || decodeErr != nil || image.Width != 1200 {
			t.Errorf("%s: got %v, %v and width %d", label, err, decodeErr, image.Width)
		}
	}
}
