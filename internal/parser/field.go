package parser

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// A field is what a program reads from a row: a column, a view of one, or arithmetic on two.
type field struct {
	expr          *logic.Expr
	column, other *column
	view          step
}

func (f field) plain() bool { return f.view.name == "" }

// fields are the fields of a question, by what they are good for.
type fields struct {
	// periods are parts of dates, computed are numbers, and pieces are parts of a cell as text or number.
	plain, periods, computed, pieces []field
}

var (
	yearView     = step{"year of", "period", hintYear, 0, -3}
	quarterView  = step{"quarter of", "period", hintQuarter, 0, never}
	monthView    = step{"month of", "period", hintMonth, 0, never}
	monthName    = step{"month name", "period", hintMonth, 0, never}
	dayView      = step{"day of", "period", hintDay, 0, never}
	weekdayView  = step{"weekday of", "period", hintWeekday, hintDay, never}
	hourView     = step{"hour of", "period", hintHour, 0, never}
	numberView   = step{name: "number of", uncued: -2}
	secondView   = step{name: "second of", uncued: -2.5}
	firstPart    = step{name: "first part", family: "part", uncued: -2.5}
	lastPart     = step{name: "last part", family: "part", uncued: -2.5}
	partCount    = step{name: "part count", uncued: -3}
	pairGap      = step{"pair gap", "gap", hintDifference, hintElapsed, -3}
	pairSum      = step{"pair sum", "", hintSum, 0, -3.5}
	lengthView   = step{"length of", "", hintLength, 0, never}
	wordCount    = step{"word count", "", hintWords, 0, never}
	columnsApart = step{"columns apart", "gap", hintDifference, hintElapsed, never}
	columnsMinus = step{"columns minus", "gap", hintDifference, hintGrowth, never}
	columnsPlus  = step{"columns plus", "", hintSum, hintAnd, never}
	columnsOver  = step{"columns over", "", hintRatio, hintShare, never}
	columnsTimes = step{"columns times", "", hintProduct, 0, never}
	amountDue    = step{"price times quantity", "", hintProduct, 0, -3}
	hoursApart   = step{"hours apart", "gap", hintHour, 0, never}
	minutesApart = step{"minutes apart", "gap", hintMinute, 0, never}
	daysApart    = step{"days apart", "gap", hintElapsed, hintDifference, never}
)

func (s *search) listFields() {
	for _, c := range s.columns {
		s.plain = append(s.plain, field{expr: c.expr, column: c})
		s.listViews(c)
	}
	for i, a := range s.columns {
		for _, b := range s.columns[i+1:] {
			s.listArithmetic(a, b)
		}
	}
}

func (s *search) listViews(c *column) {
	add := func(to *[]field, view step, op *logic.Operator) {
		if s.allows(view) {
			*to = append(*to, field{expr: logic.Call(op, c.expr), column: c, view: view})
		}
	}
	switch c.Kind {
	case table.Date:
		add(&s.periods, yearView, logic.YearOf)
		add(&s.periods, quarterView, logic.QuarterOf)
		add(&s.periods, monthView, logic.MonthOf)
		add(&s.periods, monthName, logic.MonthName)
		add(&s.periods, weekdayView, logic.Weekday)
		if c.HasClock {
			add(&s.periods, dayView, logic.DayOf)
			add(&s.periods, hourView, logic.HourOf)
		}
		return
	case table.Duration:
		add(&s.periods, hourView, logic.HourOf)
	case table.Text, table.Category:
		if c.share() > 0 || c.label {
			add(&s.computed, lengthView, logic.Length)
			add(&s.computed, wordCount, logic.WordCount)
		}
	}
	if c.HasParts {
		add(&s.pieces, firstPart, logic.FirstPart)
		add(&s.pieces, lastPart, logic.LastPart)
		if c.share() > 0 {
			add(&s.computed, partCount, logic.PartCount)
		}
	}
	if c.numeric() && c.Profile.Words > 1.05 {
		add(&s.pieces, numberView, logic.NumberOf)
	}
	if c.numeric() && c.HasSecond {
		add(&s.computed, secondView, logic.SecondOf)
		first, second := logic.Call(logic.NumberOf, c.expr), logic.Call(logic.SecondOf, c.expr)
		s.computed = append(s.computed, field{expr: logic.Call(logic.Apart, first, second), column: c, view: pairGap})
		if c.Kind == table.Pair {
			s.computed = append(s.computed, field{expr: logic.Call(logic.Plus, first, second), column: c, view: pairSum})
		}
	}
}

