package logic

import (
	"strconv"
	"strings"
	"unicode"
)

// String is the printed form, which Parse reads back.
func (e *Expr) String() string {
	var b strings.Builder
	e.print(&b)
	return b.String()
}

func (e *Expr) print(b *strings.Builder) {
	switch {
	case e.Op == ColumnRef && isName(e.Text()):
		b.WriteString(e.Text())
	case e.Op == ColumnRef, e.Op == DateLiteral:
		b.WriteString(e.Op.Name + "(" + strconv.Quote(e.Text()) + ")")
	case e.Op == TextLiteral:
		b.WriteString(strconv.Quote(e.Text()))
	case e.Op == NumberLiteral:
		b.WriteString(strconv.FormatFloat(e.Number(), 'f', -1, 64))
	case e.isLookup():
		key, value := e.Args[0].Args[0], e.Args[0].Args[1]
		b.WriteString("R[" + quoteUnlessName(e.Args[1].Text()) + "]." + quoteUnlessName(key.Text()) + ".")
		if value.Op == TextLiteral {
			b.WriteString(quoteUnlessName(value.Text()))
		} else {
			value.print(b)
		}
	default:
		b.WriteString(e.Op.Name + "(")
		for i, arg := range e.Args {
			if i > 0 {
				b.WriteString(", ")
			}
			arg.print(b)
		}
		b.WriteByte(')')
	}
}

// isLookup reports whether e has the lambda-DCS form R[Year].Country.China.
func (e *Expr) isLookup() bool {
	if e.Op != Select || len(e.Args) != 2 || e.Args[1].Op != ColumnRef {
		return false
	}
	rows := e.Args[0]
	return rows.Op == Is && len(rows.Args) == 2 && rows.Args[0].Op == ColumnRef && rows.Args[1].Type() == Literal
}

func quoteUnlessName(s string) string {
	if isName(s) {
		return s
	}
	return strconv.Quote(s)
}

func isName(s string) bool { return s != "" && nameLength(s) == len(s) }

// nameLength is the length of the bare name that s starts with.
func nameLength(s string) int {
	for i, c := range s {
		if c != '_' && !unicode.IsLetter(c) && (i == 0 || !unicode.IsDigit(c)) {
			return i
		}
	}
	return len(s)
}
