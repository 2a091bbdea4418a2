package certain

import (
	"errors"
	"maps"
	"slices"

	"github.com/tabask/tabask/unanimous"
)

// findConflicts finds the lessons that give one question two programs, or whose symbols do not add up as their words do.
func findConflicts(patterns []*pattern, byWording map[string][]*pattern) [][]int {
	ties := newTies()
	for _, x := range patterns {
		own := x.apply(x.wording)
		for _, other := range byWording[x.key] {
			if program := other.apply(x.wording); program != nil && !same(program, own) {
				ties.join([]int{x.lesson, other.lesson}, false)
			}
		}
	}
	ties.sum(slices.DeleteFunc(slices.Clone(patterns), func(x *pattern) bool { return !x.summable() }), (*pattern).symbolAtoms)
	return ties.broken()
}

// ties groups the lessons that follow from each other. A contradiction puts its whole group in
// doubt: otherwise a lesson taught twice would outlive the one that contradicts it.
type ties struct {
	leaders      map[int]int
	contradicted []int
}

func newTies() *ties { return &ties{leaders: map[int]int{}} }

func (t *ties) leader(lesson int) int {
	for {
		next, ok := t.leaders[lesson]
		if !ok || next == lesson {
			return lesson
		}
		lesson = next
	}
}

func (t *ties) join(lessons []int, agree bool) {
	leader := t.leader(lessons[0])
	for _, lesson := range lessons {
		t.leaders[t.leader(lesson)] = leader
	}
	if !agree {
		t.contradicted = append(t.contradicted, leader)
	}
}

// sum ties each pattern to the earlier ones whose word pairs add up to its own.
func (t *ties) sum(patterns []*pattern, atoms func(*pattern) []string) {
	system := unanimous.NewSystem()
	for _, x := range patterns {
		source, rank, tied := pairs(x.words), system.Rank(), []int{x.lesson}
		var contradiction *unanimous.Contradiction
		if errors.As(system.Add(unanimous.Example{Source: source, Target: atoms(x)}), &contradiction) {
			for _, example := range contradiction.Examples {
				tied = append(tied, patterns[example].lesson)
			}
		} else if system.Rank() == rank {
			prediction, _ := system.Predict(source)
			for _, term := range prediction.Certificate {
				tied = append(tied, patterns[term.Example].lesson)
			}
		}
		t.join(tied, contradiction == nil)
	}
}

// broken lists the groups that hold a contradiction, in ascending order.
func (t *ties) broken() (groups [][]int) {
	places := map[int]int{}
	for _, lesson := range t.contradicted {
		places[t.leader(lesson)] = -1
	}
	for _, lesson := range slices.Sorted(maps.Keys(t.leaders)) {
		leader := t.leader(lesson)
		if places[leader] < 0 {
			groups = append(groups, nil)
			places[leader] = len(groups)
		}
		if place := places[leader]; place > 0 {
			groups[place-1] = append(groups[place-1], lesson)
		}
	}
	return groups
}
