package table

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// dictionary numbers strings in order of first appearance. Unlike a map it holds no
// pointers, so the garbage collector has nothing to trace in a million distinct values.
type dictionary struct {
	bytes strings.Builder
	ends  []int // value i is bytes[ends[i]:ends[i+1]]

	// slots is an open-addressing table whose length is a power of two. It is not made
	// while the values keep rising, as serial numbers and timestamps do: those are all new.
	slots []slot
	seed  maphash.Seed
	// touched keeps the compiler from dropping the reads that only warm the cache.
	touched byte
}

type slot struct {
	hash uint32
	next uint32 // the code plus one; 0 in an empty slot
}

const (
	// cachedSlots is the size of table that stays in a core's cache.
	cachedSlots = 1 << 13
	// lookahead is how many values' memory is asked for at once.
	lookahead = 128
)

// code returns the number of s, adding it if it is new.
func (d *dictionary) code(s string) uint32 {
	var buffer [64]byte
	value := append(buffer[:0], s...)
	if d.slots == nil {
		if code, ok := d.rising(value); ok {
			return code
		}
	}
	return d.find(value, d.hash(value))
}

// encode gives each cell's code.
func (d *dictionary) encode(codes []uint32, text []byte, cells []Span) {
	for len(cells) > 0 && d.slots == nil {
		if code, ok := d.rising(text[cells[0].Start:cells[0].End]); ok {
			codes[0], codes, cells = code, codes[1:], cells[1:]
		}
	}
	for len(cells) > 0 {
		n := min(len(cells), lookahead)
		hashes := codes[:n]
		for i, cell := range cells[:n] {
			hashes[i] = d.hash(text[cell.Start:cell.End])
		}
		if len(d.slots) > cachedSlots {
			d.warm(hashes)
		}
		for i, cell := range cells[:n] {
			codes[i] = d.find(text[cell.Start:cell.End], hashes[i])
		}
		codes, cells = codes[n:], cells[n:]
	}
}

// warm reads what looking up these hashes will read. No read in a loop waits for
// another, so the processor fetches many from memory at once.
func (d *dictionary) warm(hashes []uint32) {
	var places [lookahead]int
	mask := uint32(len(d.slots) - 1)
	for i, hash := range hashes {
		places[i] = int(d.slots[hash&mask].next)
	}
	for i := range hashes {
		places[i] = d.ends[places[i]]
	}
	var touched byte
	all := d.bytes.String()
	for i := range hashes {
		touched += all[max(places[i], 1)-1]
	}
	d.touched = touched
}

func (d *dictionary) hash(value []byte) uint32 { return uint32(maphash.Bytes(d.seed, value)) }

func (d *dictionary) size() uint32 { return uint32(len(d.ends) - 1) }

func (d *dictionary) value(code uint32) string { return d.bytes.String()[d.ends[code]:d.ends[code+1]] }

// rising gives the code of a value that is the latest again, or that comes after it by length and
// then by bytes. For any other value it makes the slots.
func (d *dictionary) rising(value []byte) (code uint32, ok bool) {
	if d.ends == nil {
		d.ends = []int{0}
		return d.add(value), true
	}
	latest := d.value(d.size() - 1)
	switch {
	case string(value) == latest:
		return d.size() - 1, true
	case len(value) > len(latest) || len(value) == len(latest) && string(value) > latest:
		return d.add(value), true
	}
	d.seed, d.slots = maphash.MakeSeed(), make([]slot, max(64, 2<<bits.Len32(d.size())))
	for code := range d.size() {
		place(d.slots, slot{uint32(maphash.String(d.seed, d.value(code))), code + 1})
	}
	return 0, false
}

func (d *dictionary) find(value []byte, hash uint32) uint32 {
	mask := uint32(len(d.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		found := d.slots[at]
		if found.next == 0 {
			code := d.add(value)
			d.slots[at] = slot{hash, code + 1}
			// A small table is kept sparse, since every collision is a mispredicted branch.
			if 3*len(d.ends) > 2*len(d.slots) || len(d.slots) < cachedSlots && 8*len(d.ends) > len(d.slots) {
				d.resize(2 * len(d.slots))
			}
			return code
		}
		if found.hash == hash && d.value(found.next-1) == string(value) {
			return found.next - 1
		}
	}
}

func (d *dictionary) add(value []byte) uint32 {
	d.bytes.Grow(len(value)) // which doubles, as roomFor does
	d.bytes.Write(value)
	d.ends = append(roomFor(d.ends, 1, 0), d.bytes.Len())
	return d.size() - 1
}

// reserve makes room for so many values like those so far.
func (d *dictionary) reserve(values int) {
	more := values - int(d.size())
	d.bytes.Grow(int(float64(d.bytes.Len()) / float64(d.size()) * float64(more)))
	d.ends = roomFor(d.ends, more, values+1)
	if size := 1 << bits.Len(uint(values+values/2)); d.slots != nil && size > len(d.slots) {
		d.resize(size)
	}
}

func (d *dictionary) resize(size int) {
	slots := make([]slot, size)
	for _, s := range d.slots {
		if s.next != 0 {
			place(slots, s)
		}
	}
	d.slots = slots
}

func place(slots []slot, s slot) {
	mask := uint32(len(slots) - 1)
	at := s.hash & mask
	for slots[at].next != 0 {
		at = (at + 1) & mask
	}
	slots[at] = s
}

// freeze returns the values end to end with their bounds, and empties the dictionary.
func (d *dictionary) freeze() (values string, ends []int) {
	values, ends = d.bytes.String(), d.ends
	if ends == nil {
		ends = []int{0}
	}
	*d = dictionary{}
	return values, ends
}

// roomFor grows a full slice to the expected size, or else doubles it: append would grow
// a large one by a quarter and copy it more often.
func roomFor[T any](s []T, more, expected int) []T {
	needed := len(s) + more
	switch {
	case needed <= cap(s):
		return s
	case needed > expected:
		expected = 2 * needed
	}
	return append(make([]T, 0, expected), s...)
}
