package parser

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

// A hint is a set of meanings that a word may signal. Hints give the search its start and let
// rare wordings share weights; what each word really signals is learned.
type hint uint64

const (
	hintMost hint = 1 << iota
	hintLeast
	hintMore
	hintFewer
	hintAtLeast
	hintAtMost
	hintFirst
	hintLast
	hintBefore
	hintAfter
	hintCount
	hintSum
	hintAverage
	hintMedian
	hintDeviation
	hintDistinct
	hintEach
	hintSort
	hintUp
	hintDown
	hintNot
	hintOr
	hintAnd
	hintBoth
	hintSame
	hintDifference
	hintRatio
	hintShare
	hintGrowth
	hintProduct
	hintBetween
	hintBlank
	hintFilled
	hintStreak
	hintContains
	hintStarts
	hintEnds
	hintYear
	hintQuarter
	hintMonth
	hintDay
	hintWeekday
	hintHour
	hintMinute
	hintElapsed
	hintYesNo
	hintEvery
	hintLength
	hintWords
	hintEverything
	hintOutcome
	hintSign
	hintNext
	hintSome
	hintExactly
	hintClosest
	hintFinish

	hintHigh     = hintMost | hintMore | hintLast
	hintLow      = hintLeast | hintFewer | hintFirst
	hintCompared = hintMore | hintFewer | hintAtLeast | hintAtMost | hintBefore | hintAfter
	// hintRepeatable words may be said twice for one operator: "unique different", "top 5 highest".
	hintRepeatable = hintMost | hintLeast | hintCount | hintSum | hintAverage | hintDistinct | hintSort | hintShare | hintEach | hintYesNo | hintSome | hintBlank
	// hintWeak words are often there for no reason that a program shows.
	hintWeak = hintAnd | hintEvery | hintOutcome | hintFilled | hintLength | hintWords | hintEach | hintSome | hintFinish
)

