package source

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/tabask/tabask/internal/table"
)

// markdown is the text of a document, to which its nodes point.
type markdown []byte

func (o Options) readMarkdown(in *input) (*table.Table, error) {
	data, err := o.readMarkup(in, o.Limits.MarkdownBytes)
	if err != nil {
		return nil, err
	}
	if lineFeeds(data) == 0 { // old Mac line ends, which goldmark does not know
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	m := markdown(data)
	if err := m.checkShape(o.Limits); err != nil {
		return nil, err
	}
	parts, tables := m.tables()
	if len(tables) == 0 {
		return nil, errors.New("the Markdown has no table: a header needs a line such as |---|---| under it, with as many cells")
	}
	chosen, err := choosePart(parts, o.Sheet, "table")
	if err != nil {
		return nil, err
	}
	s := o.newSheet()
	if err := m.readTable(tables[chosen], s); err != nil {
		return nil, err
	}
	return s.table(in.name, o.Settings, table.Origin{Format: "Markdown", Part: "table " + parts[chosen].label(chosen)})
}

// checkShape comes before parsing, which pads every short row to its header's width in memory.
func (m markdown) checkShape(limits Limits) error {
	var width, padding int64
	for line := range bytes.Lines(m) {
		bars := int64(bytes.Count(line, []byte("|")))
		if len(bytes.TrimSpace(line)) == 0 {
			width = 0
		} else if len(bytes.Trim(line, "|-:> \t\r\n")) == 0 {
			width = max(width, bars-1)
		}
		if padding += max(width-bars-1, 0); padding > limits.MergedCells {
			return pastCount("cells missing from short rows", limits.MergedCells)
		}
		if err := limits.checkShape(0, width); err != nil {
			return err
		}
	}
	return nil
}

// tables names each table by the heading above it.
func (m markdown) tables() (parts []part, tables []ast.Node) {
	heading := ""
	document := parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(m)
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		switch {
		case entering && n.Kind() == ast.KindHeading:
			heading = m.plainText(n)
		case entering && n.Kind() == tableast.KindTable:
			p := part{name: heading, holds: holdsNotes}
			if body := n.FirstChild().NextSibling(); body != nil && body.HasChildren() {
				p.holds = holdsData
			}
			parts, tables = append(parts, p), append(tables, n)
		default:
			return ast.WalkContinue, nil
		}
		return ast.WalkSkipChildren, nil
	})
	return parts, tables
}

// rowsOf lists a table's header, and then the rows of its body.
func rowsOf(t ast.Node) []ast.Node {
	rows := []ast.Node{t.FirstChild()}
	if body := rows[0].NextSibling(); body != nil {
		rows = slices.AppendSeq(rows, body.Children())
	}
	return rows
}

func (m markdown) readTable(t ast.Node, s *sheet) error {
	for number, row := range rowsOf(t) {
		column := 0
		for cell := row.FirstChild(); cell != nil; cell, column = cell.NextSibling(), column+1 {
			if err := s.put(number, column, m.plainText(cell)); err != nil {
				return err
			}
		}
		if number == 0 && s.rows > 0 {
			s.markedHeader = span{0, 1}
		}
		// Markdown itself drops the cells past the header's width.
		if last, ok := row.LastChild().(*tableast.TableCell); ok && len(last.Source()) > 0 {
			end := last.Source()[0].Stop
			if rest, _, _ := bytes.Cut(m[end:], []byte("\n")); len(bytes.Trim(rest, "| \t\r")) > 0 {
				return fmt.Errorf(`line %d has more cells than the header; write a bar within a cell as \|`, m.lineAt(end))
			}
		}
	}
	if next, ok := t.NextSibling().(*ast.Paragraph); ok && len(next.Source()) > 0 {
		if start := next.Source()[0].Start; bytes.HasPrefix(m[start:], []byte("|")) {
			return fmt.Errorf("line %d is a row that an empty line cuts off from its table; remove the empty line", m.lineAt(start))
		}
	}
	return nil
}

func (m markdown) lineAt(offset int) int { return 1 + bytes.Count(m[:offset], []byte("\n")) }

// plainText drops emphasis and the targets of links. Tags other than <br> stay, since "<none>" parses as one.
func (m markdown) plainText(parent ast.Node) string {
	var plain strings.Builder
	_ = ast.Walk(parent, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if entering {
			plain.WriteString(m.ownText(n))
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(plain.String())
}

func (m markdown) ownText(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Text:
		return n.Value.Value(m)
	case *ast.CodeSpan:
		return n.Value.Value(m)
	case *ast.AutoLink:
		return n.Label.Value(m)
	case *ast.RawHTML:
		tag := n.Value.Value(m)
		if strings.EqualFold(strings.Trim(tag, "</ >"), "br") {
			return "\n"
		}
		return tag
	}
	return ""
}
