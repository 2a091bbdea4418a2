package unanimous

import (
	"fmt"
	"maps"
	"slices"
)

// A tally is a training set as counts, with its source atoms numbered.
type tally struct {
	atoms   map[string]int
	uses    []int                  // source atom > count over all examples
	sources [][]factor             // example > its source atoms
	targets map[string]map[int]int // target atom > example > count
}

func newTally(examples []Example) *tally {
	t := &tally{atoms: map[string]int{}, targets: map[string]map[int]int{}}
	for i, e := range examples {
		for _, atom := range e.Source {
			if _, ok := t.atoms[atom]; !ok {
				t.atoms[atom] = len(t.uses)
				t.uses = append(t.uses, 0)
			}
			t.uses[t.atoms[atom]]++
		}
		source, _ := t.factors(e.Source)
		t.sources = append(t.sources, source)
		for _, atom := range e.Target {
			if t.targets[atom] == nil {
				t.targets[atom] = map[int]int{}
			}
			t.targets[atom][i]++
		}
	}
	return t
}

// factors counts a source's atoms, in order of number. It fails on an unseen atom.
func (t *tally) factors(source []string) ([]factor, bool) {
	counts := map[int]int{}
	for _, atom := range source {
		j, ok := t.atoms[atom]
		if !ok {
			return nil, false
		}
		counts[j]++
	}
	factors := make([]factor, 0, len(counts))
	for _, j := range slices.Sorted(maps.Keys(counts)) {
		factors = append(factors, factor{j, counts[j]})
	}
	return factors, true
}

func (t *tally) targetAtoms() []string { return slices.Sorted(maps.Keys(t.targets)) }

// A part is an independent piece of one target atom's problem. Its variables
// are how many of that atom each of its source atoms maps to.
type part struct {
	program
	target    string
	variables map[int]int // source atom > variable
	examples  [][]int     // row > the examples that it stands for
}

// tiesToZero is the slack that keeps some best mapping, though not all of them.
const tiesToZero = -1

// reduce splits a target atom's problem into parts, keeping every mapping whose
// error is at most limit and within slack of the least.
//
// Counts are never negative, so examples without the atom need no rows: each
// use of a source atom in them is a cost. A source atom maps to none if its cost
// is over the limit, or exceeds all it could save elsewhere by more than slack.
func (t *tally) reduce(target string, limit, slack int) []*part {
	wants := t.targets[target]
	examples := slices.Sorted(maps.Keys(wants))
	holders, savings := map[int][]int{}, map[int]int{}
	for _, i := range examples {
		for _, f := range t.sources[i] {
			holders[f.variable] = append(holders[f.variable], i)
			savings[f.variable] += f.times
		}
	}
	costs := map[int]int{}
	for atom, saving := range savings {
		if cost := t.uses[atom] - saving; cost <= limit && cost-saving <= slack {
			costs[atom] = cost
		}
	}
	var parts []*part
	placed := map[int]bool{}
	for _, first := range examples {
		if placed[first] {
			continue
		}
		p := &part{target: target, variables: map[int]int{}}
		rowOf := map[string]int{}
		placed[first] = true
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			var factors []factor
			for _, f := range t.sources[queue[0]] {
				cost, free := costs[f.variable]
				if !free {
					continue
				}
				if _, known := p.variables[f.variable]; !known {
					p.variables[f.variable] = len(p.cost)
					p.cost, p.most = append(p.cost, cost), append(p.most, 0)
					for _, i := range holders[f.variable] {
						if !placed[i] {
							placed[i], queue = true, append(queue, i)
						}
					}
				}
				factors = append(factors, factor{p.variables[f.variable], f.times})
			}
			p.addExample(queue[0], factors, wants[queue[0]], rowOf)
		}
		p.boundCounts(limit)
		parts = append(parts, p)
	}
	return parts
}

// addExample gives an example a row, or more weight to an equal row.
func (p *part) addExample(example int, factors []factor, want int, rowOf map[string]int) {
	key := fmt.Sprint(want, factors)
	i, ok := rowOf[key]
	if !ok {
		i, rowOf[key] = len(p.rows), len(p.rows)
		p.rows = append(p.rows, penaltyRow{factors: factors, want: want})
		p.examples = append(p.examples, nil)
	}
	p.rows[i].under++
	p.rows[i].over++
	p.examples[i] = append(p.examples[i], example)
}

// boundCounts notes that a count past any row's goal by more than limit is too large.
func (p *part) boundCounts(limit int) {
	for _, r := range p.rows {
		for _, f := range r.factors {
			if most := (r.want + limit + f.times - 1) / f.times; p.most[f.variable] == 0 || most < p.most[f.variable] {
				p.most[f.variable] = most
			}
		}
	}
}

// restrict returns the factors of a source that the part has variables for.
func (p *part) restrict(source []factor) []factor {
	var factors []factor
	for _, f := range source {
		if j, ok := p.variables[f.variable]; ok {
			factors = append(factors, factor{j, f.times})
		}
	}
	return factors
}
