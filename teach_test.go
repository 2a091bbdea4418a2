package tabask

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const north, south = "how much did we make in the north", "how much did we make in the south"

type classroom struct {
	*testing.T
	model   *Model
	table   *Table
	lessons *Lessons
}

func (c classroom) on(csv string) classroom {
	c.Helper()
	var err error
	if c.table, err = Read(strings.NewReader(csv), "orders.csv"); err != nil {
		c.Fatal(err)
	}
	return c
}

func (c classroom) teach(teaching Teaching) *Taught {
	c.Helper()
	taught, err := c.model.Teach(c.Context(), c.table, c.lessons, teaching)
	if err != nil {
		c.Fatal(err)
	}
	return taught
}

func (c classroom) ask(question string, opts Options) *Reply {
	c.Helper()
	opts.Lessons = c.lessons
	reply, err := c.model.Ask(c.Context(), c.table, question, opts)
	if err != nil {
		c.Fatal(err)
	}
	return reply
}

func (c classroom) expect(question, answer string, certain bool) {
	c.Helper()
	if r := c.ask(question, Options{}); fmt.Sprint(r.Answer) != answer || r.Certain != certain || (len(r.Proof) > 0) != certain {
		c.Errorf("%s: got %v, certain %v (%s), want %s, certain %v", question, r.Answer, r.Certain, r.Reason, answer, certain)
	}
}

func TestTeaching(t *testing.T) {
	model, err := DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	orders, err := Open("examples/orders.csv")
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(classroom){
		"an answer carries over":       answerCarriesOver,
		"an unclear answer":            unclearAnswer,
		"readings":                     chosenReadings,
		"definitions":                  definitions,
		"contradictions":               contradictions,
		"relative dates":               relativeDates,
		"bad teachings":                badTeachings,
		"the prover is kept":           proverIsKept,
		"asking and teaching together": askingWhileTeaching,
	} {
		t.Run(name, func(t *testing.T) { test(classroom{t, model, orders, NewLessons()}) })
	}
}

func answerCarriesOver(c classroom) {
	for range 2 {
		if l := c.teach(Teaching{Question: north, Answer: []string{"1,670"}}).Lesson; l == nil || l.ID != 1 || l.Program != `of(sum(Amount), is(Region, "North"))` {
			c.Fatalf("learned %+v", l)
		}
	}
	c.expect(north, "[[1670]]", true)
	c.expect(south, "[[6575]]", true)
	c.on("Note,Date,Region,Product,Quantity,Amount\nrush,2025-04-01,South,Lamp,1,40\n,2025-04-02,North,Desk,1,230\n,2025-04-03,South,Desk,1,235\n").expect(south, "[[275]]", true)
	c.on("Date,Region,Product,Quantity,Amount\n2025-04-01,South,Lamp,1,40\n2025-04-02,East,Desk,1,230\n").expect(south, "[[40]]", true)
	if c.ask("how much did we make in the northwest", Options{}).Certain || c.on("Region,Amount\nNorth,1\nSouth,2\n").ask(south, Options{}).Certain {
		c.Error("certain of an absent value, or of another kind of table")
	}
	if c.teach(Teaching{Question: "takings by product", Answer: strings.Fields("Lamp 4485 Desk 2310 Chair 11810")}).Lesson == nil {
		c.Error("learned nothing from an answer of two columns")
	}
}

func unclearAnswer(c classroom) {
	if taught := c.teach(Teaching{Question: north, Answer: []string{"987654"}}); taught.Lesson != nil || taught.Choices != nil || !strings.Contains(taught.Reason, "no reading") {
		c.Errorf("an answer that nothing gives: %+v", taught)
	}
	if taught := c.teach(Teaching{Question: south, Answer: []string{"1670"}}); taught.Lesson != nil {
		c.Errorf("another region's answer taught %+v", taught.Lesson)
	}
	star := Teaching{Question: "who is our star", Answer: []string{"South"}}
	choices := c.teach(star).Choices
	if list, _ := c.lessons.List(nil); len(list) != 0 || len(choices) < 2 {
		c.Fatalf("got lessons %v and choices %v", list, choices)
	}
	star.Reading = 2
	if l := c.teach(star).Lesson; l == nil || l.Program != choices[1].Program {
		c.Errorf("chose %s and learned %+v", choices[1].Program, l)
	}
}

func chosenReadings(c classroom) {
	second := c.ask(north, Options{}).Readings[1]
	reply := c.ask(north, Options{Reading: 2})
	if reply.Status != Answered || reply.Certain || reply.Readings[0].Program != second.Program || fmt.Sprint(reply.Answer) != fmt.Sprint(second.Rows) {
		c.Errorf("reading 2 is %v, and choosing it gave %+v", second, reply)
	}
	if _, err := c.model.Ask(c.Context(), c.table, north, Options{Reading: 9999}); !errors.Is(err, ErrNoSuchReading) {
		c.Errorf("reading 9999: %v", err)
	}
	c.teach(Teaching{Question: north, Reading: 2})
	c.expect(north, fmt.Sprint(second.Rows), true)
	if c.ask(north, Options{Reading: 2}).Certain {
		c.Error("a reading other than the proven one is certain")
	}
}

