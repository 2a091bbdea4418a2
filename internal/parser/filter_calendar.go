package parser

import (
	"strings"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
)

var onWeekday = step{name: "on weekday"}

// weekdayFilters reads "on Mondays", "at weekends" and "on weekdays" against each column of dates.
func (s *search) weekdayFilters() (filters []part) {
	for i, token := range s.Tokens {
		word := strings.TrimSuffix(token.Text, "s")
		if !strings.HasSuffix(word, "day") && word != "weekend" {
			continue
		}
		for _, c := range s.columns {
			if c.Kind != table.Date {
				continue
			}
			if condition := weekdayCondition(word, c); condition != nil {
				p := s.merge(s.take(onWeekday, 0), part{words: link.At(i), anchors: link.At(i)}, s.use(c, role{"equals", "filter"}, link.At(i)))
				p.expr, p.rows = condition, s.rows
				filters = append(filters, p)
			}
		}
	}
	return filters
}

func weekdayCondition(word string, c *column) *logic.Expr {
	weekday := logic.Call(logic.Weekday, c.expr)
	is := func(op *logic.Operator, day time.Weekday) *logic.Expr {
		return logic.Call(op, weekday, logic.Text(day.String()))
	}
	switch word {
	case "weekend":
		return logic.Call(logic.Or, is(logic.Is, time.Saturday), is(logic.Is, time.Sunday))
	case "weekday":
		return logic.Call(logic.And, is(logic.IsNot, time.Saturday), is(logic.IsNot, time.Sunday))
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if strings.EqualFold(word, day.String()) {
			return is(logic.Is, day)
		}
	}
	return nil
}
