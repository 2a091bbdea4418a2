package certain

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/text"
)

// A pattern is a lesson with blanks in its program where the question's slots go.
type pattern struct {
	wording
	lesson  int
	program *logic.Expr
	// pinned are the slots that the program does not plainly follow. The lesson holds only for their own spelling.
	pinned []int
}

// generalise reports false for a lesson that may be out of date.
func generalise(index int, lesson Lesson) (*pattern, bool) {
	q := lesson.Question
	x := &pattern{wording: wordingOf(q, append(claimsOf(q), absentValues(lesson)...)), lesson: index}
	var free []slot
	for _, s := range x.slots {
		if x.follows(lesson.Program, s) && !x.signInDoubt(lesson.Program) && !isGuessable(lesson.Program) {
			free = append(free, s)
		}
	}
	// A constant may have been worked out from a slot, as 2022 is in "2023 against the year before".
	for {
		x.program = withBlanks(lesson.Program, free)
		count := len(free)
		if free = slices.DeleteFunc(free, func(s slot) bool { return hasConstant(x.program, s.column) }); len(free) == count {
			break
		}
	}
	for i, s := range x.slots {
		if !s.usedIn(x.program) {
			x.pinned = append(x.pinned, i)
		}
	}
	stale := relativeWords(q) != 0 && hasConstant(x.program, "")
	return x, !stale && followsGlossary(lesson)
}

// isGuessable recognises an answer of yes or no. Half of all wrong programs give it, so it vouches for no other values.
func isGuessable(program *logic.Expr) bool {
	return program.Type() == logic.Truth || program.Op == logic.Choose && isYesOrNo(program.Args[1])
}

// signInDoubt recognises a difference whose sign the words and the program treat differently. "How
// many more A than B" fits an absolute difference only until A and B change places.
func (w wording) signInDoubt(program *logic.Expr) bool {
	says := func(words ...string) bool {
		return slices.ContainsFunc(w.words, func(word string) bool { return slices.Contains(words, word) })
	}
	unsigned := says("difference", "differ", "diff", "gap", "apart") && !says("minus", "than", "-")
	for _, e := range walk(program) {
		if e.Op == logic.Gap && !unsigned || e.Op == logic.Subtract && unsigned && len(w.slots) > 1 {
			return true
		}
	}
	return false
}

// filler tells which of the slot's fillers a literal is, or -1.
func (s slot) filler(e *logic.Expr) int {
	return slices.IndexFunc(s.fillers, func(f *logic.Expr) bool {
		return f.Op == e.Op && (f.Hash() == e.Hash() || e.Op == logic.TextLiteral && text.Fold(f.Text()) == text.Fold(e.Text()))
	})
}

// follows reports whether the program has the slot's value, and can have it from nowhere else.
func (w wording) follows(program *logic.Expr, s slot) bool {
	var first *logic.Expr
	for parent, e := range walk(program) {
		i := s.filler(e)
		if i < 0 {
			continue
		}
		if first == nil {
			first = parent
		}
		twice := slices.ContainsFunc(s.fillers[i+1:], func(f *logic.Expr) bool { return f.Hash() == e.Hash() }) ||
			slices.ContainsFunc(w.slots, func(other slot) bool { return other.name != s.name && other.filler(e) >= 0 })
		if twice || !s.belongs(parent, e, first) {
			return false
		}
	}
	return first != nil
}

// belongs reports whether a literal is in a place where any other value of the slot would do.
func (s slot) belongs(parent, e, firstParent *logic.Expr) bool {
	if s.column != "" {
		return parent.Op == logic.Choose || parent.Op == logic.Equals || testsEquality(parent) && parent.Args[0].Text() == s.column
	}
	return !isDefaultCount(parent, e) && parent.Args[0].Hash() == firstParent.Args[0].Hash() && parent.Op.Type == firstParent.Op.Type
}

// isDefaultCount recognises the 1 of "the highest", which no word spells.
func isDefaultCount(parent, e *logic.Expr) bool {
	return e.Number() == 1 && slices.Contains(parent.Op.Params, logic.CountParam)
}

func withBlanks(program *logic.Expr, slots []slot) *logic.Expr {
	return rewrite(program, func(e *logic.Expr) *logic.Expr {
		for _, s := range slots {
			if i := s.filler(e); i >= 0 {
				return s.blank(i)
			}
		}
		return e
	})
}

// hasConstant reports whether the program has a fixed text for a column or, without a column, a fixed number or date.
func hasConstant(program *logic.Expr, column string) bool {
	for parent, e := range walk(program) {
		switch {
		case e.Type() != logic.Literal || isBlank(e):
		case e.Op == logic.TextLiteral:
			if column != "" && (parent.Op == logic.Choose || contains(parent.Args[0], logic.Column(column))) {
				return true
			}
		case column == "" && e.Number() != 0 && !isDefaultCount(parent, e):
			return true
		}
	}
	return false
}

func isYesOrNo(e *logic.Expr) bool {
	return slices.Contains([]string{"yes", "no", "true", "false"}, text.Fold(e.Text()))
}

// followsGlossary is false when a word of the lesson has since been defined as something else.
func followsGlossary(lesson Lesson) bool {
	q := lesson.Question
	for column, mentions := range q.Mentions {
		defined := slices.ContainsFunc(mentions, func(m link.Mention) bool { return q.Defined.Covers(m.Span) })
		if defined && !contains(lesson.Program, logic.Column(q.Catalog.Columns()[column].Name)) {
			return false
		}
	}
	return !slices.ContainsFunc(q.Terms, func(t link.Term) bool { return !contains(lesson.Program, t.Condition) })
}

// apply gives the program of a question with the same wording, or nil if the lesson does not hold for it.
func (x *pattern) apply(w wording) *logic.Expr {
	if slices.ContainsFunc(x.pinned, func(i int) bool { return x.slots[i].spelling != w.slots[i].spelling }) {
		return nil
	}
	return w.fill(x.program)
}

// summable reports whether the word pairs say all that the question does.
func (x *pattern) summable() bool { return len(x.pinned) == 0 && pairsFixOrder(x.words) }

// sharesColumn reports whether one word may have put a column in two parts, as in "the average
// Price when it is over 5". The meaning of "over" then hangs on more than its neighbours.
func (x *pattern) sharesColumn() bool {
	owners := map[string]int{}
	for i, part := range partsOf(x.program) {
		for _, e := range walk(part) {
			if e.Op != logic.ColumnRef || slices.ContainsFunc(x.slots, func(s slot) bool { return s.column == e.Text() && s.usedIn(part) }) {
				continue
			}
			if owner, ok := owners[e.Text()]; ok && owner != i {
				return true
			}
			owners[e.Text()] = i
		}
	}
	return false
}

// symbolAtoms are the program's operators, columns and literals, one by one.
func (x *pattern) symbolAtoms() (atoms []string) {
	for _, e := range walk(x.program) {
		atoms = append(atoms, symbol(e))
	}
	return atoms
}

func (x *pattern) partAtoms() (atoms []string) {
	for _, part := range partsOf(x.program) {
		atoms = append(atoms, part.String())
	}
	return atoms
}
