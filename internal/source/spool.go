package source

import (
	"encoding/binary"
	"iter"
)

// spool keeps the cells of a format that shows its width, keys or merges only at its end.
// Rows are packed, so that it takes little more memory than the cells' text.
type spool struct {
	limits Limits
	// rows counts up to the last row that has a cell. used says which columns have one.
	rows    int
	used    []bool
	columns int

	// A chunk holds, for each cell, the rows since the last cell, the column, the length and the text.
	chunks [][]byte
}

const spoolChunkBytes = 1 << 20

// put sets a cell. Rows come in order, and a row's cells in any order.
func (s *spool) put(row, column int, cell string) error {
	if cell == "" {
		return nil
	}
	if int64(len(cell)) > s.limits.CellBytes {
		return s.limits.pastCell()
	}
	if int64(column) >= s.limits.Columns {
		return s.limits.checkShape(0, int64(column)+1)
	}
	for len(s.used) <= column {
		s.used = append(s.used, false)
	}
	if !s.used[column] {
		s.used[column] = true
		s.columns++
	}
	last := len(s.chunks) - 1
	if last < 0 || len(s.chunks[last]) >= spoolChunkBytes {
		s.chunks, last = append(s.chunks, nil), last+1
	}
	chunk := s.chunks[last]
	for _, n := range [...]int{row + 1 - s.rows, column, len(cell)} {
		chunk = binary.AppendUvarint(chunk, uint64(n))
	}
	s.chunks[last], s.rows = append(chunk, cell...), row+1
	return s.limits.checkShape(int64(s.rows), int64(s.columns))
}

// drain yields every row and frees it. Column c goes to places[c] of a row that is reused.
func (s *spool) drain(places []int, width int) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		cells, row := make([]string, width), -1
		for i, chunk := range s.chunks {
			text, at := string(chunk), 0
			s.chunks[i] = nil
			next := func() int {
				n, size := binary.Uvarint(chunk[at:])
				at += size
				return int(n)
			}
			for at < len(chunk) {
				for range next() {
					if row >= 0 && !yield(row, cells) {
						return
					}
					clear(cells)
					row++
				}
				column, length := next(), next()
				cells[places[column]] = text[at : at+length]
				at += length
			}
		}
		if row >= 0 {
			yield(row, cells)
		}
	}
}

// placesOf numbers the columns that are kept. The last place is past them all, and is their number.
func placesOf(kept []bool) []int {
	places := make([]int, len(kept)+1)
	for i, keep := range kept {
		if places[i+1] = places[i]; keep {
			places[i+1]++
		}
	}
	return places
}
