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

	"github.com/tabask/tabask/internal/parallel"
)

const (
	// A batch of added rows is large enough to pay for a goroutine, and small enough to stay in cache.
	batchCells, batchBytes = 1 << 15, 1 << 20
	enoughToForetell       = 20_000
	maxRows                = math.MaxInt32
)

// ErrNoColumns is returned for an empty header.
var ErrNoColumns = errors.New("the table has no columns")

// Builder makes a table from a stream of rows, and may be abandoned at any time.
//
// Batches of rows are encoded in the background, as a wave: each takes a column as soon as the
// batch before it has left that column. So all cores work, and codes do not depend on timing.
type Builder struct {
	Settings Settings
	// Origin is what the reader of the file has to say about it.
	Origin Origin

	table        *Table
	dictionaries []dictionary
	rows         int // added one at a time
	open         *workspace
	idle         chan *workspace // holds nil for each that is yet to be made
	turns        chan struct{}   // of the latest batch
	encoding     sync.WaitGroup
	failure      atomic.Pointer[error]
	expected     atomic.Int64
}

// workspace is the memory that one batch in flight uses.
type workspace struct {
	Batch
	spans []Span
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
	b := &Builder{
		table: t, dictionaries: make([]dictionary, len(header)),
		idle: make(chan *workspace, 2*runtime.GOMAXPROCS(0)), turns: make(chan struct{}),
	}
	close(b.turns)
	for range cap(b.idle) {
		b.idle <- nil
	}
	return b, nil
}

// Width is the number of columns.
func (b *Builder) Width() int { return len(b.dictionaries) }

// Expect says about how many rows there will be, which saves growing the columns.
func (b *Builder) Expect(rows int64) { b.expected.Store(min(rows, maxRows)) }

// Add appends a row; the caller may reuse the slice. A short row is filled with blanks.
// A long row is an error.
func (b *Builder) Add(row []string) error {
	if len(row) > b.Width() {
		return fmt.Errorf("row %d has %d cells, but the header has %d", b.rows+1, len(row), b.Width())
	}
	if b.rows == maxRows {
		return errTooManyRows
	}
	if b.open == nil {
		b.open = b.workspace()
	}
	for _, cell := range row {
		b.open.AddCell(cell)
	}
	b.open.EndRow()
	if b.rows++; len(b.open.RowEnds)*b.Width() >= batchCells || len(b.open.Text) >= batchBytes {
		b.flush()
	}
	return nil
}

var errTooManyRows = fmt.Errorf("the table has more than %d rows", maxRows)

// AddBatch appends many rows, none longer than the header. It calls read with an empty batch, and then
// split on another goroutine. accept hears the table's new number of rows, in order, and may refuse it.
// The error is read's, or else perhaps an earlier batch's; [Builder.Wait] reports the earliest.
func (b *Builder) AddBatch(read, split func(*Batch) error, accept func(rows int) error) error {
	b.flush()
	w := b.workspace()
	if err := read(&w.Batch); err != nil {
		b.idle <- w
		return err
	}
	b.start(w, split, accept)
	return b.err()
}

// Wait waits for the batches that were added, and returns the error of the first that failed.
func (b *Builder) Wait() error {
	b.flush()
	b.encoding.Wait()
	return b.err()
}

func (b *Builder) err() error {
	if err := b.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (b *Builder) workspace() *workspace {
	w := <-b.idle
	if w == nil {
		return &workspace{}
	}
	w.Reset()
	return w
}

func (b *Builder) flush() {
	if b.open != nil {
		b.start(b.open, func(*Batch) error { return nil }, func(int) error { return nil })
		b.open = nil
	}
}

func (b *Builder) start(w *workspace, split func(*Batch) error, accept func(rows int) error) {
	mine, next := b.turns, make(chan struct{}, b.Width()+1)
	b.turns = next
	b.encoding.Go(func() {
		defer func() { close(next); b.idle <- w }()
		err := split(&w.Batch)
		<-mine
		if !b.admit(len(w.RowEnds), err, accept) {
			return
		}
		for i := range b.dictionaries {
			next <- struct{}{}
			<-mine
			b.encode(w, i)
		}
	})
}

// admit counts a batch's rows, unless it or an earlier batch has failed.
func (b *Builder) admit(rows int, err error, accept func(rows int) error) bool {
	if b.err() != nil {
		return false
	}
	switch rows += b.table.rows; {
	case err != nil:
	case rows > maxRows:
		err = errTooManyRows
	default:
		err = accept(rows)
	}
	if err != nil {
		b.failure.Store(&err)
		return false
	}
	b.table.rows = rows
	return true
}

func (b *Builder) encode(w *workspace, column int) {
	c, rows := b.table.Columns[column], len(w.RowEnds)
	values, done, room := &b.dictionaries[column], len(c.Codes), cap(c.Codes)
	c.Codes = roomFor(c.Codes, rows, int(b.expected.Load()))[:done+rows]
	// A column in which next to nothing has repeated is likely to go on so.
	if cap(c.Codes) > room && done >= enoughToForetell && int(values.size()) > done-done/100 {
		values.reserve(cap(c.Codes))
	}
	w.spans = w.column(w.spans[:0], column)
	values.encode(c.Codes[done:], w.Text, w.spans)
}

// Table reads the columns' values and returns the table. The builder is then spent.
// A caller of [Builder.AddBatch] must first have had no error from [Builder.Wait].
func (b *Builder) Table() *Table {
	b.flush()
	b.encoding.Wait()
	t := b.table
	t.Origin = b.Origin
	parallel.For(len(t.Columns), func(i int) { t.Columns[i].setValues(b.dictionaries[i].freeze()) })
	t.interpret(b.Settings)
	b.table, b.dictionaries, b.idle = nil, nil, nil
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
