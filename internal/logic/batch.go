package logic

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	// previewLines is how much of a result is fetched before it is known to be wanted.
	previewLines = 200
	// queriesAtOnce is how many of a batch's queries a server is given together.
	queriesAtOnce = 4
	// maxWeight bounds what is put in one query, since engines limit its length and its subqueries.
	maxWeight = 24
)

// batch gathers what a Remote is to find out, so that whatever can share a scan does. All single
// figures share one; lists share one for each way of grouping; short lists of rows share another.
type batch struct {
	remote  *Remote
	figures []figureRequest
	sheets  []*sheet
	queries []request
	counted map[uint64]bool
}

// request is a draft, and what to do with its rows. That may add to the batch.
type request struct {
	draft   string
	receive func(rows [][]any)
}

type figureRequest struct {
	sql     string
	receive func(value any)
}

func newBatch(r *Remote) *batch { return &batch{remote: r, counted: map[uint64]bool{}} }

func (b *batch) addQuery(draft string, receive func(rows [][]any)) {
	b.queries = append(b.queries, request{draft, receive})
}

func (b *batch) sharingWriter() *schemaStore {
	w := b.remote.writer()
	w.sharing = true
	return w
}

func (b *batch) addProgram(e *Expr) {
	r := b.remote
	if r.results[e.hash] != nil {
		return
	}
	delete(r.skipped, e.hash)
	result := emptyResult(e)
	r.results[e.hash] = result
	if r.Obstacle(e) != nil {
		result.standIn(r.GuessSize, 0)
		return
	}
	w := b.sharingWriter()
	add := b.draftProgram(w, e, result)
	if w.withheld { // its shared form is too long
		r.obstacles[e.hash] = errors.New(w.reason)
		result.standIn(r.GuessSize, 0)
		return
	}
	add()
}

// draftProgram writes a program's SQL, and returns how to add that to the batch.
func (b *batch) draftProgram(w *schemaStore, e *Expr, result *Result) (add func()) {
	var line []term
	switch {
	case e.Op == CountGroups:
		groups := w.selection(e.Args[0])
		return func() {
			b.addCount(w, groups, func(n int) { result.length, result.fetched.lines = 1, [][]Value{{counted(n).value()}} })
		}
	case e.Op == Totals:
		rows := w.selection(e.Args[0])
		for _, measure := range e.Args[1:] {
			line = append(line, w.measured(measure, rows))
		}
	case e.Type() == List:
		l := w.arrange(e.Op.sqlListing(w.writer, e))
		return func() { b.addLines(result, w, l, picksBestRows(e.Args[0])) }
	default:
		line = []term{w.answer(e)}
	}
	return func() { b.addLine(result, line) }
}

// addLine asks for a result of one line, which it has unless all its values are blank.
func (b *batch) addLine(result *Result, values []term) {
	line := make([]Value, len(values))
	for i, sql := range fetchedTerms(values) {
		b.figures = append(b.figures, figureRequest{sql, func(stored any) {
			if line[i] = valueOf(values[i], stored); stored != nil {
				result.length, result.fetched.lines = 1, [][]Value{line}
			}
		}})
	}
}

func (b *batch) addLines(result *Result, w *schemaStore, l lines, likelyFew bool) {
	result.fetched.rankedBy = l.rankedBy
	receive := func(length int, rows [][]any) {
		if result.length, result.fetched.lines = length, valuesOf(l.values, rows); len(rows) < previewLines {
			result.length = len(rows) // the table may have changed since it was counted
		}
	}
	switch {
	case l.rows.keys != nil || likelyFew:
		b.addToSheet(w, l, receive)
	case l.limit > 0 && l.limit <= previewLines:
		b.addQuery(w.sorted(l, fetchedTerms(l.values)), func(rows [][]any) { receive(len(rows), rows) })
	case l.limit > 0:
		all := w.sorted(l, fetchedTerms(l.values))
		b.addQuery("SELECT COUNT(*) FROM ("+all+") AS counted", func(count [][]any) {
			b.addQuery(w.firstLines(l, previewLines), func(rows [][]any) { receive(countOf(count[0][0]), rows) })
		})
	default:
		// The count tells whether the rows can be picked out and sorted along with others.
		b.addCount(w, l.rows, func(n int) {
			if n > previewLines {
				if l.unranked {
					l.rows.order = nil // any lines will do, and the scan can stop at them
				}
				b.addQuery(w.firstLines(l, previewLines), func(rows [][]any) { receive(max(n, len(rows)), rows) })
			} else if n > 0 {
				b.addToSheet(w, l, receive)
			}
		})
	}
}

// picksBestRows reports whether e is a few rows, but for ties, that take two scans to find.
func picksBestRows(e *Expr) bool {
	return slices.Contains([]*Operator{Top, Bottom, NthTop, NthBottom}, e.Op)
}

// firstLines writes a query for at most so many of the lines.
func (w *schemaStore) firstLines(l lines, most int) string {
	if l.limit > 0 && l.present == nil {
		l.limit = min(l.limit, most)
		return w.sorted(l, fetchedTerms(l.values))
	}
	return w.sorted(l, fetchedTerms(l.values)) + w.dialect.limit(most, 0)
}

