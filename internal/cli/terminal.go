package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// maxPadding keeps one very long cell from widening every line of a grid.
const maxPadding = 60

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// steersTerminal reports whether r can move the cursor, start an escape
// sequence, or reverse the text that follows.
func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// printable makes text from a file safe to show, on one line.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !steersTerminal(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return unicode.ReplacementChar
	}, s)
}

// printableLines is printable, but keeps the line breaks.
func printableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

// shorten returns s, made printable, in at most width columns.
func shorten(s string, width int) string {
	s = printable(s)
	if uniseg.StringWidth(s) <= width {
		return s
	}
	end := 0
	for characters := uniseg.NewGraphemes(s); characters.Next(); {
		if width -= characters.Width(); width < 1 {
			break
		}
		_, end = characters.Positions()
	}
	return s[:end] + "…"
}

// formatGrid aligns rows under a header, with columns of numbers to the right.
// It counts display columns, where text/tabwriter would count runes.
func formatGrid(indent string, header []string, rows [][]string) string {
	widths, isText := make([]int, len(header)), make([]bool, len(header))
	for col := range header {
		isText[col] = mostlyText(rows, col)
	}
	lines := append([][]string{header}, rows...)
	for _, line := range lines {
		for col, cell := range line {
			widths[col] = max(widths[col], min(uniseg.StringWidth(printable(cell)), maxPadding))
		}
	}
	var out strings.Builder
	padded := make([]string, len(header))
	for _, line := range lines {
		for col, cell := range line {
			cell = printable(cell)
			padding := strings.Repeat(" ", max(0, widths[col]-uniseg.StringWidth(cell)))
			if isText[col] {
				padded[col] = cell + padding
			} else {
				padded[col] = padding + cell
			}
		}
		out.WriteString(strings.TrimRight(indent+strings.Join(padded, "  "), " ") + "\n")
	}
	return out.String()
}

// mostlyText lets a column of numbers hold a few words, such as "N/A".
func mostlyText(rows [][]string, col int) bool {
	words, numbers := 0, 0
	for _, row := range rows {
		if strings.ContainsFunc(row[col], unicode.IsLetter) {
			words++
		} else if strings.ContainsFunc(row[col], unicode.IsDigit) {
			numbers++
		}
	}
	return words > 0 && words >= numbers
}

// writeJSON writes a value on one line, and also escapes the control
// characters that JSON would allow as they are.
func writeJSON[T any](w io.Writer, value T) error {
	var encoded, safe bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r != '\n' && steersTerminal(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := safe.WriteTo(w)
	return err
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
