package table

import "math"

// markMerges records which cells are copies of one merged cell.
func (t *Table) markMerges() {
	for i, m := range t.Settings.Layout.Merges {
		for _, c := range t.Columns[m.Left:min(m.Right, len(t.Columns))] {
			if c.merges == nil {
				c.merges = make([]int32, t.rows)
			}
			for row := m.Top; row < min(m.Bottom, t.rows); row++ {
				c.merges[row] = int32(i + 1)
			}
		}
	}
}

func (c *Column) continuesMerge(row int) bool {
	return c.merges != nil && row > 0 && c.merges[row] != 0 && c.merges[row] == c.merges[row-1]
}

// MergedTwice finds an amount that is one merged cell in the file, but that these columns and
// rows cover more than once. The column is nil if there is none.
func MergedTwice(columns []*Column, batches func() [][]int32) (column *Column, cell string) {
	seen := map[int32]bool{}
	for _, c := range columns {
		if c.merges == nil || c.Kind == Year {
			continue
		}
		for _, rows := range batches() {
			for _, row := range rows {
				merge, code := c.merges[row], c.Codes[row]
				if merge == 0 || math.IsNaN(c.Number(code)) {
					continue
				}
				if seen[merge] {
					return c, c.Text(code)
				}
				seen[merge] = true
			}
		}
	}
	return nil, ""
}
