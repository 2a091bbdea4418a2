package training

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
)

// Prediction is the reply to one example.
type Prediction struct {
	ID    string
	Reply *tabask.Reply
}

// MarshalJSON writes the reply's object with an "id" field added.
func (p Prediction) MarshalJSON() ([]byte, error) {
	id, err := json.Marshal(p.ID)
	if err != nil {
		return nil, err
	}
	reply, err := p.Reply.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return slices.Concat([]byte(`{"id":`), id, []byte(","), reply[1:]), nil
}

// Predict asks every question in a file of examples, on all cores, and calls
// emit with each reply in the file's order. It never looks at the answers, and
// the file needs none.
//
// An example that can't be read or asked gets a reply with the status
// [tabask.Failed], and the run goes on. An error from emit ends it.
func Predict(ctx context.Context, model *tabask.Model, file string, opts tabask.Options, emit func(Prediction) error) error {
	examples, err := dataset.ReadQuestions(file)
	if err != nil {
		return err
	}
	predict := func(ctx context.Context, t task) Prediction {
		reply, err := t.ask(ctx, model, opts)
		if err != nil {
			reply = &tabask.Reply{Status: tabask.Failed, Reason: err.Error()}
		}
		return Prediction{ID: t.example.ID, Reply: reply}
	}
	return runInOrder(ctx, examples, predict, emit)
}