// hintWordings gives each hint its stable name and its wordings.
var hintWordings = []struct {
	hint           hint
	name, wordings string
}{
	{hintMost, "most", "most, highest, largest, biggest, greatest, max, maximum, maximal, top, best, longest, tallest, heaviest, oldest, eldest, peak, leading, leader, led, priciest, costliest, dearest, busiest, most common, most commonly, most represented, most frequent, most frequently, most often, most popular, most expensive, majority, mode, slowest, hottest, warmest, farthest, furthest, favorite, favourite"},
	{hintLeast, "least", "least, lowest, smallest, fewest, min, minimum, minimal, bottom, worst, shortest, lightest, youngest, cheapest, rarest, least common, least frequent, least often, least popular, least expensive, fastest, quickest, coldest, closest, nearest, quietest, weakest, poorest"},
	{hintMore, "more", "more, over, above, greater, higher, larger, bigger, longer, taller, heavier, older, exceed, exceeds, exceeded, exceeding, beyond, better, slower, >, in excess of, surpass, surpassed"},
	{hintFewer, "fewer", "less, fewer, under, below, lower, smaller, shorter, lighter, younger, cheaper, worse, faster, quicker, <, beneath"},
	{hintAtLeast, "atleast", "at least, or more, or higher, or above, or over, or greater, or older, or later, or after, or longer, or better, and above, and over, and up, and older, onwards, onward, since, no less than, not less than, no fewer than, minimum of, >=, +, greater than or equal, more than or equal"},
	{hintAtMost, "atmost", "at most, or less, or fewer, or lower, or below, or under, or younger, or earlier, or before, and under, and below, up to, until, till, through, within, no more than, not more than, not higher than, not exceeding, maximum of, <=, less than or equal"},
	{hintFirst, "first", "first, 1st, earliest, initial, opening, debut, oldest, earlier"},
	{hintLast, "last", "last, latest, newest, final, recent, recently, most recent, most recently, current, later"},
	{hintBefore, "before", "before, prior, previous, previously, preceding, preceded, precedes, earlier, ahead, above, predecessor, pre"},
	{hintAfter, "after", "after, next, following, followed, follows, later, behind, below, under, succeeded, successor, subsequent, past, newer, post"},
	{hintNext, "next", "next, second, 2nd, runner up"},
	{hintCount, "count", "how many, number, count, counts, total number, total count, how often, times, headcount, frequency, #, no of, num, amount of, total amount of, tally, volume"},
	{hintSum, "sum", "total, totals, sum, summed, combined, altogether, together, overall, in all, in total, how much, how many, total number, total amount of, cumulative, add up, aggregate"},
	{hintAverage, "average", "average, averages, avg, mean, on average, typical, typically, averaged, averaging"},
	{hintMedian, "median", "median"},
	{hintDeviation, "deviation", "standard deviation, deviation, stdev, std, stddev, std dev"},
	{hintDistinct, "distinct", "different, distinct, unique, various, separate, kinds, types"},
	{hintEach, "each", "each, by, per, every, breakdown, broken down, break down, split, across, grouped, group, different, distribution"},
	{hintSort, "sort", "sort, sorted, order, ordered, rank, ranked, ranking, arrange, arranged, order by, ordered by, sorted by, ranked by, in order"},
	{hintUp, "up", "ascending, ascendingly, asc, increasing, alphabetical, alphabetic, alphabetically, lexicographical, lexicographic, lexicographically, chronological, chronologically, a to z, low to high, lowest to highest, smallest to largest, small to large, least to most, least to greatest, young to old, youngest to oldest, oldest to newest, lowest first, smallest first, cheapest first, oldest first, earliest first, youngest first, shortest first"},
	{hintDown, "down", "descending, descendingly, desc, decreasing, reverse, reversed, z to a, high to low, highest to lowest, largest to smallest, large to small, big to small, most to least, greatest to least, old to young, oldest to youngest, newest to oldest, highest first, largest first, biggest first, newest first, latest first, most recent first, longest first, best first, most first"},
	{hintNot, "not", "not, no, never, without, except, excluding, exclude, besides, other than, aside from, apart from, outside, non, neither, nor, other, !=, else, fail, failed, ignoring, ignore, but, leaving out, leave out, not counting, not including, excl"},
	{hintOr, "or", "or, nor, either"},
	{hintAnd, "and", "and, &, plus, vs, versus"},
	{hintBoth, "both", "both, shared, also, as well as"},
	{hintSame, "same", "same, equal, equals, equal to, tied, identical, also, other, besides, as many, along with, match, matches"},
	{hintDifference, "difference", "difference, difference between, differ, gap, minus, margin, range, spread, span, how many more, how much more, how many fewer, how many less, how much less, how much higher, how much longer, how much lower, by how much, by how many, apart, diff, subtract, net"},
	{hintRatio, "ratio", "ratio, per, divided, for every, times as, how many times more, relative to"},
	{hintShare, "share", "percent, percentage, percentages, %, share, proportion, fraction, pct, portion, rate"},
	{hintGrowth, "growth", "growth, grow, grew, grown, change, changed, increase, increased, decrease, decreased, rise, rose, drop, dropped, decline, declined, fall, fell, go up, go down, yoy"},
	{hintProduct, "product", "times, multiplied, x"},
	{hintBetween, "between", "between, difference between, from, through, to"},
	{hintBlank, "blank", "missing, blank, blanks, empty, null, no, without, unknown, not, lack, lacks, lacking, unassigned, unspecified, unlisted, none, never, nobody"},
	{hintFilled, "filled", "have, has, had, with, any, listed, recorded, known, filled, not null, not empty, not blank, not missing, non empty"},
	{hintStreak, "streak", "consecutive, consecutively, in a row, straight, streak, back to back"},
	{hintContains, "contains", "contain, contains, containing, include, includes, including, substring, letter, word, mention, mentions, mentioning, like"},
	{hintStarts, "starts", "start, starts, starting, started, begin, begins, beginning, prefix"},
	{hintEnds, "ends", "end, ends, ending, ended, suffix"},
	{hintYear, "year", "year, years, yearly, annual, annually, yr"},
	{hintQuarter, "quarter", "quarter, quarters, quarterly, qtr"},
	{hintMonth, "month", "month, months, monthly"},
	{hintDay, "day", "day, days, daily, date, dates"},
	{hintWeekday, "weekday", "weekday, weekdays, day of the week, day of week, days of the week, weekend, weekends"},
	{hintHour, "hour", "hour, hours, hrs, hourly, time of day, hour of the day"},
	{hintMinute, "minute", "minute, minutes, mins"},
	{hintElapsed, "elapsed", "how long, days, duration, time, years, turnaround, lead time, delay, took, take, takes, lasted, longest, shortest, fastest, slowest, quickest"},
	{hintEvery, "every", "all, every, always, each, everyone, only"},
	{hintLength, "length", "longest, shortest, length, characters, letters"},
	{hintWords, "words", "words"},
	{hintEverything, "everything", "everything, information, info, details, all columns, all data"},
	{hintOutcome, "outcome", "win, won, wins, winning, winner, winners, lose, lost, loss, losses, losing, tie, tied, ties, draw, draws, drew, victory, victories, beat, defeat, defeated, gold, champion"},
	{hintSome, "some", "any, anyone, anybody, anything, ever, there, someone, at all"},
	{hintExactly, "exactly", "exactly, precisely, equal, equals, equal to, ="},
	{hintClosest, "closest", "closest, nearest"},
	{hintFinish, "finish", "finish, finished, finishing, finishers, complete, completed, retire, retired, classified"},
	{hintSign, "sign", "negative, positive, nonzero, scoreless, shutout, shut out"},
}

