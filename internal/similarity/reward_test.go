package similarity

import (
	"math"
	"slices"
	"testing"
)

func near[F float32 | float64](a, b F) bool { return math.Abs(float64(a-b)) < 1e-5 }

func TestRewards(t *testing.T) {
	for name, c := range map[string]struct{ got, want []float32 }{
		"softmax":            {Softmax([]float32{0, 0.5, 1}, 2*math.Ln2), []float32{1. / 7, 2. / 7, 4. / 7}},
		"very sharp softmax": {Softmax([]float32{1, 0.2}, 1e6), []float32{1, 0}},
		"empty softmax":      {Softmax(nil, 1), nil},
		"rounds down":        {Eliminate([]float32{0.9, 0.1, 0.5}, 0.5), []float32{1, 0, 1}},
		"keeps one":          {Eliminate([]float32{0.1, 0.9, 0.5}, 1), []float32{0, 1, 0}},
		"drops none":         {Eliminate([]float32{0.1, 0.9}, 0), []float32{1, 1}},
		"ties share":         {Eliminate([]float32{0.5, 0.9, 0.5, 0.1}, 0.5), []float32{0.5, 1, 0.5, 0}},
		"empty elimination":  {Eliminate(nil, 0.5), nil},
	} {
		if !slices.EqualFunc(c.got, c.want, near) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}
