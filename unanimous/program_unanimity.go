package unanimous

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// unit is the target atom of a problem that has only one.
const unit = "1"

// A fit is a part with what training found out about it.
type fit struct {
	*part
	relaxed relaxation
	whole   []int   // the best whole solution found, if one was sought
	least   int     // a proved lower bound on the error
	system  *System // the rows as equations; nil under a budget
}

// fitPart solves a part, as far as to prove that its error is over limit.
func fitPart(p *part, limit int, opts Options) *fit {
	f := &fit{part: p}
	if opts.Budget == 0 {
		f.system = NewSystem()
		for _, r := range p.rows {
			if f.system.Add(Example{Source: spellFactors(r.factors), Target: slices.Repeat([]string{unit}, r.want)}) != nil {
				f.least = 1
				return f
			}
		}
	}
	f.relaxed = p.relax(nil)
	f.least = ceilingUpTo(f.relaxed.bound, limit+1)
	if opts.Method == IntegerProgram && f.least <= limit && f.relaxed.x != nil {
		if whole := p.rounded(f.relaxed.x); p.errorAt(whole) == f.least {
			f.whole = whole
			return f
		}
		var bound int
		f.whole, bound = p.leastError(limit, opts.NodeLimit, f.relaxed.rows)
		f.least = max(f.least, bound)
	}
	return f
}

func spellFactors(factors []factor) []string {
	var atoms []string
	for _, f := range factors {
		atoms = append(atoms, slices.Repeat([]string{strconv.Itoa(f.variable)}, f.times)...)
	}
	return atoms
}

// agreed returns the sum of the factors if all mappings agree on it, which may
// have an error of slack over the least. It tries the cheapest proof first.
func (f *fit) agreed(factors []factor, slack int, opts Options) (int, bool) {
	if f.system != nil {
		if units, ok := f.system.Answer(spellFactors(factors)); ok {
			return len(units), true
		}
		if sum, ok := f.agreedOverReals(factors); ok {
			return sum, true
		}
	}
	if f.whole == nil {
		return 0, false
	}
	sum, limit := sumAt(factors, f.whole), f.least+slack
	for _, r := range dissents(factors, sum, firmWeight*(limit+1)) {
		if !f.with(r).exceeds(limit, opts.NodeLimit, f.startWithExtraRow()) {
			return 0, false
		}
	}
	return sum, true
}

// agreedOverReals proves that no real mapping that fits moves the sum more than
// roundoff from a whole number, so that no whole mapping moves it at all.
func (f *fit) agreedOverReals(factors []factor) (int, bool) {
	if f.relaxed.x == nil {
		return 0, false
	}
	approximate := sumAt(factors, f.relaxed.x)
	if math.Abs(approximate-math.Round(approximate)) > roundoff {
		return 0, false
	}
	firm := f.program
	firm.rows = slices.Clone(f.rows)
	for i := range firm.rows {
		firm.rows[i].under, firm.rows[i].over = firmWeight, firmWeight
	}
	// A mapping that fits pays only for the distance that it stays short of dissent.
	sum, nearlyOne := int(math.Round(approximate)), new(big.Rat).SetFloat64(1-roundoff)
	for _, r := range dissents(factors, sum, 1) {
		if firm.with(r).relax(f.startWithExtraRow()).bound.Cmp(nearlyOne) < 0 {
			return 0, false
		}
	}
	return sum, true
}

// dissents are the ways for a whole mapping to give the factors another sum.
func dissents(factors []factor, sum, weight int) []penaltyRow {
	rows := []penaltyRow{atLeast(factors, sum+1, weight)}
	if sum > 0 {
		rows = append(rows, atMost(factors, sum-1, weight))
	}
	return rows
}

func (f *fit) startWithExtraRow() []int { return append(slices.Clip(f.relaxed.rows), len(f.rows)) }

// programs holds the mappings without negative counts that fit a training set.
// Parts share only the slack, and any one of them may spend it all, so an input
// is safe exactly when it is safe in each part.
type programs struct {
	tally *tally
	opts  Options
	slack int     // the budget less the least errors
	fits  []*fit  // smallest first, so that declining is quick
	using [][]int // source atom > the fits that have a variable for it
}

// fitAll solves every part and returns what is left of the budget. If that is
// negative, it stops at the part that overspent it.
func (t *tally) fitAll(opts Options) (fits []*fit, slack int) {
	slack = opts.Budget
	for _, target := range t.targetAtoms() {
		for _, p := range t.reduce(target, slack, tiesToZero) {
			f := fitPart(p, slack, opts)
			fits = append(fits, f)
			if slack -= f.least; slack < 0 {
				return fits, slack
			}
		}
	}
	return fits, slack
}

func trainPrograms(examples []Example, opts Options) (*programs, *Contradiction) {
	t := newTally(examples)
	fits, slack := t.fitAll(opts)
	if opts.Budget > 0 && slack >= 0 {
		fits, slack = t.widen(fits, slack, opts)
	}
	if slack < 0 {
		return nil, blameFits(examples, fits, opts)
	}
	slices.SortStableFunc(fits, func(a, b *fit) int { return cmp.Compare(len(a.rows), len(b.rows)) })
	p := &programs{tally: t, opts: opts, slack: slack, fits: fits, using: make([][]int, len(t.uses))}
	for i, f := range fits {
		for atom := range f.variables {
			p.using[atom] = append(p.using[atom], i)
		}
	}
	return p, nil
}

func (p *programs) predict(source []string) (Prediction, bool) {
	factors, ok := p.tally.factors(source)
	if !ok {
		return Prediction{}, false
	}
	var touched []int
	for _, f := range factors {
		// So rare an atom could map to anything, even a target that noise has hidden.
		if p.tally.uses[f.variable] <= p.slack {
			return Prediction{}, false
		}
		touched = append(touched, p.using[f.variable]...)
	}
	slices.Sort(touched)
	target := []string{}
	for _, i := range slices.Compact(touched) {
		f := p.fits[i]
		count, ok := f.agreed(f.restrict(factors), p.slack, p.opts)
		if !ok {
			return Prediction{}, false
		}
		target = append(target, slices.Repeat([]string{f.target}, count)...)
	}
	slices.Sort(target)
	return Prediction{Target: target}, true
}
