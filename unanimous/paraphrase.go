package unanimous

import (
	"fmt"
	"slices"
)

// SameMeaning reports whether every mapping that fits the examples gives a and b
// the same output. That can be certain while the output itself is unknown.
func (s *System) SameMeaning(a, b []string) bool {
	plus, unseenInA := s.lookUp(a)
	minus, unseenInB := s.lookUp(b)
	slices.Sort(unseenInA)
	slices.Sort(unseenInB)
	if !slices.Equal(unseenInA, unseenInB) {
		return false
	}
	difference := s.dense(plus)
	for _, column := range minus {
		difference[column]--
	}
	counts, ok := s.imageOf(difference)
	return ok && len(counts) == 0
}

// Paraphrases returns the groups of two or more inputs that have the same meaning,
// as ascending indices, in the order of their first members.
func (s *System) Paraphrases(inputs [][]string) [][]int {
	// Paraphrases look alike to a probe, which saves comparing every pair.
	probe := s.newProbe()
	alike := map[string][]int{}
	var groups [][]int
	for i, source := range inputs {
		columns, unseen := s.lookUp(source)
		slices.Sort(unseen)
		fitted, free := probe.read(columns, s.echelon.prime)
		key := fmt.Sprint(fitted, free, unseen)
		at := slices.IndexFunc(alike[key], func(g int) bool { return s.SameMeaning(inputs[groups[g][0]], source) })
		if at < 0 {
			alike[key], groups = append(alike[key], len(groups)), append(groups, []int{i})
			continue
		}
		g := alike[key][at]
		groups[g] = append(groups[g], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}
