package link

import (
	"slices"

	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// shardValues is how many values one core indexes at a time.
const shardValues = 1 << 14

// columnValues finds the distinct values of one column by their words. Values are numbered in the order first seen.
type columnValues struct {
	column int
	source *table.Column
	codes  []uint32
	rows   []int32
	// leading are enough of the first values to describe the column by. The others are made on demand.
	leading []Entry
	later   map[int32]*Entry
	shards  []shard
}

// shard indexes a run of values.
type shard struct {
	latest map[string]int32 // each lemma's last posting, counted from 1
	// postings are chains that run backwards, so that a lemma needs no list of its own.
	postings []posting
	// byInitial lists the lemmas by their first byte, which a typo seldom changes.
	byInitial map[byte][]string
}

type posting struct{ value, previous int32 }

func indexValues(column int, c *table.Column) *columnValues {
	v := &columnValues{column: column, source: c, later: map[int32]*Entry{}}
	v.codes, v.rows = make([]uint32, 0, c.Size()), make([]int32, 0, c.Size())
	place := make([]int32, c.Size())
	for code := range uint32(c.Size()) {
		switch same := c.Same(code); {
		case c.Blank(code) || c.Blank(same):
		case same != code:
			v.rows[place[same]] += int32(c.Count(code))
		default:
			place[code] = int32(len(v.codes))
			v.codes, v.rows = append(v.codes, code), append(v.rows, int32(c.Count(code)))
		}
	}
	v.leading = make([]Entry, min(len(v.codes), maxMarkedValues+1))
	for value := range v.leading {
		v.leading[value] = v.newEntry(int32(value))
	}
	v.shards = make([]shard, (len(v.codes)+shardValues-1)/shardValues)
	parallel.For(len(v.shards), func(i int) { v.shards[i] = v.newShard(i*shardValues, min((i+1)*shardValues, len(v.codes))) })
	return v
}

func (v *columnValues) newEntry(value int32) Entry {
	cell := v.source.Text(v.codes[value])
	return Entry{v.column, cell, text.Lemmas(cell), int(v.rows[value])}
}

func (v *columnValues) newShard(from, to int) shard {
	s := shard{latest: make(map[string]int32, to-from), byInitial: map[byte][]string{}}
	for value := from; value < to; value++ {
		var lemmas []string
		if value < len(v.leading) {
			lemmas = v.leading[value].Lemmas
		} else {
			lemmas = text.Lemmas(v.source.Text(v.codes[value]))
		}
		for i, lemma := range lemmas {
			// In a long column of prose, the "the" inside a value would find nearly all of them.
			if len(v.shards) == 1 || i == 0 || i == len(lemmas)-1 || !text.IsStop(lemma) {
				s.add(lemma, int32(value))
			}
		}
	}
	return s
}

func (s *shard) add(lemma string, value int32) {
	latest := s.latest[lemma]
	if latest == 0 && lemma != "" && lemma[0] >= 'a' {
		s.byInitial[lemma[0]] = append(s.byInitial[lemma[0]], lemma)
	}
	if latest == 0 || s.postings[latest-1].value != value {
		s.postings = append(s.postings, posting{value, latest})
		s.latest[lemma] = int32(len(s.postings))
	}
}

// appendHolding appends the values that have a lemma. It must not be called concurrently.
func (v *columnValues) appendHolding(entries []*Entry, lemma string) []*Entry {
	for _, s := range v.shards {
		start := len(entries)
		for at := s.latest[lemma]; at != 0; at = s.postings[at-1].previous {
			entries = append(entries, v.entry(s.postings[at-1].value))
		}
		slices.Reverse(entries[start:])
	}
	return entries
}

// entry gives the same pointer each time, since linking tells values apart by it.
func (v *columnValues) entry(value int32) *Entry {
	if int(value) < len(v.leading) {
		return &v.leading[value]
	}
	if v.later[value] == nil {
		v.later[value] = new(v.newEntry(value))
	}
	return v.later[value]
}
