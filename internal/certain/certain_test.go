package certain

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
)

const sales = `Region,Product,Rep,Grade,Amount,Cost,Qty,Day
North,Widget,Ann,Average,100,60,2,2024-03-05
South,Gadget,Bob,Good,250,90,7,2024-04-11
East,Widget,Jordan,Poor,80,20,60,2023-03-20
West,Jordan,Ann,Good,40,35,12,2023-11-02
North East,Gadget,Bob,Poor,75,10,9,2024-05-30`

func today() time.Time { return time.Date(2024, time.June, 15, 0, 0, 0, 0, time.UTC) }

type school struct {
	*testing.T
	table  *table.Table
	linker *link.Linker
}

func newSchool(t *testing.T, csv string) school {
	var rows [][]string
	for line := range strings.SplitSeq(csv, "\n") {
		rows = append(rows, strings.Split(line, ","))
	}
	data, err := table.New("sales", rows[0], rows[1:])
	if err != nil {
		t.Fatal(err)
	}
	return school{t, data, link.New(link.NewIndex(data), nil)}
}

func (s school) link(question string, now time.Time) *link.Question {
	q, err := s.linker.Link(question, now)
	if err != nil {
		s.Fatal(err)
	}
	return q
}

func (s school) parse(program string) *logic.Expr {
	e, err := logic.Parse(program)
	if err != nil {
		s.Fatal(err)
	}
	return e
}

// learn takes lines of "question => program".
func (s school) learn(lines ...string) *Prover {
	var lessons []Lesson
	for _, line := range lines {
		question, program, _ := strings.Cut(line, " => ")
		lessons = append(lessons, Lesson{s.link(question, today()), s.parse(program)})
	}
	return Learn(s.table, lessons)
}

// expect takes lines of "question => program", or a question alone if nothing may be proved.
func (s school) expect(p *Prover, lines ...string) {
	s.Helper()
	for _, line := range lines {
		question, want, provable := strings.Cut(line, " => ")
		proof, ok := p.Prove(s.link(question, today()))
		if ok != provable || ok && !same(proof.Program, s.parse(want)) {
			s.Errorf("%q: proved %v, want %q", question, proof.Program, want)
		}
	}
}

const (
	madeInNorth = `how much did we make in the north => of(sum(Amount), is(Region, "North"))`
	madeInSouth = `How much did we make in the South? => of(sum(Amount), is(Region, "South"))`
	totalNorth  = `takings for north => of(sum(Amount), is(Region, "North"))`
	countSouth  = `how many orders for south => of(count(), is(Region, "South"))`
	countWidget = `how many orders for widgets => of(count(), is(Product, "Widget"))`
	totalGadget = `takings for gadgets => of(sum(Amount), is(Product, "Gadget"))`
)

