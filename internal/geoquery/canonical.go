package geoquery

// Canonical brings equivalent forms to one spelling. Every rule keeps the
// form's answer on any facts.
func Canonical(form Form) Form {
	return withoutAnswer(form).Rewrite(func(f Form) Form {
		if len(f.Args) != 1 {
			return f
		}
		p, arg := predicates[f.Head], f.Args[0]
		only := func(f Form, k kind) bool { return kindOf(f) != 0 && kindOf(f)&^k == 0 }
		switch {
		case isApposition(f):
			return arg
		case f.Head == "next_to_1": // borders are mutual
			return apply("next_to_2", arg)
		case f.Head == "state" && predicates[arg.Head].role == rankingCount && only(arg, state):
			return arg
		case f.Head == "river" && arg.Head == "traverse_2": // a river lies where it runs
			return apply("river", apply("loc_2", arg.Args...))
		case f.Head == "state" && arg.Head == "traverse_1" && only(arg.Args[0], river):
			return apply("state", apply("loc_1", arg.Args...))
		case p.role == ranking && only(arg, p.takes): // length and elevation are sizes
			if p.sign > 0 {
				return apply("largest", arg)
			}
			return apply("smallest", arg)
		}
		return f
	})
}
