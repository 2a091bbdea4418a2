package unanimous

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Example is an input with its right output. Both are bags: order is ignored,
// and repeats count.
type Example struct {
	Source, Target []string
}

// Prediction is an output on which all consistent mappings agree.
type Prediction struct {
	// Target is sorted, and may be empty.
	Target []string
	// Certificate is the weighted sum of examples whose sources add up to the
	// input and whose targets add up to Target. Only the linear system gives one.
	Certificate []Term
}

// Equation writes the certificate for source, given the training examples, as in
// "area of Ohio = area of Iowa + cities in Ohio - cities in Iowa".
func (p Prediction) Equation(source []string, examples []Example) string {
	var added, taken []string
	for _, term := range p.Certificate {
		phrase := strings.Join(examples[term.Example].Source, " ")
		if size := new(big.Rat).Abs(term.Weight).RatString(); size != "1" {
			phrase = size + " (" + phrase + ")"
		}
		if term.Weight.Sign() > 0 {
			added = append(added, phrase)
		} else {
			taken = append(taken, " - "+phrase)
		}
	}
	return strings.Join(source, " ") + " = " + strings.Join(added, " + ") + strings.Join(taken, "")
}

// Term is a multiple of a training example.
type Term struct {
	Example int
	Weight  *big.Rat
}

// Contradiction is the error for training examples that no mapping fits.
type Contradiction struct {
	// Examples are numbered from 0, in ascending order.
	Examples []int
}

func (c *Contradiction) Error() string {
	return "no mapping fits " + listNumbers("example", c.Examples)
}

// listNumbers writes "line 3" or "lines 1, 2 and 3".
func listNumbers(noun string, numbers []int) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	switch last := len(words) - 1; last {
	case -1:
		return "the " + noun + "s"
	case 0:
		return noun + " " + words[0]
	default:
		return noun + "s " + strings.Join(words[:last], ", ") + " and " + words[last]
	}
}

// An image holds the counts of target atoms that are not zero. They need not be
// whole or positive.
type image map[string]*big.Rat

// longestOutput keeps a few examples that double a count again and again from
// asking for more memory than there is.
const longestOutput = 1 << 20

// bag returns the sorted atoms, unless some count is impossible.
func (m image) bag() ([]string, bool) {
	atoms := []string{}
	for atom, count := range m {
		room := big.NewRat(int64(longestOutput-len(atoms)), 1)
		if !count.IsInt() || count.Sign() < 0 || count.Cmp(room) > 0 {
			return nil, false
		}
		for range count.Num().Int64() {
			atoms = append(atoms, atom)
		}
	}
	slices.Sort(atoms)
	return atoms, true
}
