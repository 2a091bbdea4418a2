package text_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/text"
)

// literalsOf reads a question on Wednesday 15 May 2024.
func literalsOf(question string) []text.Literal {
	return text.Literals(question, text.Tokens(question), time.Date(2024, time.May, 15, 9, 30, 0, 0, time.UTC))
}

func describeLiteral(l text.Literal) string {
	if l.Kind == text.DateLiteral {
		return "@" + l.Date.String()
	}
	if l.Kind == text.PeriodLiteral {
		return l.Date.String() + ".." + l.Until.String()
	}
	number := strconv.FormatFloat(l.Number, 'f', -1, 64)
	switch {
	case l.Ordinal:
		return "#" + number
	case l.Money:
		return "$" + number
	case l.Percent:
		return number + "%"
	case l.Duration:
		return number + "s"
	}
	return number
}

// checkCorpus takes, for each list of described literals, spellings separated by "|".
func checkCorpus(t *testing.T, corpus map[string]string) {
	t.Helper()
	for want, spellings := range corpus {
		for spelling := range strings.SplitSeq(spellings, "|") {
			var described []string
			for _, literal := range literalsOf(spelling) {
				described = append(described, describeLiteral(literal))
			}
			if got := strings.Join(described, " "); got != want {
				t.Errorf("%q gives %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestNumberLiterals(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"12":            "12|twelve|a dozen|12.0|F-12|total - 12|sales minus 12|12 km|#12",
		"-3":            "-3|below −3|x=-3|(-3)|negative three|less than minus 3",
		"2":             "two|twice",
		"25":            "twenty-five|Twenty Five",
		"2.5":           "2.5|two and a half|two point five|2 and a half",
		"105":           "a hundred and five|one hundred five",
		"2019":          "in 2019|2,019|two thousand and nineteen",
		"10000":         "10k|10K|10 thousand|ten thousand|10,000",
		"500000":        "half a million|five hundred thousand|0.5 million",
		"4100000":       "4.1 million|4.1mn|four million one hundred thousand|four point one million",
		"#3":            "third|3rd|3RD",
		"#21":           "twenty-first|21st",
		"$1500000":      "$1.5m|$1.5 million|€1.5M|£1,500,000|1.5m dollars|USD 1500k|1500000€|1500000$",
		"$-5":           "-$5|$-5|below -€5",
		"50%":           "50%|50 %|50 percent|fifty per cent",
		"3 1":           "3-1|3–1|3 - 1|3:1|three, one",
		"100 200":       "between one hundred and two hundred|100-200",
		"1000 2000":     "between one thousand and two thousand",
		"1990 94":       "1990-94",
		"100 100000000": "100m",
		"$5 $10":        "$5-$10|€5-€10|between €5 and €10",
		"3 #2":          "3 second places",
		"$20":           "$20 an hour",
		"30":            "in their 30s",
	})
}

func TestTimeLiterals(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"83.4s":       "1:23.4",
		"54000s":      "3pm|3 PM|3 p.m.|3:00pm|three pm|15:00:00|3 o'clock pm",
		"1800s":       "12:30 am|half an hour",
		"43200s":      "noon|12 noon|12pm",
		"0s":          "midnight|12am",
		"5400s":       "over an hour and a half",
		"5 300s":      "5 minutes|five mins|5-minute",
		"1 1s":        "one second|1 sec",
		"1 5400s 30":  "1 hour 30 minutes|1 hr and 30 min|1h30m",
		"870s 52200s": "14:30",
	})
}

func TestDateLiterals(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"@xxxx-03":    "march|in Mar|March's sales",
		"@xxxx-05":    "in may|sales for may|were May sales up|may's total|orders in may have shipped",
		"@xxxx-03-05": "march 5|Mar. 5th|5 march|the fifth of March|march the 5th|march fifth",
		"@2019-03":    "2019-03|March 2019|march of 2019|Mar '19|3/2019|2019 March|Mar-2019",
		"@2019-03-25": "2019-03-25|2019/3/25|3/25/2019|25/3/19|25.03.2019|March 25, 2019|25th of March 2019|25-Mar-19|2019-Mar-25",
		"@2023-03":    "march last year|march of last year",
		"@2024-05-14": "yesterday|1 day ago|a day ago",
		"@2024-03-15": "more than two months ago",

		"@2019-03-04 @2019-04-03": "3/4/2019",
		"@2019-04-04":             "4/4/2019",
		"@2023-06 @xxxx-06":       "last june",
		"@2010-11 2010 11":        "2010-11",
		"@xxxx-03-25 3 25":        "on 3/25",
		"5 @xxxx-03":              "top 5 march orders",
		"#1 @xxxx-03":             "the first march game",
		"@xxxx-03 #1":             "in march the first order",
		"@xxxx-02 30":             "february 30",
		"13 13 2019":              "13/13/2019",
		"10 5 11":                 "10-5-11",
		"3.14":                    "3.14",
	})
}

