package parser_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
)

// newTable takes a header and rows, with bars between cells.
func newTable(t *testing.T, lines ...string) *table.Table {
	t.Helper()
	var rows [][]string
	for _, line := range lines {
		rows = append(rows, strings.Split(line, "|"))
	}
	made, err := table.New("loans", rows[0], rows[1:])
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func loans(t *testing.T) *table.Table {
	return newTable(t,
		"Title|Branch|Genre|Pages|Fee|Deposit|Date|Overdue|Note",
		"Emma|Hillside|novel|470|12|40|2023-01-10|no|torn",
		"Dune|Hillside|fantasy|610|31|55|2023-03-05|yes|",
		"Ulysses|Hillside|novel|730|7|90|2023-03-21|no|stained",
		"Beowulf|Quay|poetry|210|19|25|2023-07-14|yes|signed",
		"Ivanhoe|Quay|novel|520|44|35|2024-02-02|no|",
		"Odyssey|Market|poetry|380|26|70|2024-04-18|no|faded",
		"Eragon|Hillside|fantasy|500|61|85|2024-05-09|yes|loose",
	)
}

// untrained parses with zero weights and a wide beam, and checks what must hold of any candidates.
type untrained struct {
	table   *table.Table
	index   *link.Index
	parser  *parser.Parser
	weights *score.Weights
}

func newUntrained(t *table.Table) untrained {
	return untrained{t, link.NewIndex(t), parser.New(), new(score.Weights)}
}

func (u untrained) parse(t *testing.T, question string) []parser.Candidate {
	t.Helper()
	q, err := link.New(u.index, nil).Link(question, time.Date(2024, time.June, 15, 0, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	beam := parser.Beam{Programs: 1500, Scale: 2, Margin: 25}
	candidates := u.parser.Parse(q, logic.NewRunner(u.table), parser.Setup{Weights: u.weights, Beam: beam})
	sum, seen := 0.0, map[uint64]bool{}
	for i, c := range candidates {
		switch err := logic.Check(c.Program, u.table); {
		case err != nil:
			t.Fatalf("%q gives %s: %v", question, c.Program, err)
		case seen[c.Program.Hash()]:
			t.Fatalf("%q gives %s twice", question, c.Program)
		case i > 0 && c.Probability > candidates[i-1].Probability:
			t.Fatalf("%q: candidate %d is likelier than the one before", question, i)
		case !link.Range(0, len(q.Tokens)).Covers(c.Explained):
			t.Fatalf("%q: %s explains words outside the question", question, c.Program)
		}
		sum, seen[c.Program.Hash()] = sum+c.Probability, true
	}
	if len(candidates) > 0 && !(math.Abs(sum-1) < 1e-6) {
		t.Fatalf("%q: the probabilities add up to %v", question, sum)
	}
	return candidates
}

// answer writes a result with spaces between columns and commas between lines.
func answer(r *logic.Result) string {
	lines := make([]string, r.Len())
	for row := range lines {
		cells := make([]string, r.Width())
		for col := range cells {
			cells[col] = r.At(row, col).String()
		}
		lines[row] = strings.Join(cells, " ")
	}
	return strings.Join(lines, ", ")
}

func uses(e *logic.Expr, op *logic.Operator) bool {
	return e.Op == op || slices.ContainsFunc(e.Args, func(arg *logic.Expr) bool { return uses(arg, op) })
}

func TestGrammarReachesTheAnswer(t *testing.T) {
	u := newUntrained(loans(t))
	for _, c := range []struct {
		family, question, want string
		// via, if set, rules out a program that is right by luck.
		via *logic.Operator
	}{
		{"lookup", "what is the fee of Dune?", "31", logic.Is},
		{"several columns", "show the branch and pages of Beowulf", "Quay 210", nil},
		{"every column", "show all details of Emma", "Emma Hillside novel 470 12 40 2023-01-10 no torn", nil},
		{"distinct", "list the different genres", "novel, fantasy, poetry", logic.Distinct},
		{"equal number", "which title has 380 pages?", "Odyssey", logic.Is},
		{"closest", "which title has pages closest to 400?", "Odyssey", logic.Distance},
		{"either bound", "which titles have pages over 700 or below 300?", "Ulysses, Beowulf", logic.Or},
		{"shared bound", "which titles are over 30 in both fee and deposit?", "Dune, Ivanhoe, Eragon", logic.And},
		{"outside a range", "which titles have a fee outside 15 to 35?", "Emma, Ulysses, Ivanhoe, Eragon", logic.Not},
		{"bound", "which titles have more than 500 pages?", "Dune, Ulysses, Ivanhoe", nil},
		{"range", "which titles have a fee between 15 and 35?", "Dune, Beowulf, Odyssey", nil},
		{"date", "which titles were lent in March 2023?", "Dune, Ulysses", nil},
		{"relative period", "which titles were lent this year?", "Ivanhoe, Odyssey, Eragon", nil},
		{"two conditions", "which novel titles are at Hillside?", "Emma, Ulysses", nil},
		{"union", "which titles are poetry or fantasy?", "Dune, Beowulf, Odyssey, Eragon", nil},
		{"alternatives", "which titles are at Market or have more than 700 pages?", "Ulysses, Odyssey", nil},
		{"negation", "which titles are not at Hillside?", "Beowulf, Ivanhoe, Odyssey", nil},
		{"flag", "which titles are overdue?", "Dune, Beowulf, Eragon", nil},
		{"blank", "which titles have no note?", "Dune, Ivanhoe", nil},
		{"substring", `which titles contain "ss"?`, "Ulysses, Odyssey", nil},
		{"next row", "which title comes after Beowulf?", "Ivanhoe", nil},
		{"same as a row", "which titles have the same genre as Emma?", "Ulysses, Ivanhoe", nil},
		{"more than a row", "which titles have a higher fee than Dune?", "Ivanhoe, Eragon", nil},
		{"above average", "which titles have a deposit above the average?", "Ulysses, Odyssey, Eragon", logic.Average},
		{"two columns", "which titles have a fee greater than the deposit?", "Ivanhoe", nil},
		{"in both", "which branches have both novel and poetry?", "Quay", logic.Among},
		{"in none", "which branches have no novel?", "Market", logic.Among},
		{"highest", "which title has the most pages?", "Ulysses", logic.Top},
		{"lowest few", "which 2 titles have the lowest deposit?", "Beowulf, Ivanhoe", logic.Bottom},
		{"nth highest", "which title has the second highest fee?", "Ivanhoe", logic.NthTop},
		{"position", "what is the last title?", "Eragon", logic.Last},
		{"sort", "list the novel titles sorted by fee", "Ulysses, Emma, Ivanhoe", logic.SortUp},
		{"count", "how many loans are at Hillside?", "4", logic.Count},
		{"count distinct", "how many different branches are there?", "3", logic.CountDistinct},
		{"sum", "what is the total fee at Quay?", "63", logic.Sum},
		{"average", "what is the average fee of poetry?", "22.5", logic.Average},
		{"median", "what is the median deposit?", "55", logic.Median},
		{"several measures", "what are the minimum and maximum pages?", "210 730", logic.Totals},
		{"computed field", "what is the fee plus deposit of Dune?", "86", nil},
		{"share", "what percentage of the total fee is from poetry?", "22.5", logic.Share},
		{"quotient", "what is the total fee per branch on average for novels?", "31.5", logic.Per},
		{"streak", "how many consecutive loans were at Hillside?", "3", logic.Streak},
		{"breakdown", "what is the total fee for each branch?", "Hillside 111, Quay 63, Market 26", logic.Group},
		{"by period", "what is the total fee for each year?", "2023 69, 2024 131", logic.Group},
		{"best group", "what is the most common genre?", "novel", logic.TopGroups},
		{"having", "which branches have more than 1 loan?", "Hillside, Quay", logic.Group},
		{"count groups", "how many branches have at least 2 loans?", "2", logic.CountGroups},
		{"difference", "how many more pages does Dune have than Emma?", "140", logic.Gap},
		{"growth", "by what percent did the deposit increase from Beowulf to Ivanhoe?", "40", logic.Growth},
		{"days between", "how many days passed between Dune and Ulysses?", "16", logic.DaysBetween},
		{"choice of rows", "which has more pages, Emma or Dune?", "Dune", logic.Top},
		{"choice of words", "does Emma have more or fewer pages than Dune?", "fewer", logic.Choose},
		{"verdict", "does Dune have more pages than Emma?", "yes", logic.Exceeds},
		{"exists", "is there any poetry at Quay?", "yes", logic.Exists},
		{"every", "are all fantasy loans at Hillside?", "yes", logic.Every},
	} {
		t.Run(c.family, func(t *testing.T) {
			candidates := u.parse(t, c.question)
			if !slices.ContainsFunc(candidates, func(found parser.Candidate) bool {
				return (c.via == nil || uses(found.Program, c.via)) && answer(found.Result) == c.want
			}) {
				t.Errorf("%q: none of %d candidates gives %q", c.question, len(candidates), c.want)
				for _, found := range candidates[:min(len(candidates), 3)] {
					t.Logf("%s gives %q", found.Program, answer(found.Result))
				}
			}
		})
	}
}

func TestProgramThatMatchesNoRowIsKept(t *testing.T) {
	u := newUntrained(loans(t))
	for _, c := range []struct {
		question, want string
		conditions     []string
	}{
		{"which titles have more than 9000 pages?", "", []string{"Title", "Pages, 9000"}},
		{"which fantasy titles are at Quay?", "", []string{"Title", `"fantasy"`, `"Quay"`}},
		{"how many fantasy loans are at Quay?", "0", []string{`"fantasy"`, `"Quay"`}},
	} {
		if !slices.ContainsFunc(u.parse(t, c.question), func(found parser.Candidate) bool {
			lacks := func(condition string) bool { return !strings.Contains(found.Program.String(), condition) }
			return answer(found.Result) == c.want && !slices.ContainsFunc(c.conditions, lacks)
		}) {
			t.Errorf("%q: no candidate with %q gives %q", c.question, c.conditions, c.want)
		}
	}
}

func TestReusedParserForgetsTheLastQuestion(t *testing.T) {
	const question = "which branch has the highest total fee?"
	u := newUntrained(loans(t))
	fresh := u.parse(t, question)
	u.parse(t, "how many overdue novels were lent before March 2024?")
	if !slices.EqualFunc(fresh, u.parse(t, question), func(a, b parser.Candidate) bool {
		return a.Program.Hash() == b.Program.Hash() && a.Probability == b.Probability
	}) {
		t.Error("the same question gives other candidates the second time")
	}
}

func TestRandomQuestionsGiveWellTypedPrograms(t *testing.T) {
	openings := []string{"what is the", "which", "how many", "is", "are all", "list", "how many more", "what percentage of"}
	phrases := strings.Split(`title,branch,genre,pages,fee,deposit,date,overdue,note,loans,score,time,season,Emma,Dune,Quay,Hillside,novel,`+
		`poetry,won,and,or,not,no,both,each,per,by,than,more than,at least,more or less,between,before,after,next,same,most,lowest,top 3,`+
		`first,last,second,total,average,median,difference,ratio,increase,different,sorted,consecutive,days,year,month,plus,contains "e",`+
		`0,2,-1,2.5,500,50%,2023,March,last year,the 1990s,2023-03-05,1:30`, ",")
	for name, source := range map[string]*table.Table{
		"loans": loans(t),
		"odd kinds": newTable(t, "Season|Score|Time|Branch|Note",
			"1990-91|W 3-1|1:23.4|Quay, Hillside|", "1991-92|L 0-2|1:31.0|Quay|", "1992-93|W 2-1|DNF|Round 4|"),
		"one cell": newTable(t, "Fee", "2"),
	} {
		t.Run(name, func(t *testing.T) {
			u, random, programs := newUntrained(source), rand.New(rand.NewPCG(1, 2)), 0
			for range 150 {
				words := []string{openings[random.IntN(len(openings))]}
				for range 1 + random.IntN(9) {
					words = append(words, phrases[random.IntN(len(phrases))])
				}
				programs += len(u.parse(t, strings.Join(words, " ")))
			}
			if programs == 0 {
				t.Error("no question gave a program")
			}
		})
	}
}

func TestTheBestGroupIsNotGroupedAgain(t *testing.T) {
	for _, c := range newUntrained(loans(t)).parse(t, "which branch has the highest total fee?") {
		if strings.Contains(c.Program.String(), "Branch), sum(Fee), 1)), Branch)") && uses(c.Program, logic.Summary) {
			t.Errorf("the search offers %s", c.Program)
		}
	}
}
