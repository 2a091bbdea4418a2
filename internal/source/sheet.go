package source

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tabask/tabask/internal/table"
)

var errNoCells = errors.New("the table has no cells")

// sheet is cells as a person laid them out, with the header somewhere among the first rows.
type sheet struct {
	spool
	merges []merge
	merged int64
	// markedHeader is the rows that the format itself marks as the header, if it does.
	markedHeader span
}

// span is the rows or columns from start up to, but not including, end.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

// merge is a block of cells that show the value of the top left one.
type merge struct{ rows, columns span }

func (o Options) newSheet() *sheet { return &sheet{limits: o.Limits} }

func (s *sheet) addMerge(m merge) error {
	if s.merged += int64(m.rows.len()) * int64(m.columns.len()); s.merged > s.limits.MergedCells {
		return pastCount("merged cells", s.limits.MergedCells)
	}
	s.merges = append(s.merges, m)
	return nil
}

// table flattens the merges, finds the header and builds the table. Columns with no cell are left out.
func (s *sheet) table(name string, settings table.Settings, origin table.Origin) (*table.Table, error) {
	if s.rows == 0 {
		return nil, errNoCells
	}
	places := placesOf(s.used)
	merges := s.placedMerges(places)
	filler := mergeFiller{waiting: merges}
	var head [][]string
	var b *table.Builder
	for number, row := range s.drain(places, s.columns) {
		filler.fill(number, row)
		var err error
		if b != nil {
			err = b.Add(row)
		} else if head = append(head, slices.Clone(row)); len(head) == min(s.rows, max(headRows, settings.HeaderRow+1)) {
			b, err = s.start(name, head, merges, settings)
		}
		if err != nil {
			return nil, err
		}
	}
	b.Origin = origin
	filler.report(b.Settings.Layout, s.columns)
	return b.Table(), nil
}

// start makes a builder that holds the data rows of head.
func (s *sheet) start(name string, head [][]string, merges []merge, settings table.Settings) (*table.Builder, error) {
	header := s.markedHeader
	if header.len() == 0 || header.end > len(head) {
		header = findMergedHeader(head, merges)
	}
	if header.len() > 0 && cmp.Or(settings.HeaderRow, header.end) == header.end {
		stackHeader(head[header.start:header.end])
		settings.HeaderRow = header.end
	}
	b, first, err := begin(name, head, settings)
	if err != nil {
		return nil, err
	}
	for _, row := range head[first:] {
		if err := b.Add(row); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// placedMerges gives the merges in the columns that are kept, from the top down.
func (s *sheet) placedMerges(places []int) []merge {
	merges := slices.DeleteFunc(s.merges, func(m merge) bool {
		return m.columns.start >= len(s.used) || !s.used[m.columns.start]
	})
	for i, m := range merges {
		merges[i].columns = span{places[m.columns.start], places[min(m.columns.end, len(s.used))]}
	}
	slices.SortStableFunc(merges, func(a, b merge) int { return a.rows.start - b.rows.start })
	return merges
}

// mergeFiller repeats values over their merges, row by row.
type mergeFiller struct {
	waiting []merge
	open    []openMerge
	// filled and banners are the merges so far that were repeated, and those that were not.
	filled, banners []merge
}

type openMerge struct {
	merge
	value string
}

func (f *mergeFiller) fill(number int, row []string) {
	f.open = slices.DeleteFunc(f.open, func(m openMerge) bool { return m.rows.end <= number })
	for ; len(f.waiting) > 0 && f.waiting[0].rows.start == number; f.waiting = f.waiting[1:] {
		m := f.waiting[0]
		switch value := row[m.columns.start]; {
		case value == "":
		case len(f.open) == 0 && isBanner(m, row):
			f.banners = append(f.banners, m)
		default:
			f.open, f.filled = append(f.open, openMerge{m, value}), append(f.filled, m)
		}
	}
	for _, m := range f.open {
		for column := m.columns.start; column < m.columns.end; column++ {
			row[column] = m.value
		}
	}
}

// report tells the layout of the merges that start under its header.
func (f *mergeFiller) report(layout *table.Layout, width int) {
	first := len(layout.Above) + len(layout.Header)
	for _, m := range f.filled {
		if m.rows.start >= first {
			layout.Merges = append(layout.Merges,
				table.Merge{Top: m.rows.start - first, Bottom: m.rows.end - first, Left: m.columns.start, Right: m.columns.end})
		}
	}
	for _, m := range f.banners {
		if m.rows.start >= first && m.columns.len()*4 >= width*3 { // a heading often misses a column that was added later
			layout.Banners = append(layout.Banners, m.rows.start-first)
		}
	}
}

// isBanner recognises a title, a section's heading or a note: a merge from the left edge that is
// alone in its row. It stays one cell, since repeated it would pass for a header or a record.
func isBanner(m merge, row []string) bool {
	return m.columns.start == 0 && m.columns.len() > 1 && countFilled(row) == 1
}

func countFilled(row []string) (n int) {
	for _, cell := range row {
		if cell != "" {
			n++
		}
	}
	return n
}
