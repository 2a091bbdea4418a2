package source

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

// sampleRows is how many rows the delimiter is chosen by.
const sampleRows = 100

// takeSeparatorLine reads Excel's first line "sep=;". It leaves the line empty, so that the others keep their numbers.
func takeSeparatorLine(text *[]byte) (delimiter byte) {
	end := bytes.IndexByte(*text, '\n')
	if end < 0 {
		return 0
	}
	line := bytes.Trim(bytes.TrimSuffix((*text)[:end], []byte("\r")), `"`)
	if len(line) != len("sep=;") || !bytes.EqualFold(line[:4], []byte("sep=")) {
		return 0
	}
	*text = (*text)[end:]
	return line[4]
}

func delimiterName(delimiter byte) string {
	switch delimiter {
	case ',':
		return "comma"
	case ';':
		return "semicolon"
	case '\t':
		return "tab"
	case '|':
		return "bar"
	}
	return `"` + string(rune(delimiter)) + `"`
}

// fit is how well a delimiter makes a table of the rows from some header on.
type fit struct {
	delimiter     byte
	score         int
	header, width int
}

// chooseDelimiter picks the delimiter that gives most of the first rows a header's width.
// The extension counts only if none does: many a ".csv" has semicolons.
func chooseDelimiter(sample []byte, extension string) byte {
	var fits []fit
	// The comma comes last, since it is the likeliest to occur in cells.
	for _, delimiter := range []byte("\t;|,") {
		fits = append(fits, fitsOf(sampleOf(sample, delimiter), delimiter)...)
	}
	switch {
	case len(fits) > 0:
		return slices.MaxFunc(fits, func(a, b fit) int {
			return cmp.Or(a.score-b.score, b.header-a.header, count(a.delimiter == '\t')-count(b.delimiter == '\t'), a.width-b.width)
		}).delimiter
	case strings.EqualFold(extension, ".tsv") || strings.EqualFold(extension, ".tab"):
		return '\t'
	}
	return ','
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// sampledRow is a line that is not empty. One that cannot be read has no cells.
type sampledRow struct {
	cells, filled int // filled leaves out the empty cells at the end
	hasDigit      bool
	afterGap      bool
}

func sampleOf(text []byte, delimiter byte) (rows []sampledRow) {
	s := splitter{delimiter, DefaultLimits()}
	b := table.Batch{Text: slices.Clip(text)}
	for at, gap := 0, false; at < len(text) && len(rows) < sampleRows; {
		b.Cells = b.Cells[:0]
		next, err := s.row(&b, text, at)
		if err != nil {
			line, _, _ := bytes.Cut(text[next:], []byte("\n"))
			next = min(next+len(line)+1, len(text))
		}
		row := sampledRow{cells: len(b.Cells), hasDigit: bytes.ContainsAny(text[at:next], "0123456789"), afterGap: gap}
		for i, cell := range b.Cells {
			if len(bytes.TrimSpace(b.Bytes(cell))) > 0 {
				row.filled = i + 1
			}
		}
		if at, gap = next, err == nil && row.cells == 0; !gap {
			rows = append(rows, row)
		}
	}
	return rows
}

// fitsOf tries as the header the first row of each width.
func fitsOf(rows []sampledRow, delimiter byte) (fits []fit) {
	tried := map[int]bool{0: true, 1: true}
	for at, header := range rows[:min(len(rows), headRows)] {
		if tried[header.cells] {
			continue
		}
		tried[header.cells] = true
		fitting, digits := 0, false
		for _, row := range rows[at:] {
			fitting += count(row.filled <= header.cells && header.cells <= row.cells)
			digits = digits || row.hasDigit
		}
		misfits := len(rows) - at - fitting
		// Below a title there must be more to see than a single column of "a;b" would show.
		looksLikeTable := fitting > 1 && fitting > misfits && (header.afterGap || header.cells > 2 || digits && !header.hasDigit)
		if at == 0 || looksLikeTable {
			fits = append(fits, fit{delimiter, fitting - 2*misfits, at, header.cells})
		}
	}
	return fits
}
