package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/tabask/tabask/internal/table"
)

func (o Options) readHTML(in *input) (*table.Table, error) {
	text, err := o.readMarkup(in, o.Limits.MarkupBytes)
	if err != nil {
		return nil, err
	}
	page, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("the HTML can't be read: %w", err)
	}
	var tables []*html.Node
	var parts []part
	for n := range page.Descendants() {
		if n.DataAtom == atom.Table {
			tables, parts = append(tables, n), append(parts, surveyHTML(n))
		}
	}
	if len(tables) == 0 {
		return nil, errors.New("the page has no <table>; if a script draws one, export its data as CSV")
	}
	chosen, err := choosePart(parts, o.Sheet, "table")
	if err != nil {
		return nil, err
	}
	layout := htmlLayout{sheet: o.newSheet()}
	for _, section := range sectionsOf(tables[chosen]) {
		if err := layout.addSection(section); err != nil {
			return nil, err
		}
	}
	if layout.markedHeader.end >= layout.rows { // every row is of <th>, so they say nothing
		layout.markedHeader = span{}
	}
	return layout.table(in.name, o.Settings, table.Origin{Format: "HTML", Part: "table " + parts[chosen].label(chosen)})
}

// surveyHTML does not count a cell that holds a table: its own table is the page's layout.
func surveyHTML(t *html.Node) part {
	p := part{name: attributeOf(t, "id"), hidden: isHidden(t)}
	if captions := childrenOf(t, atom.Caption); len(captions) > 0 {
		p.name = cmp.Or(visibleText(captions[0]), p.name)
	}
	var rows tally
	for _, section := range sectionsOf(t) {
		for _, row := range childrenOf(section, atom.Tr) {
			if rows.content() == holdsData {
				break
			}
			filled := 0
			for _, cell := range childrenOf(row, atom.Td, atom.Th) {
				if !holdsTable(cell) && visibleText(cell) != "" {
					filled++
				}
			}
			rows.addRow(filled)
		}
	}
	p.holds = rows.content()
	return p
}

func holdsTable(cell *html.Node) bool {
	for n := range cell.Descendants() {
		if n.DataAtom == atom.Table {
			return true
		}
	}
	return false
}

// sectionsOf lists a table's groups of rows as they are shown, with the footer last.
func sectionsOf(t *html.Node) []*html.Node {
	return append(childrenOf(t, atom.Thead, atom.Tbody), childrenOf(t, atom.Tfoot)...)
}

func childrenOf(parent *html.Node, kinds ...atom.Atom) (children []*html.Node) {
	for n := range parent.ChildNodes() {
		if slices.Contains(kinds, n.DataAtom) {
			children = append(children, n)
		}
	}
	return children
}

// htmlLayout places cells as a browser does.
type htmlLayout struct {
	*sheet
	row int
	// freeFrom is the first row of each column that no cell from above covers.
	freeFrom []int
	// inBody is set after the first row of data.
	inBody bool
}

func (l *htmlLayout) addSection(section *html.Node) error {
	rows := childrenOf(section, atom.Tr)
	end := l.row + len(rows)
	for _, row := range rows {
		if err := l.addRow(childrenOf(row, atom.Td, atom.Th), end, section.DataAtom == atom.Thead); err != nil {
			return fmt.Errorf("row %d: %w", l.row+1, err)
		}
		l.row++
	}
	return nil
}

// addRow lets no cell reach past sectionEnd.
func (l *htmlLayout) addRow(cells []*html.Node, sectionEnd int, inHead bool) error {
	const widestSpan = 1000 // as the HTML standard has it
	column, filled, allHeadings, first := 0, 0, true, merge{}
	for _, cell := range cells {
		for column < len(l.freeFrom) && l.freeFrom[column] > l.row {
			column++
		}
		height := min(cmp.Or(spanOf(cell, "rowspan"), sectionEnd), sectionEnd-l.row)
		m := merge{span{l.row, l.row + height}, span{column, column + min(max(spanOf(cell, "colspan"), 1), widestSpan)}}
		text := visibleText(cell)
		if err := l.place(m, text); err != nil {
			return err
		}
		if column = m.columns.end; text != "" {
			if filled++; filled == 1 {
				first = m
			}
		}
		// An empty corner may be a <td>.
		allHeadings = allHeadings && (inHead || cell.DataAtom == atom.Th || filled == 0)
	}
	banner := filled == 1 && first.columns.start == 0 && first.columns.len() > 1
	switch {
	case l.inBody || filled == 0 || banner && l.markedHeader.len() == 0:
	case banner || !allHeadings:
		l.inBody = true
	case l.markedHeader.len() == 0:
		l.markedHeader = span{l.row, l.row + 1}
	default:
		l.markedHeader.end = l.row + 1
	}
	return nil
}

func (l *htmlLayout) place(m merge, text string) error {
	if err := l.limits.checkShape(0, int64(m.columns.end)); err != nil {
		return err
	}
	if m.rows.len() > 1 || m.columns.len() > 1 {
		if err := l.addMerge(m); err != nil {
			return err
		}
	}
	l.freeFrom = append(l.freeFrom, make([]int, max(m.columns.end-len(l.freeFrom), 0))...)
	for column := m.columns.start; column < m.columns.end; column++ {
		l.freeFrom[column] = max(l.freeFrom[column], m.rows.end)
	}
	return l.put(l.row, m.columns.start, text)
}

// spanOf reads the digits at the start, as a browser does with "2;". Without any, it is 1.
func spanOf(cell *html.Node, name string) int {
	value := strings.TrimSpace(attributeOf(cell, name))
	digits := strings.TrimSuffix(value, strings.TrimLeft(value, "0123456789"))
	n, _ := strconv.ParseInt(cmp.Or(digits, "1"), 10, 32) // too large a number gives the largest
	return int(n)
}
