package logic

import "testing"

func FuzzParse(f *testing.F) {
	for _, program := range []string{
		`R["Due Date"].Name."Bo Li"`,
		`of(count(), and(is(Country, "Chi\u00f1a"), greater(Year, -2.5e3)))`,
		`summary(top_groups(group(all(), column("Ship To")), sum(Amount), 3))`,
		`of(count(), is(Day, date("xxxx-03")))`,
		`of(count(`,
	} {
		f.Add(program)
	}
	f.Fuzz(func(t *testing.T, program string) {
		e, err := Parse(program)
		if err != nil {
			if err.Error() == "" {
				t.Errorf("%q is refused with no reason", program)
			}
			return
		}
		if again, err := Parse(e.String()); err != nil || again.String() != e.String() {
			t.Errorf("%q prints as %q, which parses as %v, %v", program, e, again, err)
		}
	})
}