func valuesOf(terms []term, rows [][]any) [][]Value {
	lines := make([][]Value, len(rows))
	for i, row := range rows {
		lines[i] = make([]Value, len(terms))
		for col, t := range terms {
			lines[i][col] = valueOf(t, row[col])
		}
	}
	return lines
}

// addSizes asks for the size of every set of rows or groups in e.
func (b *batch) addSizes(e *Expr) {
	r := b.remote
	if _, known := r.sizes[e.hash]; known || b.counted[e.hash] {
		return
	}
	b.counted[e.hash] = true
	for _, arg := range e.Args {
		b.addSizes(arg)
	}
	if _, follows := sizeFromParent(e); e.Op.set != nil && !follows && r.Obstacle(e) == nil {
		w := b.sharingWriter()
		s, receive := w.selection(e), func(n int) { r.sizes[e.hash] = n }
		if !w.withheld && (!picksBestRows(e) || !b.countBesideList(s, receive)) {
			b.addCount(w, s, receive)
		}
	}
}

// countBesideList counts rows in the query that lists them, and reports whether there is one.
func (b *batch) countBesideList(rows selection, receive func(n int)) bool {
	for _, s := range b.sheets {
		if s.entries[0].rows.confinement() != "" {
			continue
		}
		if slices.ContainsFunc(s.entries, func(e sheetEntry) bool { return strings.HasPrefix(e.rows.test(), rows.test()) }) {
			s.entries = append(s.entries, sheetEntry{lines{rows: rows}, func(n int, _ [][]any) { receive(n) }})
			return true
		}
	}
	return false
}

func (b *batch) addCount(w *schemaStore, s selection, receive func(n int)) {
	if s.keys != nil {
		b.addToSheet(w, lines{rows: s}, func(length int, _ [][]any) { receive(length) })
		return
	}
	b.figures = append(b.figures, figureRequest{w.count(s), func(stored any) { receive(countOf(stored)) }})
}

func (b *batch) addToSheet(w *schemaStore, l lines, receive func(length int, rows [][]any)) {
	entry := sheetEntry{lines: l, receive: receive}
	weight := w.weight(entry.drafts()...)
	i := slices.IndexFunc(b.sheets, func(s *sheet) bool {
		first := s.entries[0].rows
		return slices.Equal(first.keySQL(), l.rows.keySQL()) && first.confinement() == l.rows.confinement() && s.weight+weight <= maxWeight
	})
	if i < 0 {
		i, b.sheets = len(b.sheets), append(b.sheets, &sheet{})
	}
	b.sheets[i].entries = append(b.sheets[i].entries, entry)
	b.sheets[i].weight += weight
}

// weight is about the number of subqueries in some drafts, and more if they are long.
func (w *writer) weight(drafts ...string) float64 {
	const lengthOfOne = 3000
	draft := w.slots.fill(strings.Join(drafts, ""), figureSlot, func(figure slot) string { return figure.aggregate })
	draft = w.slots.fill(draft, figureSlot, func(figure slot) string { return figure.subquery })
	return float64(strings.Count(draft, "SELECT ")) + float64(len(draft))/lengthOfOne
}

// addFigureScans turns the figures into queries: one, unless they are very many.
func (b *batch) addFigureScans(w *writer) {
	var values []string
	var receivers [][]func(any)
	var weight float64
	flush := func() {
		receivers := receivers
		b.addQuery(w.figureScan(values), func(rows [][]any) {
			for i, waiting := range receivers {
				for _, receive := range waiting {
					receive(rows[0][i])
				}
			}
		})
	}
	for _, figure := range b.figures {
		if !slices.Contains(values, figure.sql) {
			own := w.weight(figure.sql)
			if values != nil && weight+own > maxWeight {
				flush()
				values, receivers, weight = nil, nil, 0
			}
			receivers, weight = append(receivers, nil), weight+own
		}
		i := placeIn(&values, figure.sql)
		receivers[i] = append(receivers[i], figure.receive)
	}
	if values != nil {
		flush()
	}
}

// figureScan writes a query for one line of values, whose figures are all aggregates of one scan.
func (w *writer) figureScan(values []string) string {
	var tests []string
	columns := make([]string, len(values))
	for i, value := range values {
		columns[i] = w.slots.fill(value, figureSlot, func(figure slot) string {
			tests = append(tests, figure.where)
			return "(" + figure.aggregate + ")"
		})
	}
	if tests == nil {
		return "SELECT " + strings.Join(columns, ", ")
	}
	return w.sharedScan(anyOf(tests), columns)
}

// run sends the queries, and then those that their rows call for.
func (b *batch) run() {
	r := b.remote
	for r.err == nil && len(b.figures)+len(b.sheets)+len(b.queries) > 0 {
		w := r.writer().writer
		b.addFigureScans(w)
		for _, s := range b.sheets {
			b.queries = append(b.queries, s.request(w))
		}
		requests := b.queries
		b.figures, b.sheets, b.queries = nil, nil, nil

		rows := make([][][]any, len(requests))
		group, ctx := errgroup.WithContext(r.ctx)
		group.SetLimit(queriesAtOnce)
		for i, request := range requests {
			query := w.bound(request.draft)
			group.Go(func() (err error) {
				rows[i], err = r.server.Query(ctx, query)
				return err
			})
		}
		if r.err = group.Wait(); r.err == nil {
			for i, request := range requests {
				request.receive(rows[i])
			}
		}
	}
}
