package link_test

import (
	"testing"

	"github.com/tabask/tabask/internal/link"
)

func TestThesaurusFindsColumns(t *testing.T) {
	for _, c := range []struct {
		header, word string
		want         link.Kinship
	}{
		{"Revenue", "turnover", link.Synonymous},
		{"Height", "tallest", link.Suggestive},
		{"Ht", "tallest", link.Suggestive},
	} {
		q := linked(t, "show the "+c.word, index(t, c.header+"|Colour", "1|red", "2|blue"))
		if len(q.Mentions[0]) != 1 || q.Mentions[0][0].Kinship != c.want || len(q.Mentions[1]) != 0 {
			t.Errorf("%q for %s: mentions %+v", c.word, c.header, q.Mentions)
		}
	}
}

func TestOnlyASentenceAboutTheAnswersFormIsAnAside(t *testing.T) {
	for question, aside := range map[string]string{
		"Is anyone from Sweden? Answer True or False.":         "Answer True or False.",
		"Who has most points? The answer is a single name.":    "The answer is a single name.",
		"How many points are there? Answer for Sweden please.": "",
		"How many points are there? Answer for 2023.":          "",
	} {
		if q := linked(t, question, runners(t)); q.Aside != aside {
			t.Errorf("%s: the aside is %q, want %q", question, q.Aside, aside)
		}
	}
}

func TestANumberInAColumnsNameIsNoLiteral(t *testing.T) {
	q := linked(t, "is round 2 over 5", index(t, "Round 1|Round 2", "1|7", "2|4"))
	if len(q.Literals) != 1 || q.Literals[0].Number != 5 {
		t.Errorf("the literals are %+v, want only 5", q.Literals)
	}
}

func TestAFunctionWordIsNoCodeWithItsLemma(t *testing.T) {
	if q := linked(t, "what is the top score", index(t, "Team|Score", "WAS|7", "BOS|4")); len(q.Values) != 0 {
		t.Errorf("values %+v", q.Values)
	}
}

func TestAMentionEndsAtAComma(t *testing.T) {
	q := linked(t, "the loan id, branch id and fee", index(t, "Loan ID|Branch ID", "1|7", "2|4"))
	if m := q.Mentions[1][0]; q.Spelling(m.Span) != "branch id" || m.Outdone || m.Rivals {
		t.Errorf("the mention is %q: %+v", q.Spelling(m.Span), m)
	}
}

func TestAnAbbreviatedKeyIsFoundByItsNoun(t *testing.T) {
	q := linked(t, "how many suppliers", index(t, "suppkey|custkey", "1|7", "2|4"))
	if len(q.Mentions[0]) != 1 || q.Mentions[0][0].Match != link.Alias || len(q.Mentions[1]) > 0 && q.Mentions[1][0].Spelled != 0 {
		t.Errorf("mentions %+v", q.Mentions)
	}
}

func TestAnArticleIsNoCode(t *testing.T) {
	for question, values := range map[string]int{"how many have a discount over 3": 0, "total discount of flag a": 1} {
		if q := linked(t, question, index(t, "Flag|Discount", "A|7", "R|4", "N|1")); len(q.Values) != values {
			t.Errorf("%s: values %+v", question, q.Values)
		}
	}
}

func TestAVerbInAHeaderIsOnlyLikeAValue(t *testing.T) {
	q := linked(t, "how many shipped in 2023", index(t, "Mode|Ship Date", "Ship|2023-01-05", "Air|2024-02-06", "Rail|2024-03-07"))
	if len(q.Values) != 1 || q.Values[0].Match != link.Misspelt {
		t.Errorf("values %+v", q.Values)
	}
}
