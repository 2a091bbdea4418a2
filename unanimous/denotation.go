package unanimous

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Choice is an example whose target is one of several, such as the bags of all
// the forms that give a question's answer.
type Choice struct {
	Source  []string
	Targets [][]string
}

// TrainOnDenotations learns from choices. The model answers where all mappings
// agree, whichever targets are the true ones, so it is right as long as each
// true target is among its candidates. It allows no noise and gives no
// certificates. A *Contradiction names choices that no mapping fits.
func TrainOnDenotations(choices []Choice, opts Options) (*Model, error) {
	opts, err := opts.settled()
	if err != nil {
		return nil, err
	}
	if opts.Budget > 0 || opts.Filter {
		return nil, errors.New("learning from denotations takes neither a noise budget nor the filter")
	}
	if joint, ok := trainJoint(choices, opts); ok {
		return &Model{joint: joint}, nil
	}
	all := make([]int, len(choices))
	for i := range all {
		all[i] = i
	}
	return nil, shortenConflict(all, func(subset []int) bool {
		_, ok := trainJoint(pickAt(choices, subset), opts)
		return !ok
	})
}

// A jointModel solves for the mapping and the choice of targets at once, as an
// ordinary problem with one target atom. Its source atoms are the unknowns: a
// count for each source and target atom, and a selector for each candidate.
type jointModel struct {
	model    *Model
	ceilings ceilings
}

// ceilings holds, for each source atom, the most of each target atom that it can
// map to. Zeros are left out.
type ceilings map[string]map[string]int

// An openChoice is a choice as counts, with the candidates not yet ruled out.
type openChoice struct {
	source     []string
	candidates []map[string]int
}

func countsOf(atoms []string) map[string]int {
	counts := map[string]int{}
	for _, atom := range atoms {
		counts[atom]++
	}
	return counts
}

// envelope is the most of each target atom in any candidate.
func (c openChoice) envelope() map[string]int {
	most := map[string]int{}
	for _, candidate := range c.candidates {
		for atom, n := range candidate {
			most[atom] = max(most[atom], n)
		}
	}
	return most
}

// trainJoint returns false if it proves that no mapping fits.
func trainJoint(choices []Choice, opts Options) (*jointModel, bool) {
	open := make([]openChoice, len(choices))
	for i, c := range choices {
		open[i].source = c.Source
		for _, target := range c.Targets {
			counts := countsOf(target)
			if !slices.ContainsFunc(open[i].candidates, func(other map[string]int) bool { return maps.Equal(counts, other) }) {
				open[i].candidates = append(open[i].candidates, counts)
			}
		}
	}
	most, ok := ruleOut(open)
	if !ok {
		return nil, false
	}
	var equations []Example
	for i, c := range open {
		equations = append(equations, c.equations(i, most)...)
	}
	model, err := Train(equations, opts)
	return &jointModel{model: model, ceilings: most}, err == nil
}

// ruleOut removes the candidates that ask for more than their source atoms can
// give, or that differ from what the settled choices imply, until none does.
// That keeps the joint problem small. It fails if a choice has none left.
func ruleOut(open []openChoice) (ceilings, bool) {
	system, settled := NewSystem(), make([]bool, len(open))
	for {
		most, changed := ceilingsOf(open), false
		for i := range open {
			c := &open[i]
			before, reach := len(c.candidates), most.reach(c.source)
			implied, known := system.Answer(c.source)
			c.candidates = slices.DeleteFunc(c.candidates, func(candidate map[string]int) bool {
				for atom, n := range candidate {
					if n > reach[atom] {
						return true
					}
				}
				return known && !maps.Equal(candidate, countsOf(implied))
			})
			if len(c.candidates) == 0 {
				return nil, false
			}
			changed = changed || len(c.candidates) < before
			if len(c.candidates) == 1 && !settled[i] {
				settled[i], changed = true, true
				if system.Add(Example{Source: c.source, Target: spellCounts(c.candidates[0])}) != nil {
					return nil, false
				}
			}
		}
		if !changed {
			return most, true
		}
	}
}

func spellCounts(counts map[string]int) []string {
	atoms := []string{}
	for _, atom := range slices.Sorted(maps.Keys(counts)) {
		atoms = append(atoms, slices.Repeat([]string{atom}, counts[atom])...)
	}
	return atoms
}

func ceilingsOf(open []openChoice) ceilings {
	most := ceilings{}
	for _, c := range open {
		envelope := c.envelope()
		for source, times := range countsOf(c.source) {
			if most[source] == nil {
				most[source] = maps.Clone(envelope)
			}
			for target, n := range most[source] {
				if most[source][target] = min(n, envelope[target]/times); most[source][target] == 0 {
					delete(most[source], target)
				}
			}
		}
	}
	return most
}

// reach is the most of each target atom that a source can map to.
func (c ceilings) reach(source []string) map[string]int {
	reach := map[string]int{}
	for _, atom := range source {
		for target, n := range c[atom] {
			reach[target] += n
		}
	}
	return reach
}

// unknowns names the counts that sum to a source's count of one target atom.
func (c ceilings) unknowns(source []string, target string) []string {
	var names []string
	for _, atom := range source {
		if c[atom][target] > 0 {
			names = append(names, fmt.Sprintf("%q %q", atom, target))
		}
	}
	return names
}

// equations say that the selectors sum to one, and that for each target atom the
// mapped count plus what the selected candidate lacks of the envelope is the
// envelope. Put that way, no coefficient is negative.
func (c openChoice) equations(number int, most ceilings) []Example {
	selectors := make([]string, len(c.candidates))
	for k := range selectors {
		selectors[k] = fmt.Sprint(number, k)
	}
	equations := []Example{{Source: selectors, Target: []string{unit}}}
	envelope := c.envelope()
	for _, target := range slices.Sorted(maps.Keys(envelope)) {
		unknowns := most.unknowns(c.source, target)
		for k, candidate := range c.candidates {
			unknowns = append(unknowns, slices.Repeat(selectors[k:k+1], envelope[target]-candidate[target])...)
		}
		equations = append(equations, Example{Source: unknowns, Target: slices.Repeat([]string{unit}, envelope[target])})
	}
	return equations
}

func (j *jointModel) predict(source []string) (Prediction, bool) {
	if slices.ContainsFunc(source, func(atom string) bool { return j.ceilings[atom] == nil }) {
		return Prediction{}, false
	}
	counts := map[string]int{}
	for _, target := range slices.Sorted(maps.Keys(j.ceilings.reach(source))) {
		p, ok := j.model.Predict(j.ceilings.unknowns(source, target))
		if !ok {
			return Prediction{}, false
		}
		counts[target] = len(p.Target)
	}
	return Prediction{Target: spellCounts(counts)}, true
}
