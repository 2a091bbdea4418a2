package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

type question struct {
	Question      string   `json:"question" example:"What is the total Amount by Region?"`
	Reading       int      `json:"reading,omitempty" minimum:"0" doc:"Answer with this reading, counted from 1, however unsure"`
	MinConfidence *float64 `json:"min_confidence,omitempty" minimum:"0" maximum:"1" doc:"Decline below this; 0 answers whenever there is a reading"`
}

type askInput struct {
	TableID
	Format string `query:"format" enum:"json,csv,svg,png" default:"json" doc:"The reply, or the answer alone as a file or a chart"`
	Body   question
}

type askOutput struct {
	ContentType string `header:"Content-Type" hidden:"true"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// download is a way to write an answer as a file.
type download struct {
	contentType string
	write       func(*tabask.Reading, io.Writer) error
}

var downloads = map[string]download{
	"csv": {"text/csv; charset=utf-8", (*tabask.Reading).WriteCSV},
	"svg": {"image/svg+xml", func(r *tabask.Reading, w io.Writer) error { return r.WriteChart(w, tabask.SVG) }},
	"png": {"image/png", func(r *tabask.Reading, w io.Writer) error { return r.WriteChart(w, tabask.PNG) }},
}

func (s *Server) ask(ctx context.Context, in *askInput) (*askOutput, error) {
	options := s.options
	options.Reading, options.MinConfidence = in.Body.Reading, cmp.Or(in.Body.MinConfidence, options.MinConfidence)
	return workOn(ctx, s, in.ID, func(ctx context.Context, t heldTable) (*askOutput, error) {
		reply, err := s.model.Ask(ctx, t.Table, in.Body.Question, options)
		if err != nil {
			return nil, err
		}
		if in.Format == "json" {
			body, err := reply.MarshalJSON() // an encoder would scan it once more
			return &askOutput{ContentType: "application/json", Body: append(body, '\n')}, err
		}
		return downloadOf(reply, in.Format)
	})
}

func downloadOf(reply *tabask.Reply, format string) (*askOutput, error) {
	if reply.Status != tabask.Answered {
		return nil, huma.Error409Conflict("the question was declined: " + reply.Reason)
	}
	var file bytes.Buffer
	switch err := downloads[format].write(&reply.Readings[0], &file); {
	case errors.Is(err, tabask.ErrNoChart):
		return nil, huma.Error422UnprocessableEntity(err.Error())
	case err != nil:
		return nil, err
	}
	return &askOutput{ContentType: downloads[format].contentType, Disposition: `attachment; filename="answer.` + format + `"`, Body: file.Bytes()}, nil
}

type suggestions struct {
	Questions []string `json:"questions" nullable:"false"`
}

func (s *Server) suggest(ctx context.Context, in *TableID) (*output[suggestions], error) {
	return outputOf(workOn(ctx, s, in.ID, func(ctx context.Context, t heldTable) (suggestions, error) {
		questions, err := s.model.Suggest(ctx, t.Table, s.options)
		return suggestions{questions}, err
	}))
}

type teachInput struct {
	TableID
	Body tabask.Teaching
}

func (s *Server) teach(ctx context.Context, in *teachInput) (*output[*tabask.Taught], error) {
	in.Body.Now = s.options.Now
	return outputOf(workOn(ctx, s, in.ID, func(ctx context.Context, t heldTable) (*tabask.Taught, error) {
		return s.model.Teach(ctx, t.Table, s.options.Lessons, in.Body)
	}))
}
