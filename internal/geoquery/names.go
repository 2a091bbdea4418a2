package geoquery

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/unanimous"
)

// The types that replace names, in questions and in forms. Questions are in
// lower case, so no word can be taken for one.
const (
	countryType = "COUNTRY"
	stateType   = "STATE"
	cityType    = "CITY"
	riverType   = "RIVER"
	placeType   = "PLACE"
)

var nameTypes = map[string]string{
	"countryid": countryType, "stateid": stateType, "cityid": cityType, "riverid": riverType, "placeid": placeType,
}

// phrasings are the ways to write a name of each type. One that says the type
// ("the red river") is a single name, as river(riverid(..)) is to Canonical.
var phrasings = map[string][]string{
	countryType: {"%s"},
	stateType:   {"%s", "state of %s", "state %s", "%s state"},
	cityType:    {"%s", "city of %s", "%s city"},
	riverType:   {"%s", "%s river"},
	placeType:   {"%s"},
}

// countryAliases are what GeoQuery's training questions call a country, by its name in the facts.
var countryAliases = map[string][]string{"usa": {"us", "united states", "america", "country"}}

// splitWords lowers the case and drops punctuation.
func splitWords(question string) []string {
	return strings.FieldsFunc(strings.ToLower(question), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func nameOf(id Form) unanimous.Name {
	return unanimous.Name{Type: nameTypes[id.Head], Value: id.String()}
}

// ids lists the parts of a form that name things.
func ids(form Form) []Form {
	var found []Form
	form.Walk(func(f Form) {
		if predicates[f.Head].role == naming {
			found = append(found, f)
		}
	})
	return found
}

// collectNames gathers the names in the facts and in the training forms.
func collectNames(facts *Facts, training []Example) *unanimous.Names {
	var all []Form
	stateNames, rivers := map[string]string{}, map[string]bool{}
	for _, t := range facts.things {
		switch t.kind {
		case country:
			all = append(all, apply("countryid", quote(t.name)))
		case state:
			stateNames[t.state] = t.name
			all = append(all, apply("stateid", quote(t.name)))
		case city:
			all = append(all, apply("cityid", quote(t.name), Form{Head: "_"}), apply("cityid", quote(t.name), quote(t.state)))
		case river:
			rivers[t.name+" river"] = true
			all = append(all, apply("riverid", quote(t.name)))
		case place:
			if !rivers[t.name] { // a state's lowest point is often given as a river
				all = append(all, apply("placeid", quote(t.name)))
			}
		}
	}
	for _, e := range training {
		all = append(all, ids(e.Form)...)
	}
	names := new(unanimous.Names)
	for _, id := range all {
		for _, phrase := range phrases(id, stateNames) {
			names.Add(strings.Join(splitWords(phrase), " "), nameOf(id))
		}
	}
	return names
}

// phrases lists the ways to write an id.
func phrases(id Form, stateNames map[string]string) []string {
	name := unquote(id.Args[0])
	if id.Head == "cityid" && id.Args[1].Head != "_" {
		code := unquote(id.Args[1])
		found := []string{name + " " + stateNames[code]}
		if !slices.Contains([]string{"in", "or", "me"}, code) { // these are words first
			found = append(found, name+" "+code)
		}
		return found
	}
	var found []string
	for _, phrasing := range phrasings[nameTypes[id.Head]] {
		found = append(found, fmt.Sprintf(phrasing, name))
	}
	if id.Head == "countryid" {
		found = append(found, countryAliases[name]...)
	}
	return found
}
