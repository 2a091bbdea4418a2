package geoquery

import (
	"fmt"
	"slices"

	"github.com/tabask/tabask/unanimous"
)

// Score counts a parser's replies to labelled questions.
type Score struct {
	Questions       int
	Bags, RightBags int // bags predicted, and those equal to the labelled form's
	Forms           int // whole forms predicted
	RightForms      int // equal to the labelled form, both in canonical spelling
	VerbatimForms   int // equal to the labelled form as it is written
	RightAnswers    int // with the same answer as the labelled form
	Mismatches      []Mismatch
}

// Mismatch is a question whose predicted bag or form is not the labelled one.
type Mismatch struct {
	Example
	Parse      Parse
	SameAnswer bool
}

// Add parses the examples and counts the results.
func (s *Score) Add(p *Parser, facts *Facts, examples []Example) error {
	for _, e := range examples {
		s.Questions++
		parse := p.Parse(e.Question)
		if parse.Bag == nil {
			continue
		}
		s.Bags++
		right, sameAnswer := tally(&s.RightBags, slices.Equal(parse.Bag, p.Target(e.Form))), false
		if parse.Form != nil {
			got, err := facts.Run(*parse.Form)
			if err != nil {
				return fmt.Errorf("question %s: %w", e.ID, err)
			}
			want, err := facts.Run(e.Form)
			if err != nil {
				return fmt.Errorf("question %s: %w", e.ID, err)
			}
			s.Forms++
			tally(&s.VerbatimForms, parse.Form.String() == withoutAnswer(e.Form).String())
			right = tally(&s.RightForms, Canonical(*parse.Form).String() == Canonical(e.Form).String()) && right
			sameAnswer = tally(&s.RightAnswers, slices.Equal(got, want))
		}
		if !right {
			s.Mismatches = append(s.Mismatches, Mismatch{e, parse, sameAnswer})
		}
	}
	return nil
}

func tally(count *int, happened bool) bool {
	if happened {
		*count++
	}
	return happened
}

// CrossValidate scores each fold of the examples with names, synonyms and a parser learned from the others.
func CrossValidate(facts *Facts, examples []Example, folds int, rules Rules, opts unanimous.Options) (Score, error) {
	var score Score
	for fold := range folds {
		var training, held []Example
		for i, e := range examples {
			if i%folds == fold {
				held = append(held, e)
			} else {
				training = append(training, e)
			}
		}
		parser, err := Train(NewEncoder(facts, training, rules), opts)
		if err != nil {
			return Score{}, err
		}
		if err := score.Add(parser, facts, held); err != nil {
			return Score{}, err
		}
	}
	return score, nil
}
