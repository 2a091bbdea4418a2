package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestDescribe(t *testing.T) {
	describe := func(flags ...string) string {
		const file = "Spring \x1b[31msales\n\nShop,Day,Amount\nRye,3/4/2025,$5\nEly,5/4/2025,$7\nTotal,,$12\n"
		var out, errs strings.Builder
		if code := Run(t.Context(), append([]string{"describe", "-"}, flags...), strings.NewReader(file), &out, &errs); code != exitOK {
			t.Fatalf("exit code %d: %s", code, errs.String())
		}
		return out.String()
	}
	shown := describe()
	for _, want := range []string{"2 rows, 3 columns", "number in $", "Total | $12", "the header is row 3", "does not settle it", "--dates", "Try:"} {
		if !strings.Contains(shown, want) || strings.Contains(shown, "\x1b") {
			t.Errorf("want %q and no escape code in\n%s", want, shown)
		}
	}
	var report tableReport
	if err := json.Unmarshal([]byte(describe("--json", "--dates", "day-first", "--keep-totals", "--kind", "Amount=text")), &report); err != nil {
		t.Fatal(err)
	}
	if report.Rows != 3 || report.Columns[1].Dates != "day-first" || report.Columns[2].Kind != "text" {
		t.Errorf("got %+v", report)
	}
}
