package table

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Settings override what would otherwise be guessed from the cells. The zero value guesses everything.
type Settings struct {
	// HeaderRow is the header's row in the file, counted from 1, or NoHeader.
	HeaderRow int
	Dates     DateOrder
	// Decimal is the decimal mark, '.' or ','.
	Decimal byte
	// Kinds gives columns their kinds, by name in lower case.
	Kinds map[string]Kind
	// KeepTotals treats total rows and section headings as ordinary rows.
	KeepTotals bool

	// Layout is not a user's choice: it is what the search for the header found. It is nil
	// when header and rows are given as such, and then no row or column is removed.
	Layout *Layout
}

// CheckNames returns an error if a kind is set for a column that the header lacks.
func (s Settings) CheckNames(header []string) error {
	if len(s.Kinds) == 0 {
		return nil
	}
	names := uniqueNames(header)
	for _, name := range slices.Sorted(maps.Keys(s.Kinds)) {
		if !slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) }) {
			return fmt.Errorf("can't set the kind of %q: the columns are %q", name, names)
		}
	}
	return nil
}

// NoHeader as a header row means that the first row is data.
const NoHeader = -1

// DateOrder says how to read "3/4/2025".
type DateOrder uint8

// The orders of day and month. The zero value leaves it to the cells.
const (
	DayFirst DateOrder = iota + 1
	MonthFirst
)

// Layout says where the header lies among a file's rows.
type Layout struct {
	// Above are the rows before the header.
	Above [][]string
	// Header is the header's rows as the file spells them. There may be none.
	Header [][]string

	// The rest count rows as they are added to the builder.

	// AfterEmptyLine lists, among the first rows, those that follow a line which the reader skips.
	AfterEmptyLine []int
	// Banners are the rows that are one cell merged across the table, ascending.
	Banners []int
	// Merges are the other merged cells, whose text is repeated in each cell that they cover.
	Merges []Merge
}

// Merge is a block of cells from Top and Left up to, but not including, Bottom and Right.
type Merge struct{ Top, Bottom, Left, Right int }

// Origin says where in a file the table was found.
type Origin struct {
	// Format is such as "CSV" or "XLSX". Part is the sheet or table within the file, or the delimiter's name.
	Format, Part string
	// InUTC lists the columns, by place, whose times have a zone and are spelled in UTC.
	InUTC []int
}
