package logic

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Parts of dates. A date that lacks the part is blank.
var (
	YearOf = numberView("year_of", "year of %s", func(c *table.Column, code uint32) float64 {
		return known(int(c.Date(code).Year))
	}, func(w *writer, e *Expr) term {
		if years, ok := w.store.years(e.Args[0]); ok {
			return years
		}
		return w.datePart(e, yearNumber)
	})

	HourOf = numberView("hour_of", "hour of %s", hourOf, func(w *writer, e *Expr) term {
		if !w.term(e.Args[0]).hasClock {
			w.withhold()
		}
		return w.datePart(e, hourNumber)
	})

	QuarterOf = period{
		domain: named, part: quarterText, storage: textual,
		key: func(d text.Date, season uint8) float64 {
			d.Month = (d.Month + 2) / 3 * 3
			return float64(d.Year)*100 + known(seasonMonth(d, season))
		},
		text: func(d text.Date) string {
			if d.Year == 0 {
				return fmt.Sprintf("Q%d", (d.Month+2)/3)
			}
			return fmt.Sprintf("%04d-Q%d", d.Year, (d.Month+2)/3)
		},
	}.declare("quarter_of", "quarter of %s")

	MonthOf = period{
		domain: dated, part: monthText, storage: textual,
		key:  func(d text.Date, season uint8) float64 { return float64(d.Year)*100 + known(seasonMonth(d, season)) },
		date: func(d text.Date) text.Date { return text.Date{Year: d.Year, Month: d.Month} },
		text: func(d text.Date) string {
			if d.Year == 0 {
				return time.Month(d.Month).String()
			}
			return text.Date{Year: d.Year, Month: d.Month}.String()
		},
	}.declare("month_of", "month of %s")

	DayOf = period{
		domain: dated, part: dayDate, storage: dated,
		key: func(d text.Date, season uint8) float64 {
			return (float64(d.Year)*100+known(seasonMonth(d, season)))*100 + known(int(d.Day))
		},
		date: withoutClock,
		text: func(d text.Date) string { return withoutClock(d).String() },
	}.declare("day_of", "day of %s")

	MonthName = period{
		domain: dated, part: monthNumber, storage: numeric,
		key:  func(d text.Date, _ uint8) float64 { return known(int(d.Month)) },
		date: func(d text.Date) text.Date { return text.Date{Month: d.Month} },
		names: []string{
			"January", "February", "March", "April", "May", "June",
			"July", "August", "September", "October", "November", "December",
		},
	}.declare("month_name", "calendar month of %s")

	Weekday = period{
		domain: named, part: weekdayNumber, storage: numeric,
		key: func(d text.Date, _ uint8) float64 {
			if !isWholeDate(d) {
				return math.NaN()
			}
			return float64((midnight(d).Weekday()+6)%7 + 1)
		},
		names: []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"},
	}.declare("weekday", "weekday of %s")
)

// Differences of dates, in calendar days. DaysBetween is never negative.
var (
	Days = declare(Operator{
		Name: "days", Type: Field, Params: []Param{FieldParam, FieldParam},
		field: func(r *Runner, e *Expr) *field {
			from, to := r.field(e.Args[0]), r.field(e.Args[1])
			starts, ends := from.dayNumbers(), to.dayNumbers()
			return r.perRow(0, func(row int32) float64 {
				if days := ends[to.codes[row]] - starts[from.codes[row]]; !math.IsNaN(days) {
					return days
				}
				return daysFrom(from.at(row), to.at(row))
			})
		},
		english: wording("number of days from %s to %s"),
		sqlTerm: func(w *writer, e *Expr) term { return numberTerm(w.days(e), 0) },
	})

	DaysBetween = declare(Operator{
		Name: "days_between", Type: Scalar, Params: []Param{ScalarParam, ScalarParam},
		scalar: func(r *Runner, e *Expr) datum {
			return computed(math.Abs(daysFrom(r.scalar(e.Args[0]), r.scalar(e.Args[1]))), 0)
		},
		english: wording("the number of days between %s and %s"),
		sqlTerm: func(w *writer, e *Expr) term { return numberTerm("ABS("+w.days(e)+")", 0) },
	})
)

// The time from one date and time to another, with its fraction. A date without a time is at midnight.
var (
	Hours   = elapsed("hours", time.Hour)
	Minutes = elapsed("minutes", time.Minute)
)

func elapsed(name string, unit time.Duration) *Operator {
	seconds := func(f *field) []float64 {
		return byCode(f, math.NaN(), func(code uint32) float64 {
			d := f.datum(code).date()
			return dayNumber(d)*24*60*60 + float64(max(d.Clock-1, 0))
		})
	}
	return declare(Operator{
		Name: name, Type: Field, Params: []Param{ColumnParam, ColumnParam},
		field: func(r *Runner, e *Expr) *field {
			from, to := r.field(e.Args[0]), r.field(e.Args[1])
			starts, ends := seconds(from), seconds(to)
			return r.perRow(noisy, func(row int32) float64 { return (ends[to.codes[row]] - starts[from.codes[row]]) / unit.Seconds() })
		},
		english: wording("number of " + name + " from %s to %s"),
		sqlTerm: func(w *writer, e *Expr) term {
			seconds := fill(w.dialect.seconds, w.date(w.term(e.Args[0])), w.date(w.term(e.Args[1])))
			return numberTerm(fmt.Sprintf("(%s / %.1f)", seconds, unit.Seconds()), noisy)
		},
	})
}

