package link

import (
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Catalog is all that linking and the beam see of a table: column kinds, value lookups, counts and
// ranges. It has no rows, so a database can supply it as well as a file. It is safe for concurrent use.
type Catalog interface {
	// Name is the words of the table's own name.
	Name() []text.Token
	Columns() []Column
	// Holding lists the distinct values that have the lemma among their words.
	Holding(lemma string) []*Entry
	// HoldingShort is Holding for values of at most two words. In a column of prose they are far fewer.
	HoldingShort(lemma string) []*Entry
	// Resembling lists the other lemmas of values that are spelled nearly like this one.
	Resembling(lemma string) []string
	// CountNumber and CountDate count the rows in which a column has the value.
	CountNumber(column int, number float64) int
	CountDate(column int, date text.Date) int
}

// Entry is one distinct value of a column.
type Entry struct {
	Column int
	Text   string
	Lemmas []string
	Rows   int
	// Closing marks a value that a file has only in its total rows.
	Closing bool
}

// Column describes a column without its rows.
type Column struct {
	table.Profile
	Name  string
	Words []text.Token
	// Identifier marks numbers that name things and are not summed, and keys of any kind.
	Identifier bool
	// Calendar is "month", "quarter", "weekday" or "hour" for a column that numbers those, or else empty.
	Calendar string
	// Yes and No are the spellings of a column that holds only those two, or else empty.
	Yes, No string
	// Markers are the words that many of the cells open with, such as the W of "W 21-14".
	Markers []Marker
	// Samples are the commonest values of a column of words.
	Samples []Entry
}

// Marker is a word that opens many cells of a column.
type Marker struct {
	Word, Lemma string
	Rows        int
	// Value is the one cell value that opens with the word, or empty if there are several.
	Value string
}

// Flag reports whether the column holds only yes and no, in any spelling.
func (c *Column) Flag() bool { return c.Yes != "" }

// Unique reports whether no value repeats.
func (c *Column) Unique() bool { return c.Distinct+c.Blanks >= c.Rows }
