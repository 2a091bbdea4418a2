package decide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/text"
)

// Objection is the hard rule that the best reading breaks, as a reason for the user, or else empty.
func (c *Case) Objection() string {
	switch {
	case c.asksToChange():
		return "that asks to change the data, and tabask only reads it"
	case c.asksWhy():
		return "that asks why, and a table shows only what happened"
	case c.asksForForecast():
		return "that asks for a forecast, and tabask computes only from the rows that are there"
	}
	if dropped := c.Specifics() & c.unused; dropped != 0 {
		return c.explainDropped(dropped)
	}
	if denial := c.Negations & c.unused; denial != 0 {
		return fmt.Sprintf("can't tell what %q applies to", c.Spelling(firstRun(denial)))
	}
	if reason := c.outsideDates(c.best.Program); reason != "" {
		return reason
	}
	if c.best.Result.Len() == 0 {
		return "no row matches: " + logic.English(c.best.Program)
	}
	return c.misfit()
}

func oneOf(word, words string) bool {
	for other := range strings.FieldsSeq(words) {
		if other == word {
			return true
		}
	}
	return false
}

// says finds the first of some words that the reading takes for nothing, or else -1.
func (c *Case) says(words string) int {
	list := strings.Fields(words)
	for i, token := range c.Tokens {
		if slices.Contains(list, token.Text) && !(c.Headers | c.Names | c.Defined).Has(i) {
			return i
		}
	}
	return -1
}

func (c *Case) word(i int) string {
	if i < 0 || i >= len(c.Tokens) {
		return ""
	}
	return c.Tokens[i].Text
}

func (c *Case) asksToChange() bool {
	verb := 0
	for oneOf(c.word(verb), "please pls can could would will you u i we want need like to go ahead and just now kindly let us") {
		verb++
	}
	if verb >= len(c.Tokens) || (c.Headers | c.Names | c.Defined).Has(verb) {
		return false
	}
	later := func(words string) bool {
		return slices.ContainsFunc(c.Tokens[verb+1:], func(t text.Token) bool { return oneOf(t.Text, words) })
	}
	switch word := c.word(verb); word {
	case "add":
		return !later("up together total sum")
	case "change", "increase", "decrease", "drop":
		return !later("from between") && !oneOf(c.word(verb+1), "in of") && (word == "drop" || later("to by"))
	}
	return oneOf(c.word(verb), "delete remove erase update set insert append rename replace edit modify overwrite mark move reassign assign cancel approve raise reduce merge fix correct clear")
}

func (c *Case) asksWhy() bool {
	how := c.says("how")
	return c.says("why") >= 0 || c.says("explain") == 0 || how >= 0 && c.word(how+1) == "come"
}

func (c *Case) asksForForecast() bool {
	if c.says("predict predicted prediction forecast forecasted projected projection extrapolate tomorrow gonna") >= 0 {
		return true
	}
	if will := c.says("will"); will >= 0 && c.word(will+1) != "you" && !c.Capitals.Has(will) {
		return true
	}
	expect := c.says("expect anticipate")
	return expect > 0 && oneOf(c.word(expect-1), "we i you to")
}

// outsideDates objects to a count or a yes/no for a year that the table does not reach. Its 0 would
// pass for a fact about that year.
func (c *Case) outsideDates(e *logic.Expr) string {
	if e.Op == logic.Is || e.Op == logic.Between {
		from, until := e.Args[1].Date().Year, e.Args[len(e.Args)-1].Date().Year
		for _, column := range c.Catalog.Columns() {
			if from != 0 && column.Name == e.Args[0].Text() && (float64(from) > column.Max || float64(until) < column.Min) {
				return fmt.Sprintf("no %s is in %d; they run from %.0f to %.0f", column.Name, from, column.Min, column.Max)
			}
		}
	}
	for _, arg := range e.Args {
		if reason := c.outsideDates(arg); reason != "" {
			return reason
		}
	}
	return ""
}

func firstRun(words link.Span) link.Span {
	for run := range words.Runs() {
		return run
	}
	return 0
}