func TestProve(t *testing.T) {
	for name, c := range map[string]struct{ lessons, want []string }{
		"another value": {[]string{madeInNorth}, []string{
			madeInNorth, madeInSouth,
			`how much did we make in the north east => of(sum(Amount), is(Region, "North East"))`,
			"how much did we make in the suoth", "how much did we make in the midlands", "how much did we make in the widget",
			"how much did we not make in the south", "how much did we make in the south in 2024", "how much did we make in the south west",
		}},
		"a value of two columns": {[]string{`sold by ann => of(count(), is(Rep, "Ann"))`}, []string{
			`sold by bob => of(count(), is(Rep, "Bob"))`, "sold by jordan",
		}},
		"a value that is also an operation": {[]string{`good amount => of(sum(Amount), is(Grade, "Good"))`}, []string{
			`poor amount => of(sum(Amount), is(Grade, "Poor"))`, "average amount",
		}},
		"a value that the program ignores": {[]string{`how good were we => of(sum(Amount), all())`}, []string{
			`how good were we => of(sum(Amount), all())`, "how poor were we",
		}},
		"a value that brings another": {[]string{`orders up north => of(count(), or(is(Region, "North"), is(Region, "North East")))`}, []string{"orders up south"}},
		"numbers": {[]string{`top 3 over 50 => select(top(greater(Qty, 50), Amount, 3), Rep)`}, []string{
			`top 50 over 3 => select(top(greater(Qty, 3), Amount, 50), Rep)`, "top 2.5 over 3", "top 3 over 5%",
		}},
		"equal numbers":       {[]string{`top 3 over 3 => select(top(greater(Qty, 3), Amount, 3), Rep)`}, []string{"top 2 over 9"}},
		"a chance 1":          {[]string{`best rep in 1 order => select(top(all(), Amount, 1), Rep)`}, []string{"best rep in 2 order"}},
		"a worked-out number": {[]string{`growth in 2024 => growth(of(sum(Amount), is(Day, 2023)), of(sum(Amount), is(Day, 2024)))`}, []string{"growth in 2023"}},
		"a range": {[]string{`orders between 5 and 10 => of(count(), between(Qty, 5, 10))`}, []string{
			`orders between 1 and 70 => of(count(), between(Qty, 1, 70))`, "orders between 70 and 1",
		}},
		"dates": {[]string{
			`takings in march 2024 => of(sum(Amount), is(Day, date("2024-03")))`,
			`takings in 2024 => of(sum(Amount), is(Day, date("2024")))`,
			`takings in q1 2024 => of(sum(Amount), between(Day, date("2024-01"), date("2024-03")))`,
		}, []string{
			`takings in november 2023 => of(sum(Amount), is(Day, date("2023-11")))`,
			`takings in 2023 => of(sum(Amount), is(Day, date("2023")))`,
			`takings in q4 2023 => of(sum(Amount), between(Day, date("2023-10"), date("2023-12")))`,
			"takings in 12", "takings in 3/4/2024",
		}},
		"swapped values": {[]string{`north minus south => subtract(of(sum(Amount), is(Region, "North")), of(sum(Amount), is(Region, "South")))`}, []string{
			`south minus north => subtract(of(sum(Amount), is(Region, "South")), of(sum(Amount), is(Region, "North")))`,
		}},
		"values against the order of the words": {[]string{`take north from south => subtract(of(count(), is(Region, "South")), of(count(), is(Region, "North")))`}, []string{
			`take west from east => subtract(of(count(), is(Region, "East")), of(count(), is(Region, "West")))`,
		}},
		"a sign in doubt": {[]string{
			`how many more in north than south => gap(of(count(), is(Region, "North")), of(count(), is(Region, "South")))`,
			`difference of north and south => subtract(of(count(), is(Region, "North")), of(count(), is(Region, "South")))`,
			`gap from north to south => gap(of(count(), is(Region, "North")), of(count(), is(Region, "South")))`,
		}, []string{
			"how many more in south than north", "difference of south and north",
			`gap from west to east => gap(of(count(), is(Region, "West")), of(count(), is(Region, "East")))`,
		}},
		"yes or no": {[]string{`any in north => exists(is(Region, "North"))`}, []string{`any in north => exists(is(Region, "North"))`, "any in south"}},
		"swapped columns": {[]string{
			`ratio of cost to amount => of(per(sum(Cost), sum(Amount)), all())`,
			`ratio of amount to qty => of(per(sum(Amount), sum(Qty)), all())`,
			`ratio of qty to cost => of(per(sum(Qty), sum(Cost)), all())`,
			`amount - cost => select(all(), minus(Amount, Cost))`,
		}, []string{"ratio of amount to cost", "ratio of cost to qty", "cost - amount", "amount / cost"}},
		"swapped columns with the same word pairs": {[]string{
			`total cost for north minus total amount for south => subtract(of(sum(Cost), is(Region, "North")), of(sum(Amount), is(Region, "South")))`,
		}, []string{"total amount for north minus total cost for south"}},
		"two lessons are too few": {[]string{totalNorth, countWidget}, []string{"takings for gadgets"}},
		"three lessons":           {[]string{totalNorth, countSouth, countWidget}, []string{totalGadget}},
		"three lessons and two conditions": {[]string{
			totalNorth, countSouth, `how many orders for south by ann => of(count(), and(is(Rep, "Ann"), is(Region, "South")))`,
		}, []string{`takings for west by bob => of(sum(Amount), and(is(Region, "West"), is(Rep, "Bob")))`}},
		"three lessons and a column": {[]string{
			`total of amount => of(sum(Amount), all())`, `mean of amount => of(average(Amount), all())`, `total of qty => of(sum(Qty), all())`,
		}, []string{`mean of qty => of(average(Qty), all())`}},
		"parts that fit in two ways": {[]string{
			totalNorth, countSouth, `how many orders for south or east but not ann => of(count(), and(or(is(Region, "South"), is(Region, "East")), is_not(Rep, "Ann")))`,
		}, []string{"takings for south or east but not ann"}},
		"a word that refers back": {[]string{
			`mean amount when it is over 5 => of(average(Amount), greater(Amount, 5))`,
			`mean amount when it is north => of(average(Amount), is(Region, "North"))`,
			`mean cost when it is north => of(average(Cost), is(Region, "North"))`,
		}, []string{"mean cost when it is over 5"}},
		"a program for another table": {[]string{`takings => of(sum(Revenue), all())`}, []string{"takings"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSchool(t, sales)
			p := s.learn(c.lessons...)
			s.expect(p, c.want...)
			if conflicts := p.Conflicts(); conflicts != nil {
				t.Errorf("conflicts: %v", conflicts)
			}
		})
	}
}

