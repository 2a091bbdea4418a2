package tabask

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// sharedSigns are the currencies that people write with another's sign.
var sharedSigns = map[string][]string{
	"$": {"CAD", "AUD", "NZD", "HKD", "SGD", "MXN"}, "¥": {"CNY"}, "KR": {"SEK", "NOK", "DKK"},
}

// foreignCurrency says that a program holds an amount from the question against a column in another currency, or is empty.
func (c *checker) foreignCurrency(program *logic.Expr) string {
	for _, l := range c.question.Literals {
		asked := c.currencyOf(l)
		if asked == "" {
			continue
		}
		for _, column := range c.columnsAgainst(program, logic.Number(l.Number)) {
			held := column.Currencies()
			if held != nil && !slices.ContainsFunc(held, func(name string) bool { return mayBeOneCurrency(asked, name) }) {
				return fmt.Sprintf("the question's amount is in %s, but %s is in %s, and nothing is converted", asked, column.Name, strings.Join(held, ", "))
			}
		}
	}
	return ""
}

func mayBeOneCurrency(a, b string) bool {
	return a == b || slices.Contains(sharedSigns[a], b) || slices.Contains(sharedSigns[b], a)
}

// currencyOf finds the currency that is written in or beside a number. Of "$5 CAD" it is the last.
func (c *checker) currencyOf(l text.Literal) string {
	if l.Kind != text.NumberLiteral {
		return ""
	}
	q := c.question
	start, end := 0, len(q.Text)
	if l.From > 0 {
		start = q.Tokens[l.From-1].Start
	}
	if l.To < len(q.Tokens) {
		if end = q.Tokens[l.To].End; strings.HasPrefix(q.Tokens[l.To].Text, "pound") {
			return "£" // it is only held against money
		}
	}
	found := text.CellCurrenciesIn(q.Text[start:end])
	if found == nil {
		return ""
	}
	return found[len(found)-1]
}

// columnsAgainst lists the columns whose values, or sums, meet a number in one operator.
func (c *checker) columnsAgainst(e, number *logic.Expr) (columns []*table.Column) {
	meets := slices.ContainsFunc(e.Args, func(arg *logic.Expr) bool { return arg.Hash() == number.Hash() })
	for _, arg := range e.Args {
		if meets {
			columns = append(columns, c.columnsIn(arg)...)
		} else {
			columns = append(columns, c.columnsAgainst(arg, number)...)
		}
	}
	return columns
}

func (c *checker) columnsIn(e *logic.Expr) (columns []*table.Column) {
	if i, ok := c.table.Index(e.Text()); ok && e.Op == logic.ColumnRef {
		return []*table.Column{c.table.Columns[i]}
	}
	for _, arg := range e.Args {
		columns = append(columns, c.columnsIn(arg)...)
	}
	return columns
}
