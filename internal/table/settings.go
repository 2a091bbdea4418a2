package table

// Settings override what would otherwise be guessed from the cells. The zero value guesses everything.
type Settings struct {
	// HeaderRow is the header's row in the file, counted from 1, or NoHeader.
	HeaderRow int
	Dates     DateOrder
	// Decimal is the decimal mark, '.' or ','.
	Decimal byte
	// Kinds gives columns their kinds, by name in any letter case.
	Kinds map[string]Kind
	// KeepTotals treats total rows as ordinary rows.
	KeepTotals bool

	// Layout is not a user's choice: it is what the search for the header found. It is nil
	// when header and rows are given as such, and then no row or column is removed.
	Layout *Layout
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
}

// Origin says where in a file the table was found.
type Origin struct {
	// Format is such as "CSV" or "XLSX". Part is the sheet or table within the file, or the delimiter.
	Format, Part string
}
