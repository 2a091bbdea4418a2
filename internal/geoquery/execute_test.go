package geoquery

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/unanimous"
)

const arcadia = "testdata/arcadia"

func load(t *testing.T) (*Facts, []Example) {
	t.Helper()
	facts, examples, err := Load(arcadia)
	if err != nil {
		t.Fatal(err)
	}
	return facts, examples
}

func form(t *testing.T, text string) Form {
	t.Helper()
	f, err := unanimous.ParseForm(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestRun(t *testing.T) {
	facts, _ := load(t)
	for text, want := range map[string]string{
		"answer(city(loc_2(stateid('alder'))))":                         "ashby, milton",
		"count(city(loc_2(countryid('arcadia'))))":                      "7",
		"population_1(cityid('milton', _))":                             "400000, 90000",
		"population_1(cityid('milton', 'al'))":                          "90000",
		"loc_1(cityid('cove', _))":                                      "arcadia, new cedar",
		"capital(loc_2(stateid('dune')))":                               "drift",
		"city(loc_2(stateid('dune')))":                                  "",
		"state(capital_2(city(cityid('drift', _))))":                    "dune",
		"major(city(all))":                                              "ashby, cove, milton",
		"major(lake(all))":                                              "mirror",
		"state(next_to_2(stateid('birch')))":                            "alder, new cedar",
		"state(traverse_1(longest(river(all))))":                        "alder, birch, new cedar",
		"shortest(river(traverse_2(stateid('alder'))))":                 "wend",
		"size(smallest(state(all)))":                                    "50",
		"largest_one(population_1(state(all)))":                         "birch",
		"smallest_one(density_1(state(all)))":                           "alder",
		"sum(area_1(state(all)))":                                       "1000",
		"most(state(loc_1(river(all))))":                                "birch",
		"most(river(traverse_2(state(all))))":                           "silver",
		"fewest(state(next_to_2(state(all))))":                          "dune",
		"exclude(state(all), loc_1(river(all)))":                        "dune",
		"intersection(river(all), longer(riverid('wend')))":             "silver",
		"elevation_1(lowest(place(loc_2(stateid('birch')))))":           "80",
		"highest(mountain(all))":                                        "grey",
		"state(loc_1(place(elevation_2(0))))":                           "new cedar",
		"state(high_point_2(higher_2(high_point_1(stateid('birch')))))": "alder",
		"place(lower_2(low_point_1(stateid('new cedar'))))":             "salt pan",
		"count(river(loc_2(stateid('nowhere'))))":                       "0",
		"largest(state(next_to_2(state(loc_1(placeid('sand top'))))))":  "",
		"largeness(state(all))":                                         "unknown predicate largeness",
		"exclude(state(all))":                                           "wrong number of arguments in exclude(state(all))",
		"largest_one(state(all))":                                       "largest_one needs a measure",
		"most(state(all))":                                              "most needs a relation",
	} {
		answer, err := facts.Run(form(t, text))
		if err != nil {
			answer = []string{err.Error()}
		}
		if got := strings.Join(answer, ", "); got != want {
			t.Errorf("%s = %q, want %q", text, got, want)
		}
	}
}

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		"answer(len(river(riverid('wend'))))":          "len(riverid('wend'))",
		"longest(river(traverse_2(stateid('alder'))))": "largest(river(loc_2(stateid('alder'))))",
		"state(next_to_1(state(stateid('alder'))))":    "state(next_to_2(stateid('alder')))",
		"lowest(place(all))":                           "smallest(place(all))",
		"longest(loc_2(stateid('alder')))":             "longest(loc_2(stateid('alder')))",
		"state(traverse_1(city(all)))":                 "state(traverse_1(city(all)))",
	} {
		if got := Canonical(form(t, text)).String(); got != want {
			t.Errorf("Canonical(%s) = %s, want %s", text, got, want)
		}
	}
}

func TestCanonicalKeepsTheAnswersOfRandomForms(t *testing.T) {
	facts, _ := load(t)
	random := rand.New(rand.NewPCG(1, 2))
	heads := strings.Fields(`state state city river river place major loc_1 loc_2 traverse_1 traverse_2 next_to_1 longest lowest most count`)
	leaves := []string{"all", "stateid('birch')", "riverid('wend')", "cityid('drift', _)", "countryid('arcadia')"}
	changed := 0
	for range 20_000 {
		f := form(t, leaves[random.IntN(len(leaves))])
		for range 1 + random.IntN(4) {
			f = apply(heads[random.IntN(len(heads))], f)
		}
		want, err := facts.Run(f)
		if err != nil || Canonical(f).String() == f.String() {
			continue
		}
		changed++
		if got, err := facts.Run(Canonical(f)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s = %v, but %s = %v, %v", f, want, Canonical(f), got, err)
		}
	}
	if changed < 1000 {
		t.Errorf("only %d forms were respelled", changed)
	}
}

func TestLoadNamesTheLineAtFault(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"facts/city.csv", "state,city,population\nalder,ashby,many\n", `city.csv:2: the population "many" is not a number`},
		{"facts/border.csv", "state,border\nalder,birch\nalder,elm\n", `border.csv:3: unknown state "elm"`},
		{"facts/lake.csv", "lake,state\ntarn,alder\n", "lake.csv:2: no area"},
		{"train.tsv", "1\tstates\n", "train.tsv:1: expected an id"},
		{"train.tsv", "1\tstates\tstate(all)\n2\tstates\tstate(all\n", "train.tsv:2: malformed form"},
		{"train.tsv", "1\tstates\tstateid\n", "train.tsv:1: wrong number of arguments"},
		{"train.tsv", "", "has no examples"},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(arcadia)); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Load(dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
