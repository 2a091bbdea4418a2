// Package geoquery answers GeoQuery's questions about American geography. It
// maps a question to a FunQL form by unanimous prediction, and runs the form on
// the facts. It shares no logic with the table parser.
package geoquery

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// kind is a set of sorts of thing. A single thing has one bit.
type kind uint8

const (
	country kind = 1 << iota
	state
	city
	river
	lake
	mountain
	place // a state's highest or lowest point
	number

	anyThing = number - 1
)

// thing is an entity or a number. Things are compared by address.
type thing struct {
	kind     kind
	name     string
	state    string             // the abbreviation of a state, or of the state of a city, mountain or place
	unlisted bool               // a capital that the table of cities lacks
	capital  bool               // a state's capital
	measures map[string]float64 // by FunQL predicate
	value    float64            // of a number
}

// relation lists what each thing is related to.
type relation map[*thing][]*thing

// Facts is a geography. It is immutable, and safe for concurrent use.
type Facts struct {
	things    []*thing            // in the order of the files
	relations map[string]relation // by FunQL predicate
}

// factsLoader builds Facts row by row.
type factsLoader struct {
	*Facts
	index   map[thingKey]*thing
	country *thing
	states  map[string]*thing
	row     map[string]string
	err     error // the first fault in the row
}

type thingKey struct {
	kind        kind
	name, state string
}

// LoadFacts reads a folder with country, state, city, river, lake, mountain,
// highlow and border tables, each a .csv file.
func LoadFacts(dir string) (*Facts, error) {
	l := &factsLoader{Facts: &Facts{relations: map[string]relation{}}, index: map[thingKey]*thing{}, states: map[string]*thing{}}
	for _, table := range []struct {
		name string
		add  func()
	}{
		{"country", l.addCountry}, {"state", l.addState}, {"city", l.addCity}, {"state", l.addCapital}, {"river", l.addRiver},
		{"lake", l.addLake}, {"mountain", l.addMountain}, {"highlow", l.addPoints}, {"border", l.addBorder},
	} {
		if err := l.read(filepath.Join(dir, table.name+".csv"), table.add); err != nil {
			return nil, err
		}
	}
	return l.Facts, nil
}

func (l *factsLoader) read(path string, add func()) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	var header []string
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if header == nil {
			header = cells
			continue
		}
		l.row = map[string]string{}
		for i, name := range header {
			l.row[name] = cells[i]
		}
		if add(); l.err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("%s:%d: %w", path, line, l.err)
		}
	}
}

func (l *factsLoader) fail(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

func (l *factsLoader) text(column string) string {
	if l.row[column] == "" {
		l.fail("no %s", column)
	}
	return l.row[column]
}

func (l *factsLoader) number(column string) float64 {
	value, err := strconv.ParseFloat(l.text(column), 64)
	if err != nil {
		l.fail("the %s %q is not a number", column, l.row[column])
	}
	return value
}

func (l *factsLoader) state(column string) *thing {
	found := l.states[l.text(column)]
	if found == nil {
		l.fail("unknown state %q", l.row[column])
		return &thing{}
	}
	return found
}

// thing finds or makes a thing, which lies in the country.
func (l *factsLoader) thing(k kind, name, stateCode string) *thing {
	key := thingKey{k, name, stateCode}
	if l.index[key] == nil {
		t := &thing{kind: k, name: name, state: stateCode, measures: map[string]float64{}}
		l.index[key], l.things = t, append(l.things, t)
		if l.country != nil && k != country {
			l.relate("loc", t, l.country)
		}
	}
	return l.index[key]
}

// local finds or makes a thing that lies in the row's state and no other.
func (l *factsLoader) local(k kind, column string) *thing {
	home := l.state("state")
	t := l.thing(k, l.text(column), home.state)
	l.relate("loc", t, home)
	return t
}

// relate records that name_1 leads from a to b, and name_2 back.
func (l *factsLoader) relate(name string, a, b *thing) {
	add := func(predicate string, from, to *thing) {
		if l.relations[predicate] == nil {
			l.relations[predicate] = relation{}
		}
		if r := l.relations[predicate]; !slices.Contains(r[from], to) {
			r[from] = append(r[from], to)
		}
	}
	add(name+"_1", a, b)
	add(name+"_2", b, a)
}

// measure sets a measure that is also the thing's size.
func (t *thing) measure(predicate string, value float64) {
	t.measures[predicate], t.measures["size"] = value, value
}

func (l *factsLoader) populate(region *thing) {
	population, area := l.number("population"), l.number("area")
	region.measure("area_1", area)
	region.measures["population_1"] = population
	if area > 0 {
		region.measures["density_1"] = population / area
	}
}

func (l *factsLoader) addCountry() {
	if l.country != nil {
		l.fail("more than one country")
	}
	l.country = l.thing(country, l.text("country"), "")
	l.populate(l.country)
}

func (l *factsLoader) addState() {
	t := l.thing(state, l.text("state"), l.text("abbreviation"))
	l.states[t.name] = t
	l.populate(t)
}

func (l *factsLoader) addCity() {
	l.local(city, "city").measure("population_1", l.number("population"))
}

func (l *factsLoader) addCapital() {
	t := l.local(city, "capital")
	t.capital, t.unlisted = true, len(t.measures) == 0
	l.relate("capital", l.state("state"), t)
}

func (l *factsLoader) addRiver() {
	t := l.thing(river, l.text("river"), "")
	t.measure("len", l.number("length"))
	l.relate("loc", t, l.state("state"))
	l.relate("traverse", t, l.state("state"))
	if l.country != nil {
		l.relate("traverse", t, l.country)
	}
}

func (l *factsLoader) addLake() {
	t := l.thing(lake, l.text("lake"), "")
	t.measure("area_1", l.number("area"))
	l.relate("loc", t, l.state("state"))
}

func (l *factsLoader) addMountain() {
	l.local(mountain, "mountain").measure("elevation_1", l.number("height"))
}

func (l *factsLoader) addPoints() {
	for _, end := range []string{"high", "low"} {
		t := l.local(place, end+"est_point")
		t.measure("elevation_1", l.number(end+"est_elevation"))
		l.relate(end+"_point", l.state("state"), t)
	}
}

func (l *factsLoader) addBorder() {
	a, b := l.state("state"), l.state("border")
	l.relate("next_to", a, b)
	l.relate("next_to", b, a)
}
