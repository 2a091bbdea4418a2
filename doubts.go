package tabask

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// The flags that settle what a file leaves open.
const (
	datesFlags   = "--dates day-first or --dates month-first"
	decimalFlags = "--decimal point or --decimal comma"
)

// ambiguity says how the result hangs on something that the file leaves open. It is
// empty when every way to read the file gives the same result.
func (c *checker) ambiguity(reading parser.Candidate) string {
	open := c.columnsIn(reading.Program)
	var all table.Doubt
	for _, column := range open {
		doubt, _ := column.Doubt()
		all |= doubt
	}
	for doubts := table.Doubt(1); doubts <= all; doubts++ {
		if doubts&all != doubts {
			continue
		}
		program := reading.Program
		if doubts&table.DateOrderDoubt != 0 {
			program = swapDates(program, digitDates(c.question))
		}
		if logic.NewRunner(c.table.Reread(doubts)).Run(program).Equal(reading.Result) {
			continue
		}
		for _, column := range open {
			if doubt, _ := column.Doubt(); doubt&doubts != 0 {
				return "the answer depends on how " + column.Name + " is read: " + describeDoubt(column)
			}
		}
	}
	return ""
}

func describeDoubt(column *table.Column) string {
	doubt, cell := column.Doubt()
	if doubt == table.DateOrderDoubt {
		return fmt.Sprintf("%s may have the day or the month first; give %s", quoteCell(cell), datesFlags)
	}
	return fmt.Sprintf("the mark in %s may part thousands or decimals; give %s", quoteCell(cell), decimalFlags)
}

// followDateOrder reads a question's "3/4/2025" in the order in which the table writes its own dates.
func followDateOrder(q *link.Question, t *table.Table) {
	var order table.DateOrder
	for _, column := range t.Columns {
		if own, grounds := column.DateOrder(); grounds != table.Irrelevant {
			if order != 0 && order != own {
				return
			}
			order = own
		}
	}
	if order == 0 {
		return
	}
	twoWay := digitDates(q)
	q.Literals = slices.DeleteFunc(q.Literals, func(l text.Literal) bool {
		return slices.Contains(twoWay, l) && startsWithDay(q.Tokens[l.From].Text, l.Date) != (order == table.DayFirst)
	})
}

func startsWithDay(word string, date text.Date) bool {
	digits := 0
	for digits < len(word) && '0' <= word[digits] && word[digits] <= '9' {
		digits++
	}
	first, _ := strconv.Atoi(word[:digits])
	return first == int(date.Day)
}

// digitDates lists the question's dates that would be other dates with day and month in the other order.
func digitDates(q *link.Question) []text.Literal {
	var dates []text.Literal
	for _, l := range q.Literals {
		if l.Kind != text.DateLiteral || l.Date.Day == 0 {
			continue
		}
		words := q.Text[q.Tokens[l.From].Start:q.Tokens[l.To-1].End]
		read := func(dayFirst bool) text.Date {
			return text.ReadCellDate(words, text.CellStyle{DayFirst: dayFirst, ExpectDates: true}).Date
		}
		if read(true) != read(false) {
			dates = append(dates, l)
		}
	}
	return dates
}

// swapDates exchanges day and month wherever a program has one of these dates.
func swapDates(e *logic.Expr, dates []text.Literal) *logic.Expr {
	if date := e.Date(); !date.IsZero() && slices.ContainsFunc(dates, func(l text.Literal) bool { return l.Date == date }) {
		date.Day, date.Month = date.Month, date.Day
		return logic.Date(date)
	}
	if len(e.Args) == 0 {
		return e
	}
	args := make([]*logic.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = swapDates(arg, dates)
	}
	return logic.Call(e.Op, args...)
}