type wording struct {
	words []string
	hint  hint
}

// wordingsByFirst finds the wordings that open with a word, longest first.
var wordingsByFirst = sync.OnceValue(func() map[string][]wording {
	byFirst := map[string][]wording{}
	for _, entry := range hintWordings {
		for phrase := range strings.SplitSeq(entry.wordings, ",") {
			words := strings.Fields(phrase)
			list := byFirst[words[0]]
			if i := slices.IndexFunc(list, func(w wording) bool { return slices.Equal(w.words, words) }); i >= 0 {
				list[i].hint |= entry.hint
				continue
			}
			list = append(list, wording{words, entry.hint})
			slices.SortStableFunc(list, func(a, b wording) int { return len(b.words) - len(a.words) })
			byFirst[words[0]] = list
		}
	}
	return byFirst
})

// hintKeys holds the feature key of each hint, by its bit.
var hintKeys = func() (keys [64]score.Key) {
	for _, entry := range hintWordings {
		keys[bits.TrailingZeros64(uint64(entry.hint))] = score.Of("hint").Name(entry.name)
	}
	keys[bits.TrailingZeros64(uint64(hintYesNo))] = score.Of("hint").Name("yesno")
	return keys
}()

func (h hint) appendKeys(keys []score.Key) []score.Key {
	for ; h != 0; h &= h - 1 {
		keys = append(keys, hintKeys[bits.TrailingZeros64(uint64(h))])
	}
	return keys
}

// key stands for the whole set of hints.
func (h hint) key() (k score.Key) {
	for ; h != 0; h &= h - 1 {
		k += hintKeys[bits.TrailingZeros64(uint64(h))]
	}
	return k
}

// A cue is a place where the question has the wording of some hints.
type cue struct {
	span link.Span
	hint hint
	key  score.Key
}

// findCues reads the question's cues, apart from those inside the given words.
func findCues(q *link.Question, inside link.Span) (cues []cue) {
	for i := 0; i < len(q.Tokens); {
		c := cueAt(q, i)
		if c.hint != 0 && !inside.Covers(c.span) {
			for w := range c.span.Words() {
				c.key = c.key.Name(q.Tokens[w].Text)
			}
			if last := len(cues) - 1; last >= 0 && cues[last].hint == hintDown && c.hint == hintUp && cues[last].span.Has(i-1) {
				cues[last].span |= c.span // "reverse alphabetical"
			} else {
				cues = append(cues, c)
			}
		}
		i += c.span.Len()
	}
	return cues
}

