package unanimous

import "slices"

// misfits marks the examples that the real, non-negative mapping with the least
// L1 error gets wrong. It marks none in a part that the solver fails on.
func misfits(examples []Example) []bool {
	t := newTally(examples)
	wrong := make([]bool, len(examples))
	for _, target := range t.targetAtoms() {
		mapped := make([]bool, len(t.uses))
		for _, p := range t.reduce(target, t.mostUses(), tiesToZero) {
			x := p.relax(nil).x
			if x == nil {
				continue
			}
			for atom, j := range p.variables {
				mapped[atom] = x[j] > roundoff
			}
			for row, r := range p.rows {
				for _, i := range p.examples[row] {
					wrong[i] = wrong[i] || r.missedBy(x)
				}
			}
		}
		for i, source := range t.sources {
			if slices.ContainsFunc(source, func(f factor) bool { return mapped[f.variable] }) && t.targets[target][i] == 0 {
				wrong[i] = true
			}
		}
	}
	return wrong
}

// mostUses is the count of the commonest source atom.
func (t *tally) mostUses() int {
	if len(t.uses) == 0 {
		return 0
	}
	return slices.Max(t.uses)
}

// widen turns fits that hold a best mapping into fits that hold every mapping
// within the budget. It takes and returns the budget less the least errors.
func (t *tally) widen(best []*fit, slack int, opts Options) (fits []*fit, left int) {
	if slack >= t.mostUses() {
		return nil, slack // every source atom is in doubt
	}
	least := map[string]int{}
	for _, f := range best {
		least[f.target] += f.least
	}
	left = opts.Budget
	for _, target := range t.targetAtoms() {
		limit, spent := least[target]+slack, 0
		for _, p := range t.reduce(target, limit, slack) {
			f := fitPart(p, limit, opts)
			fits, spent = append(fits, f), spent+f.least
		}
		left -= spent
	}
	return fits, left
}
