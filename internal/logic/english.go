package logic

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tabask/tabask/internal/text"
)

// English explains a well-typed expression: a noun phrase, or "whether ..." for a Truth.
func English(e *Expr) string {
	p := describe(e)
	switch e.Type() {
	case Truth:
		return "whether " + p.text
	case Field, Measure:
		return "the " + p.text
	case Rows, Groups:
		return p.noun()
	default:
		return p.text
	}
}

// phrase is an expression's English, in the pieces that its parent may need.
type phrase struct {
	// A field or measure without its article, a truth as a statement, or else a whole noun phrase.
	text string
	date text.Date // of a date literal

	several   string // of a field: its plural, if that is not "values of" it
	compound  bool   // arithmetic, which needs brackets inside more arithmetic
	counts    string // of a measure that counts: what it counts
	qualified bool   // of a measure that ends in rows of its own
	isCell    bool   // of a measure that reads like a field

	// Rows and groups read "the" + pick + head + tail + scope + order: the 3 rows with the highest Age.
	pick   string
	keys   []phrase // what groups are of; rows have none
	single bool
	tail   string
	scope  string // of groups: which rows were grouped
	order  string
	place  bool // it tells a position, so it needs the word "row": the Name in the first row
	ranked bool

	// A plain condition is also a clause, for joining with others: Country is China.
	clause      string
	conjunction string // "and" or "or", if the clause joins others
	subject     string // if the clause is "subject is object"
	object      string
}

func describe(e *Expr) phrase {
	args := make([]phrase, len(e.Args))
	for i, arg := range e.Args {
		args[i] = describe(arg)
	}
	return e.Op.english(e, args)
}

// wording makes the English of an operator that fills a format with its arguments' texts.
func wording(format string) func(*Expr, []phrase) phrase {
	return func(_ *Expr, args []phrase) phrase {
		texts := make([]any, len(args))
		for i, arg := range args {
			texts[i] = arg.text
		}
		return phrase{text: fmt.Sprintf(format, texts...)}
	}
}

func literalPhrase(l *leaf) phrase {
	switch {
	case l.domain == numeric:
		return phrase{text: formatNumber(l.number)}
	case l.domain == dated:
		return phrase{text: dateInWords(l.date), date: l.date}
	case strings.TrimSpace(l.text) == "":
		return phrase{text: strconv.Quote(l.text)}
	}
	return phrase{text: strings.Join(strings.Fields(l.text), " ")}
}

func dateInWords(d text.Date) string {
	var words []string
	if d.Day != 0 {
		words = append(words, strconv.Itoa(int(d.Day)))
	}
	if d.Month != 0 {
		words = append(words, time.Month(d.Month).String())
	}
	if d.Year != 0 {
		words = append(words, strconv.Itoa(int(d.Year)))
	}
	return strings.Join(words, " ")
}

func where(clause string) phrase { return phrase{clause: clause, tail: " where " + clause} }

// predicate says that something stands in the relation to object: "is over 5", "is in March".
func (rel relation) predicate(object phrase) string {
	switch {
	case object.date.IsZero():
		return rel.english + " " + object.text
	case !rel.isEquality():
		return rel.forDates + " " + object.text
	case object.date.Day != 0:
		return rel.forDates + " on " + object.text
	}
	return rel.forDates + " in " + object.text
}

func (p phrase) operand() string {
	if p.compound {
		return "(" + p.text + ")"
	}
	return p.text
}

// isEverything reports whether p is all the rows, in any order.
func (p phrase) isEverything() bool { return p.pick == "" && p.tail == "" }

// isFilter reports whether p only narrows by conditions, so that more can be put before its tail.
func (p phrase) isFilter() bool { return p.pick == "" && !p.ranked && !p.place }

// noun names rows or groups: "the first 3 rows where Year is 2008".
func (p phrase) noun() string {
	if p.isEverything() && p.keys == nil {
		return "all rows" + p.order
	}
	return "the " + spaced(p.pick) + p.head(!p.single) + p.qualifier()
}

func (p phrase) qualifier() string { return p.tail + p.scope + p.order }

// head is the noun for one or several of the items.
func (p phrase) head(several bool) string {
	switch {
	case p.keys == nil:
		return plural("row", several)
	case len(p.keys) > 1:
		return list(texts(p.keys)) + " " + plural("combination", several)
	case several:
		return p.keys[0].values()
	}
	return p.keys[0].text
}

// values is a field's plural: "Name values", "months of Date".
func (p phrase) values() string { return cmp.Or(p.several, "values of "+p.text) }

// landmark names the rows that others are placed against: "the row where Name is Ann".
func (p phrase) landmark() string {
	p.single = p.single || p.clause != ""
	return p.noun()
}

// asClause says that a row is one of p.
func (p phrase) asClause() string {
	switch {
	case p.clause != "":
		return p.clause
	case p.single:
		return "the row is " + p.noun()
	}
	return "the row is among " + p.noun()
}

// among follows a choice made from p: the row with the highest Age "where Team is A".
func (p phrase) among() string {
	p.order = ""
	if p.isEverything() || p.clause != "" {
		return p.tail + p.scope
	}
	return " among " + p.noun()
}

// over follows a measure of the rows p: the total Amount "in the first 3 rows".
func (p phrase) over() string {
	if p.isFilter() {
		return p.tail
	}
	return " in " + p.noun()
}

// showing names fields of the rows p.
func (p phrase) showing(fields ...phrase) string {
	names := list(texts(fields))
	switch {
	case p.place || p.pick != "" && len(fields) > 1:
		return "the " + names + " in " + p.noun()
	case p.pick != "":
		return "the " + p.pick + " " + fields[0].values() + p.qualifier()
	}
	return "the " + names + p.qualifier()
}

func texts(phrases []phrase) []string {
	texts := make([]string, len(phrases))
	for i, p := range phrases {
		texts[i] = p.text
	}
	return texts
}

func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

func plural(noun string, several bool) string {
	if several {
		return noun + "s"
	}
	return noun
}

func spaced(word string) string {
	if word == "" {
		return ""
	}
	return word + " "
}

func ordinal(n int) string {
	words := [...]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
	if n <= len(words) {
		return words[n-1]
	}
	return humanize.Ordinal(n)
}
