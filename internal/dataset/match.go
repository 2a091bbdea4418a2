package dataset

// Rows is a result to be judged. Its cells are asked for one at a time, so a
// long wrong result is never built.
type Rows interface {
	Len() int
	Width() int
	Cell(row, col int) string
}

// Grid is Rows held in memory. Its rows are equally long.
type Grid [][]string

// Len returns the number of rows.
func (g Grid) Len() int { return len(g) }

// Width returns the number of columns.
func (g Grid) Width() int {
	if len(g) == 0 {
		return 0
	}
	return len(g[0])
}

// Cell returns one value.
func (g Grid) Cell(row, col int) string { return g[row][col] }

// Matcher judges results against one example's answer. It is not safe for
// concurrent use.
//
// WikiTableQuestions has its official rule: the same set of values, as
// normalised text, numbers or dates. Other examples are compared as rows, with
// columns in any order and numbers to the digits that the answer gives. A name
// or a list may have one numeric column beside it, its measure.
type Matcher struct {
	wiki *wikiAnswer
	rows *rowsAnswer
}

// Matcher prepares the example's answer. Nothing matches an unanswerable example.
func (e Example) Matcher() *Matcher {
	switch {
	case e.Unanswerable:
		return &Matcher{}
	case e.Wiki:
		return &Matcher{wiki: newWikiAnswer(e)}
	}
	return &Matcher{rows: newRowsAnswer(e)}
}

// Matches reports whether got is the answer.
func (m *Matcher) Matches(got Rows) bool { return m.matches(got, true) }

// MatchesExactly is like Matches, but allows no measure beside the answer.
func (m *Matcher) MatchesExactly(got Rows) bool { return m.matches(got, false) }

func (m *Matcher) matches(got Rows, allowMeasure bool) bool {
	if m.wiki != nil {
		return m.wiki.matches(got)
	}
	return m.rows != nil && m.rows.matches(got, allowMeasure)
}
