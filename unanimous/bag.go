package unanimous

import (
	"math/big"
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
