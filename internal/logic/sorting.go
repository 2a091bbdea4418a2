package logic

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// arrangement is items in the order of their labels.
type arrangement struct {
	items  []int32
	starts []int32 // where each label's items begin, and at last where they end
}

func (a arrangement) under(label int32) []int32 { return a.items[a.starts[label]:a.starts[label+1]] }

// labelling gives items numbers, by way of codes that they share.
type labelling struct {
	codes  []uint32 // by item
	labels []int32  // by code
}

func (l labelling) of(item int32) int32 { return l.labels[l.codes[item]] }

// arrange is a stable counting sort of items by their labels, which are below count.
func (l labelling) arrange(items []int32, count int) arrangement {
	sorted, starts := make([]int32, len(items)), make([]int32, count+2)
	// Label i's cursor is starts[i+1], which ends as the next label's start.
	for _, item := range items {
		starts[l.of(item)+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, item := range items {
		cursor := &starts[l.of(item)+1]
		sorted[*cursor] = item
		*cursor++
	}
	return arrangement{sorted, starts[:count+1]}
}

// orderOf lists the places of keys from the lowest or the highest, and ties in their own order. No key may be NaN.
func orderOf[K cmp.Ordered](keys []K, descending bool) []int32 {
	const few = 1024
	order := sequence[int32](len(keys))
	compare := func(a, b int32) int {
		switch {
		case keys[a] == keys[b]:
			return int(a - b)
		case (keys[a] > keys[b]) == descending:
			return -1
		}
		return 1
	}
	if len(keys) < few {
		slices.SortFunc(order, compare)
		return order
	}
	if !descending && slices.IsSorted(keys) {
		return order
	}
	// Sorting by the keys' leading bits leaves few to compare.
	leads := leadingBits(keys, descending)
	order = sortByBits(order, leads)
	for start, end := 0, 0; start < len(order); start = end {
		for end++; end < len(order) && leads[order[end]] == leads[order[start]]; {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(order[start:end], compare)
		}
	}
	return order
}

// leadingBits maps keys to numbers that are never in the opposite order.
func leadingBits[K cmp.Ordered](keys []K, descending bool) []uint64 {
	leads := make([]uint64, len(keys))
	switch keys := any(keys).(type) {
	case []float64:
		const dropped = 64 - 4*digitBits
		for i, key := range keys {
			bits := math.Float64bits(key + 0) // -0 becomes 0
			leads[i] = (bits ^ (uint64(int64(bits)>>63) | 1<<63)) >> dropped
		}
	case []string:
		shared := keys[0]
		for _, key := range keys {
			for len(key) < len(shared) || key[:len(shared)] != shared {
				shared = shared[:len(shared)-1]
			}
		}
		for i, key := range keys {
			var lead [8]byte
			copy(lead[:], key[len(shared):])
			leads[i] = binary.BigEndian.Uint64(lead[:])
		}
	}
	if descending {
		for i := range leads {
			leads[i] = ^leads[i]
		}
	}
	return leads
}

const digitBits = 11

// sortByBits is a radix sort of places by their leads. It skips the digits in which all agree.
func sortByBits(order []int32, leads []uint64) []int32 {
	const mask = 1<<digitBits - 1
	var differing uint64
	for _, lead := range leads {
		differing |= lead ^ leads[0]
	}
	digits := labelling{make([]uint32, len(order)), sequence[int32](mask + 1)}
	for shift := 0; shift < 64; shift += digitBits {
		if differing>>shift&mask != 0 {
			for place, lead := range leads {
				digits.codes[place] = uint32(lead >> shift & mask)
			}
			order = digits.arrange(order, mask+1).items
		}
	}
	return order
}

// withKeys parts the items that have a key from those that have none.
func withKeys[K cmp.Ordered](items []int32, keyOf keyFunc[K]) (keyed []int32, keys []K, keyless []int32) {
	keyed, keys = make([]int32, 0, len(items)), make([]K, 0, len(items))
	for _, item := range items {
		if key, ok := keyOf(item); ok {
			keyed, keys = append(keyed, item), append(keys, key)
		} else {
			keyless = append(keyless, item)
		}
	}
	return keyed, keys, keyless
}

// sortStably puts the items that have no key last.
func sortStably[K cmp.Ordered](items []int32, descending bool, keyOf keyFunc[K]) []int32 {
	keyed, keys, keyless := withKeys(items, keyOf)
	sorted := orderOf(keys, descending)
	for i, place := range sorted {
		sorted[i] = keyed[place]
	}
	return append(sorted, keyless...)
}

// ranks number a field's distinct keys from the lowest, so that rows can be sorted by counting.
type ranks struct {
	byCode []int32 // count for a code that has no key, and count+1 for the id of blanks
	count  int32
}

// worthRanking reports whether sorting so many items pays for sorting all of the field's values.
func (f *field) worthRanking(items int) bool { return items > 2 && items*8 >= f.size }

func (f *field) ranks() ranks {
	return f.rankCache.get(func() ranks {
		if f.domain == textual {
			folded := f.folded()
			return rankCodes(f.size, func(code int32) (string, bool) { return folded[code], !f.blank(uint32(code)) })
		}
		keys := f.keys()
		return rankCodes(f.size, func(code int32) (float64, bool) { return keys[code], !math.IsNaN(keys[code]) })
	})
}

func rankCodes[K cmp.Ordered](size int, keyOf keyFunc[K]) ranks {
	keyed, keys, keyless := withKeys(sequence[int32](size), keyOf)
	r, order := ranks{byCode: make([]int32, size+1)}, orderOf(keys, false)
	for i, place := range order {
		if i == 0 || keys[place] != keys[order[i-1]] {
			r.count++
		}
		r.byCode[keyed[place]] = r.count - 1
	}
	for _, code := range keyless {
		r.byCode[code] = r.count
	}
	r.byCode[size] = r.count + 1
	return r
}

// sort orders rows stably. Those with no key come last in either direction.
func (r ranks) sort(rows []int32, codes []uint32, descending bool) []int32 {
	l := labelling{codes, r.byCode}
	if descending {
		l.labels = slices.Clone(r.byCode)
		for code, rank := range r.byCode {
			if rank < r.count {
				l.labels[code] = r.count - 1 - rank
			}
		}
	}
	return l.arrange(rows, int(r.count)+1).items
}
