package geoquery

import (
	"strconv"
	"strings"

	"github.com/tabask/tabask/unanimous"
)

// Form is a FunQL form.
type Form = unanimous.Form

// role says how a predicate is run.
type role uint8

const (
	naming       role = iota + 1 // stateid('ohio')
	filtering                    // city(x): those of x that are cities
	relating                     // loc_2(x): what lies in any of x
	measuring                    // area_1(x)
	ranking                      // largest(x)
	rankingBy                    // largest_one(area_1(x))
	rankingCount                 // most(state(loc_1(x))): the state with most of x
	comparing                    // longer(x): whatever is longer than any of x
	matching                     // elevation_2(n): whatever has that elevation
	totalling                    // count(x), sum(x)
	combining                    // exclude(x, y), intersection(x, y)
)

// predicate declares a FunQL predicate.
type predicate struct {
	role    role
	takes   kind
	gives   kind    // zero: those kinds of its argument that it takes
	measure string  // what it ranks or compares by
	sign    float64 // 1 prefers more, -1 less
}

const (
	region   = country | state
	elevated = mountain | place
)

var predicates = map[string]predicate{
	"countryid": {role: naming, gives: country},
	"stateid":   {role: naming, gives: state},
	"cityid":    {role: naming, gives: city},
	"riverid":   {role: naming, gives: river},
	"placeid":   {role: naming, gives: elevated},

	"state":    {role: filtering, takes: state},
	"city":     {role: filtering, takes: city},
	"capital":  {role: filtering, takes: city},
	"river":    {role: filtering, takes: river},
	"lake":     {role: filtering, takes: lake},
	"mountain": {role: filtering, takes: mountain},
	"place":    {role: filtering, takes: place},
	"major":    {role: filtering, takes: city | river | lake},

	"loc_1":        {role: relating, takes: anyThing &^ country, gives: region},
	"loc_2":        {role: relating, takes: region, gives: anyThing &^ country},
	"traverse_1":   {role: relating, takes: river, gives: region},
	"traverse_2":   {role: relating, takes: region, gives: river},
	"next_to_1":    {role: relating, takes: state, gives: state},
	"next_to_2":    {role: relating, takes: state, gives: state},
	"capital_1":    {role: relating, takes: state, gives: city},
	"capital_2":    {role: relating, takes: city, gives: state},
	"high_point_1": {role: relating, takes: state, gives: place},
	"high_point_2": {role: relating, takes: place, gives: state},
	"low_point_1":  {role: relating, takes: state, gives: place},
	"low_point_2":  {role: relating, takes: place, gives: state},

	"size":         {role: measuring, takes: anyThing, gives: number},
	"area_1":       {role: measuring, takes: region | lake, gives: number},
	"population_1": {role: measuring, takes: region | city, gives: number},
	"density_1":    {role: measuring, takes: region, gives: number},
	"len":          {role: measuring, takes: river, gives: number},
	"elevation_1":  {role: measuring, takes: elevated, gives: number},
	"elevation_2":  {role: matching, takes: number, gives: elevated, measure: "elevation_1"},

	"largest":      {role: ranking, takes: anyThing, measure: "size", sign: 1},
	"smallest":     {role: ranking, takes: anyThing, measure: "size", sign: -1},
	"longest":      {role: ranking, takes: river, measure: "len", sign: 1},
	"shortest":     {role: ranking, takes: river, measure: "len", sign: -1},
	"highest":      {role: ranking, takes: elevated, measure: "elevation_1", sign: 1},
	"lowest":       {role: ranking, takes: elevated, measure: "elevation_1", sign: -1},
	"largest_one":  {role: rankingBy, takes: anyThing, sign: 1},
	"smallest_one": {role: rankingBy, takes: anyThing, sign: -1},
	"most":         {role: rankingCount, takes: anyThing, sign: 1},
	"fewest":       {role: rankingCount, takes: anyThing, sign: -1},

	"longer":   {role: comparing, takes: river, gives: river, measure: "len", sign: 1},
	"higher_2": {role: comparing, takes: elevated, gives: elevated, measure: "elevation_1", sign: 1},
	"higher_1": {role: comparing, takes: elevated, gives: elevated, measure: "elevation_1", sign: -1},
	"lower_2":  {role: comparing, takes: elevated, gives: elevated, measure: "elevation_1", sign: -1},
	"lower_1":  {role: comparing, takes: elevated, gives: elevated, measure: "elevation_1", sign: 1},

	"count":        {role: totalling, takes: anyThing, gives: number},
	"sum":          {role: totalling, takes: number, gives: number},
	"exclude":      {role: combining},
	"intersection": {role: combining},
}

// arity is the number of arguments that a predicate needs.
func arity(head string) int {
	if head == "cityid" || predicates[head].role == combining {
		return 2
	}
	return 1
}

// kindOf returns the kinds that a form can denote. Zero means that it is
// ill-typed, and denotes nothing on any facts.
func kindOf(f Form) kind {
	if f.Head == "all" {
		return anyThing
	}
	if _, err := strconv.ParseFloat(f.Head, 64); err == nil {
		return number
	}
	p, known := predicates[f.Head]
	if !known || len(f.Args) != arity(f.Head) {
		return 0
	}
	arg := f.Args[0]
	switch p.role {
	case naming:
		return p.gives
	case combining:
		if shared := kindOf(arg) & kindOf(f.Args[1]); shared == 0 || f.Head == "intersection" {
			return shared
		}
		return kindOf(arg)
	case rankingBy:
		if predicates[arg.Head].role != measuring || kindOf(arg) == 0 {
			return 0
		}
		arg = arg.Args[0]
	case rankingCount:
		if _, _, ok := splitAtRelation(arg); !ok {
			return 0
		}
	}
	taken := kindOf(arg) & p.takes
	if taken == 0 || p.gives == 0 {
		return taken
	}
	return p.gives
}

// splitAtRelation takes major(city(loc_2(x))) to major(city(all)) and loc_2(x).
func splitAtRelation(f Form) (filters, related Form, ok bool) {
	switch role := predicates[f.Head].role; {
	case len(f.Args) != 1:
		return Form{}, Form{}, false
	case role == relating:
		return Form{Head: "all"}, f, true
	case role == filtering:
		filters, related, ok = splitAtRelation(f.Args[0])
		return apply(f.Head, filters), related, ok
	}
	return Form{}, Form{}, false
}

func apply(head string, args ...Form) Form { return Form{Head: head, Args: args} }

func quote(name string) Form { return Form{Head: "'" + name + "'"} }

func unquote(f Form) string { return strings.Trim(f.Head, "'") }
