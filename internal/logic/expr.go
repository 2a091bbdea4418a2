package logic

import (
	"math"
	"math/bits"

	"github.com/tabask/tabask/internal/text"
)

// Expr is a program or a part of one. It is immutable.
type Expr struct {
	Op   *Operator
	Args []*Expr

	hash uint64
	leaf *leaf // nil in a call
}

// leaf is the content of a literal, or the name of a column.
type leaf struct {
	domain domain
	text   string
	folded string
	number float64
	date   text.Date
}

// The operators of the expressions that Column, Text, Number and Date make.
var (
	ColumnRef = declare(Operator{
		Name: "column", Type: Field,
		field:   func(r *Runner, e *Expr) *field { return r.columnField(e.Text()) },
		english: func(e *Expr, _ []phrase) phrase { return phrase{text: e.Text(), several: e.Text() + " values"} },
		sqlTerm: func(w *writer, e *Expr) term { return w.store.column(e) },
	})
	TextLiteral   = literal("text")
	NumberLiteral = literal("number")
	DateLiteral   = literal("date")
)

func literal(name string) *Operator {
	return declare(Operator{
		Name: name, Type: Literal,
		scalar:  func(_ *Runner, e *Expr) datum { return literalDatum(e.leaf) },
		english: func(e *Expr, _ []phrase) phrase { return literalPhrase(e.leaf) },
		sqlTerm: func(w *writer, e *Expr) term { return w.literal(e.leaf) },
	})
}

// Call applies an operator. It checks nothing: see Check.
func Call(op *Operator, args ...*Expr) *Expr {
	hash := op.seed
	for _, arg := range args {
		hash = mix(hash, arg.hash)
	}
	return &Expr{Op: op, Args: args, hash: hash}
}

// Column is the field that shows the named column's cells.
func Column(name string) *Expr {
	return newLeaf(ColumnRef, hashText(ColumnRef.seed, name), leaf{text: name, number: math.NaN()})
}

// Text is a text literal.
func Text(s string) *Expr {
	content := leaf{domain: textual, text: s, folded: text.Fold(s), number: math.NaN()}
	return newLeaf(TextLiteral, hashText(TextLiteral.seed, s), content)
}

// Number is a number literal.
func Number(v float64) *Expr {
	if v == 0 {
		v = 0 // not the negative zero
	}
	return newLeaf(NumberLiteral, mix(NumberLiteral.seed, math.Float64bits(v)), leaf{domain: numeric, number: v})
}

// Date is a date literal. It drops the time of day.
func Date(d text.Date) *Expr {
	d.Clock = 0
	iso := d.String()
	content := leaf{domain: dated, text: iso, folded: iso, number: math.NaN(), date: d}
	return newLeaf(DateLiteral, hashText(DateLiteral.seed, iso), content)
}

func newLeaf(op *Operator, hash uint64, content leaf) *Expr {
	both := &struct {
		expr Expr
		leaf leaf
	}{Expr{Op: op, hash: hash}, content}
	both.expr.leaf = &both.leaf
	return &both.expr
}

// Hash is equal for equal expressions, in every process.
func (e *Expr) Hash() uint64 { return e.hash }

// Type is what the expression denotes.
func (e *Expr) Type() Type { return e.Op.Type }

// Text is a column's name, a text literal or a date literal in ISO form, and otherwise "".
func (e *Expr) Text() string {
	if e.leaf == nil {
		return ""
	}
	return e.leaf.text
}

// Number is a number literal's value, and otherwise NaN.
func (e *Expr) Number() float64 {
	if e.leaf == nil {
		return math.NaN()
	}
	return e.leaf.number
}

// Date is a date literal's value, and otherwise zero.
func (e *Expr) Date() text.Date {
	if e.leaf == nil {
		return text.Date{}
	}
	return e.leaf.date
}

// count reads a CountParam.
func (e *Expr) count() int {
	if n := e.Number(); n >= 1 {
		return int(min(n, math.MaxInt32))
	}
	return 1
}

// mix folds a value into a hash, by the wide multiplication of wyhash.
func mix(hash, value uint64) uint64 {
	high, low := bits.Mul64(hash^0xa0761d6478bd642f, value^0xe7037ed1a0b428db)
	high, low = bits.Mul64(high^0x8ebc6af09c88c6e3, low^0x589965cc75374cc3)
	return high ^ low
}

func hashText(seed uint64, s string) uint64 {
	hash := uint64(14695981039346656037) // FNV-1a, without hash/fnv's allocation
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return mix(seed, hash)
}
