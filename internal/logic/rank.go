package logic

import (
	"cmp"
	"math"
	"slices"
)

// ranking says which items of a set to keep and how to order them.
type ranking struct {
	descending bool
	keep       keeping
	n          int
}

type keeping uint8

const (
	keepAll  keeping = iota
	keepBest         // the n best, and those tied with the last of them
	keepNth          // those with the nth best distinct value
)

// rank orders rows by a field, or groups by a measure.
func (r *Runner) rank(s *set, by *Expr, how ranking) *set {
	var ranked *set
	if s.groups == nil {
		ranked = rankRows(s, r.field(by), how)
	} else {
		ranked = rankGroups(s, r.measureGroups(by, s.groups), how)
	}
	ranked.rankedBy = by
	return ranked
}

func rankRows(s *set, f *field, how ranking) *set {
	switch {
	case how.keep != keepAll:
		s = contenders(s, f, how)
	case f.keysVary():
	case f.domain != textual && !how.descending && keysRise(s.items, f):
		return &set{items: s.items}
	case f.worthRanking(len(s.items)):
		return &set{items: f.ranks().sort(s.items, f.codes, how.descending)}
	}
	if f.domain == textual {
		folded := f.folded()
		return rankBy(s, how, func(row int32) (string, bool) {
			code := f.codes[row]
			return folded[code], !f.blank(code)
		})
	}
	keyOf := f.rowKeys()
	return rankBy(s, how, func(row int32) (float64, bool) {
		key := keyOf(row)
		return key, !math.IsNaN(key)
	})
}

// keysRise reports whether rows are in ascending order already, as they often are by serial number or date.
func keysRise(rows []int32, f *field) bool {
	keys, last := f.keys(), math.Inf(-1)
	for _, row := range rows {
		key := keys[f.codes[row]]
		if key < last || math.IsNaN(key) {
			return false
		}
		last = key
	}
	return true
}

// contenders drops most rows that cannot be among the best: the best of a sample set a bar for the rest.
func contenders(s *set, f *field, how ranking) *set {
	const stride = 61
	if f.domain == textual || f.keysVary() || len(s.items) < stride*how.n {
		return s
	}
	sample := make([]int32, 0, len(s.items)/stride+1)
	for i := 0; i < len(s.items); i += stride {
		sample = append(sample, s.items[i])
	}
	keys, codes := f.keys(), f.codes
	best := bestKeys(sample, how, func(row int32) (float64, bool) { return keys[codes[row]], !math.IsNaN(keys[codes[row]]) })
	if len(best) < how.n {
		return s
	}
	var rows []int32
	sign := float64(2*one(how.descending) - 1)
	bar := sign * best[how.n-1]
	for _, row := range s.items {
		if sign*keys[codes[row]] >= bar {
			rows = append(rows, row)
		}
	}
	return s.with(rows)
}

func rankGroups(s *set, values []datum, how ranking) *set {
	if how.keep != keepAll {
		s = s.withoutBlankGroup()
	}
	if i := slices.IndexFunc(values, func(d datum) bool { return !d.missing() }); i >= 0 && values[i].domain() == textual {
		return rankBy(s, how, func(group int32) (string, bool) {
			return values[group].folded(), !values[group].missing()
		})
	}
	return rankBy(s, how, func(group int32) (float64, bool) {
		key := values[group].key()
		return key, !math.IsNaN(key)
	})
}

// keyFunc gives an item's key, if it has one.
type keyFunc[K cmp.Ordered] func(item int32) (K, bool)

func rankBy[K cmp.Ordered](s *set, how ranking, keyOf keyFunc[K]) *set {
	if how.keep == keepAll {
		return &set{items: sortStably(s.inOrder(), how.descending, keyOf), groups: s.groups}
	}
	best := bestKeys(s.items, how, keyOf)
	if len(best) == 0 || how.keep == keepNth && len(best) < how.n {
		return &set{groups: s.groups}
	}
	last := best[len(best)-1]
	kept := s.with(filter(s.items, func(item int32) bool {
		key, ok := keyOf(item)
		return ok && (key == last || how.keep == keepBest && (key > last) == how.descending)
	}))
	items := kept.inOrder()
	if how.keep == keepBest && best[0] != last {
		items = sortStably(items, how.descending, keyOf)
	}
	return &set{items: items, groups: s.groups}
}

// bestKeys returns the n best keys, best first, and without repeats for keepNth.
// It sorts only a buffer of 2n keys, whenever that fills.
func bestKeys[K cmp.Ordered](items []int32, how ranking, keyOf keyFunc[K]) []K {
	room := min(len(items), 2*how.n)
	best := make([]K, 0, room)
	var cutoff K
	hasCutoff := false
	for _, item := range items {
		key, ok := keyOf(item)
		if !ok || hasCutoff && (key == cutoff || (key < cutoff) == how.descending) {
			continue
		}
		if best = append(best, key); len(best) < room {
			continue
		}
		if best = trimKeys(best, how); len(best) == how.n {
			cutoff, hasCutoff = best[how.n-1], true
		}
	}
	return trimKeys(best, how)
}

func trimKeys[K cmp.Ordered](keys []K, how ranking) []K {
	slices.Sort(keys)
	if how.descending {
		slices.Reverse(keys)
	}
	if how.keep == keepNth {
		keys = slices.Compact(keys)
	}
	return keys[:min(len(keys), how.n)]
}
