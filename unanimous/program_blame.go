package unanimous

import "slices"

// blameEffort caps the examples, summed over trials, that are refitted to shorten a contradiction.
const blameEffort = 3000

// blameFits names examples that are proved to overspend the budget together,
// given the fits that did.
func blameFits(examples []Example, fits []*fit, opts Options) *Contradiction {
	guilty, suspect, sources := map[string]bool{}, map[int]bool{}, map[string]bool{}
	for _, f := range fits {
		if f.least == 0 {
			continue
		}
		guilty[f.target] = true
		for _, i := range slices.Concat(f.examples...) {
			suspect[i] = true
			for _, atom := range examples[i].Source {
				sources[atom] = true
			}
		}
	}
	var suspects []int
	narrowed := make([]Example, len(examples))
	for i, e := range examples {
		if suspect[i] || slices.ContainsFunc(e.Source, func(atom string) bool { return sources[atom] }) {
			suspects = append(suspects, i)
			target := slices.DeleteFunc(slices.Clone(e.Target), func(atom string) bool { return !guilty[atom] })
			narrowed[i] = Example{Source: e.Source, Target: target}
		}
	}
	return shortenConflict(suspects, func(subset []int) bool {
		_, slack := newTally(pickAt(narrowed, subset)).fitAll(opts)
		return slack < 0
	})
}

// shortenConflict leaves out ever smaller runs of suspects while the rest still conflict.
func shortenConflict(suspects []int, conflict func(subset []int) bool) *Contradiction {
	effort := blameEffort
	for run := len(suspects); run > 1; {
		run = (run + 1) / 2
		for from := 0; from < len(suspects) && effort > 0; {
			rest := slices.Concat(suspects[:from], suspects[min(from+run, len(suspects)):])
			if effort -= len(rest); conflict(rest) {
				suspects = rest
			} else {
				from += run
			}
		}
	}
	return &Contradiction{Examples: suspects}
}

// pickAt returns the items at the given indices.
func pickAt[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = items[i]
	}
	return picked
}
