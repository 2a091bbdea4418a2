package score_test

import (
	"testing"

	"github.com/tabask/tabask/internal/score"
)

// Model files store weights by feature, so a change to any of these needs a new file format.
func TestKeysArePinned(t *testing.T) {
	a := score.Of("a")
	for _, c := range []struct {
		name      string
		got, want score.Key
		feature   score.Feature
	}{
		{"empty", score.Of(""), 0xcbf29ce484222325, 799416},
		{"word", a, 0xaf63dc4c8601ec8c, 917939},
		{"accented word", score.Of("café"), 0x48e8823acfa40d89, 1339918},
		{"And", a.And(score.Of("b")), 0x4bb7507badab3d86, 3360540},
		{"Name", a.Name("b"), 0x4bb7507badab3d86, 3360540},
		{"Int", a.Int(3), 0xfb8f84859528d406, 3879754},
		{"negative Int", a.Int(-9), 0x90f5cfd4d679619a, 8376775},
		{"If true", a.If(true), 0x746319949c27f39c, 7794385},
		{"If false", a.If(false), 0xa07c6e21252bb557, 6448894},
	} {
		if c.got != c.want || c.got.Feature() != c.feature {
			t.Errorf("%s: key %#x at feature %d, want %#x at %d", c.name, c.got, c.got.Feature(), c.want, c.feature)
		}
	}
}

func TestConjunctionsDiffer(t *testing.T) {
	a, b := score.Of("a"), score.Of("b")
	seen := map[score.Feature]int{}
	for i, k := range []score.Key{a, b, a.And(b), b.And(a), a.And(a), score.Of("ab"), a.Int(-1), a.Int(0), a.Int(1), a.If(true), a.If(false)} {
		if earlier, ok := seen[k.Feature()]; ok {
			t.Errorf("keys %d and %d share a feature", earlier, i)
		}
		seen[k.Feature()] = i
	}
}
