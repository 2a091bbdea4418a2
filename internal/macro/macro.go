// Package macro holds a macro grammar with holistic triggering (Zhang, Pasupat and Liang, 2017).
// A macro is the shape of a right program, with its columns and values left open. A new question
// tries only the macros of its nearest training questions.
package macro

import (
	"cmp"
	"slices"

	"github.com/tabask/tabask/internal/score"
)

const (
	neighbours = 40
	// A noun is left out of the comparison unless this share of the training questions has it.
	commonShare = 0.02
)

// Macro is a program's shape: that of its rows, and that of the head which makes an answer of them.
type Macro struct{ Rows, Head score.Key }

// Word is a lemma of a question. Noun marks one that is neither a function word nor a cue for an operator.
type Word struct {
	Lemma score.Key
	Noun  bool
}

// Example is a training question, without its determiners, and the macro of its best right program.
type Example struct {
	Words []Word
	Macro Macro
}

// Grammar finds the macros for a question. It is safe for concurrent use.
type Grammar struct {
	// Examples have only the words that are compared.
	Examples []Example
	common   map[score.Key]bool
	holding  map[score.Key][]int32 // the examples with a lemma, once for each time they have it
}

// Induce makes a grammar of training questions.
func Induce(examples []Example) *Grammar {
	counts := map[score.Key]int{}
	for _, e := range examples {
		for _, w := range e.Words {
			counts[w.Lemma]++
		}
	}
	kept := make([]Example, len(examples))
	for i, e := range examples {
		kept[i] = Example{slices.DeleteFunc(slices.Clone(e.Words), func(w Word) bool {
			return w.Noun && float64(counts[w.Lemma]) < commonShare*float64(len(examples))
		}), e.Macro}
	}
	return Index(kept)
}

// Index makes a grammar of the examples of another.
func Index(examples []Example) *Grammar {
	g := &Grammar{Examples: examples, common: map[score.Key]bool{}, holding: map[score.Key][]int32{}}
	for i, e := range examples {
		for _, w := range e.Words {
			g.common[w.Lemma] = true
			g.holding[w.Lemma] = append(g.holding[w.Lemma], int32(i))
		}
	}
	return g
}

// Trigger gives the macros of the training questions that are nearest by edit distance.
func (g *Grammar) Trigger(question []Word) map[Macro]bool {
	question = slices.DeleteFunc(slices.Clone(question), func(w Word) bool { return w.Noun && !g.common[w.Lemma] })
	shared := make([]int, len(g.Examples))
	for _, w := range question {
		for _, i := range g.holding[w.Lemma] {
			shared[i]++
		}
	}
	type neighbour struct{ distance, example int }
	var nearest []neighbour
	row := make([]int, len(question)+1)
	for i, e := range g.Examples {
		// Each word that isn't shared costs an edit, which rules most questions out unseen.
		if len(nearest) == neighbours && max(len(question), len(e.Words))-shared[i] >= nearest[neighbours-1].distance {
			continue
		}
		n := neighbour{editDistance(question, e.Words, row), i}
		at, _ := slices.BinarySearchFunc(nearest, n, func(a, b neighbour) int {
			return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.example, b.example))
		})
		nearest = slices.Insert(nearest, at, n)
		nearest = nearest[:min(len(nearest), neighbours)]
	}
	macros := map[Macro]bool{}
	for _, n := range nearest {
		macros[g.Examples[n.example].Macro] = true
	}
	return macros
}

// editDistance counts words, not letters. It works in row, which is one longer than a.
func editDistance(a, b []Word, row []int) int {
	for i := range row {
		row[i] = i
	}
	for j, y := range b {
		diagonal := row[0]
		row[0] = j + 1
		for i, x := range a {
			if x.Lemma != y.Lemma {
				diagonal++
			}
			diagonal, row[i+1] = row[i+1], min(diagonal, row[i]+1, row[i+1]+1)
		}
	}
	return row[len(a)]
}
