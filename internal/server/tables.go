package server

import (
	"context"

	"github.com/tabask/tabask"
)

// TableSummary is a table as it is listed.
type TableSummary struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Rows       int      `json:"rows"`
	Columns    []string `json:"columns" nullable:"false"`
	Uploaded   bool     `json:"uploaded"`
	InDatabase bool     `json:"in_database"`
}

func (t heldTable) summary() TableSummary {
	return TableSummary{ID: t.id, Name: t.Name(), Rows: t.Len(), Columns: t.Columns(), Uploaded: t.uploaded, InDatabase: t.InDatabase()}
}

type tableList struct {
	Tables []TableSummary `json:"tables" nullable:"false"`
}

func (s *Server) listTables(context.Context, *struct{}) (*output[tableList], error) {
	list := tableList{Tables: []TableSummary{}}
	for _, t := range s.shelf.list() {
		list.Tables = append(list.Tables, t.summary())
	}
	return outputOf(list, nil)
}

type tableDetails struct {
	TableSummary
	Description tabask.Description `json:"description"`
}

func (s *Server) describeTable(ctx context.Context, in *TableID) (*output[tableDetails], error) {
	return outputOf(workOn(ctx, s, in.ID, func(_ context.Context, t heldTable) (tableDetails, error) {
		return tableDetails{t.summary(), t.Describe()}, nil
	}))
}

func (s *Server) removeTable(_ context.Context, in *TableID) (*struct{}, error) {
	return nil, s.shelf.remove(in.ID)
}

type rowsInput struct {
	TableID
	From  int `query:"from" minimum:"0" doc:"The first row, counted from 0 as in a reading's cells"`
	Count int `query:"count" minimum:"0" maximum:"1000" default:"100"`
}

type rowPage struct {
	From  int        `json:"from"`
	Total int        `json:"total"`
	Rows  [][]string `json:"rows" nullable:"false"`
}

func (s *Server) listRows(ctx context.Context, in *rowsInput) (*output[rowPage], error) {
	return outputOf(workOn(ctx, s, in.ID, func(ctx context.Context, t heldTable) (rowPage, error) {
		rows, err := t.Rows(ctx, in.From, in.Count)
		return rowPage{From: in.From, Total: t.Len(), Rows: append([][]string{}, rows...)}, err
	}))
}
