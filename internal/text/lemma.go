package text

import (
	"strings"

	"github.com/kljensen/snowball/english"
)

// irregularForms lists, for a base word, the forms that a stemmer cannot bring to it.
// Forms that are more often another word in tables (left, rose, found, saw) stay out.
var irregularForms = map[string]string{
	"analysis": "analyses", "be": "am are is was were been", "beat": "beaten",
	"become": "became", "begin": "began begun", "birth": "born", "break": "broke broken",
	"bring": "brought", "build": "built", "bus": "buses", "buy": "bought", "catch": "caught",
	"child": "children", "choose": "chose chosen", "come": "came", "criterion": "criteria",
	"die": "death deaths", "do": "did does done", "draw": "drew drawn", "drink": "drank drunk",
	"drive": "drove driven", "eat": "ate eaten", "fall": "fell fallen", "fight": "fought",
	"fly": "flew flown", "foot": "feet", "get": "got gotten", "give": "gave given",
	"go": "goes went gone", "grow": "grew grown", "half": "halves", "have": "has had",
	"hold": "held", "index": "indices", "keep": "kept", "knife": "knives", "know": "knew known",
	"lead": "led", "lend": "lent", "lose": "lost loss losses", "make": "made", "man": "men",
	"meet": "met", "mouse": "mice", "pay": "paid", "person": "people", "quiz": "quizzes",
	"ride": "rode ridden", "rise": "risen", "run": "ran", "say": "said", "see": "seen",
	"sell": "sold sale sales", "send": "sent", "shelf": "shelves", "shoot": "shot shots",
	"show": "shown", "sing": "sang sung", "sink": "sank sunk", "speak": "spoke spoken",
	"spend": "spent", "stand": "stood", "steal": "stole stolen", "strike": "struck",
	"swim": "swam swum", "take": "took taken", "teach": "taught", "tell": "told",
	"throw": "threw thrown", "tooth": "teeth", "wear": "wore worn", "wife": "wives", "win": "won",
	"withdraw": "withdrew withdrawn", "woman": "women", "write": "wrote written",
}

var irregularLemmas = func() map[string]string {
	lemmas := make(map[string]string)
	for base, forms := range irregularForms {
		for form := range strings.FieldsSeq(forms) {
			lemmas[form] = english.Stem(base, true)
		}
	}
	return lemmas
}()

// Lemma returns the stem that the forms of a word share: "won", "wins" and "winning"
// all give "win". A stem is a key to compare, and need not be a word.
func Lemma(word string) string {
	word = Fold(word)
	if startsNumeral(word) {
		if lemmas := Lemmas(word); len(lemmas) == 1 {
			return lemmas[0]
		}
	}
	return foldedLemma(word)
}

func foldedLemma(word string) string {
	if lemma, ok := irregularLemmas[word]; ok {
		return lemma
	}
	if !hasStemmableEnding(word) {
		return word
	}
	return english.Stem(word, true)
}

// hasStemmableEnding reports whether a Snowball rule could apply. Most names have no
// such ending, and the stemmer costs far more than the rest of tokenizing.
func hasStemmableEnding(word string) bool {
	if len(word) <= 2 {
		return false
	}
	switch ending := word[len(word)-2:]; ending {
	case "ed", "ng", "al", "ul", "ll", "sm", "er", "nt", "ic", "li", "ti", "ci", "gi":
		return true
	case "on":
		return strings.HasSuffix(word, "ion")
	case "or":
		return strings.HasSuffix(word, "ator")
	default:
		return ending[1] == 's' || ending[1] == 'e' || ending[1] == 'y'
	}
}

// stopWords leaves out negations and words of order or comparison (not, before, over),
// because a reading that ignores one of those is wrong.
var stopWords = setOfWords(`
	a an the this that these those there here
	about as at by during for from in into of on onto to upon with within and or
	am are be been being is was were do does did done doing has have had having
	can could may might must shall should will would
	i me my we us our you your he him his she her hers it its they them their theirs
	itself himself herself themselves
	how what when where which who whom whose why`)

// IsStop reports whether a folded word is a function word: an article, preposition,
// auxiliary, pronoun or wh-word.
func IsStop(word string) bool { return stopWords[word] }

func setOfWords(words string) map[string]bool {
	set := make(map[string]bool)
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
