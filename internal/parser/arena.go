package parser

// arenaParts is the size of a block of parts, enough for most questions.
const arenaParts = 4096

// An arena lends the lists of parts that last for one question, which spares the garbage collector most of its work.
type arena struct {
	block []part
	used  int
}

func (a *arena) reset() { a.used = 0 }

// list is an empty list with room for n parts.
func (a *arena) list(n int) []part {
	if a.used+n > len(a.block) {
		a.block, a.used = make([]part, max(arenaParts, 2*len(a.block), n)), 0
	}
	a.used += n
	return a.block[a.used-n : a.used-n : a.used]
}

func (a *arena) concat(lists ...[]part) []part {
	n := 0
	for _, list := range lists {
		n += len(list)
	}
	all := a.list(n)
	for _, list := range lists {
		all = append(all, list...)
	}
	return all
}

// where is the parts that pass a test, in order.
func (a *arena) where(parts []part, keep func(*part) bool) []part {
	kept := a.list(len(parts))
	for i := range parts {
		if keep(&parts[i]) {
			kept = append(kept, parts[i])
		}
	}
	return kept
}
