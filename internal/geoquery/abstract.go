package geoquery

import (
	"errors"

	"github.com/tabask/tabask/unanimous"
)

// abstract replaces a form's names by their types, and drops what no word stands
// for: each "all", and each location predicate that the types imply.
func (r Rules) abstract(form Form) Form {
	if r.ImplyLocation {
		form = withoutImpliedLocations(form)
	}
	return form.Rewrite(func(f Form) Form {
		if nameType, isName := nameTypes[f.Head]; isName {
			return Form{Head: r.placeholder(nameType)}
		}
		if len(f.Args) == 1 && f.Args[0].Head == "all" {
			return Form{Head: f.Head}
		}
		return f
	})
}

// placeholder returns the atom for a type of name.
func (r Rules) placeholder(nameType string) string {
	if r.CountryAsState && nameType == countryType {
		return stateType
	}
	return nameType
}

// restore is the inverse of abstract. Each name must have exactly one place to go.
func (r Rules) restore(form Form, names []unanimous.Name) (Form, error) {
	left := map[string]Form{}
	for _, name := range names {
		id, err := unanimous.ParseForm(name.Value)
		if err != nil {
			return Form{}, err
		}
		left[r.placeholder(name.Type)] = id
	}
	if len(left) < len(names) {
		return Form{}, errors.New("two names of one type could change places")
	}
	restored := form.Rewrite(func(f Form) Form {
		if id, isName := left[f.Head]; isName {
			delete(left, f.Head)
			return id
		}
		if _, known := predicates[f.Head]; known && len(f.Args) == 0 {
			return apply(f.Head, Form{Head: "all"})
		}
		if r.ImplyLocation && len(f.Args) == 1 {
			if location := impliedLocation(f.Head, f.Args[0]); location != "" {
				return apply(f.Head, apply(location, f.Args[0]))
			}
		}
		return f
	})
	if len(left) > 0 {
		return Form{}, errors.New("the form leaves out a name")
	}
	return restored, check(restored)
}

// withoutImpliedLocations works from the root down, because only a whole argument has a type.
func withoutImpliedLocations(f Form) Form {
	args := f.Args
	if len(args) == 1 && len(args[0].Args) == 1 && impliedLocation(f.Head, args[0].Args[0]) == args[0].Head {
		args = args[0].Args
	}
	shorter := Form{Head: f.Head}
	for _, arg := range args {
		shorter.Args = append(shorter.Args, withoutImpliedLocations(arg))
	}
	return shorter
}

// impliedLocation returns the only location predicate that can join a filter to
// its argument, as in "cities, Ohio" or "state, Austin". It returns "" if they
// need none, or none fits.
func impliedLocation(filter string, arg Form) string {
	p, k := predicates[filter], kindOf(arg)
	switch {
	case p.role != filtering || filter == "major" || k == 0 || k&(p.takes|number) != 0:
		return ""
	case k&^region == 0:
		return "loc_2"
	case filter == "state":
		return "loc_1"
	}
	return ""
}

// nestingClass groups the heads that can stand in the same places.
func nestingClass(head string) string {
	switch predicates[head].role {
	case ranking, rankingBy, rankingCount:
		return "superlative"
	case measuring:
		return "measure"
	}
	return head
}

// outline hides what does not bear on a form's order, such as whether it wants the largest or the smallest.
func (r Rules) outline(form Form) Form {
	if !r.Classes {
		return form
	}
	return form.Rewrite(func(f Form) Form {
		switch predicates[f.Head].role {
		case ranking:
			f.Head = "largest"
		case rankingBy:
			f.Head = "largest_one"
		case rankingCount:
			f.Head = "most"
		}
		return f
	})
}
