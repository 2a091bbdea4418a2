package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// part is one of the sheets or tables in a file.
type part struct {
	name   string
	hidden bool
	holds  content
}

// content is how much a part holds, in rising order.
type content uint8

const (
	holdsNothing content = iota
	holdsNotes
	holdsData
)

// tally judges a part by its first rows.
type tally struct{ rows, wideRows int }

func (t *tally) addRow(filled int) {
	if filled > 0 {
		t.rows++
	}
	if filled > 1 {
		t.wideRows++
	}
}

// content takes a header and a record for data, and so too a single column that is too long for notes.
func (t tally) content() content {
	const longestNotes = 10
	switch {
	case t.wideRows > 1 || t.rows > longestNotes:
		return holdsData
	case t.rows > 0:
		return holdsNotes
	}
	return holdsNothing
}

// rank puts a visible part with anything in it above a hidden one.
func (p part) rank() int {
	if p.hidden && p.holds != holdsNothing {
		return int(p.holds)
	}
	return int(p.holds) * int(holdsData+1)
}

// choosePart finds the part that is wanted by name or number, or else the only one that holds data.
// There is at least one part, and noun is what they are called.
func choosePart(parts []part, wanted, noun string) (int, error) {
	if wanted != "" {
		return findPart(parts, wanted, noun)
	}
	best := slices.MaxFunc(parts, func(a, b part) int { return a.rank() - b.rank() }).rank()
	isBest := func(p part) bool { return p.rank() == best }
	first := slices.IndexFunc(parts, isBest)
	if best > 0 && slices.ContainsFunc(parts[first+1:], isBest) {
		return 0, fmt.Errorf("several %ss hold data: %s; choose one by name or number with --sheet", noun, listParts(parts, isBest))
	}
	return first, nil
}

// findPart prefers a name to a number, since sheets are often named "2024".
func findPart(parts []part, wanted, noun string) (int, error) {
	isNamed := func(p part) bool { return strings.EqualFold(strings.TrimSpace(p.name), strings.TrimSpace(wanted)) }
	if i := slices.IndexFunc(parts, isNamed); i >= 0 {
		if slices.ContainsFunc(parts[i+1:], isNamed) {
			return 0, fmt.Errorf("several %ss have that name: %s; give --sheet a number", noun, listParts(parts, isNamed))
		}
		return i, nil
	}
	if number, err := strconv.Atoi(wanted); err == nil && 1 <= number && number <= len(parts) {
		return number - 1, nil
	}
	return 0, fmt.Errorf("--sheet %q is none of the %ss: %s", wanted, noun, listParts(parts, func(part) bool { return true }))
}

func listParts(parts []part, include func(part) bool) string {
	const mostListed = 40
	var labels []string
	for i, p := range parts {
		if !include(p) {
			continue
		}
		if len(labels) == mostListed {
			labels = append(labels, "and more")
			break
		}
		labels = append(labels, p.label(i))
	}
	return strings.Join(labels, ", ")
}

// label names the part at an index, as in `2 "Orders"`.
func (p part) label(index int) string {
	label := strconv.Itoa(index + 1)
	if p.name != "" {
		label += fmt.Sprintf(" %.60q", p.name)
	}
	if p.hidden {
		label += " (hidden)"
	}
	return label
}
