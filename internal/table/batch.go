package table

// Batch is consecutive rows whose cells are stretches of one text, which is under 4 GiB.
// A row may be shorter than the table is wide.
type Batch struct {
	Text  []byte
	Cells []Span
	// RowEnds has, for each row, the number of cells up to its end.
	RowEnds []uint32
}

// Span is the place of a cell in a Batch's text.
type Span struct{ Start, End uint32 }

// EndRow makes a row of the cells that were added since the last one.
func (b *Batch) EndRow() { b.RowEnds = append(b.RowEnds, uint32(len(b.Cells))) }

// AddCell copies a cell to the end of the text.
func (b *Batch) AddCell(cell string) {
	start := len(b.Text)
	b.Text = append(b.Text, cell...)
	b.Cells = append(b.Cells, Span{uint32(start), uint32(len(b.Text))})
}

// Bytes is the text of a cell.
func (b *Batch) Bytes(cell Span) []byte { return b.Text[cell.Start:cell.End] }

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset() { b.Text, b.Cells, b.RowEnds = b.Text[:0], b.Cells[:0], b.RowEnds[:0] }

// column appends one cell of each row to cells.
func (b *Batch) column(cells []Span, column int) []Span {
	at := uint32(column)
	for _, end := range b.RowEnds {
		var cell Span
		if at < end {
			cell = b.Cells[at]
		}
		cells, at = append(cells, cell), end+uint32(column)
	}
	return cells
}
