package table

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// batchCells is large enough to pay for starting goroutines, and small enough to stay in cache.
	batchCells = 1 << 15
	maxRows    = math.MaxInt32
)

// ErrNoColumns is returned for an empty header.
var ErrNoColumns = errors.New("the table has no columns")

// Builder makes a table from a stream of rows. It encodes one batch of rows in the
// background while the caller supplies the next, and may be abandoned at any time.
type Builder struct {
	Settings Settings
	// Origin is what the reader of the file has to say about it.
	Origin Origin

	table        *Table
	dictionaries []dictionary
	batch, spare []string
	encoding     sync.WaitGroup
}

// NewBuilder starts a table. Column names are made unique and non-blank.
func NewBuilder(name string, header []string) (*Builder, error) {
	if len(header) == 0 {
		return nil, ErrNoColumns
	}
	t := &Table{Name: name, index: make(map[string]int, len(header))}
	for i, name := range uniqueNames(header) {
		t.Columns = append(t.Columns, &Column{Name: name, table: t})
		t.index[name] = i
	}
	return &Builder{table: t, dictionaries: make([]dictionary, len(header))}, nil
}

// Add appends a row; the caller may reuse the slice. A short row is filled with blanks.
// A long row is an error.
func (b *Builder) Add(row []string) error {
	width := len(b.table.Columns)
	if len(row) > width {
		return fmt.Errorf("row %d has %d cells, but the header has %d", b.table.rows+1, len(row), width)
	}
	if b.table.rows == maxRows {
		return fmt.Errorf("the table has more than %d rows", maxRows)
	}
	b.batch = append(b.batch, row...)
	for range width - len(row) {
		b.batch = append(b.batch, "")
	}
	b.table.rows++
	if len(b.batch) >= batchCells {
		b.encoding.Wait()
		full := b.batch
		b.batch, b.spare = b.spare[:0], full
		b.encoding.Go(func() { b.encode(full) })
	}
	return nil
}

func (b *Builder) encode(cells []string) {
	columns := b.table.Columns
	inParallel(len(columns), func(i int) {
		codes, values := roomFor(columns[i].Codes, len(cells)/len(columns)), &b.dictionaries[i]
		for at := i; at < len(cells); at += len(columns) {
			codes = append(codes, values.code(cells[at]))
		}
		columns[i].Codes = codes
	})
}

// Table reads the columns' values and returns the table. The builder is then spent.
func (b *Builder) Table() *Table {
	b.encoding.Wait()
	b.encode(b.batch)
	t := b.table
	t.Origin = b.Origin
	inParallel(len(t.Columns), func(i int) { t.Columns[i].setValues(b.dictionaries[i].freeze()) })
	t.interpret(b.Settings)
	*b = Builder{}
	return t
}

// uniqueNames numbers repeats, ignoring case as SQL does, and never takes a name that the header uses.
func uniqueNames(header []string) []string {
	names := make([]string, len(header))
	written, taken := map[string]bool{}, map[string]bool{}
	for i, name := range header {
		names[i] = collapseSpaces(name)
		written[strings.ToLower(names[i])] = true
	}
	next := map[string]int{}
	for i, base := range names {
		invented := base == ""
		if invented {
			base = "Column " + strconv.Itoa(i+1)
		}
		name := base
		for key := strings.ToLower(name); taken[key] || invented && written[key]; key = strings.ToLower(name) {
			next[base]++
			name, invented = base+" "+strconv.Itoa(next[base]+1), true
		}
		names[i], taken[strings.ToLower(name)] = name, true
	}
	return names
}

// inParallel calls work for 0 to n-1 on all cores and waits for it.
func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}