func definitions(c classroom) {
	c.teach(Teaching{Synonym: "haul", Column: "quantity"})
	if replaced := c.teach(Teaching{Synonym: "haul", Column: "Amount"}).Replaced; len(replaced) != 1 || replaced[0].Column != "Quantity" {
		c.Errorf("replaced %v", replaced)
	}
	for _, meaning := range []string{"Quantity over 50", "quantity > 50", "greater(Quantity, 50)"} {
		if taught := c.teach(Teaching{Term: "big order", Meaning: meaning}); taught.Lesson == nil || taught.Lesson.Program != "greater(Quantity, 50)" {
			c.Errorf("%s: %+v", meaning, taught)
		}
	}
	c.expect("how many big orders", "[[3]]", false)
	c.expect("total haul of big orders in the south", "[[4730]]", false)
	if taught := c.teach(Teaching{Term: "odd", Meaning: "Colour is blue"}); taught.Lesson != nil {
		c.Errorf("learned %+v", taught.Lesson)
	}
}

func contradictions(c classroom) {
	c.teach(Teaching{Question: north, Answer: []string{"1670"}})
	sets := c.teach(Teaching{Question: south, Program: `of(sum(Quantity), is(Region, "South"))`}).Contradictions
	if len(sets) != 1 || len(sets[0]) != 2 || c.ask(north, Options{}).Certain {
		c.Fatalf("contradictions %v, or still certain", sets)
	}
	if err := c.lessons.Forget(c.Context(), 2); err != nil {
		c.Fatal(err)
	}
	c.expect(south, "[[6575]]", true)
}

func relativeDates(c classroom) {
	const question = "how much did we make last month"
	march := time.Date(2025, 3, 10, 0, 0, 0, 0, time.UTC)
	if taught := c.teach(Teaching{Question: question, Answer: []string{"5510"}, Now: march}); taught.Lesson == nil {
		c.Fatalf("%+v", taught)
	}
	if r := c.ask(question, Options{Now: march.AddDate(0, 1, 0)}); !r.Certain || fmt.Sprint(r.Answer) != "[[6825]]" {
		c.Errorf("a month later: %v, certain %v", r.Answer, r.Certain)
	}
}

func badTeachings(c classroom) {
	for want, teaching := range map[string]Teaching{
		"give one of":         {Question: north, Synonym: "haul"},
		"one of an answer":    {Question: north, Reading: 1, Program: "of(count(), all())"},
		"no such reading":     {Question: north, Reading: -1},
		"expected":            {Question: north, Program: "of(count()"},
		`no column "Cost"`:    {Question: north, Program: "of(sum(Cost), all())"},
		"its columns are":     {Synonym: "haul", Column: "Cost"},
		"has no word":         {Synonym: "the", Column: "Amount"},
		"a meaning":           {Term: "big"},
		"must be a set of":    {Term: "big", Meaning: "sum(Amount)"},
		"the question is emp": {Question: "?", Reading: 1},
	} {
		if _, err := c.model.Teach(c.Context(), c.table, c.lessons, teaching); !errors.Is(err, ErrBadTeaching) || !strings.Contains(err.Error(), want) {
			c.Errorf("%+v: got %v, want %q", teaching, err, want)
		}
	}
}

func proverIsKept(c classroom) {
	c.teach(Teaching{Question: north, Reading: 1})
	before, _ := c.model.courseFor(c.table, c.lessons)
	c.on("A,B\n1,2\n").teach(Teaching{Synonym: "bee", Column: "B"})
	if after, _ := c.model.courseFor(c.table, c.lessons); after != before {
		c.Error("another table's lesson rebuilt the prover")
	}
}

func askingWhileTeaching(c classroom) {
	c.teach(Teaching{Question: north, Answer: []string{"1670"}})
	var users sync.WaitGroup
	for _, word := range []string{"haul", "loot", "dough", "bread"} {
		users.Go(func() {
			_, teachErr := c.model.Teach(c.Context(), c.table, c.lessons, Teaching{Synonym: word, Column: "Amount"})
			reply, err := c.model.Ask(c.Context(), c.table, south, Options{Lessons: c.lessons})
			if err := errors.Join(teachErr, err); err != nil || !reply.Certain {
				c.Errorf("got %+v, %v", reply, err)
			}
		})
	}
	users.Wait()
	if list, _ := c.lessons.List(c.table); len(list) != 5 {
		c.Errorf("got %v", list)
	}
}

func TestComplete(t *testing.T) {
	table, err := NewTable("t", []string{"Country", "Host City", "Count"}, [][]string{{"Côte d'Ivoire", "New York", "12"}, {"West Germany", "Newark", "13"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		typed, head string
		names       []string
	}{
		{"which co", "which ", []string{"Country", "Count", "Côte d'Ivoire"}},
		{"is it new", "is it ", []string{"New York", "Newark"}},
		{"is it new ", "is it ", []string{"New York"}},
		{"é west g", "é ", []string{"West Germany"}},
		{":synonym town=ho", ":synonym town=", []string{"Host City"}},
		{"list ", "list ", table.Columns()},
		{"over 1", "over 1", nil},
	} {
		if head, names := table.Complete(test.typed); head != test.head || !slices.Equal(names, test.names) {
			t.Errorf("%q: got %q and %q", test.typed, head, names)
		}
	}
}
