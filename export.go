package tabask

import (
	"bufio"
	"encoding/csv"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// amount matches a whole number or amount: "-3", "-1.5e-07", "$-4", "-$1,200.50", "-12%", "-5 EUR".
var amount = regexp.MustCompile(`^ *(-?\p{Sc}?|\p{Sc}-) ?(\d[\d,.]*|\.\d+)([eE][-+]?\d+)?( ?[%\p{Sc}]| [A-Z]{3})? *$`)

// markdownEscaper covers what is markup inside a table's cell. HTML gets
// entities, since not every renderer honours a backslash before <.
var markdownEscaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "^", `\^`, "$", `\$`,
	"[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "@", `\@`, "://", `\://`, "www.", `www\.`,
)

// WriteCSV writes the result under a header, with the ranking measure, if any,
// as a last column. A cell or header that a spreadsheet would run as a formula
// gets a leading apostrophe. Negative numbers and amounts stay as they are.
func (r *Reading) WriteCSV(w io.Writer) error {
	out := bufio.NewWriter(w)
	records := csv.NewWriter(out)
	for line := range r.lines(defuseFormula) {
		if len(line) == 1 && line[0] == "" {
			// encoding/csv would write an empty line, which readers skip.
			records.Flush()
			if _, err := out.WriteString("\"\"\n"); err != nil {
				return err
			}
		} else if err := records.Write(line); err != nil {
			return err
		}
	}
	records.Flush()
	return out.Flush()
}

// WriteMarkdown writes the same columns as [Reading.WriteCSV] as a Markdown
// table. Markdown and HTML in cells and headers are escaped, and line breaks
// become spaces.
func (r *Reading) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	isHeader := true
	for line := range r.lines(escapeMarkdown) {
		text := "| " + strings.Join(line, " | ") + " |\n"
		if isHeader {
			text += "|" + strings.Repeat(" --- |", len(line)) + "\n"
			isHeader = false
		}
		if _, err := out.WriteString(text); err != nil {
			return err
		}
	}
	return out.Flush()
}

// lines yields the header and then each row, with every cell escaped.
func (r *Reading) lines(escape func(string) string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		rows := slices.Concat([][]string{r.Columns}, r.Rows)
		var ranks []string
		if r.RankedBy != nil {
			ranks = make([]string, len(rows))
			ranks[0] = r.RankedBy.Name
			copy(ranks[1:], r.RankedBy.Values)
		}
		for i, row := range rows {
			line := make([]string, 0, len(row)+1)
			for _, cell := range row {
				line = append(line, escape(cell))
			}
			if ranks != nil {
				line = append(line, escape(ranks[i]))
			}
			if !yield(line) {
				return
			}
		}
	}
}

func defuseFormula(cell string) string {
	for _, r := range cell {
		// Some spreadsheets read the full-width signs as the plain ones.
		if strings.ContainsRune("=+-@\t\r＝＋－＠", r) && !amount.MatchString(cell) {
			return "'" + cell
		}
		// A spreadsheet may drop spaces and invisible characters before it looks.
		if !unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf) {
			break
		}
	}
	return cell
}

func escapeMarkdown(cell string) string {
	if amount.MatchString(cell) {
		return cell
	}
	return markdownEscaper.Replace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return unicode.ReplacementChar
		}
		return r
	}, cell))
}
