package logic

import "fmt"

// widened is the term for use in arithmetic, where it neither overflows nor truncates.
func (w *writer) widened(t term) term {
	if t = w.number(t); !t.wide && w.dialect.wide != "" {
		t.sql, t.wide, t.compound = fill(w.dialect.wide, t.sql), true, false
	}
	return t
}

// rounded removes the noise from a sum, a difference or a product of decimals.
func rounded(t term) term {
	if t.places > 0 {
		t.sql, t.compound = fmt.Sprintf("ROUND(%s, %d)", t.sql, t.places), false
	}
	return t
}

func (w *writer) settled(t term) string {
	if t.places != noisy {
		return t.sql
	}
	return w.store.settled(t.sql)
}

// roundedAround rounds a number to the places that leave so many digits of a magnitude.
func (w *writer) roundedAround(sql, magnitude string, digits int) string {
	return "ROUND(" + sql + ", " + fill(w.dialect.placesAround, magnitude, fmt.Sprint(digits-1)) + ")"
}

// mayLeaveNoise reports whether sums of the term can cancel and leave only errors behind.
// A file needs no guard: its SQL is withheld if they do.
func (w *writer) mayLeaveNoise(t term) bool {
	return w.slots != nil && (t.places == noisy || t.places == verbatim && !w.dialect.exact)
}

// withoutCancelled is the SQL of dropCancelled.
func (w *writer) withoutCancelled(sum, magnitude string) string {
	return w.roundedAround(sum, magnitude, vouchedDigits)
}

func (w *writer) sum(t term, in scope) term {
	t = w.number(t)
	total := aggregateTerm(in.aggregate("SUM", t.sql), sumPrecision(t.places, 0))
	total.wide = t.wide
	if w.dialect.plainSums && t.wide && t.places != 0 {
		// Multiples of 1/1024 add up exactly, and the rest is too small for its errors to show.
		coarse := "ROUND(" + t.operand() + " * 1024) / 1024"
		total.sql = "(" + in.aggregate("SUM", coarse) + " + " + in.aggregate("SUM", t.operand()+" - "+coarse) + ")"
	}
	if w.mayLeaveNoise(t) {
		total.sql = w.withoutCancelled(total.sql, in.aggregate("SUM", "ABS("+t.sql+")"))
	}
	return rounded(total)
}

// average divides the sum itself where AVG would be less exact.
func (w *writer) average(t term, in scope) term {
	if w.slots == nil || w.dialect.exact && t.places != noisy {
		return aggregateTerm(in.aggregate("AVG", w.number(t).sql), noisy)
	}
	return division.term(w, w.sum(t, in), aggregateTerm(in.aggregate("COUNT", t.sql), 0))
}

// statistic is one of the dialect's own aggregates.
func (w *writer) statistic(pattern string, t term, in scope) term {
	return aggregateTerm(fill(pattern, w.widened(t).sql, in.filterClause()), noisy)
}
