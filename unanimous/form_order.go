package unanimous

import (
	"math/big"
	"slices"
)

// FormExample pairs source atoms with a whole form.
type FormExample struct {
	Source []string
	Form   Form
}

// Order predicts which heads are arguments of which, to choose among the forms
// that share a bag. Each of a form's Links is a target atom of its own. Some
// depend on distant words, so that no mapping fits them: those are ignored, and
// the others are predicted unanimously by the linear system.
type Order struct {
	system  *System
	links   [][]string      // of each example
	regular map[string]bool // for each link seen, whether some mapping fits it
}

// NewOrder learns from examples.
func NewOrder(examples []FormExample) *Order {
	o := &Order{system: NewSystem(), regular: map[string]bool{}}
	for _, e := range examples {
		links := e.Form.Links()
		o.links = append(o.links, links)
		for _, l := range links {
			if _, met := o.regular[l]; !met {
				o.regular[l] = true
			}
		}
		if counts, spanned := o.counts(e.Source); spanned {
			for _, l := range differences(counts, links) {
				o.regular[l] = false
			}
		}
		_ = o.system.Add(Example{Source: e.Source}) // empty targets cannot conflict
	}
	return o
}

// Test returns a test of whether a form has the links that the source must
// have. It reports false when the source is outside the span of the examples.
func (o *Order) Test(source []string) (func(Form) bool, bool) {
	counts, spanned := o.counts(source)
	if !spanned {
		return nil, false
	}
	return func(f Form) bool {
		return !slices.ContainsFunc(differences(counts, f.Links()), func(l string) bool { return o.regular[l] })
	}, true
}

// counts combines the examples' links as their sources combine to this source.
func (o *Order) counts(source []string) (map[string]*big.Rat, bool) {
	prediction, spanned := o.system.Predict(source)
	counts := map[string]*big.Rat{}
	for _, term := range prediction.Certificate {
		for _, l := range o.links[term.Example] {
			if counts[l] == nil {
				counts[l] = new(big.Rat)
			}
			counts[l].Add(counts[l], term.Weight)
		}
	}
	return counts, spanned
}

// differences lists the links whose number is not the one in counts.
func differences(counts map[string]*big.Rat, links []string) []string {
	have := map[string]int64{}
	var differing []string
	for _, l := range links {
		have[l]++
		if counts[l] == nil {
			differing = append(differing, l)
		}
	}
	for l, count := range counts {
		if !count.IsInt() || !count.Num().IsInt64() || count.Num().Int64() != have[l] {
			differing = append(differing, l)
		}
	}
	return differing
}
