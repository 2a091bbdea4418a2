package logic

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/table"
)

// Views of a column's cells, and Position, which is a row's number from 1.
var (
	NumberOf = numberView("number_of", "number in %s", (*table.Column).Number, func(w *writer, e *Expr) term {
		return w.number(w.term(e.Args[0]))
	})
	SecondOf = numberView("second_of", "second number in %s", (*table.Column).Second, nil)

	FirstPart = partView("first_part", "first part of %s", func(parts []string) string { return parts[0] })
	LastPart  = partView("last_part", "last part of %s", func(parts []string) string { return parts[len(parts)-1] })
	PartCount = numberView("part_count", "number of items in %s", func(c *table.Column, code uint32) float64 {
		return float64(len(c.Parts(code)))
	}, nil)

	Length = numberView("length", "length of %s", func(c *table.Column, code uint32) float64 {
		return float64(utf8.RuneCountInString(strings.TrimSpace(c.Text(code))))
	}, func(w *writer, e *Expr) term {
		t := w.term(e.Args[0])
		return term{sql: "LENGTH(" + w.store.trimmed(t) + ")", nullable: t.nullable}
	})
	WordCount = numberView("word_count", "number of words in %s", func(c *table.Column, code uint32) float64 {
		return float64(len(strings.Fields(c.Text(code))))
	}, nil)

	Position = declare(Operator{
		Name: "position", Type: Field,
		field: func(r *Runner, _ *Expr) *field {
			return r.perRow(0, func(row int32) float64 { return float64(row + 1) })
		},
		english: wording("row number"),
		sqlTerm: func(w *writer, _ *Expr) term { return term{sql: w.store.rowNumber()} },
	})
)

// view declares a field that is made from the values of one column.
func view(name, english string, derive func(source *field) *field, sql func(*writer, *Expr) term) *Operator {
	return declare(Operator{
		Name: name, Type: Field, Params: []Param{ColumnParam},
		field: func(r *Runner, e *Expr) *field {
			source := r.field(e.Args[0])
			if source.column == nil { // the table lacks it
				return source
			}
			return derive(source)
		},
		english: func(_ *Expr, args []phrase) phrase {
			p := phrase{text: fmt.Sprintf(english, args[0].text)}
			if part, ok := strings.CutSuffix(english, " of %s"); ok {
				p.several = part + "s of " + args[0].text
			}
			return p
		},
		sqlTerm: sql,
	})
}

func numberView(name, english string, number func(*table.Column, uint32) float64, sql func(*writer, *Expr) term) *Operator {
	return view(name, english, func(source *field) *field {
		return numberField(source.codes, byCode(source, math.NaN(), func(code uint32) float64 {
			return number(source.column, code)
		}))
	}, sql)
}

func partView(name, english string, choose func(parts []string) string) *Operator {
	return view(name, english, func(source *field) *field {
		chosen := byCode(source, "", func(code uint32) string {
			if parts := source.column.Parts(code); len(parts) > 0 {
				return choose(parts)
			}
			return ""
		})
		return &field{
			codes: source.codes, size: source.size, domain: textual,
			blank: func(code uint32) bool { return chosen[code] == "" },
			text:  func(code uint32) string { return chosen[code] },
		}
	}, nil)
}
