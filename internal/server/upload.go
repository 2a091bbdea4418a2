package server

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

type uploadInput struct {
	Name       string `query:"name" maxLength:"255" default:"table" doc:"The file's name. It names the table and hints at the format; nothing is opened by it"`
	Format     string `query:"input_format" doc:"csv, tsv, xlsx, parquet, json, jsonl, html or markdown"`
	Sheet      string `query:"sheet" doc:"A sheet's name, or its number from 1"`
	Encoding   string `query:"encoding" doc:"That of text which is not UTF-8, such as windows-1252"`
	Delimiter  string `query:"delimiter" doc:"One character, or tab"`
	HeaderRow  string `query:"header_row" pattern:"^(none|[1-9][0-9]{0,8})$" patternDescription:"a whole number from 1, or none"`
	Dates      string `query:"dates" enum:"day-first,month-first"`
	Decimal    string `query:"decimal" enum:"point,comma"`
	KeepTotals bool   `query:"keep_totals" doc:"Treat total rows and section headings as ordinary rows"`

	request huma.Context
}

// Resolve keeps the request, so that the file is read as it arrives and is never held whole.
func (in *uploadInput) Resolve(ctx huma.Context) []error {
	in.request = ctx
	return nil
}

func (in *uploadInput) options(limits tabask.Limits) tabask.ReadOptions {
	headerRow, _ := strconv.Atoi(in.HeaderRow) // 0, for a guess, if there is none
	if in.HeaderRow == "none" {
		headerRow = tabask.NoHeader
	}
	return tabask.ReadOptions{
		Format: in.Format, Sheet: in.Sheet, Encoding: in.Encoding, Delimiter: in.Delimiter, Limits: limits,
		HeaderRow: headerRow, Dates: tabask.DateOrder(in.Dates), Decimal: tabask.DecimalMark(in.Decimal), KeepTotals: in.KeepTotals,
	}
}

func (s *Server) addTable(ctx context.Context, in *uploadInput) (*output[TableSummary], error) {
	if size, _ := strconv.ParseInt(in.request.Header("Content-Length"), 10, 64); size > s.limits.UploadBytes {
		return nil, s.limits.tooLarge()
	}
	if mediaType, _, _ := mime.ParseMediaType(in.request.Header("Content-Type")); mediaType == "multipart/form-data" {
		return nil, huma.Error415UnsupportedMediaType("send the file's bytes as the body, not as a form")
	}
	if err := s.shelf.checkRoom(); err != nil {
		return nil, err
	}
	t, err := s.readUpload(ctx, in)
	if err != nil {
		return nil, err
	}
	held, err := s.shelf.add(t)
	if err != nil {
		return nil, err
	}
	return outputOf(held.summary(), nil)
}

func (s *Server) readUpload(ctx context.Context, in *uploadInput) (*tabask.Table, error) {
	deadline := time.Now().Add(s.limits.UploadTime)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	_ = in.request.SetReadDeadline(deadline) // not every kind of connection has one
	if s.uploads.take(ctx) != nil {
		return nil, interrupted(ctx, s.limits.UploadTime)
	}
	defer s.uploads.release()
	body := &arrival{Reader: in.request.BodyReader()}
	t, err := in.options(s.limits.forFiles()).Read(body, in.Name)
	switch {
	case errors.Is(body.err, os.ErrDeadlineExceeded):
		return nil, tooLate(s.limits.UploadTime)
	case body.err != nil:
		return nil, huma.Error400BadRequest("the file did not arrive whole")
	case errors.Is(err, tabask.ErrLimit):
		return nil, huma.NewError(http.StatusRequestEntityTooLarge, err.Error())
	case err != nil:
		return nil, huma.Error422UnprocessableEntity(err.Error())
	}
	return t, nil
}

// arrival remembers a failure of the connection. net/http reports a body that was cut short as
// [io.ErrUnexpectedEOF], which a reader may take for the end of the file.
type arrival struct {
	io.Reader
	err error
}

func (a *arrival) Read(p []byte) (int, error) {
	n, err := a.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		a.err = err
	}
	return n, err
}
