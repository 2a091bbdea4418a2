package mcp

import (
	"context"
	"slices"

	"github.com/tabask/tabask"
)

const (
	listHelp     = "List the tables that can be asked, each with its number of rows and its first columns."
	describeHelp = `Show how a table was read: each column's kind, sample values and blanks, the rows that were set aside,
the guesses that were made, and questions that it answers. A wide table's columns come in pages: see "cut".`
)

type tableList struct {
	Tables []tableSummary `json:"tables"`
}

type tableSummary struct {
	Name       string   `json:"name"`
	Rows       int      `json:"rows"`
	Columns    []string `json:"columns"`
	InDatabase bool     `json:"in_database"`
}

func (s *Server) list(context.Context, struct{}) (list tableList, _ error) {
	for i, t := range s.config.Tables {
		list.Tables = append(list.Tables, tableSummary{Name: s.names[i], Rows: t.Len(), Columns: clipNames(t.Columns()), InDatabase: t.InDatabase()})
	}
	return list, nil
}

type describeInput struct {
	Table  string `json:"table,omitempty" jsonschema:"a name from list_tables; not needed if there is only one table"`
	Offset int    `json:"offset,omitempty" jsonschema:"how many columns to skip"`
}

type description struct {
	tabask.Description
	Questions []string `json:"questions,omitempty" jsonschema:"questions to try, on the first page"`
	Cut       *cut     `json:"cut,omitempty" jsonschema:"present only if some columns are left out"`
}

func (s *Server) describe(ctx context.Context, in describeInput) (d description, err error) {
	table, name, err := s.find(in.Table)
	if err != nil {
		return d, err
	}
	d.Description = table.Describe()
	d.Name = name
	d.Columns, d.Cut, err = page(d.Columns, "columns", in.Offset, maxColumns, maxColumnSize, func(c tabask.ColumnDescription) tabask.ColumnDescription {
		c.Name, c.Samples, c.Units = clip(c.Name, maxCellRunes), clipNames(c.Samples), clipNames(c.Units)
		return c
	})
	if err != nil {
		return d, err
	}
	d.Cut, d.Guesses, d.SetAside = d.Cut.withAdvice(), guessesAbout(d.Columns, d.Guesses), slices.Clone(d.SetAside)
	for i := range d.SetAside {
		d.SetAside[i].Text = clipNames(d.SetAside[i].Text)
	}
	if in.Offset == 0 {
		d.Questions, err = s.config.Model.Suggest(ctx, table, s.config.Options)
	}
	return d, err
}

// guessesAbout keeps the guesses that bear on the whole table or on one of these columns.
func guessesAbout(columns []tabask.ColumnDescription, guesses []tabask.Guess) []tabask.Guess {
	kept := []tabask.Guess{}
	for _, guess := range guesses {
		if len(guess.Columns) == 0 || slices.ContainsFunc(columns, func(c tabask.ColumnDescription) bool { return slices.Contains(guess.Columns, c.Name) }) {
			guess.What, guess.Columns = clip(guess.What, maxCellRunes), clipNames(guess.Columns)
			kept = append(kept, guess)
		}
	}
	return kept
}
