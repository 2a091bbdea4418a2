package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/tabask/tabask/internal/table"
)

const (
	// sampleBytes is how much text the delimiter and the line ending are chosen by.
	sampleBytes = 256 << 10
	// A chunk stays in a core's cache, unless a wide table needs more to give each column a run of cells.
	chunkBytes, chunkBytesPerColumn, maxChunkBytes = 256 << 10, 4 << 10, 4 << 20
)

// readDelimited reads UTF-8 text of about size bytes, or of an unknown size if that is -1.
func readDelimited(r io.Reader, size int64, name, extension string, o Options) (*table.Table, error) {
	d := delimitedFile{r: r, line: 1, size: size, progress: o.Progress}
	d.limits = o.Limits.orDefaults()
	var err error
	if d.pending, err = d.fill(nil, sampleBytes); err != nil {
		return nil, err
	}
	if d.ended && len(bytes.TrimSpace(d.pending)) == 0 {
		return nil, ErrEmpty
	}
	d.detectOldMac()
	declared := takeSeparatorLine(&d.pending)
	if d.delimiter = cmp.Or(o.Delimiter, declared); d.delimiter == 0 {
		d.delimiter = chooseDelimiter(d.pending, extension)
	}
	if err := d.readHead(name, o.Settings); err != nil {
		return nil, err
	}
	if err := d.readBody(); err != nil {
		return nil, err
	}
	d.builder.Origin.Format, d.builder.Origin.Part = "CSV", delimiterName(d.delimiter)
	if d.delimiter == '\t' {
		d.builder.Origin.Format = "TSV"
	}
	return d.builder.Table(), nil
}

type delimitedFile struct {
	rowStream
	size     int64
	progress func(done, total int64)
	builder  *table.Builder
	// emptyLines end the chunks so far. In a single column they are blank cells, if a row follows.
	emptyLines int
}

// readHead starts the table, and leaves the stream at its first row.
func (d *delimitedFile) readHead(name string, settings table.Settings) error {
	var head [][]string
	var text []byte
	var starts []int
	// A header that the user names may lie further down.
	wanted := headRows + max(settings.HeaderRow, 0)
	for at := 0; len(head) < wanted && (at < len(text) || !d.exhausted()); {
		if at == len(text) {
			chunk, line, err := d.next(nil, chunkBytes)
			if err != nil {
				return err
			}
			if err := checkText(chunk, line); err != nil {
				return err
			}
			text = append(text, chunk...)
			continue
		}
		b := table.Batch{Text: text}
		next, err := d.row(&b, text, at)
		if err != nil {
			return fmt.Errorf("line %d: %w", 1+lineFeeds(text[:next]), err)
		}
		head, starts, at = append(head, cellsOf(&b)), append(starts, at), next
		if len(head) == wanted {
			starts = append(starts, at)
		}
	}
	b, first, err := begin(name, head, settings)
	if err != nil {
		return err
	}
	if d.builder = b; first < len(starts) {
		d.unread(text[starts[first]:])
	}
	return nil
}

func cellsOf(b *table.Batch) []string {
	cells := make([]string, len(b.Cells))
	for i, cell := range b.Cells {
		cells[i] = string(b.Bytes(cell))
	}
	return cells
}

func (d *delimitedFile) readBody() error {
	b, width := d.builder, d.builder.Width()
	size := min(max(chunkBytes, chunkBytesPerColumn*width), maxChunkBytes)
	var err error
	for err == nil && !d.exhausted() {
		var c chunk
		err = b.AddBatch(
			func(batch *table.Batch) (err error) {
				c, err = d.nextChunk(batch, size)
				return err
			},
			func(batch *table.Batch) error { return d.splitChunk(batch, c, width) },
			func(rows int) error {
				if d.size >= c.end && c.end > 0 {
					// A little more than the rows so far foretell, but not far more than there are.
					b.Expect(min(int64(float64(rows)*float64(d.size)/float64(c.end)*1.05), 64*int64(rows)))
				}
				return d.limits.checkShape(int64(rows), int64(width))
			})
		if d.progress != nil {
			d.progress(d.read, d.size)
		}
	}
	return cmp.Or(b.Wait(), err)
}

// chunk says where in the file a batch's text lies.
type chunk struct {
	line       int   // the first
	end        int64 // in bytes
	emptyLines int   // just before it
}

func (d *delimitedFile) nextChunk(batch *table.Batch, size int) (c chunk, err error) {
	text, line, err := d.next(batch.Text, size)
	if err != nil {
		return c, err
	}
	c = chunk{line: line, end: d.read - int64(len(d.pending))}
	content := len(bytes.TrimRight(text, "\r\n"))
	if content > 0 {
		c.emptyLines, d.emptyLines = d.emptyLines, 0
		content += bytes.IndexByte(text[content:], '\n') + 1
	}
	batch.Text, d.emptyLines = text[:content], d.emptyLines+lineFeeds(text[content:])
	return c, nil
}

func (s *splitter) splitChunk(b *table.Batch, c chunk, width int) error {
	text := b.Text
	if err := checkText(text, c.line); err != nil {
		return err
	}
	if width == 1 {
		if err := s.limits.checkShape(int64(c.emptyLines), 1); err != nil {
			return err
		}
		for range c.emptyLines {
			b.EndRow()
		}
	}
	for at := 0; at < len(text); {
		first := len(b.Cells)
		next, err := s.row(b, text, at)
		if err != nil {
			return fmt.Errorf("line %d: %w", c.line+lineFeeds(text[:next]), err)
		}
		// A trailing delimiter makes empty cells past the header's width.
		for len(b.Cells)-first > width && len(bytes.TrimSpace(b.Bytes(b.Cells[len(b.Cells)-1]))) == 0 {
			b.Cells = b.Cells[:len(b.Cells)-1]
		}
		switch cells := len(b.Cells) - first; {
		case cells > width:
			return fmt.Errorf("line %d has %d cells, but the header has %d; put quotes around a cell that contains %q",
				c.line+lineFeeds(text[:at]), cells, width, s.delimiter)
		case cells > 0 || width == 1:
			b.EndRow()
		}
		at = next
	}
	return nil
}
