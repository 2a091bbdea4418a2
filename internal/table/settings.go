package table

// Settings override what would otherwise be guessed from the cells. The zero value guesses everything.
type Settings struct {
	// HeaderRow is the header's row in the file, counted from 1.
	HeaderRow int
}

// Origin says where in a file the table was found.
type Origin struct {
	// Format is such as "CSV" or "XLSX". Part is the sheet or table within the file, or the delimiter.
	Format, Part string
}