// period is a view that names the stretch of time in which a date falls.
type period struct {
	domain  domain
	key     func(d text.Date, season uint8) float64 // NaN if the date does not tell
	date    func(d text.Date) text.Date             // set if the domain is dated
	text    func(d text.Date) string
	names   []string // instead of text: the names of the keys from 1
	part    datePart
	storage domain
}

func (p period) declare(name, english string) *Operator {
	return view(name, english, p.field, p.sql)
}

func (p period) field(source *field) *field {
	c := source.column
	keys := byCode(source, math.NaN(), func(code uint32) float64 { return p.key(c.Date(code), source.season) })
	f := &field{
		codes: source.codes, size: source.size, domain: p.domain, season: source.season,
		blank: func(code uint32) bool { return math.IsNaN(keys[code]) },
		text: func(code uint32) string {
			if p.names != nil {
				return p.names[int(keys[code])-1]
			}
			return p.text(c.Date(code))
		},
	}
	if p.date != nil {
		f.date = func(code uint32) text.Date { return p.date(c.Date(code)) }
	}
	f.keyCache.preset(keys)
	return f
}

func (p period) sql(w *writer, e *Expr) term {
	t := w.datePart(e, p.part)
	t.domain, t.storage = p.domain, p.storage
	if p.names != nil {
		t.show = func(sql string) string {
			cases := make([]string, len(p.names))
			for i, name := range p.names {
				cases[i] = fmt.Sprintf(" WHEN %d THEN %s", i+1, w.dialect.Text(name))
			}
			return "CASE " + sql + strings.Join(cases, "") + " END"
		}
	}
	return t
}

func (w *writer) datePart(e *Expr, part datePart) term {
	t := w.term(e.Args[0])
	return term{sql: w.dialect.part(part, w.date(t)), nullable: t.nullable}
}

func (w *writer) days(e *Expr) string {
	return fill(w.dialect.days, w.date(w.term(e.Args[0])), w.date(w.term(e.Args[1])))
}

// known is a part of a date as a number, NaN if it is unknown.
func known(part int) float64 {
	if part == 0 {
		return math.NaN()
	}
	return float64(part)
}

func withoutClock(d text.Date) text.Date {
	d.Clock = 0
	return d
}

func midnight(d text.Date) time.Time {
	return time.Date(int(d.Year), time.Month(d.Month), int(d.Day), 0, 0, 0, 0, time.UTC)
}

// isWholeDate reports whether d is a day of the calendar.
func isWholeDate(d text.Date) bool {
	const shortestMonth = 28
	return d.Year != 0 && d.Month != 0 && d.Day != 0 && (d.Day <= shortestMonth || midnight(d).Day() == int(d.Day))
}

func dayNumber(d text.Date) float64 {
	const secondsInDay = 24 * 60 * 60
	if !isWholeDate(d) {
		return math.NaN()
	}
	return float64(midnight(d).Unix() / secondsInDay)
}

func (f *field) dayNumbers() []float64 {
	return byCode(f, math.NaN(), func(code uint32) float64 { return dayNumber(f.datum(code).date()) })
}

// daysFrom lets a date without a year borrow the other's, or else takes a year with no leap day.
func daysFrom(from, to datum) float64 {
	const commonYear = 2001
	a, b := from.date(), to.date()
	if a.Year == 0 && b.Year == 0 {
		season := max(from.season(), to.season())
		a.Year = commonYear + int16((seasonMonth(a, season)-1)/12)
		b.Year = commonYear + int16((seasonMonth(b, season)-1)/12)
	}
	a.Year, b.Year = cmp.Or(a.Year, b.Year), cmp.Or(b.Year, a.Year)
	return dayNumber(b) - dayNumber(a)
}

// As a duration "13:45" is minutes and seconds, so its hour is read from the text.
var clockTime = regexp.MustCompile(`(?i)^\s*([01]?\d|2[0-3])(?:[:.]\d\d){0,2}\s*(?:([ap])\.?m\b|$|\s)`)

func hourOf(c *table.Column, code uint32) float64 {
	if clock := c.Date(code).Clock; clock != 0 {
		return float64((clock - 1) / 3600)
	}
	if c.Kind != table.Duration {
		return math.NaN()
	}
	match := clockTime.FindStringSubmatch(c.Text(code))
	if match == nil {
		return math.NaN()
	}
	hour, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	switch strings.ToLower(match[2]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	return float64(hour)
}
