package logic

// Schema is all that the SQL for a database's table may depend on.
type Schema struct {
	// Table is the parts of the table's qualified name, unquoted.
	Table   []string
	Columns []SchemaColumn
	// Order names the column that puts the rows in order, if one does.
	Order string
}

// SchemaColumn is a column of a database's table.
type SchemaColumn struct {
	// Name is what programs call it.
	Name string
	// Stored is its name in the database, if that is not Name.
	Stored string
	Type   StoredType
	// Places is the number of decimal places of a StoredDecimal, or -1 if they are not fixed.
	Places int
}

// StoredType is how a database holds a column.
type StoredType uint8

// The stored types. In SQLite, a date or a timestamp is ISO text and a boolean is 0 or 1.
const (
	StoredText StoredType = iota // or anything else that can be cast to text
	StoredInteger
	StoredDecimal
	StoredFloat
	StoredReal // a float of 32 bits
	StoredDate
	StoredTimestamp
	StoredBoolean // read as the text "true" or "false"
	storedTypes
)