func cueAt(q *link.Question, i int) cue {
	word := q.Tokens[i].Text
	if opensYesNo(q, i) {
		return cue{span: link.At(i), hint: hintYesNo}
	}
	for _, w := range wordingsByFirst()[word] {
		n, end := 1, i+1
		for ; n < len(w.words) && end < len(q.Tokens); end++ {
			if next := q.Tokens[end].Text; next == w.words[n] {
				n++
			} else if next != "the" {
				break
			}
		}
		// "more or less" and "before or after" offer a choice, and bound nothing.
		choice := word == "or" && n == 2 && i > 0 && cueAt(q, i-1).hint&(hintMore|hintFewer|hintBefore|hintAfter) != 0
		// "over 8 or below 5" has two bounds, where "5 or below" has one.
		bounded := word == "or" && n == 2 && end < len(q.Tokens) && (q.Tokens[end].Text == "than" && isSecondBound(q, end+1) || q.Before(end) != "," && isSecondBound(q, end))
		if n == len(w.words) && !choice && !bounded {
			return cue{span: link.Range(i, end), hint: w.hint}
		}
	}
	switch {
	case deniesHeader(q, i):
		return cue{span: link.At(i), hint: hintNot}
	case len(word) > 5 && strings.HasSuffix(word, "est") && !strings.Contains("interest contest request forest harvest protest southwest northwest midwest invest suggest budapest bucharest everest arrest", word):
		return cue{span: link.At(i), hint: hintMost}
	case strings.HasSuffix(word, "er") && word != "rather" && i+1 < len(q.Tokens) && q.Tokens[i+1].Text == "than":
		return cue{span: link.At(i), hint: hintMore}
	}
	return cue{span: link.At(i)}
}

// isSecondBound reports whether a literal starts at word i, in a question that has compared already.
func isSecondBound(q *link.Question, i int) bool {
	return i > 2 && slices.ContainsFunc(q.Literals, func(l text.Literal) bool { return l.From == i && !l.Spelled }) &&
		slices.ContainsFunc(q.Tokens[:i-2], func(t text.Token) bool {
			return slices.ContainsFunc(wordingsByFirst()[t.Text], func(w wording) bool { return len(w.words) == 1 && w.hint&hintCompared != 0 })
		})
}

// deniesHeader reports whether word i is a header's word with "un" or "in" before it: "unpaid".
func deniesHeader(q *link.Question, i int) bool {
	word := q.Tokens[i].Text
	if !strings.HasPrefix(word, "un") && !strings.HasPrefix(word, "in") {
		return false
	}
	lemma := text.Lemma(word[2:])
	return slices.ContainsFunc(q.Catalog.Columns(), func(c link.Column) bool {
		return slices.ContainsFunc(c.Words, func(t text.Token) bool { return t.Lemma == lemma })
	})
}

func opensYesNo(q *link.Question, i int) bool {
	switch q.Tokens[i].Text {
	case "is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "any", "anyone", "anybody", "anything":
		if i+1 < len(q.Tokens) && q.Tokens[i+1].Text == "you" {
			return false
		}
		return i == 0 || q.Before(i) != "" && !slices.ContainsFunc(q.Tokens[:i], asks)
	case "would", "will", "can", "could":
		return i == 0 && len(q.Tokens) > 1 && q.Tokens[1].Text != "you" && q.Tokens[1].Text != "i" && q.Tokens[1].Text != "u" && q.Tokens[1].Text != "we"
	case "whether", "ever":
		return !slices.ContainsFunc(q.Tokens[:i], asks)
	case "if":
		return i > 0 && i < 5 && strings.Contains(" check me know see ", " "+q.Tokens[i-1].Text+" ")
	}
	return false
}
