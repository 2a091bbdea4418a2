package database

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/logic"
)

// maxPlaces is the most decimal places that PostgreSQL fixes. It reports more for a column that fixes none.
const maxPlaces = 1000

// columnTypes also shows that the table is there, and may be read.
func (db *DB) columnTypes(ctx context.Context, table string) (types []*sql.ColumnType, err error) {
	err = db.read(ctx, logic.Query{SQL: "SELECT * FROM " + table + " LIMIT 0"}, func(rows *sql.Rows) (err error) {
		types, err = rows.ColumnTypes()
		return err
	})
	return types, err
}

// declaredColumns goes by the types of PostgreSQL or Trino. It leaves out the columns that have no reading as text.
func declaredColumns(ctx context.Context, db *DB, table string) ([]logic.SchemaColumn, error) {
	types, err := db.columnTypes(ctx, table)
	var columns []logic.SchemaColumn
	for _, t := range types {
		c := logic.SchemaColumn{Stored: t.Name()}
		switch name, _, _ := strings.Cut(strings.ToLower(t.DatabaseTypeName()), "("); name {
		case "int2", "int4", "int8", "tinyint", "smallint", "integer", "bigint":
			c.Type = logic.StoredInteger
		case "float8", "double":
			c.Type = logic.StoredFloat
		case "float4", "real":
			c.Type = logic.StoredReal
		case "numeric", "decimal":
			c.Type, c.Places = logic.StoredDecimal, -1
			if _, places, ok := t.DecimalSize(); ok && places <= maxPlaces {
				c.Places = int(places)
			}
		case "date":
			c.Type = logic.StoredDate
		case "timestamp", "timestamptz", "timestamp with time zone":
			c.Type = logic.StoredTimestamp
		case "bool", "boolean":
			c.Type = logic.StoredBoolean
		case "bytea", "varbinary", "array", "map", "row", "json", "jsonb", "variant", "geometry", "sphericalgeography", "hyperloglog":
			continue
		}
		columns = append(columns, c)
	}
	return columns, err
}

func holdsNumbers(c logic.SchemaColumn) bool {
	return c.Type == logic.StoredInteger || c.Type == logic.StoredDecimal || c.Type == logic.StoredFloat || c.Type == logic.StoredReal
}

func holdsDates(c logic.SchemaColumn) bool {
	return c.Type == logic.StoredDate || c.Type == logic.StoredTimestamp
}

func holdsWords(c logic.SchemaColumn) bool { return !holdsNumbers(c) && !holdsDates(c) }

// value is the SQL for a column's cells, with NULL for a blank.
func (db *DB) value(c logic.SchemaColumn) string {
	name := db.dialect.Identifier(c.Stored)
	switch c.Type {
	case logic.StoredBoolean:
		return fmt.Sprintf("CASE WHEN %[1]s THEN 'true' WHEN NOT %[1]s THEN 'false' END", name)
	case logic.StoredText:
		return fmt.Sprintf("NULLIF(trim(CAST(%s AS VARCHAR)), '')", name)
	}
	return name
}

// fetched is the SQL to fetch one of a column's values by. Dates come as text, which no driver moves to another zone.
func fetched(c logic.SchemaColumn, value string) string {
	if holdsDates(c) {
		return fmt.Sprintf("replace(substr(CAST(%s AS VARCHAR), 1, 19), 'T', ' ')", value)
	}
	return value
}

func spell(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []byte:
		return string(v)
	}
	return fmt.Sprint(value)
}

// whole reads a count. NULL is 0.
func whole(spelled string) int {
	n, _ := strconv.Atoi(spelled)
	return n
}
