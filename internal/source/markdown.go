package source

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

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
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(m))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		switch {
		case entering && n.Kind() == ast.KindHeading:
			heading = m.plainText(n)
		case entering && n.Kind() == tableast.KindTable:
			p := part{name: heading, holds: holdsNotes}
			if n.ChildCount() > 1 {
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

func (m markdown) readTable(t ast.Node, s *sheet) error {
	number := 0
	for row := t.FirstChild(); row != nil; row, number = row.NextSibling(), number+1 {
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
		if last := row.LastChild(); last != nil && last.Lines().Len() > 0 {
			end := last.Lines().At(0).Stop
			if rest, _, _ := bytes.Cut(m[end:], []byte("\n")); len(bytes.Trim(rest, "| \t\r")) > 0 {
				return fmt.Errorf(`line %d has more cells than the header; write a bar within a cell as \|`, m.lineAt(end))
			}
		}
	}
	if next := t.NextSibling(); next != nil && next.Kind() == ast.KindParagraph && next.Lines().Len() > 0 {
		if start := next.Lines().At(0).Start; bytes.HasPrefix(m[start:], []byte("|")) {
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
			plain.Write(m.ownText(n))
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(plain.String())
}

func (m markdown) ownText(n ast.Node) []byte {
	switch n := n.(type) {
	case *ast.Text:
		if n.IsRaw() {
			return n.Value(m)
		}
		return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(n.Value(m))))
	case *ast.AutoLink:
		return n.Label(m)
	case *ast.RawHTML:
		tag := n.Segments.Value(m)
		if bytes.EqualFold(bytes.Trim(tag, "</ >"), []byte("br")) {
			return []byte("\n")
		}
		return tag
	}
	return nil
}
