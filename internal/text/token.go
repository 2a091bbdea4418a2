package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is a word, a number in digits, or a symbol that carries meaning.
type Token struct {
	Text, Lemma string  // the folded spelling, and its stem or plain digits
	Start, End  int     // byte offsets in the original string
	Number      float64 // the value of a token in digits (a time in seconds), else NaN
}

// Tokens splits s into words, numbers and the symbols % # $ & < > = <= >= != +.
// Other punctuation only separates. A possessive 's is dropped, and "didn't" gives
// "did" and "not".
func Tokens(s string) []Token {
	var tokens []Token
	scan := tokenScanner{source: s}
	for token, ok := scan.next(); ok; token, ok = scan.next() {
		token.Number = math.NaN()
		if startsNumeral(token.Text) {
			token.Number = numeralValue(token.Lemma)
		}
		tokens = append(tokens, token)
	}
	return tokens
}

// Lemmas returns the Lemma of each of the tokens of s.
func Lemmas(s string) []string {
	lemmas := make([]string, 0, strings.Count(s, " ")+1)
	scan := tokenScanner{source: s}
	for token, ok := scan.next(); ok; token, ok = scan.next() {
		lemmas = append(lemmas, token.Lemma)
	}
	return lemmas
}

// tokenScanner yields tokens without their Number, which Lemmas does not need.
type tokenScanner struct {
	source string
	at     int
	queued Token // the second word of a contraction
}

func (s *tokenScanner) next() (Token, bool) {
	if token := s.queued; token.Text != "" {
		s.queued = Token{}
		return token, true
	}
	for s.at < len(s.source) {
		r, size := utf8.DecodeRuneInString(s.source[s.at:])
		switch {
		case isWordLetter(r):
			return s.word(), true
		case digitAt(s.source, s.at), r == '.' && opensFraction(s.source, s.at):
			return s.numeral(), true
		}
		start := s.at
		s.at += size
		if symbol, width := leadingSymbol(s.source[start:], r); symbol != "" {
			s.at = start + width
			return Token{Text: symbol, Lemma: symbol, Start: start, End: s.at}, true
		}
	}
	return Token{}, false
}

func leadingSymbol(s string, first rune) (symbol string, width int) {
	switch first {
	case '<', '>', '!':
		if strings.HasPrefix(s[1:], "=") {
			return s[:2], 2
		}
		if strings.HasPrefix(s, "<>") {
			return "!=", 2
		}
		if first != '!' {
			return s[:1], 1
		}
	case '%', '#', '$', '&', '=', '+':
		return s[:1], 1
	case '≤':
		return "<=", len("≤")
	case '≥':
		return ">=", len("≥")
	case '≠':
		return "!=", len("≠")
	}
	return "", 0
}

// contractedWords gives the word for what follows an apostrophe, or "" to drop it.
var contractedWords = map[string]string{
	"s": "", "d": "would", "ll": "will", "m": "am", "re": "are", "ve": "have",
}

// negatedStems are the verbs that change their spelling before n't.
var negatedStems = map[string]string{"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}

func (s *tokenScanner) word() Token {
	start, end := s.at, endOfLetters(s.source, s.at)
	word := Fold(s.source[start:end])
	s.at = end
	suffix, suffixEnd := afterApostrophe(s.source, end)
	if suffix == "t" && len(word) > 2 && s.source[end-1]|0x20 == 'n' {
		end--
		word = word[:len(word)-1]
		if verb, ok := negatedStems[word]; ok {
			word = verb
		}
		s.queued, s.at = wordToken("not", end, suffixEnd), suffixEnd
	} else if full, ok := contractedWords[suffix]; ok {
		s.queued, s.at = wordToken(full, end, suffixEnd), suffixEnd
	}
	if verb, ok := strings.CutSuffix(word, "nt"); ok && s.at == end && end-start == len(word) && negatedWithoutApostrophe[verb] {
		s.queued = wordToken("not", end-2, end)
		word, end = verb, end-2
	}
	return wordToken(word, start, end)
}

// negatedWithoutApostrophe are the verbs whose "nt" can only be a hasty "n't".
var negatedWithoutApostrophe = setOfWords("is are was were do does did has have had could would should")

func wordToken(word string, start, end int) Token {
	return Token{Text: word, Lemma: foldedLemma(word), Start: start, End: end}
}

// afterApostrophe returns the letters that follow an apostrophe at s[at], and their end.
func afterApostrophe(s string, at int) (string, int) {
	r, size := utf8.DecodeRuneInString(s[at:])
	if !isApostrophe(r) {
		return "", at
	}
	end := endOfLetters(s, at+size)
	return Fold(s[at+size : end]), end
}

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == '`' || r == '´' || r == 'ʼ' || r == 'ʻ'
}

func isWordLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return unicode.IsLetter(r) && !isApostrophe(r)
}

func endOfLetters(s string, at int) int {
	const softHyphen = '\u00ad'
	for i, r := range s[at:] {
		if !isWordLetter(r) && (r < utf8.RuneSelf || !unicode.IsMark(r) && r != softHyphen) {
			return at + i
		}
	}
	return len(s)
}

func (s *tokenScanner) numeral() Token {
	start, end := s.at, endOfNumeral(s.source, s.at)
	digits := s.source[start:end]
	token := Token{Text: digits, Lemma: strings.ReplaceAll(digits, ",", ""), Start: start, End: end}
	if digits[0] == '.' {
		token.Lemma = "0" + digits
	}
	s.at = end
	if strings.ContainsAny(digits, ".:") {
		return token
	}
	suffix, suffixEnd := afterApostrophe(s.source, end)
	if suffix != "s" {
		suffixEnd = endOfLetters(s.source, end)
		suffix = Fold(s.source[end:suffixEnd])
	}
	switch {
	case isOrdinalSuffix(suffix):
		token.Text += suffix
		token.End, s.at = suffixEnd, suffixEnd
	case suffix == "s" && isDecadeNumeral(digits):
		// The lemma keeps the s, or "the 1990s" would link to a cell that says 1990.
		token.Text += suffix
		token.Lemma = token.Text
		token.End, s.at = suffixEnd, suffixEnd
	case suffix == "s" && suffixEnd > end+1:
		s.at = suffixEnd // a possessive
	}
	return token
}

func isOrdinalSuffix(s string) bool { return s == "st" || s == "nd" || s == "rd" || s == "th" }

func isDecadeNumeral(digits string) bool {
	return (len(digits) == 2 || len(digits) == 4) && digits[len(digits)-1] == '0'
}

func endOfNumeral(s string, start int) int {
	end := endOfDigits(s, start)
	if start >= 2 && s[start-1] == '.' && digitAt(s, start-2) {
		return end // a later part of 5.3.2019
	}
	if digitsAfter(s, end, ':') == 2 {
		end += len(":00")
		if digitsAfter(s, end, ':') == 2 {
			end += len(":00")
		}
	} else if end-start <= 3 && s[start] != '0' {
		for digitsAfter(s, end, ',') == 3 {
			end += len(",000")
		}
	}
	if decimals := digitsAfter(s, end, '.'); decimals > 0 {
		if after := end + 1 + decimals; end == start || digitsAfter(s, after, '.') == 0 {
			return after
		}
	}
	return end
}

// opensFraction tells the point of ".5" from that of "No.5".
func opensFraction(s string, at int) bool {
	return digitAt(s, at+1) && (at == 0 || strings.IndexByte(" \t\n($<>=+-", s[at-1]) >= 0)
}

// digitsAfter counts the digits that follow the separator, if that stands at s[at].
func digitsAfter(s string, at int, separator byte) int {
	if at >= len(s) || s[at] != separator {
		return 0
	}
	return endOfDigits(s, at+1) - at - 1
}

func endOfDigits(s string, at int) int {
	for digitAt(s, at) {
		at++
	}
	return at
}

func digitAt(s string, at int) bool { return at < len(s) && '0' <= s[at] && s[at] <= '9' }

func startsNumeral(word string) bool { return digitAt(word, 0) || strings.HasPrefix(word, ".") }

// numeralValue reads a numeral's lemma, in base 60 across colons.
func numeralValue(lemma string) float64 {
	total := 0.0
	for part := range strings.SplitSeq(strings.TrimSuffix(lemma, "s"), ":") {
		value, err := strconv.ParseFloat(part, 64)
		if err != nil {
			return math.NaN() // too many digits for a float
		}
		total = total*60 + value
	}
	return total
}

// SplitName turns a header or file name into spaced words, keeping their case:
// "DueDate" gives "Due Date", "late_fee" gives "late fee", "StuID" gives "Stu ID".
func SplitName(s string) string {
	runes := []rune(s)
	at := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return ' '
		}
		return runes[i]
	}
	var words strings.Builder
	for i, r := range runes {
		before, after := at(i-1), at(i+1)
		if r == '_' || (r == '.' || r == '-') && unicode.IsLetter(before) && unicode.IsLetter(after) {
			words.WriteByte(' ')
			continue
		}
		pluralAcronym := after == 's' && !unicode.IsLower(at(i+2)) // "IDs"
		endsAcronym := unicode.IsUpper(before) && unicode.IsLower(after) && !pluralAcronym
		followsDigit := unicode.IsDigit(before) && unicode.IsLower(after)
		if unicode.IsUpper(r) && (unicode.IsLower(before) || endsAcronym || followsDigit) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
	}
	return collapseSpaces(words.String())
}
