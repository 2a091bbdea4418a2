package link_test

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

func today() time.Time { return time.Date(2024, time.June, 15, 0, 0, 0, 0, time.UTC) }

// index takes a header and rows, with bars between cells.
func index(t rapid.TB, lines ...string) *link.Index {
	t.Helper()
	var rows [][]string
	for _, line := range lines {
		rows = append(rows, strings.Split(line, "|"))
	}
	source, err := table.New("runners", rows[0], rows[1:])
	if err != nil {
		t.Fatal(err)
	}
	return link.NewIndex(source)
}

func runners(t *testing.T) *link.Index {
	return index(t,
		"Name|Country|Club|Sex|City|Points",
		"Okafor, Grace|Netherlands|Harbour Athletic|F|Utrecht|12",
		"Zoë Müller|GER|Harbour Striders|F|Rotterdam|30",
		"Tomas Lindqvist|Sweden|Valley Harriers|M|Gothenburg|7",
		"Ines Duarte|POR|Valley Harriers|F|Lisbon|21",
		"Pavel Novak|Sweden|Northgate|M|KL|18",
	)
}

func linked(t *testing.T, question string, catalog link.Catalog) *link.Question {
	t.Helper()
	q, err := link.New(catalog, nil).Link(question, today())
	if err != nil {
		t.Fatalf("%q: %v", question, err)
	}
	return q
}

func TestValues(t *testing.T) {
	type value struct {
		words, column, text string
		match               link.Match
		rows                int
		whole, phrase       bool
	}
	catalog := runners(t)
	for question, want := range map[string]value{
		"who runs for valley harriers?":    {"valley harriers", "Club", "Valley Harriers", link.Exact, 2, true, false},
		"where is ZOE MULLER from?":        {"ZOE MULLER", "Name", "Zoë Müller", link.Exact, 1, true, false},
		"what is Lindqvist's club?":        {"Lindqvist", "Name", "Tomas Lindqvist", link.Exact, 1, false, false},
		"who is in a harbour club?":        {"harbour", "Club", "Harbour", link.Exact, 2, false, true},
		"who lives in Roterdam?":           {"Roterdam", "City", "Rotterdam", link.Misspelt, 1, true, false},
		"who lives in Gohtenburg?":         {"Gohtenburg", "City", "Gothenburg", link.Misspelt, 1, true, false},
		"who is Dutch?":                    {"Dutch", "Country", "Netherlands", link.Alias, 1, true, false},
		"who is from Germany?":             {"Germany", "Country", "GER", link.Alias, 1, true, false},
		"how many are female?":             {"female", "Sex", "F", link.Alias, 3, true, false},
		"who lives in Kuala Lumpur?":       {"Kuala Lumpur", "City", "KL", link.Initials, 1, true, false},
		"who runs for north gate?":         {"north gate", "Club", "Northgate", link.Joined, 1, true, false},
		"where does Grace Okafor compete?": {"Grace Okafor", "Name", "Okafor, Grace", link.Scattered, 1, true, false},
	} {
		q := linked(t, question, catalog)
		var got []value
		for _, v := range q.Values {
			got = append(got, value{q.Spelling(v.Span), catalog.Columns()[v.Column].Name, v.Text, v.Match, v.Rows, v.Share == 1, v.Phrase})
		}
		if len(got) == 0 || got[0] != want {
			t.Errorf("%q: values %+v, want first %+v", question, got, want)
		}
	}
}

func TestOtherWordsAndNumbersAreNoValues(t *testing.T) {
	for _, question := range []string{"who is from Uruguay?", "who has 12 points?", "what is it?"} {
		if q := linked(t, question, runners(t)); len(q.Values) != 0 {
			t.Errorf("%q: values %+v", question, q.Values)
		}
	}
}

func TestMentions(t *testing.T) {
	for _, c := range []struct {
		header, words string
		match         link.Match
	}{
		{"Price", "prices", link.Exact},
		{"DueDate", "due date", link.Exact},
		{"late_fee", "late fees", link.Exact},
		{"Order Date", "date of the order", link.Exact},
		{"Qty", "quantity", link.Alias},
		{"Wvl", "wavelength", link.Abbreviated},
		{"YearsSinceLastRaise", "YearsSinceLastRaise", link.Joined},
		{"fname", "first name", link.Abbreviated},
		{"zipcode", "zip code", link.Joined},
		{"GDP", "gross domestic product", link.Initials},
		{"W", "wins", link.Alias},
		{"Attendance", "atendance", link.Misspelt},
	} {
		q := linked(t, "show the "+c.words+" please", index(t, c.header+"|Colour", "1|red", "2|blue"))
		if len(q.Mentions[0]) == 0 || len(q.Mentions[1]) != 0 {
			t.Errorf("%q for %s: mentions %+v", c.words, c.header, q.Mentions)
		} else if m := q.Mentions[0][0]; q.Spelling(m.Span) != c.words || m.Match != c.match {
			t.Errorf("%s: %q by match %d, want %q by %d", c.header, q.Spelling(m.Span), m.Match, c.words, c.match)
		}
	}
}

