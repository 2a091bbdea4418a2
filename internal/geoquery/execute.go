package geoquery

import (
	"fmt"
	"slices"
	"strconv"
)

// majorSize is the size that a major city, river or lake exceeds.
var majorSize = map[kind]float64{city: 150_000, river: 750, lake: 750}

// Run executes a form, and returns names and numbers, sorted and without repeats.
func (f *Facts) Run(form Form) ([]string, error) {
	form = withoutAnswer(form)
	if err := check(form); err != nil {
		return nil, err
	}
	answer := []string{}
	for _, t := range f.run(form) {
		if t.kind == number {
			answer = append(answer, strconv.FormatFloat(t.value, 'f', -1, 64))
		} else {
			answer = append(answer, t.name)
		}
	}
	slices.Sort(answer)
	return slices.Compact(answer), nil
}

func withoutAnswer(form Form) Form {
	if form.Head == "answer" && len(form.Args) == 1 {
		return form.Args[0]
	}
	return form
}

// check finds what would keep a form from running.
func check(form Form) error {
	p, known := predicates[form.Head]
	switch {
	case !known && len(form.Args) == 0 && kindOf(form) != 0:
		return nil
	case !known:
		return fmt.Errorf("unknown predicate %s", form.Head)
	case len(form.Args) != arity(form.Head):
		return fmt.Errorf("wrong number of arguments in %s", form)
	case p.role == naming:
		return nil
	case p.role == rankingBy && predicates[form.Args[0].Head].role != measuring:
		return fmt.Errorf("%s needs a measure", form.Head)
	case p.role == rankingCount:
		if _, _, ok := splitAtRelation(form.Args[0]); !ok {
			return fmt.Errorf("%s needs a relation", form.Head)
		}
	}
	for _, arg := range form.Args {
		if err := check(arg); err != nil {
			return err
		}
	}
	return nil
}

// run executes a checked form. The result must not be changed.
func (f *Facts) run(form Form) []*thing {
	if form.Head == "all" {
		return f.things
	}
	if value, err := strconv.ParseFloat(form.Head, 64); err == nil {
		return numbers(value)
	}
	p, arg := predicates[form.Head], form.Args[0]
	switch p.role {
	case naming:
		return keep(f.things, func(t *thing) bool {
			return t.kind&p.gives != 0 && t.name == unquote(arg) &&
				(len(form.Args) == 1 || form.Args[1].Head == "_" || t.state == unquote(form.Args[1]))
		})
	case filtering:
		if isApposition(form) {
			return f.run(arg)
		}
		return keep(f.run(arg), func(t *thing) bool { return t.is(form.Head) })
	case relating:
		return f.follow(form.Head, f.run(arg))
	case measuring:
		return numbers(measures(f.run(arg), form.Head)...)
	case ranking:
		return bestBy(f.run(arg), p.measure, p.sign)
	case rankingBy:
		return bestBy(f.run(arg.Args[0]), arg.Head, p.sign)
	case rankingCount:
		return f.bestByCount(arg, p.sign)
	case comparing:
		bounds := measures(f.run(arg), p.measure)
		return f.measuring(p.measure, func(value float64) bool {
			return slices.ContainsFunc(bounds, func(bound float64) bool { return p.sign*value > p.sign*bound })
		})
	case matching:
		wanted := f.run(arg)
		return f.measuring(p.measure, func(value float64) bool {
			return slices.ContainsFunc(wanted, func(t *thing) bool { return t.kind == number && t.value == value })
		})
	case totalling:
		return total(form.Head, f.run(arg))
	default:
		other := f.run(form.Args[1])
		return keep(f.run(arg), func(t *thing) bool { return slices.Contains(other, t) == (form.Head == "intersection") })
	}
}

// isApposition recognises "the city of Dover", which is Dover whether or not the table of cities has it.
func isApposition(form Form) bool {
	if len(form.Args) != 1 || form.Head == "place" { // a placeid may be a mountain
		return false
	}
	arg := form.Args[0]
	return arg.Head == form.Head+"id" || arg.Head == form.Head && isApposition(arg)
}

func (t *thing) is(filter string) bool {
	if t.kind&predicates[filter].takes == 0 {
		return false
	}
	switch filter {
	case "capital":
		return t.capital
	case "major":
		return t.measures["size"] > majorSize[t.kind]
	}
	return !t.unlisted
}

func (f *Facts) follow(relation string, from []*thing) []*thing {
	var reached []*thing
	seen := map[*thing]bool{}
	for _, source := range from {
		for _, t := range f.relations[relation][source] {
			if !seen[t] {
				seen[t], reached = true, append(reached, t)
			}
		}
	}
	return reached
}

// measuring returns the things that have a measure that passes a test.
func (f *Facts) measuring(measure string, test func(float64) bool) []*thing {
	return keep(f.things, func(t *thing) bool {
		value, has := t.measures[measure]
		return has && test(value)
	})
}

// bestByCount ranks the things in filters(relation(x)) by how many of x lead to
// them. Things that none leads to count too, so that "fewest" can find them.
func (f *Facts) bestByCount(form Form, sign float64) []*thing {
	filters, related, _ := splitAtRelation(form)
	counts := map[*thing]float64{}
	for _, source := range f.run(related.Args[0]) {
		for _, t := range f.relations[related.Head][source] {
			counts[t]++
		}
	}
	return best(f.run(filters), func(t *thing) float64 { return sign * counts[t] })
}

func bestBy(things []*thing, measure string, sign float64) []*thing {
	measured := keep(things, func(t *thing) bool { _, has := t.measures[measure]; return has })
	return best(measured, func(t *thing) float64 { return sign * t.measures[measure] })
}

// best returns the thing with the top score: of several, the first, as GeoQuery's Prolog does.
func best(things []*thing, score func(*thing) float64) []*thing {
	var top []*thing
	for _, t := range things {
		if top == nil || score(t) > score(top[0]) {
			top = []*thing{t}
		}
	}
	return top
}

func total(head string, things []*thing) []*thing {
	if head == "count" {
		return numbers(float64(len(things)))
	}
	sum := 0.0
	for _, t := range things {
		sum += t.value
	}
	return numbers(sum)
}

func measures(things []*thing, measure string) []float64 {
	var values []float64
	for _, t := range things {
		if value, has := t.measures[measure]; has {
			values = append(values, value)
		}
	}
	return values
}

func numbers(values ...float64) []*thing {
	things := make([]*thing, len(values))
	for i, value := range values {
		things[i] = &thing{kind: number, value: value}
	}
	return things
}

func keep(things []*thing, test func(*thing) bool) []*thing {
	return slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return !test(t) })
}
