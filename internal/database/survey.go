package database

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/logic"
)

const (
	sampleRows = 2000
	// sampleChars is how much of a cell the sample keeps.
	sampleChars = 200
	// fewRows is the size up to which a table costs so little to scan that no shortcut is worth taking.
	fewRows = 100_000
	// maxExactRows is the size up to which an engine that can estimate still counts a likely key exactly.
	maxExactRows = 10_000_000
	// measuredAtOnce keeps a query within every engine's limit on columns.
	measuredAtOnce = 200
)

// survey is what has been read about a table. It never changes, and it is what the cache holds.
type survey struct {
	Taken   time.Time
	Version string
	Rows    int
	Columns []surveyed
	Sample  [][]string
}

type surveyed struct {
	logic.SchemaColumn
	Pulse    pulse
	Distinct int
	// Listed means that Values are all of the column's.
	Listed bool
	Values []counted
}

// pulse is what one cheap scan tells of a column. It changes when the column gains a value that linking should know.
type pulse struct {
	Filled             int
	Min, Max, Checksum string
}

type counted struct {
	Text string
	Rows int
}

func (s *survey) schema() []logic.SchemaColumn {
	columns := make([]logic.SchemaColumn, len(s.Columns))
	for i, c := range s.Columns {
		columns[i] = c.SchemaColumn
	}
	return columns
}

// surveyor reads about one table, whose name is quoted.
type surveyor struct {
	*DB
	table string
}

func (r surveyor) survey(ctx context.Context, schema []logic.SchemaColumn, version string) (*survey, error) {
	s := &survey{Taken: time.Now(), Version: version}
	for _, c := range schema {
		s.Columns = append(s.Columns, surveyed{SchemaColumn: c})
	}
	for _, step := range []func(context.Context, *survey) error{r.sample, r.measureAll, r.countKeys, r.listSmall} {
		if err := step(ctx, s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// update brings a survey up to date. It returns the same one if nothing that linking knows has changed.
func (r surveyor) update(ctx context.Context, old *survey, version string) (*survey, error) {
	s := new(*old)
	s.Version, s.Columns = version, slices.Clone(old.Columns)
	watched := s.pick(func(c *surveyed) bool { return c.Listed || !holdsWords(c.SchemaColumn) || c.Distinct == c.Pulse.Filled })
	if err := r.measure(ctx, s, watched, false); err != nil {
		return nil, err
	}
	samePulse := func(a, b surveyed) bool { return a.Pulse == b.Pulse }
	switch {
	case r.checksum != "" && s.Rows == old.Rows && slices.EqualFunc(s.Columns, old.Columns, samePulse):
		return old, nil
	case min(s.Rows, old.Rows) <= fewRows:
		return r.survey(ctx, old.schema(), version)
	}
	var outdated []*surveyed
	for i := range s.Columns {
		c, was := &s.Columns[i], old.Columns[i].Pulse
		// A number or a date is linked whether it is listed or not.
		if c.Listed && (holdsWords(c.SchemaColumn) || c.Pulse.Min != was.Min || c.Pulse.Max != was.Max) {
			outdated = append(outdated, c)
		}
		if !slices.Contains(watched, c) {
			c.Pulse.Filled = max(0, s.Rows-(old.Rows-c.Pulse.Filled))
		}
		// Only a count can show that no value repeats.
		c.Distinct = max(0, min(c.Distinct, c.Pulse.Filled-1))
	}
	return s, r.list(ctx, outdated)
}

func (s *survey) pick(suits func(*surveyed) bool) (columns []*surveyed) {
	for i := range s.Columns {
		if suits(&s.Columns[i]) {
			columns = append(columns, &s.Columns[i])
		}
	}
	return columns
}

func (r surveyor) sample(ctx context.Context, s *survey) (err error) {
	var cells []string
	for _, c := range s.Columns {
		cell := fetched(c.SchemaColumn, r.value(c.SchemaColumn))
		if c.Type == logic.StoredText {
			cell = fmt.Sprintf("substr(%s, 1, %d)", cell, sampleChars)
		}
		cells = append(cells, cell)
	}
	s.Sample, err = r.texts(ctx, fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(cells, ", "), r.table, sampleRows))
	return err
}

func (r surveyor) measureAll(ctx context.Context, s *survey) error {
	return r.measure(ctx, s, s.pick(func(*surveyed) bool { return true }), true)
}

// measure counts the rows and takes the pulse of some columns.
func (r surveyor) measure(ctx context.Context, s *survey, columns []*surveyed, withDistinct bool) error {
	for from := 0; from == 0 || from < len(columns); from += measuredAtOnce {
		var t totals
		t.count(&s.Rows, "count(*)")
		for _, c := range columns[from:min(from+measuredAtOnce, len(columns))] {
			value := r.value(c.SchemaColumn)
			t.count(&c.Pulse.Filled, "count("+value+")")
			if !holdsWords(c.SchemaColumn) {
				t.text(&c.Pulse.Min, fetched(c.SchemaColumn, "min("+value+")"))
				t.text(&c.Pulse.Max, fetched(c.SchemaColumn, "max("+value+")"))
			} else if r.checksum != "" {
				t.text(&c.Pulse.Checksum, fmt.Sprintf(r.checksum, value))
			}
			if withDistinct {
				t.count(&c.Distinct, fmt.Sprintf(cmp.Or(r.estimate, "count(DISTINCT %s)"), value))
			}
		}
		if err := t.fetch(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// countKeys replaces the estimates that can't tell whether a value repeats.
func (r surveyor) countKeys(ctx context.Context, s *survey) error {
	if r.estimate == "" {
		return nil
	}
	var t totals
	for _, c := range s.pick(func(c *surveyed) bool { return c.Distinct > maxListed && c.Distinct*10 > c.Pulse.Filled*9 }) {
		if c.Distinct = min(c.Distinct, c.Pulse.Filled-1); s.Rows <= maxExactRows {
			t.count(&c.Distinct, "count(DISTINCT "+r.value(c.SchemaColumn)+")")
		}
	}
	return t.fetch(ctx, r)
}

// totals is a query of one line, and where each of its values goes.
type totals struct {
	terms []string
	keep  []func(string)
}

func (t *totals) count(into *int, term string) {
	t.terms, t.keep = append(t.terms, term), append(t.keep, func(value string) { *into = whole(value) })
}

func (t *totals) text(into *string, term string) {
	t.terms, t.keep = append(t.terms, term), append(t.keep, func(value string) { *into = value })
}

func (t *totals) fetch(ctx context.Context, r surveyor) error {
	if len(t.terms) == 0 {
		return nil
	}
	line, err := r.line(ctx, "SELECT "+strings.Join(t.terms, ", ")+" FROM "+r.table)
	for i, value := range line {
		t.keep[i](value)
	}
	return err
}
