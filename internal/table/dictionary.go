package table

import "hash/maphash"

// dictionary numbers strings in order of first appearance. Unlike a map it holds no
// pointers, so the garbage collector has nothing to trace in a million distinct values.
type dictionary struct {
	seed  maphash.Seed
	slots []slot // open addressing; the length is a power of two
	bytes []byte
	ends  []int // value i is bytes[ends[i]:ends[i+1]]
}

type slot struct {
	hash uint32
	next uint32 // the code plus one; 0 in an empty slot
}

// code returns the number of s, adding it if it is new.
func (d *dictionary) code(s string) uint32 {
	if 2*len(d.ends) >= len(d.slots) {
		d.grow()
	}
	hash, mask := uint32(maphash.String(d.seed, s)), uint32(len(d.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		found := d.slots[at]
		if found.next == 0 {
			d.bytes = append(roomFor(d.bytes, len(s)), s...)
			d.ends = append(roomFor(d.ends, 1), len(d.bytes))
			d.slots[at] = slot{hash, uint32(len(d.ends) - 1)}
			return d.slots[at].next - 1
		}
		if found.hash == hash && string(d.bytes[d.ends[found.next-1]:d.ends[found.next]]) == s {
			return found.next - 1
		}
	}
}

func (d *dictionary) grow() {
	if d.slots == nil {
		d.seed, d.ends, d.slots = maphash.MakeSeed(), []int{0}, make([]slot, 32)
		return
	}
	slots := make([]slot, 2*len(d.slots))
	mask := uint32(len(slots) - 1)
	for _, s := range d.slots {
		if s.next == 0 {
			continue
		}
		at := s.hash & mask
		for slots[at].next != 0 {
			at = (at + 1) & mask
		}
		slots[at] = s
	}
	d.slots = slots
}

// freeze returns the values end to end with their bounds, and empties the dictionary.
func (d *dictionary) freeze() (values string, ends []int) {
	values, ends = string(d.bytes), d.ends
	if ends == nil {
		ends = []int{0}
	}
	*d = dictionary{}
	return values, ends
}

// roomFor doubles a full slice, where append would grow a large one by a quarter and copy it more often.
func roomFor[T any](s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	return append(make([]T, 0, 2*(len(s)+more)), s...)
}