func TestColumnsCompeteForWords(t *testing.T) {
	catalog := index(t, "Home Score|Away Score", "1|2", "3|4")
	q := linked(t, "what was the home score?", catalog)
	if home, away := q.Mentions[0][0], q.Mentions[1][0]; home.Share != 1 || home.Outdone || home.Rivals || away.Share >= 1 || !away.Outdone {
		t.Errorf("home %+v should outdo away %+v", home, away)
	}
	q = linked(t, "what was the score?", catalog)
	if home, away := q.Mentions[0][0], q.Mentions[1][0]; !home.Rivals || !away.Rivals || home.Outdone || away.Outdone {
		t.Errorf("home %+v and away %+v should be rivals", home, away)
	}
}

func TestQuotes(t *testing.T) {
	catalog := runners(t)
	for question, want := range map[string][]string{
		`who is in "Valley Harriers"?`:        {"Valley Harriers"},
		`is it “Lisbon” or ‘Porto’?`:          {"Lisbon", "Porto"},
		`is it 'Lisbon' or 'Porto'?`:          {"Lisbon", "Porto"},
		`which names have the letter a?`:      {"a"},
		`which names start with P?`:           {"P"},
		`which names contain "van"?`:          {"van"},
		`what's Pavel's club's name?`:         nil,
		`who runs with Pavel?`:                nil,
		`who is "unfinished about the points`: nil,
	} {
		var got []string
		for _, quote := range linked(t, question, catalog).Quotes {
			got = append(got, quote.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: quotes %q, want %q", question, got, want)
		}
	}
}

func TestSpecificsAreNamesAndNumbers(t *testing.T) {
	q := linked(t, "Which runners from Uruguay or sweden have 12 Points?", runners(t))
	var got []string
	for run := range q.Specifics().Runs() {
		got = append(got, q.Spelling(run))
	}
	if want := []string{"Uruguay", "sweden", "12"}; !slices.Equal(got, want) {
		t.Errorf("specifics %q, want %q", got, want)
	}
	if q.TableName != link.At(1) {
		t.Errorf("the table is named at %b", q.TableName)
	}
}

func TestLimits(t *testing.T) {
	catalog := runners(t)
	for name, c := range map[string]struct {
		question string
		want     error
	}{
		"empty":          {"", link.ErrEmpty},
		"punctuation":    {" ?! ", link.ErrEmpty},
		"too many words": {strings.Repeat("club ", link.MaxWords+1), link.ErrLong},
		"one huge word":  {strings.Repeat("x", 1<<20), link.ErrLong},
	} {
		if _, err := link.New(catalog, nil).Link(c.question, today()); !errors.Is(err, c.want) {
			t.Errorf("%s: error %v, want %v", name, err, c.want)
		}
	}
	q := linked(t, strings.Repeat("club ", link.MaxWords-1)+"Lisbon", catalog)
	if len(q.Values) == 0 || q.Values[0].Span != link.At(link.MaxWords-1) {
		t.Errorf("the last word of the longest question gives %+v", q.Values)
	}
}

func phrases(most int) *rapid.Generator[string] {
	known := rapid.SampledFrom(strings.Fields(`the of who no yes a with starts letter runners name date home score Dutch NED USA
		united states New York NYC Grace Okafor Rotterdam Roterdam Zoë İ ß ½ two 12 3rd 1,200 3-1 1990s march 2019-03-05 % # " ' “ ” didn't`))
	word := rapid.OneOf(known, known, known, rapid.StringN(0, 4, -1), rapid.Just("\xff"))
	return rapid.Custom(func(t *rapid.T) string {
		words := rapid.SliceOfN(word, 0, most).Draw(t, "words")
		return strings.ReplaceAll(strings.Join(words, rapid.SampledFrom([]string{" ", " ", ", ", "-", ""}).Draw(t, "gap")), "|", "")
	})
}

func TestSpansStayInsideAnyQuestion(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	cell := phrases(4).Filter(func(s string) bool { return s == "" || text.Fold(s) != "" })
	line := rapid.Map(rapid.SliceOfN(cell, 3, 3), func(cells []string) string { return strings.Join(cells, "|") })
	rapid.Check(t, func(t *rapid.T) {
		catalog := index(t, rapid.SliceOfN(line, 2, 6).Draw(t, "table")...)
		q, err := link.New(catalog, nil).Link(phrases(link.MaxWords).Draw(t, "question"), today())
		if errors.Is(err, link.ErrEmpty) || errors.Is(err, link.ErrLong) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		all := link.Range(0, len(q.Tokens))
		if marks := q.TableName | q.Capitals | q.Stops | q.Specifics(); !all.Covers(marks) {
			t.Fatalf("marks %b leave the %d words", marks, len(q.Tokens))
		}
		for _, span := range spans(q) {
			if span == 0 || !all.Covers(span) || q.Spelling(span) == "" {
				t.Fatalf("span %b is empty or leaves the %d words", span, len(q.Tokens))
			}
		}
	})
}

func spans(q *link.Question) (all []link.Span) {
	for _, v := range q.Values {
		all = append(all, v.Span)
	}
	for _, m := range slices.Concat(q.Mentions...) {
		all = append(all, m.Span)
	}
	for _, quote := range q.Quotes {
		all = append(all, quote.Span)
	}
	for _, l := range q.Literals {
		all = append(all, link.Range(l.From, l.To))
	}
	return all
}
