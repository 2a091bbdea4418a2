package text

import (
	"math"
	"strings"
)

// cellTime is a time written with colons, am or pm.
type cellTime struct {
	seconds  float64
	fields   int
	decimals int
	meridiem bool
}

// cellScanTime reads the "1:23.4", "1:02:03" or "3 pm" that s starts with.
// Two fields are minutes and seconds, unless clock is set or am or pm follows.
func cellScanTime(s string, clock bool) (cellTime, string, bool) {
	first, digits, rest := cellInt(s)
	if digits == 0 || digits > 3 {
		return cellTime{}, s, false
	}
	t, total := cellTime{fields: 1}, first
	for t.fields < 3 && cellAt(rest, 0) == ':' && cellRun(rest, 1) == 2 && rest[1] < '6' {
		var field int
		field, _, rest = cellInt(rest[1:])
		total = total*60 + field
		t.fields++
	}
	t.seconds = float64(total)
	if mark := cellAt(rest, 0); t.fields > 1 && (mark == '.' || mark == ',') && cellRun(rest, 1) > 0 {
		digits := cellRun(rest, 1)
		t.decimals = min(digits, 9)
		part, _, _ := cellInt(rest[1 : 1+t.decimals])
		unit := math.Pow10(t.decimals)
		t.seconds, rest = (t.seconds*unit+float64(part))/unit, rest[1+digits:]
	}
	afternoon, after, ok := cellCutMeridiem(rest)
	t.meridiem = ok && first <= 12
	if t.meridiem || clock && t.fields == 2 && t.decimals == 0 {
		t.seconds *= math.Pow(60, float64(3-t.fields))
	}
	if t.meridiem {
		rest = after
		if afternoon && first < 12 {
			t.seconds += 12 * 3600
		} else if !afternoon && first == 12 {
			t.seconds -= 12 * 3600
		}
	}
	return t, rest, t.fields > 1 || t.meridiem
}

func cellCutMeridiem(s string) (afternoon bool, rest string, ok bool) {
	s = cellSkipSpace(s)
	half := cellAt(s, 0)
	if half != 'a' && half != 'p' {
		return false, s, false
	}
	rest, ok = strings.CutPrefix(strings.TrimPrefix(s[1:], "."), "m")
	return half == 'p', strings.TrimPrefix(rest, "."), ok && !cellLetter(cellAt(rest, 0))
}

// cellScanSpan reads "2h 5m", "1 hr 30 min" and the racing forms `4h 12' 30"` and `+ 45"`.
// One part alone, such as "5 min", is a quantity with a unit, except as a gap in a race.
func cellScanSpan(s string, gap bool) (seconds float64, ok bool) {
	parts, previous, ticks := 0, math.Inf(1), false
	var last cellNumeral
	for cellRun(s, 0) > 0 {
		n, rest := cellScanNumeral(s, false)
		unit, rest := cellWord(cellSkipSpace(rest))
		if unit == "" && rest != "" {
			size := 1
			if strings.HasPrefix(rest, "''") {
				size = 2
			}
			unit, rest = rest[:size], rest[size:]
		}
		length := cellTimeUnits[unit]
		if length == 0 || length >= previous {
			break
		}
		if parts == 0 {
			ticks = !cellLetter(unit[0])
		}
		seconds += n.value * length
		parts, previous, last, s = parts+1, length, n, strings.TrimLeft(rest, " ,.")
	}
	if ticks && !gap {
		return seconds, parts > 1 && (last.value >= 12 || last.padded) // else feet and inches
	}
	return seconds, parts > 1 || ticks
}

// cellReadTime reads a cell whose first number starts a duration or a time of day.
func cellReadTime(before, from string, style CellStyle) (CellNumber, bool) {
	cell := CellNumber{Second: math.NaN(), Shape: CellDuration}
	sign := strings.TrimSpace(before)
	if style.ExpectTimes || strings.Contains(from, ":") {
		from = cellRestoreColon(from)
	}
	t, rest, ok := cellScanTime(from, style.Clock)
	if ok {
		cell.Value, cell.Decimals, cell.Clock = t.seconds, t.decimals, t.meridiem
		if end, _, ok := cellScanTime(strings.TrimLeft(rest, " -"), style.Clock); ok {
			cell.Second = end.seconds
		}
	} else if cell.Value, ok = cellScanSpan(from, sign == "+"); !ok {
		return cell, false
	}
	switch {
	case sign == "-":
		cell.Value = 0 - cell.Value
	case strings.Count(before, " ") > 3:
		cell.Shape = CellLabel
	case len(sign) > 1:
		cell.Shape = CellMixed
	}
	return cell, true
}

// cellRestoreColon turns "1.23.45" into "1:23.45" and "1:13.05.6" into "1:13:05.6".
func cellRestoreColon(s string) string {
	dot := len(s) - len(strings.TrimLeft(s, "0123456789:"))
	if cellAt(s, dot) != '.' || cellRun(s, dot+1) != 2 || cellAt(s, dot+3) != '.' || cellRun(s, dot+4) == 0 {
		return s
	}
	return s[:dot] + ":" + s[dot+1:]
}

// CellClock reports whether a cell is exactly hours and minutes of a day, and gives them.
func CellClock(s string) (hour, minute int, ok bool) {
	hour, digits, rest := cellInt(strings.TrimSpace(s))
	if digits == 0 || digits > 2 || len(rest) != 3 || rest[0] != ':' {
		return 0, 0, false
	}
	minute, digits, _ = cellInt(rest[1:])
	return hour, minute, digits == 2 && minute < 60 && hour*60+minute <= 24*60
}

var cellTimeUnits = map[string]float64{
	"d": 86400, "day": 86400, "days": 86400,
	"h": 3600, "hr": 3600, "hrs": 3600, "hour": 3600, "hours": 3600,
	"m": 60, "min": 60, "mins": 60, "minute": 60, "minutes": 60, "'": 60,
	"s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1, `"`: 1, "''": 1,
}
