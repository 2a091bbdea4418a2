package dataset

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// wikiAnswer is an answer under the official WikiTableQuestions rule.
type wikiAnswer struct {
	want []wikiItem
	got  []wikiItem // reused between calls
}

// wikiItem is normalised text, which may also be a number or a date.
type wikiItem struct {
	text  string
	value wikiValue
}

type wikiValueKind uint8

const (
	noValue wikiValueKind = iota
	numberValue
	dateValue
)

type wikiValue struct {
	kind             wikiValueKind
	number           float64
	year, month, day int // unknownPart where the date has xx
}

const unknownPart = -1

func newWikiAnswer(e Example) *wikiAnswer {
	answer := &wikiAnswer{}
	for i, row := range e.Answer {
		item := wikiItem{text: normalizeWiki(row[0])}
		if i < len(e.Canonical) {
			item.value = parseWikiValue(e.Canonical[i])
		} else {
			item.value = parseWikiValue(guessCanonical(row[0]))
		}
		if !slices.ContainsFunc(answer.want, item.repeats) {
			answer.want = append(answer.want, item)
		}
	}
	return answer
}

func (a *wikiAnswer) matches(got Rows) bool {
	length, width := got.Len(), got.Width()
	if length*width < len(a.want) {
		return false
	}
	a.got = a.got[:0]
	previous := ""
	for row := range length {
		for col := range width {
			cell := got.Cell(row, col)
			if cell == previous && len(a.got) > 0 {
				continue
			}
			previous = cell
			item := wikiItem{normalizeWiki(cell), parseWikiValue(cell)}
			if slices.ContainsFunc(a.got, item.repeats) {
				continue
			}
			// A stray item is not yet fatal in a list, where one item can match two wanted ones.
			if len(a.got) == len(a.want) || len(a.want) == 1 && !item.matches(a.want[0]) {
				return false
			}
			a.got = append(a.got, item)
		}
	}
	for _, want := range a.want {
		if !slices.ContainsFunc(a.got, want.matches) {
			return false
		}
	}
	return len(a.got) == len(a.want)
}

// repeats reports whether two items count as one in a set.
func (a wikiItem) repeats(b wikiItem) bool {
	return a.value == b.value && (a.value.kind != noValue || a.text == b.text)
}

func (a wikiItem) matches(b wikiItem) bool {
	switch {
	case a.text == b.text:
		return true
	case a.value.kind == numberValue && b.value.kind == numberValue:
		return math.Abs(a.value.number-b.value.number) < 1e-6
	}
	return a.value.kind == dateValue && a.value == b.value
}

var (
	wikiDate = regexp.MustCompile(`(?i)^(\d+|xx|xxxx)-(\d+|xx)-(\d+|xx)$`)
	quantity = regexp.MustCompile(`^\$?(-?[\d,]*\.?\d+)(?:st|nd|rd|th|%| ([a-z]+))?$`)
	notAUnit = regexp.MustCompile(`^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mil|bil)`)

	onlyFootnotes     = regexp.MustCompile(`^(?:\[\d+\]|[•♦†‡*#+])(?:\[[^\]]*\]|[•♦†‡*#+])*$`)
	trailingFootnotes = regexp.MustCompile(`(?:\[[^\]]*\]|[•♦†‡*#+])+$`)
	trailingAsides    = regexp.MustCompile(`(?: \([^)]*\))+$`)
)

// parseWikiValue reads a number, or a yyyy-mm-dd date with xx for missing parts.
func parseWikiValue(s string) wikiValue {
	if number, ok := parseFloat(s); ok {
		return wikiValue{kind: numberValue, number: number}
	}
	if strings.Count(s, "-") != 2 {
		return wikiValue{}
	}
	parts := wikiDate.FindStringSubmatch(s)
	if parts == nil {
		return wikiValue{}
	}
	year, month, day := datePart(parts[1]), datePart(parts[2]), datePart(parts[3])
	onlyYear := month == unknownPart && day == unknownPart
	switch {
	case onlyYear && year != unknownPart:
		return wikiValue{kind: numberValue, number: float64(year)}
	case onlyYear || month == 0 || month > 12 || day == 0 || day > 31:
		return wikiValue{}
	}
	return wikiValue{kind: dateValue, year: year, month: month, day: day}
}

func datePart(s string) int {
	if !isDigit(s[0]) {
		return unknownPart
	}
	part, _ := strconv.Atoi(s) // too many digits give the largest int, which is no month or day
	return part
}

// guessCanonical stands in for the release's canonical answers, which only its
// tagged files have: "$1,200", "3rd" and "5 years" are numbers.
func guessCanonical(answer string) string {
	parts := quantity.FindStringSubmatch(normalizeWiki(answer))
	if parts == nil || notAUnit.MatchString(parts[2]) {
		return answer
	}
	return strings.ReplaceAll(parts[1], ",", "")
}

// normalizeWiki drops accents, trailing footnotes and asides, enclosing
// quotes, case and a final stop.
func normalizeWiki(s string) string {
	if !isASCII(s) {
		s = norm.NFKD.String(s)
	}
	s = strings.Map(plainRune, s)
	for {
		before := s
		s = unquote(trimSpace(dropAsides(trimSpace(dropFootnotes(trimSpace(s))))))
		if s == before {
			break
		}
	}
	s = strings.TrimSuffix(s, ".")
	if isASCII(s) {
		return collapseSpace(strings.ToLower(s))
	}
	return collapseSpace(cases.Lower(language.Und).String(s))
}

func plainRune(r rune) rune {
	switch r {
	case '‘', '’', '`':
		return '\''
	case '“', '”':
		return '"'
	case '‐', '‒', '–', '—', '−':
		return '-'
	}
	if r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

func dropFootnotes(s string) string {
	if last, _ := utf8.DecodeLastRuneInString(s); !strings.ContainsRune("]•♦†‡*#+", last) {
		return s
	}
	if onlyFootnotes.MatchString(s) {
		return ""
	}
	return dropTail(s, trailingFootnotes)
}

func dropAsides(s string) string {
	if !strings.HasSuffix(s, ")") {
		return s
	}
	return dropTail(s, trailingAsides)
}

// dropTail cuts s where tail matches, but never at its first character.
func dropTail(s string, tail *regexp.Regexp) string {
	_, first := utf8.DecodeRuneInString(s)
	if span := tail.FindStringIndex(s[first:]); span != nil {
		return s[:first+span[0]]
	}
	return s
}

func unquote(s string) string {
	if strings.HasPrefix(s, `"`) && strings.HasSuffix(s, `"`) && strings.Count(s, `"`) == 2 {
		return s[1 : len(s)-1]
	}
	return s
}
