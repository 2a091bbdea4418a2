package training

import (
	"math"
	"strings"
	"testing"
)

func TestBadOptionsFailBeforeAnyExampleIsRead(t *testing.T) {
	for want, cases := range map[string][]Options{
		"unknown objective": {{Objective: "best"}},
		"elimination":       {{Elimination: -.1}, {Elimination: 1}, {Elimination: math.NaN()}},
		"sharpness":         {{Sharpness: -1}, {Sharpness: math.Inf(1)}, {Sharpness: math.NaN()}},
		"missing.vectors":   {{Vectors: "missing.vectors"}},
		"doc.go":            {{Vectors: "doc.go"}},
	} {
		for _, opts := range cases {
			if _, err := Train(t.Context(), []string{"missing.jsonl"}, opts); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: error %v, want one with %q", opts, err, want)
			}
		}
	}
}
