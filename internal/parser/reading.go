package parser

import (
	"cmp"
	"math"
	"slices"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
)

// Readings keeps the best candidate for each different result, with the probability of all that
// share it. They come likeliest first.
func Readings(candidates []Candidate) []Candidate {
	var readings []Candidate
	places := map[score.Key]int{}
	for _, c := range candidates {
		key := fingerprint(c.Result)
		if c.Result.Len() == 0 {
			// Programs that find nothing don't agree on an answer.
			key = score.Key(c.Program.Hash())
		}
		if i, ok := places[key]; ok {
			readings[i].Probability += c.Probability
			for voter, vote := range c.Votes {
				readings[i].Votes[voter] += vote
			}
		} else {
			places[key] = len(readings)
			readings = append(readings, c)
		}
	}
	slices.SortStableFunc(readings, func(a, b Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return readings
}

// fingerprintRows is how many rows, spread over a long result, tell it from others of its size.
const fingerprintRows = 64

func fingerprint(r *logic.Result) score.Key {
	key := score.Key(r.Len()).Int(r.Width())
	for row := 0; row < r.Len(); row += 1 + r.Len()/fingerprintRows {
		for col := range r.Width() {
			if v := r.At(row, col); v.Text == "" || isPlainNumber(v.Text) {
				key = key.And(score.Key(math.Float64bits(float64(float32(v.Number)))))
			} else {
				key = key.Name(v.Text)
			}
		}
	}
	return key
}

// isPlainNumber reports whether a cell spells a number as a computed one is spelled.
func isPlainNumber(cell string) bool {
	for i := range len(cell) {
		if (cell[i] < '0' || cell[i] > '9') && cell[i] != '.' {
			return false
		}
	}
	return cell[0] != '0' || len(cell) == 1
}
