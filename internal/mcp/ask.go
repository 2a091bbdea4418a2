package mcp

import (
	"context"
	"slices"

	"github.com/tabask/tabask"
)

const askHelp = `Answer one plain-English question about one table, computed exactly from all its rows: lookups, counts, totals,
averages, filters, dates, groups, rankings, shares and comparisons, such as "total revenue by region in 2024". There are no joins.
If "status" is "answered", "answer" has the rows. Check that "english" in the first reading is what you meant, and read its "notes".
If it is "declined", "reason" says why, and the readings are only guesses. Reword the question with the table's own column names
and values or, if a reading's "english" is exactly what you meant, ask again with its number as "reading".
A long answer comes in pages: if "cut" is present, "answer" is incomplete, so ask for a count or total instead of working one out from it.
"cells" has only the first few source cells.`

type askInput struct {
	Question string `json:"question" jsonschema:"the question, in plain English"`
	Table    string `json:"table,omitempty" jsonschema:"a name from list_tables; not needed if there is only one table"`
	Reading  int    `json:"reading,omitempty" jsonschema:"answer with this reading of an earlier reply to the same question, counted from 1, however unsure"`
	Offset   int    `json:"offset,omitempty" jsonschema:"how many rows of the answer to skip"`
}

// replyFields sheds Reply's MarshalJSON, which would hide the field beside it.
type replyFields tabask.Reply

type reply struct {
	replyFields
	Cut *cut `json:"cut,omitempty" jsonschema:"present only if some rows of the answer are left out"`
}

func (s *Server) ask(ctx context.Context, in askInput) (reply, error) {
	table, _, err := s.find(in.Table)
	if err != nil {
		return reply{}, err
	}
	options := s.config.Options
	options.Reading = in.Reading
	whole, err := s.config.Model.Ask(ctx, table, in.Question, options)
	if err != nil {
		return reply{}, err
	}
	out := reply{replyFields: replyFields(*whole)}
	out.Readings = append([]tabask.Reading{}, whole.Readings...)
	for i := range out.Readings {
		reading := &out.Readings[i]
		if i == 0 && whole.Status == tabask.Answered {
			out.Cut, err = shorten(reading, in.Offset, maxRows, maxRowBytes)
			out.Cut, out.Answer = out.Cut.withAdvice(), reading.Rows
		} else {
			_, err = shorten(reading, 0, previewRows, previewBytes)
		}
		if err != nil {
			return reply{}, err
		}
	}
	return out, nil
}

// shorten leaves a reading one page of its rows, and a note if that is not all of them.
func shorten(r *tabask.Reading, offset, maxCount, maxBytes int) (c *cut, err error) {
	r.Rows, c, err = page(r.Rows, "rows", offset, maxCount, maxBytes, func(row []string) []string { return clipAll(row, maxCellRunes) })
	if err != nil {
		return nil, err
	}
	if r.RankedBy != nil {
		r.RankedBy = &tabask.Ranking{Name: r.RankedBy.Name, Values: clipAll(r.RankedBy.Values[offset:offset+len(r.Rows)], maxNameRunes)}
	}
	if c != nil {
		r.Notes = append(slices.Clip(r.Notes), c.Note)
	}
	r.Cells = r.Cells[:min(len(r.Cells), maxCells)]
	return c, nil
}
