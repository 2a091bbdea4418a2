package geoquery

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/unanimous"
)

// Encoder turns questions and forms into atoms.
type Encoder struct {
	rules    Rules
	names    *unanimous.Names
	synonyms synonyms
	training []Example
	examples []unanimous.FormExample // one for each of training
}

// NewEncoder learns names and synonyms from the facts and the training examples.
func NewEncoder(facts *Facts, training []Example, rules Rules) *Encoder {
	e := &Encoder{rules: rules, names: collectNames(facts, training), training: training}
	questions, forms := make([][]string, len(training)), make([]Form, len(training))
	for i, example := range training {
		var known []unanimous.Name
		for _, id := range ids(example.Form) {
			known = append(known, nameOf(id))
		}
		typed, _ := e.names.Learn(splitWords(example.Question), known)
		form := e.abstract(example.Form)
		questions[i], forms[i] = rules.normalise(typed), form
		e.examples = append(e.examples, unanimous.FormExample{Form: form})
	}
	if rules.Synonyms {
		e.synonyms = learnSynonyms(questions, forms)
	}
	for i, words := range questions {
		e.examples[i].Source = e.atoms(words)
	}
	return e
}

func (e *Encoder) abstract(form Form) Form {
	if e.rules.Canonical {
		form = Canonical(form)
	}
	return e.rules.abstract(withoutAnswer(form))
}

func (e *Encoder) atoms(words []string) []string {
	return unanimous.NGrams(e.synonyms.apply(words), 2)
}

// Examples returns the training examples as bags.
func (e *Encoder) Examples() []unanimous.Example {
	bags := make([]unanimous.Example, len(e.examples))
	for i, example := range e.examples {
		bags[i] = unanimous.Example{Source: example.Source, Target: example.Form.Atoms()}
	}
	return bags
}

// Source returns a question's source atoms and names. It fails on a name whose type is in doubt.
func (e *Encoder) Source(question string) ([]string, []unanimous.Name, error) {
	typed, names, err := e.names.Replace(splitWords(question))
	if err != nil {
		return nil, nil, err
	}
	return e.atoms(e.rules.normalise(typed)), names, nil
}

// Target returns a form's target atoms, sorted.
func (e *Encoder) Target(form Form) []string { return e.abstract(form).Atoms() }

// Parser maps questions to forms, or declines. It is safe for concurrent use.
type Parser struct {
	*Encoder
	model   *unanimous.Model
	grammar unanimous.Grammar
	order   *unanimous.Order
}

// Train learns a parser from an encoder's training examples.
func Train(e *Encoder, opts unanimous.Options) (*Parser, error) {
	model, err := unanimous.Train(e.Examples(), opts)
	if conflict, ok := errors.AsType[*unanimous.Contradiction](err); ok {
		return nil, fmt.Errorf("no mapping fits the training questions with ids %s", strings.Join(e.idsOf(conflict.Examples), ", "))
	}
	if err != nil {
		return nil, err
	}
	p := &Parser{Encoder: e, model: model}
	if e.rules.Classes {
		p.grammar.Class = nestingClass
	}
	var kept []unanimous.FormExample
	dropped := model.Dropped()
	for i, example := range e.examples {
		p.grammar.Add(example.Form)
		if !slices.Contains(dropped, i) {
			kept = append(kept, unanimous.FormExample{Source: example.Source, Form: e.rules.outline(example.Form)})
		}
	}
	p.order = unanimous.NewOrder(kept)
	return p, nil
}

func (e *Encoder) idsOf(examples []int) []string {
	found := make([]string, len(examples))
	for i, example := range examples {
		found[i] = e.training[example].ID
	}
	return found
}

// Dropped returns the ids of the training examples that were set aside as noise.
func (p *Parser) Dropped() []string { return p.idsOf(p.model.Dropped()) }

// Parse is how far a question got.
type Parse struct {
	Bag         []string // sorted target atoms; nil if they are unknown
	Certificate []Term   // the training questions that add up to this one; linear system only
	Form        *Form    // nil if declined
	Reason      string   // why it was declined
}

// Term is a multiple of a training question.
type Term struct{ Weight, Question string }

// Parse reads a question.
func (p *Parser) Parse(question string) Parse {
	source, names, err := p.Source(question)
	if err != nil {
		return Parse{Reason: err.Error()}
	}
	prediction, ok := p.model.Predict(source)
	if !ok || len(prediction.Target) == 0 {
		return Parse{Reason: "the training questions don't settle what it means"}
	}
	parse := Parse{Bag: prediction.Target}
	for _, term := range prediction.Certificate {
		parse.Certificate = append(parse.Certificate, Term{term.Weight.RatString(), p.training[term.Example].Question})
	}
	if form, err := p.rebuild(source, parse.Bag, names); err != nil {
		parse.Reason = err.Error()
	} else {
		parse.Form = &form
	}
	return parse
}

func (p *Parser) rebuild(source, bag []string, names []unanimous.Name) (Form, error) {
	inOrder, ordered := p.order.Test(source)
	form, ok := p.grammar.Rebuild(bag, func(f Form) bool {
		if p.rules.Order && ordered && !inOrder(p.rules.outline(f)) {
			return false
		}
		restored, err := p.rules.restore(f, names)
		return err == nil && (!p.rules.Types || kindOf(restored) != 0)
	})
	if !ok {
		return Form{}, fmt.Errorf("no single form fits its names and the atoms %s", strings.Join(bag, " "))
	}
	return p.rules.restore(form, names)
}
