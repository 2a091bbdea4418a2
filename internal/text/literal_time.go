package text

import "strings"

const (
	secondsInMinute = 60
	secondsInHour   = 60 * secondsInMinute
)

var timeUnitSeconds = map[string]float64{
	"hour": secondsInHour, "hours": secondsInHour, "hr": secondsInHour, "hrs": secondsInHour, "h": secondsInHour,
	"minute": secondsInMinute, "minutes": secondsInMinute, "min": secondsInMinute, "mins": secondsInMinute,
	"second": 1, "seconds": 1, "sec": 1, "secs": 1,
}

func secondsLiteral(from, to int, seconds float64) Literal {
	return Literal{From: from, To: to, Number: seconds, Duration: true}
}

// timeOfDay reads "3pm", "3:30 p.m.", "nine o'clock", "noon" and "midnight".
func (r literalReader) timeOfDay(i int) (Literal, bool) {
	seconds, end, ok := r.clockFace(i)
	if !ok {
		seconds, end = 0, i
	}
	marked := ok && r.is(end, "o") && r.is(end+1, "clock")
	if marked {
		end += 2
	}
	half := r.word(end)
	if r.is(end, "a p") && r.is(end+1, "m") && r.mark(end+1) == "." {
		half, end = half+"m", end+1
	}
	const halfDay = 12 * secondsInHour
	switch {
	case half == "noon" && (!ok || seconds == halfDay):
		seconds, end = halfDay, end+1
	case half == "midnight" && (!ok || seconds == halfDay):
		seconds, end = 0, end+1
	case ok && half == "am":
		seconds, end = seconds%halfDay, end+1
	case ok && half == "pm":
		seconds, end = seconds%halfDay+halfDay, end+1
	case !marked:
		return Literal{}, false
	}
	clock := secondsLiteral(i, end, float64(seconds))
	clock.Spelled = !startsNumeral(r.word(i))
	return clock, true
}

// clockFace reads "3", "three", "3:30" or "3:30:15" as seconds on a twelve-hour clock.
func (r literalReader) clockFace(i int) (seconds, end int, ok bool) {
	if hour, ok := r.wholeAt(i, 12); ok && !hour.Ordinal {
		return int(hour.Number) * secondsInHour, hour.To, true
	}
	switch strings.Count(r.word(i), ":") {
	case 1:
		seconds = int(r.tokens[i].Number) * secondsInMinute
	case 2:
		seconds = int(r.tokens[i].Number)
	}
	return seconds, i + 1, secondsInHour <= seconds && seconds < 13*secondsInHour
}

// colonReadings gives "14:30" as minutes and seconds, then as hours and minutes.
func (r literalReader) colonReadings(n Literal) []Literal {
	word := r.word(n.To - 1)
	if strings.Count(word, ":") > 1 || strings.Contains(word, ".") || n.Number <= 0 || n.Number >= 24*60 {
		return []Literal{n}
	}
	return []Literal{n, secondsLiteral(n.From, n.To, n.Number*secondsInMinute)}
}

// durationFrom reads on from a number through falling units: "1 hour and 30 minutes".
func (r literalReader) durationFrom(n Literal) (Literal, bool) {
	unit, ok := timeUnitSeconds[r.word(n.To)]
	// In "3 second places" the word is an ordinal.
	if !ok || !r.continues(n.To) || r.is(n.To, "second") && !r.isIdiom(n.To) {
		return Literal{}, false
	}
	total := secondsLiteral(n.From, n.To+1, n.Number*unit)
	total.Spelled = n.Spelled
	for {
		part, ok := r.quantityAt(r.skip(total.To, "and"))
		smaller := timeUnitSeconds[r.word(part.To)]
		if r.is(part.To, "m") && unit == secondsInHour {
			smaller = secondsInMinute
		}
		if !ok || smaller == 0 || part.Number*smaller >= unit || smaller >= unit {
			return total, true
		}
		total.Number, total.To, unit = total.Number+part.Number*smaller, part.To+1, smaller
	}
}

// unitDuration reads "half an hour" and "over an hour", but not the rate in "$20 an hour".
func (r literalReader) unitDuration(i int) []Literal {
	count, article := 1.0, i
	if r.is(i, "half") {
		count, article = 0.5, i+1
	} else if !r.is(i-1, "than over under within least most") {
		return nil
	}
	if !r.is(article, "a an") || !r.is(article+1, "hour minute") {
		return nil
	}
	units := r.withHalf(Literal{From: i, To: article + 2, Number: count, Spelled: true, Duration: true})
	units.Number *= timeUnitSeconds[r.word(article+1)]
	return []Literal{units}
}