func (s *search) listArithmetic(a, b *column) {
	add := func(view step, op *logic.Operator, x, y *column, left, right *logic.Expr) {
		if s.allows(view) {
			s.computed = append(s.computed, field{logic.Call(op, left, right), x, y, view})
		}
	}
	switch {
	case a.dated() && b.dated():
		if a.Kind == table.Date && b.Kind == table.Date {
			add(daysApart, logic.Days, a, b, a.expr, b.expr)
			if a.HasClock && b.HasClock {
				add(hoursApart, logic.Hours, a, b, a.expr, b.expr)
				add(minutesApart, logic.Minutes, a, b, a.expr, b.expr)
			}
		}
		add(columnsApart, logic.Apart, a, b, logic.Call(logic.YearOf, a.expr), logic.Call(logic.YearOf, b.expr))
	case a.summable() && b.summable() && (a.called(prices) && b.called(quantities) || b.called(prices) && a.called(quantities)):
		add(amountDue, logic.Times, a, b, a.expr, b.expr)
		add(columnsOver, logic.Over, b, a, b.expr, a.expr)
		add(columnsOver, logic.Over, a, b, a.expr, b.expr)
	case a.summable() && b.summable() && namedApart(a, b):
		if b.mentions[0].Span.First() < a.mentions[0].Span.First() {
			a, b = b, a
		}
		add(columnsApart, logic.Apart, a, b, a.expr, b.expr)
		add(columnsMinus, logic.Minus, a, b, a.expr, b.expr)
		add(columnsPlus, logic.Plus, a, b, a.expr, b.expr)
		add(columnsOver, logic.Over, a, b, a.expr, b.expr)
		add(columnsTimes, logic.Times, a, b, a.expr, b.expr)
	}
}

// A price times a quantity is an amount that people ask for without naming either.
const (
	prices     = " price cost rate "
	quantities = " quantity qty units hours nights shares stock hand "
)

func (c *column) called(words string) bool {
	return slices.ContainsFunc(c.Words, func(t text.Token) bool { return strings.Contains(words, " "+t.Text+" ") })
}

// namedApart reports whether the question names each of two columns with words of its own.
func namedApart(a, b *column) bool {
	return a.share() > .25 && b.share() > .25 && a.mentions[0].Span != b.mentions[0].Span && !a.mentions[0].Outdone && !b.mentions[0].Outdone
}

// read scores a field in a role.
func (s *search) read(f field, r role, near link.Span) part {
	if f.plain() {
		return s.use(f.column, r, near)
	}
	p := s.use(f.column, role{f.view.name, "viewed"}, near)
	if f.other != nil {
		p = s.merge(p, s.use(f.other, role{f.view.name + " second", "viewed"}, 0))
	}
	view := s.take(f.view, p.named)
	if p = s.merge(p, view); p.named == 0 && view.words != 0 {
		p.place = int16(view.words.First() * maxColumns)
	}
	p.expr, p.shape = f.expr, view.shape
	return s.plus(p, s.leaf(view.shape.Name(r.name).Int(f.column.index), func() float32 {
		k := view.shape.Name(r.name)
		s.graph.Add(k)
		s.graph.Add(k.And(s.wh).If(view.words.Has(s.headAt)))
		s.graph.Add(k.Name("years").If(f.column.Max > f.column.Min))
		if view.words != 0 {
			s.addContext(score.Of("view").Name(r.family), view.words)
		}
		return -.5
	}))
}

// closeSecond is how far behind its best mention a column is also tried with the next.
const closeSecond = 2.5

// readAll scores, in a role, the fields of each list whose column passes the test. A nil test passes all.
func (s *search) readAll(r role, width int, test func(*column) bool, lists ...[]field) []part {
	parts := s.list(2 * len(s.columns))
	for _, list := range lists {
		for _, f := range list {
			switch {
			case !f.plain():
				parts = append(parts, s.read(f, r, 0))
			case r.name != "shown" && f.column.sprawling():
			case test == nil || test(f.column):
				best, next := s.uses(f.column, r, 0)
				if parts = append(parts, best); next.named != 0 && next.total > best.total-closeSecond {
					parts = append(parts, next)
				}
			}
		}
	}
	return s.best(parts, width)
}
