package tabask

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/lessons"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
)

const (
	maxChoices = 5
	// A reading with this share of the best one's probability is a rival, unless it explains fewer words.
	rivalShare = 0.05
	// A reading less likely than this may give the answer by luck, so the user is asked.
	farFetched = 1e-4
	// Programs are told apart on this many altered copies of the table, of about this many rows.
	copies, copyRows = 8, 300
	// maxCompared is how many of the programs that fit are run on the copies.
	maxCompared = 40
)

func (t tutor) searchForAnswer(q *link.Question) finding {
	matches := matcherFor(t.Answer)
	gives := func(c parser.Candidate) bool {
		if t.visit.obstacle(c, false) != "" {
			return false
		}
		c = t.visit.whole(c)
		return t.visit.Err() == nil && matches(c.Result)
	}
	if program, _ := t.course.prove(q); program != nil && gives(t.vouchedFor(q, program)) {
		return t.given(q, program)
	}
	fitting := slices.DeleteFunc(t.parse(q, t.visit.wideBeam()), func(c parser.Candidate) bool { return !gives(c) })
	if len(fitting) == 0 {
		return finding{doubt: "found no reading of the question that gives this answer"}
	}
	return t.settle(q, fitting, "this answer")
}

// searchForCondition reads a meaning as the end of a question, since the parser knows only whole questions.
func (t tutor) searchForCondition() (finding, error) {
	inWords := strings.NewReplacer("<=", " at most ", ">=", " at least ", "!=", " is not ", "<", " under ", ">", " over ", "=", " is ")
	q, err := t.link("how many where "+inWords.Replace(t.Meaning), true)
	if err != nil {
		return finding{}, err
	}
	fitting := slices.DeleteFunc(t.parse(q, t.visit.wideBeam()), func(c parser.Candidate) bool {
		counts := c.Program.Op == logic.Of && c.Program.Hash() == lessons.CountOf(c.Program.Args[1]).Hash()
		return !counts || c.Program.Args[1].Op == logic.All || len(decide.Unused(q, c)) > 0 || t.visit.obstacle(c, false) != ""
	})
	if len(fitting) == 0 {
		return finding{doubt: fmt.Sprintf("can't read %q as a condition on this table's rows", t.Meaning)}, nil
	}
	return t.settle(q, fitting, "this meaning"), nil
}

// settle lets the words choose among the programs that fit, which come best first.
func (t tutor) settle(q *link.Question, fitting []parser.Candidate, what string) finding {
	// A program that passes over a name or a number answers another question.
	faithful := slices.DeleteFunc(slices.Clone(fitting), func(c parser.Candidate) bool {
		return q.Specifics()&^(c.Explained|q.Stops|q.TableName) != 0
	})
	if len(faithful) > 0 {
		fitting = faithful
	}
	choices := distinct(t.table, fitting[:min(len(fitting), maxCompared)])
	best, ignored := choices[0], decide.Unused(q, choices[0])
	found := finding{question: q, choices: choices[:min(len(choices), maxChoices)]}
	rivals := slices.DeleteFunc(slices.Clone(found.choices), func(c parser.Candidate) bool {
		unused := decide.Unused(q, c)
		explainsLess := len(unused) > len(ignored) && !slices.ContainsFunc(ignored, func(word string) bool { return !slices.Contains(unused, word) })
		return explainsLess || c.Probability < rivalShare*best.Probability
	})
	switch {
	case len(faithful) == 0:
		found.doubt = fmt.Sprintf("the readings that fit %s leave out a name or a number", what)
	case best.Probability < farFetched:
		found.doubt = fmt.Sprintf("only unlikely readings fit %s, perhaps by chance", what)
	case len(rivals) > 1:
		found.doubt = fmt.Sprintf("several readings fit %s, and the words don't settle which", what)
	}
	return found
}

// distinct keeps one of the programs that say the same in other ways, with the probability of them all.
// Those that agree only by chance come apart when cells are moved, as on the fictitious tables of Pasupat
// and Liang (2016).
func distinct(t *Table, candidates []parser.Candidate) []parser.Candidate {
	if t.data.Len() < t.Len() { // in a sample, filters that match nothing would all seem the same
		return candidates
	}
	behaviours := make([]strings.Builder, len(candidates))
	rows, random := rowsBehind(t, candidates), rand.New(rand.NewPCG(1, 1))
	for range copies {
		altered, err := table.New(t.Name(), t.Columns(), moveCells(rows, random))
		if err != nil {
			return candidates
		}
		runner := logic.NewRunner(altered)
		for i, c := range candidates {
			behaviours[i].WriteString(spell(runner.Run(c.Program)))
		}
	}
	var kept []parser.Candidate
	places := map[string]int{}
	for i, c := range candidates {
		if place, ok := places[behaviours[i].String()]; ok {
			kept[place].Probability += c.Probability
		} else {
			places[behaviours[i].String()], kept = len(kept), append(kept, c)
		}
	}
	slices.SortStableFunc(kept, func(a, b parser.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return kept
}

// rowsBehind samples a table, and adds rows that the candidates' results came from so that their filters still match.
func rowsBehind(t *Table, candidates []parser.Candidate) [][]string {
	var chosen []int
	for row := 0; row < t.data.Len(); row += 1 + t.data.Len()/copyRows {
		chosen = append(chosen, row)
	}
	for _, c := range candidates {
		for _, cell := range c.Result.Cells(copyRows / 10) {
			chosen = append(chosen, cell[0])
		}
	}
	slices.Sort(chosen)
	var rows [][]string
	for _, row := range slices.Compact(chosen) {
		if !t.data.IsTotal(row) {
			rows = append(rows, cellsOf(t.data, row))
		}
	}
	return rows
}

// moveCells copies rows, with about a third of the cells taken from other rows.
func moveCells(rows [][]string, random *rand.Rand) [][]string {
	moved := make([][]string, len(rows))
	for i, row := range rows {
		moved[i] = slices.Clone(row)
		for col := range row {
			if random.IntN(3) == 0 {
				moved[i][col] = rows[random.IntN(len(rows))][col]
			}
		}
	}
	return moved
}

// spell writes a result as the set of its lines.
func spell(r *logic.Result) string {
	lines := make([]string, r.Len())
	for row := range lines {
		for col := range r.Width() {
			lines[row] += r.At(row, col).String() + "\t"
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n") + "\f"
}

// matcherFor judges results against values, which are cut into rows as wide as the result.
func matcherFor(answer []string) func(*logic.Result) bool {
	byWidth := map[int]*dataset.Matcher{}
	return func(r *logic.Result) bool {
		width := r.Width()
		if r.Len() == 0 || len(answer)%width != 0 {
			return false
		}
		if byWidth[width] == nil {
			byWidth[width] = dataset.Example{Answer: slices.Collect(slices.Chunk(answer, width))}.Matcher()
		}
		return byWidth[width].MatchesExactly(resultRows{r})
	}
}

type resultRows struct{ *logic.Result }

func (r resultRows) Cell(row, col int) string { return r.At(row, col).String() }
