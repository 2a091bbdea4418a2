package training

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// prepare links each example to its table.
func prepare(files []string, known *vectors.Table) (examples []learn.Example, err error) {
	// A fixed clock keeps the model the same from one day to the next.
	now := time.Date(2025, time.June, 15, 12, 0, 0, 0, time.UTC)
	tables, linkers := dataset.NewTables(), map[*table.Table]*link.Linker{}
	for _, file := range files {
		listed, err := dataset.Read(file)
		if err != nil {
			return nil, err
		}
		for _, e := range listed {
			t, err := tables.Open(e)
			if err != nil {
				return nil, err
			}
			if linkers[t] == nil {
				linkers[t] = link.New(link.NewIndex(t), known)
			}
			q, err := linkers[t].Link(e.Question, cmp.Or(e.Today, now))
			if errors.Is(err, link.ErrLong) {
				continue
			} else if err != nil {
				return nil, e.Locate(err)
			}
			example := learn.Example{Question: q, Table: t, Group: contentHash(t), Audience: audienceOf(e)}
			if !e.Unanswerable {
				matcher := e.Matcher()
				example.Right = func(r *logic.Result) bool { return matcher.MatchesExactly(resultRows{r}) }
				example.Acceptable = func(r *logic.Result) bool { return matcher.Matches(resultRows{r}) }
			}
			examples = append(examples, example)
		}
	}
	if !slices.ContainsFunc(examples, func(e learn.Example) bool { return e.Right != nil }) {
		return nil, errors.New("no example has an answer to learn from")
	}
	return examples, nil
}

// contentHash is the same for two copies of a table, so that they fall in one fold.
func contentHash(t *table.Table) uint64 {
	var key score.Key
	for _, c := range t.Columns {
		if len(c.Codes) > 0 {
			key += score.Of("cell").Name(text.Fold(c.Text(c.Codes[0])))
		}
	}
	return uint64(key.Int(t.Len()))
}

func audienceOf(e dataset.Example) learn.Audience {
	switch {
	case e.Wiki:
		return learn.Wikipedia
	case e.ModelLabelled:
		return learn.ModelLabelled
	}
	return learn.Everyday
}

type resultRows struct{ *logic.Result }

func (r resultRows) Cell(row, col int) string { return r.At(row, col).String() }