func TestPeriodLiterals(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"2023-04..2023-06":         "q2 2023|Q2 of 2023|2023-Q2|2023Q2|2Q 2023|second quarter of 2023|quarter 2, 2023|q2 last year|Q2 '23",
		"xxxx-04..xxxx-06":         "Q2|second quarter of the year",
		"xxxx-04..xxxx-06 #2":      "second quarter|2nd quarter",
		"2020-01..2020-06":         "first half of 2020|H1 2020|first six months of 2020",
		"2020-10..2020-12":         "last quarter of 2020|last 3 months of 2020",
		"1980..1989":               "the 1980s|1980's|80's|'80s|the eighties",
		"1800..1899":               "19th century|nineteenth-century",
		"1900..1999 1900..1909":    "the 1900s",
		"2024-04-16..2024-05-15":   "last 30 days|past thirty days|the past month",
		"2021-05-16..2024-05-15 3": "last 3 years",
		"2024-05-15..2024-05-22":   "next 7 days",
		"2024-05-06..2024-05-12":   "last week",
		"2024-04..2024-04":         "last month|previous month|a month ago",
		"2024-01..2024-03":         "last quarter",
		"2024..2024":               "this year",
		"2023..2023":               "last year",
		"2024-01-01..2024-05-15":   "year to date|YTD|this year-to-date",
	})
}

func TestJoinedDatesShareParts(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"@2020-03 @2020-06":                 "from march to june 2020|between March and June of 2020|Mar-Jun 2020|march 2020 through june",
		"@2019-11 @2020-02":                 "november to february 2020|november 2019 until february",
		"@2020-11 @2020-02":                 "november or february 2020",
		"@2020-04 @2020-05 @2020-06":        "april, may and june 2020",
		"@2020-03-05 @2020-03-10":           "March 5-10, 2020|between march 5 and 10 2020|5 to 10 March 2020|march 5th and 10th, 2020",
		"@xxxx-03-05 10":                    "on march 5 and 10 points",
		"2023-01..2023-03 2023-04..2023-06": "q1 vs q2 2023",
	})
}

func TestWordsThatAreNoLiteral(t *testing.T) {
	t.Parallel()
	checkCorpus(t, map[string]string{
		"": "|who may vote|May I see the list|orders that may be late|which one is larger|the one with most wins|" +
			"did Jan win|Del Mar|metres per second|at half time|the last day|a quarter|in millions|the last year of the war",
	})
}

func TestLiteralSpans(t *testing.T) {
	t.Parallel()
	const question = "Over $1.5m, twenty-five or 50% on the 5th of March 2019?"
	tokens := text.Tokens(question)
	var got []string
	for _, l := range literalsOf(question) {
		span := question[tokens[l.From].Start:tokens[l.To-1].End]
		if l.Spelled != (span == "twenty-five") {
			t.Errorf("%q: Spelled is %v", span, l.Spelled)
		}
		got = append(got, span)
	}
	if want := []string{"$1.5m", "twenty-five", "50%", "5th of March 2019"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLiteralsOfRandomPhrasesAreWellFormed(t *testing.T) {
	t.Parallel()
	words := strings.Fields(`0 1 3 12 29 31 1000 2019 3rd 1:30 1990s 00s .5 $ € % k m q h a an and of the to between
		one twenty hundred million dozen half point first second last next this may feb march year years quarter
		month days century ago hour minutes pm noon minus ytd didn't`)
	gaps := []string{" ", " ", " ", " ", "", "-", "/", ".", ", ", "'"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var phrase strings.Builder
		for range 1 + random.IntN(7) {
			phrase.WriteString(words[random.IntN(len(words))] + gaps[random.IntN(len(gaps))])
		}
		question, from := phrase.String(), 0
		for _, l := range literalsOf(question) {
			_, isDate := text.ParseISO(l.Date.String())
			inOrder := from <= l.From && l.From < l.To && l.To <= len(text.Tokens(question))
			if !inOrder || !isDate || math.IsNaN(l.Number) || l.Date.IsZero() != (l.Kind == text.NumberLiteral) {
				t.Fatalf("%q gives %+v", question, l)
			}
			from = l.From
		}
	}
}