func TestProofNamesItsLessons(t *testing.T) {
	s := newSchool(t, sales)
	p := s.learn(totalNorth, madeInNorth, countSouth, countWidget)
	var askers sync.WaitGroup
	for question, want := range map[string][]int{"takings for gadgets": {0, 2, 3}, "takings for widgets": {0, 2, 3}, "how much did we make in the west": {1}} {
		q := s.link(question, today())
		askers.Go(func() {
			if proof, _ := p.Prove(q); !slices.Equal(proof.Lessons, want) {
				t.Errorf("%q: proved by %v, want %v", question, proof.Lessons, want)
			}
		})
	}
	askers.Wait()
}

func TestLessonOutlivesItsValue(t *testing.T) {
	s := newSchool(t, strings.ReplaceAll(sales, "North", "Central"))
	s.expect(s.learn(madeInNorth), madeInSouth, "how much did we make in the north")
}

func TestRelativeDateMovesWithTheDay(t *testing.T) {
	s := newSchool(t, sales)
	later := s.link("takings last month", today().AddDate(0, 2, 0))
	if proof, ok := s.learn(`takings last month => of(sum(Amount), at_least(Day, date("2024-04-28")))`).Prove(later); ok {
		t.Errorf("a fixed date proved %v", proof.Program)
	}
	proof, ok := s.learn(`takings last month => of(sum(Amount), is(Day, date("2024-05")))`).Prove(later)
	if want := s.parse(`of(sum(Amount), is(Day, date("2024-07")))`); !ok || !same(proof.Program, want) {
		t.Errorf("in August, proved %v, want %v", proof.Program, want)
	}
}

func TestRedefinedWordRetiresALesson(t *testing.T) {
	s := newSchool(t, sales)
	s.linker = s.linker.With(link.Glossary{{Phrase: "big order", Condition: s.parse("greater(Qty, 10)")}, {Phrase: "outlay", Column: "Cost"}})
	current := []string{`count big orders => of(count(), greater(Qty, 10))`, `our outlay => of(sum(Cost), all())`}
	s.expect(s.learn(current...), current...)
	s.expect(s.learn(`count big orders => of(count(), greater(Qty, 50))`, `our outlay => of(sum(Amount), all())`), "count big orders", "our outlay")
}

func TestConflicts(t *testing.T) {
	const (
		northLessSouth = `north minus south => subtract(of(count(), is(Region, "North")), of(count(), is(Region, "South")))`
		backwards      = `east minus west => subtract(of(count(), is(Region, "West")), of(count(), is(Region, "East")))`
		wrongGadget    = `takings for gadgets => of(sum(Cost), is(Product, "Gadget"))`
	)
	for name, c := range map[string]struct {
		lessons   []string
		conflicts [][]int
		want      []string
	}{
		"one wording": {
			[]string{madeInNorth, totalNorth, `how much did we make in the east => of(sum(Cost), is(Region, "East"))`, madeInSouth},
			[][]int{{0, 2, 3}}, []string{"how much did we make in the north", "how much did we make in the west", totalNorth},
		},
		"order alone": {[]string{northLessSouth, backwards}, [][]int{{0, 1}}, []string{"north minus south", "west minus north"}},
		"a sum, with a lesson taught twice": {
			[]string{totalNorth, totalNorth, countSouth, countWidget, wrongGadget, madeInNorth},
			[][]int{{0, 1, 2, 3, 4}}, []string{"takings for north", "takings for gadgets", madeInSouth},
		},
		"a sum that agrees": {[]string{totalNorth, countSouth, countWidget, totalGadget}, nil, []string{totalNorth, totalGadget}},
		"conditions in another order": {[]string{
			`ann in north => of(count(), and(is(Rep, "Ann"), is(Region, "North")))`,
			`bob in south => of(count(), and(is(Region, "South"), is(Rep, "Bob")))`,
		}, nil, []string{`bob in east => of(count(), and(is(Rep, "Bob"), is(Region, "East")))`}},
		"symbols add up, and parts do not": {[]string{
			`qty is over 5 => of(count(), greater(Qty, 5))`, `qty is under 5 => of(count(), less(Qty, 5))`,
			`cost is over 5 => of(count(), greater(Cost, 5))`, `cost is under 5 => of(count(), less(Cost, 5))`,
		}, nil, []string{`cost is under 9 => of(count(), less(Cost, 9))`}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSchool(t, sales)
			p := s.learn(c.lessons...)
			if got := p.Conflicts(); !reflect.DeepEqual(got, c.conflicts) {
				t.Errorf("conflicts are %v, want %v", got, c.conflicts)
			}
			s.expect(p, c.want...)
		})
	}
}

func TestPairsFixOrder(t *testing.T) {
	for words, want := range map[string]bool{
		"a b c": true, "the a of the b": true, "a b c b a": true, "a x b y a z b": false, "a x a y a": false,
	} {
		if got := pairsFixOrder(strings.Fields(words)); got != want {
			t.Errorf("%q: got %v", words, got)
		}
	}
}
