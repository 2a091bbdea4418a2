package link

import (
	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// columnValues finds the distinct values of one column by their words. Values are numbered in the order first seen.
type columnValues struct {
	column int
	source *table.Column
	codes  []uint32
	rows   []int32
	// inTotals counts the total rows that have a code.
	inTotals map[uint32]int32
	// leading are enough of the first values to describe the column by. The others are made on demand.
	leading []Entry
	later   map[int32]*Entry
	shards  []*shard

	lemmatizer text.Lemmatizer
}

func indexValues(column int, c *table.Column, totals []int32) *columnValues {
	v := &columnValues{column: column, source: c, later: map[int32]*Entry{}, inTotals: map[uint32]int32{}}
	for _, row := range totals {
		v.inTotals[c.Same(c.Codes[row])]++
	}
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
	v.shards = make([]*shard, (len(v.codes)+shardValues-1)/shardValues)
	parallel.For(len(v.shards), func(i int) {
		v.shards[i] = newShard(c, v.codes[i*shardValues:min((i+1)*shardValues, len(v.codes))])
	})
	return v
}

func (v *columnValues) newEntry(value int32) Entry {
	cell := v.source.Text(v.codes[value])
	return Entry{v.column, cell, v.lemmatizer.Lemmas(cell), int(v.rows[value]), v.inTotals[v.codes[value]] == v.rows[value]}
}

// appendHolding appends the values that have a lemma. It must not be called concurrently.
func (v *columnValues) appendHolding(entries []*Entry, l lookup) []*Entry {
	for i, s := range v.shards {
		for _, value := range s.holding(l.lemma) {
			if !l.onlyShort || s.short[value] {
				entries = append(entries, v.entry(int32(i*shardValues)+int32(value)))
			}
		}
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
