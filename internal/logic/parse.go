package logic

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/text"
)

// SyntaxError says what is wrong with a printed program, and where.
type SyntaxError struct {
	Source  string
	Offset  int // in bytes
	Problem string
}

func (e *SyntaxError) Error() string {
	const shown = 20
	rest := []rune(e.Source[e.Offset:])
	if len(rest) == 0 {
		return e.Problem + " at the end of the program"
	}
	character := utf8.RuneCountInString(e.Source[:e.Offset]) + 1
	return fmt.Sprintf("%s at character %d: %q", e.Problem, character, string(rest[:min(len(rest), shown)]))
}

// Parse reads the printed form of an expression. Its errors are of type
// *SyntaxError. It leaves types and columns to Check.
func Parse(s string) (*Expr, error) {
	p := parser{source: s, operators: Operators()}
	e, err := p.expr(1)
	if err != nil {
		return nil, err
	}
	if p.rest() != "" {
		return nil, p.errorAt(p.offset, "unexpected text")
	}
	return e, nil
}

var numberSyntax = regexp.MustCompile(`^-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?`)

type parser struct {
	source    string
	offset    int
	operators []*Operator
}

func (p *parser) errorAt(offset int, problem string) error {
	return &SyntaxError{Source: p.source, Offset: offset, Problem: problem}
}

// rest skips spaces and returns the unread text.
func (p *parser) rest() string {
	rest := strings.TrimLeftFunc(p.source[p.offset:], unicode.IsSpace)
	p.offset = len(p.source) - len(rest)
	return rest
}

func (p *parser) accept(token string) bool {
	if !strings.HasPrefix(p.rest(), token) {
		return false
	}
	p.offset += len(token)
	return true
}

func (p *parser) expect(tokens ...string) error {
	for _, token := range tokens {
		if !p.accept(token) {
			return p.errorAt(p.offset, "expected "+strconv.Quote(token))
		}
	}
	return nil
}

func (p *parser) expr(depth int) (*Expr, error) {
	rest := p.rest()
	start := p.offset
	if depth > MaxDepth {
		return nil, p.errorAt(start, errTooDeep.Error())
	}
	if digits := numberSyntax.FindString(rest); digits != "" {
		v, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return nil, p.errorAt(start, "the number is too large")
		}
		p.offset += len(digits)
		return Number(v), nil
	}
	word, err := p.word()
	switch {
	case err != nil:
		return nil, err
	case rest[0] == '"':
		return Text(word), nil
	case word == "R" && p.accept("["):
		return p.lookup(depth)
	case p.accept("("):
		return p.call(word, start, depth)
	}
	return Column(word), nil
}

// word reads a bare name or a quoted text.
func (p *parser) word() (string, error) {
	rest := p.rest()
	if n := nameLength(rest); n > 0 {
		p.offset += n
		return rest[:n], nil
	}
	if !strings.HasPrefix(rest, `"`) {
		return "", p.errorAt(p.offset, "expected a name or a value")
	}
	quoted, err := strconv.QuotedPrefix(rest)
	if err != nil {
		return "", p.errorAt(p.offset, "unclosed quote or bad escape")
	}
	p.offset += len(quoted)
	return strconv.Unquote(quoted)
}

// wordBefore reads a word and the tokens that must follow it.
func (p *parser) wordBefore(tokens ...string) (string, error) {
	word, err := p.word()
	if err != nil {
		return "", err
	}
	return word, p.expect(tokens...)
}

// lookup reads the rest of R[Year].Country.China.
func (p *parser) lookup(depth int) (*Expr, error) {
	shown, err := p.wordBefore("]", ".")
	if err != nil {
		return nil, err
	}
	key, err := p.wordBefore(".")
	if err != nil {
		return nil, err
	}
	p.rest()
	start := p.offset
	value, err := p.expr(depth + 2)
	if err != nil {
		return nil, err
	}
	if value.Op == ColumnRef {
		value = Text(value.Text())
	}
	if value.Type() != Literal {
		return nil, p.errorAt(start, "expected a value")
	}
	return Call(Select, Call(Is, Column(key), value), Column(shown)), nil
}

// call reads the arguments of the operator whose name began at start.
func (p *parser) call(name string, start, depth int) (*Expr, error) {
	if name == ColumnRef.Name || name == DateLiteral.Name {
		return p.wrappedLeaf(name, start)
	}
	i := slices.IndexFunc(p.operators, func(op *Operator) bool { return op.Name == name })
	if i < 0 {
		return nil, p.errorAt(start, "unknown operator")
	}
	var args []*Expr
	for !p.accept(")") {
		if len(args) > 0 && !p.accept(",") {
			return nil, p.errorAt(p.offset, `expected "," or ")"`)
		}
		arg, err := p.expr(depth + 1)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	return Call(p.operators[i], args...), nil
}

// wrappedLeaf reads the rest of column("Due Date") or date("2024-03").
func (p *parser) wrappedLeaf(name string, start int) (*Expr, error) {
	content, err := p.wordBefore(")")
	if err != nil {
		return nil, err
	}
	if name == ColumnRef.Name {
		return Column(content), nil
	}
	d, ok := text.ParseISO(content)
	if !ok {
		return nil, p.errorAt(start, "expected a date such as 2024, 2024-03-05 or xxxx-03")
	}
	return Date(d), nil
}
