package source

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// The size of a sheet is fixed by the format.
const sheetRows, sheetColumns = 1 << 20, 1 << 14

// storedCell is a cell as the sheet stores it. Rows and columns count from 0.
type storedCell struct {
	row, column        int
	kind, style, value string
	formula, hasValue  bool
}

// survey reads no more of a sheet than it takes to see whether it holds data.
func (w *workbook) survey(index int) (content, error) {
	x, err := w.scan(w.paths[index], nil)
	if err != nil {
		return holdsNothing, err
	}
	defer x.Close()
	var rows tally
	var c storedCell
	row, filled := -1, 0
	for c.row = -1; rows.content() != holdsData && x.nextCell(&c); {
		if c.row != row {
			rows.addRow(filled)
			row, filled = c.row, 0
		}
		if c.value != "" || c.formula {
			filled++
		}
	}
	rows.addRow(filled)
	return rows.content(), x.err
}

func (w *workbook) readSheet(index int, s *sheet, numbers *speller, progress func(done, total int64)) error {
	x, err := w.scan(w.paths[index], progress)
	if err != nil {
		return err
	}
	defer x.Close()
	var firstFormula string
	calculated := !w.uncalculated
	for c := (storedCell{row: -1}); x.nextCell(&c); {
		if c.formula {
			if !c.hasValue || c.value == "" && c.kind != "str" {
				return noStoredValue(c.name())
			}
			if firstFormula == "" {
				firstFormula = c.name()
			}
			calculated = calculated || c.value != "0"
		}
		text, err := w.spell(c, numbers)
		if err == nil {
			err = s.put(c.row, c.column, text)
		}
		if err != nil {
			return fmt.Errorf("cell %s: %w", c.name(), err)
		}
	}
	if firstFormula != "" && !calculated && x.err == nil { // some libraries store 0 for every formula
		return noStoredValue(firstFormula)
	}
	return x.readMerges(s)
}

func noStoredValue(cell string) error {
	return fmt.Errorf("the formula in cell %s has no stored value; open the workbook in a spreadsheet program, recalculate and save it", cell)
}

// nextCell reads the cell after c into it. A row or cell that has no address follows the last.
func (x *xmlScanner) nextCell(c *storedCell) bool {
	for x.nextWithin("sheetData") {
		row, column, ok := c.row, c.column+1, true
		address := x.attribute("r")
		switch x.element.Name.Local {
		case "row":
			number, err := strconv.Atoi(cmp.Or(address, strconv.Itoa(c.row+2)))
			if ok = err == nil && max(c.row, 0) < number && number <= sheetRows; ok {
				c.row, c.column = number-1, -1
				continue
			}
		case "c":
			if address != "" {
				row, column, ok = parseAddress(address)
			}
		default:
			continue
		}
		if !ok || row < max(c.row, 0) {
			x.err = damaged("workbook", fmt.Errorf("row or cell %.20q is out of place", address))
			return false
		}
		*c = storedCell{row: row, column: column, kind: x.attribute("t"), style: x.attribute("s")}
		x.readValue(c)
		return x.err == nil
	}
	return false
}

func (x *xmlScanner) readValue(c *storedCell) {
	for x.nextWithin("c") {
		switch x.element.Name.Local {
		case "f":
			c.formula = true
		case "v":
			c.value, c.hasValue = x.text(), true
		case "is":
			c.value, c.hasValue = x.richText("is"), true
		}
	}
}

// readMerges reads what follows the cells.
func (x *xmlScanner) readMerges(s *sheet) error {
	for x.next() {
		from, to, isRange := strings.Cut(x.attribute("ref"), ":")
		if x.element.Name.Local != "mergeCell" || !isRange {
			continue
		}
		top, left, fromOK := parseAddress(from)
		bottom, right, toOK := parseAddress(to)
		if !fromOK || !toOK || bottom < top || right < left {
			return damaged("workbook", fmt.Errorf("%.30q is not a range of cells", x.attribute("ref")))
		}
		// A title is sometimes merged over whole rows or columns of the sheet.
		if m := (merge{span{top, min(bottom+1, s.rows)}, span{left, min(right+1, len(s.used))}}); m.rows.len() > 0 && m.columns.len() > 0 {
			if err := s.addMerge(m); err != nil {
				return err
			}
		}
	}
	return x.err
}

func (w *workbook) spell(c storedCell, numbers *speller) (string, error) {
	if c.value == "" {
		return "", nil
	}
	switch c.kind {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(c.value))
		if err != nil || i < 0 || i >= len(w.strings) {
			return "", damaged("workbook", fmt.Errorf("it lacks string %.20q", c.value))
		}
		return w.strings[i], nil
	case "b":
		if c.value == "0" || c.value == "false" {
			return "FALSE", nil
		}
		return "TRUE", nil
	case "d":
		return strings.TrimSuffix(strings.Replace(strings.TrimSuffix(c.value, "Z"), "T", " ", 1), " 00:00:00"), nil
	case "str":
		return unescapeCharacters(c.value), nil
	case "", "n":
		var format numberFormat
		if style, _ := strconv.Atoi(cmp.Or(c.style, "0")); 0 <= style && style < len(w.formats) {
			format = w.formats[style]
		}
		return format.spell(strings.TrimSpace(c.value), w.epoch, numbers), nil
	}
	return c.value, nil
}

// parseAddress reads "B7".
func parseAddress(address string) (row, column int, ok bool) {
	letters := 0
	for ; letters < min(len(address), 3) && 'A' <= address[letters] && address[letters] <= 'Z'; letters++ {
		column = column*26 + int(address[letters]-'A') + 1
	}
	row, err := strconv.Atoi(address[letters:])
	return row - 1, column - 1, err == nil && 0 < row && row <= sheetRows && 0 < column && column <= sheetColumns
}

func (c storedCell) name() string {
	letters := ""
	for n := c.column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(c.row+1)
}
