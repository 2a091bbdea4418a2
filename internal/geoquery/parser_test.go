package geoquery

import (
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/unanimous"
)

func TestParse(t *testing.T) {
	facts, examples := load(t)
	parser, err := Train(NewEncoder(facts, examples, DefaultRules()), unanimous.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for question, want := range map[string]string{
		"What's the area of New Cedar?":       "area_1(stateid('new cedar'))",
		"the population of Milton, Alder":     "population_1(cityid('milton', 'al'))",
		"population of the city of dune":      "population_1(cityid('dune', _))",
		"how many rivers are in arcadia":      "count(river(loc_2(countryid('arcadia'))))",
		"how long is the birch":               "len(riverid('birch'))",
		"which states border birch":           "state(next_to_2(stateid('birch')))",
		"what is the biggest state":           "largest(state(all))",
		"what is the high point of new cedar": "high_point_1(stateid('new cedar'))",
		"what is the population of dune":      `"dune" could be stateid('dune') or cityid('dune', _)`,
		"what is the population of atlantis":  "the training questions don't settle what it means",
		"what states do not border alder":     "the training questions don't settle what it means",
		"":                                    "the training questions don't settle what it means",
	} {
		parse := parser.Parse(question)
		got := parse.Reason
		if parse.Form != nil {
			got = parse.Form.String()
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", question, got, want)
		}
	}
}

func TestNoiseIsNamedOrDropped(t *testing.T) {
	facts, examples := load(t)
	examples = append(examples,
		Example{"right", "area of alder", form(t, "area_1(stateid('alder'))")},
		Example{"wrong", "area of new cedar", form(t, "density_1(stateid('new cedar'))")})
	encoder := NewEncoder(facts, examples, DefaultRules())
	if _, err := Train(encoder, unanimous.Options{}); err == nil || !strings.Contains(err.Error(), "wrong") {
		t.Errorf("got %v, want the id of the wrong example", err)
	}
	parser, err := Train(encoder, unanimous.Options{Filter: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := parser.Dropped(); !slices.Equal(got, []string{"wrong"}) {
		t.Errorf("dropped %v", got)
	}
}

func TestRestoreUndoesAbstract(t *testing.T) {
	for text, want := range map[string]string{
		"largest(city(loc_2(state(loc_1(riverid('wend'))))))": "largest(city(state(RIVER)))",
		"state(loc_2(countryid('arcadia')))":                  "state(STATE)",
		"exclude(state(all), loc_1(river(all)))":              "exclude(state, loc_1(river))",
	} {
		var names []unanimous.Name
		for _, id := range ids(form(t, text)) {
			names = append(names, nameOf(id))
		}
		abstract := DefaultRules().abstract(form(t, text))
		restored, err := DefaultRules().restore(abstract, names)
		if abstract.String() != want || err != nil || restored.String() != text {
			t.Errorf("%s became %s, and then %s, %v", text, abstract, restored, err)
		}
	}
}

func TestRestoreNeedsOnePlaceForEachName(t *testing.T) {
	alder, birch := nameOf(form(t, "stateid('alder')")), nameOf(form(t, "stateid('birch')"))
	for text, names := range map[string][]unanimous.Name{
		"exclude(next_to_2(STATE), STATE)": {alder, birch},
		"largest(state)":                   {alder},
		"area_1(STATE)":                    nil,
	} {
		if got, err := DefaultRules().restore(form(t, text), names); err == nil {
			t.Errorf("%s with %v became %s", text, names, got)
		}
	}
}

func TestSynonymsMustNotConflict(t *testing.T) {
	var questions [][]string
	var forms []Form
	for _, pair := range [][2]string{
		{"large town", "largest(city)"}, {"large city", "largest(city)"},
		{"top people", "largest(population_1)"}, {"most people", "largest(population_1)"},
		{"top rivers", "largest(river)"}, {"most rivers", "most(river)"},
	} {
		questions, forms = append(questions, strings.Fields(pair[0])), append(forms, form(t, pair[1]))
	}
	if got := learnSynonyms(questions, forms); len(got) != 1 || got["town"] != "city" {
		t.Errorf("learned %v, want only town for city", got)
	}
}

func TestCrossValidateHoldsEachQuestionOut(t *testing.T) {
	facts, examples := load(t)
	areas := []Example{examples[3], {"a", "area of alder", form(t, "area_1(stateid('alder'))")}, examples[9]}
	score, err := CrossValidate(facts, areas, len(areas), DefaultRules(), unanimous.Options{})
	if err != nil || score.Questions != 3 || score.Forms != 2 || score.RightAnswers != 2 {
		t.Errorf("got %+v, %v; want the two questions on area answered", score, err)
	}
}
