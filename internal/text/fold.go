package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// plainForms holds the lower-case characters that Unicode does not decompose.
var plainForms = map[rune]string{
	'ł': "l", 'ø': "o", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'ŧ': "t", 'ə': "e",
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'þ': "th", 'ĳ': "ij", 'ς': "σ",
	'ﬀ': "ff", 'ﬁ': "fi", 'ﬂ': "fl",
	'‘': "'", '’': "'", '‚': "'", '′': "'", '´': "'", 'ʻ': "'", 'ʼ': "'",
	'“': `"`, '”': `"`, '„': `"`, '″': `"`, '«': `"`, '»': `"`,
	'‐': "-", '‑': "-", '‒': "-", '–': "-", '—': "-", '―': "-", '−': "-",
	'…': "...",
}

// Fold returns s in lower case, without accents, with plain quotes, dashes and widths, and
// with its spaces collapsed and trimmed. ASCII that is already folded is not copied.
func Fold(s string) string {
	ascii, tidy := true, true
	for i := range len(s) {
		switch c := s[i]; {
		case c >= utf8.RuneSelf:
			ascii = false
		case c < ' ', c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' '):
			tidy = false
		}
	}
	switch {
	case !ascii:
		return collapseSpaces(foldUnicode(s))
	case !tidy:
		return collapseSpaces(strings.ToLower(s))
	}
	return strings.ToLower(s)
}

func collapseSpaces(s string) string {
	return strings.Join(strings.Fields(s), " ")
}

func foldUnicode(s string) string {
	var folded strings.Builder
	folded.Grow(len(s))
	for _, r := range norm.NFD.String(s) {
		r = unicode.ToLower(narrow(r))
		if r < utf8.RuneSelf {
			folded.WriteByte(byte(r))
		} else if plain, ok := plainForms[r]; ok {
			folded.WriteString(plain)
		} else if !isAccent(r) && !unicode.Is(unicode.Cf, r) {
			folded.WriteRune(r)
		}
	}
	return norm.NFC.String(folded.String())
}

// narrow turns the full-width form of an ASCII character into that character.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - ('！' - '!')
	}
	return r
}

// isAccent is narrower than unicode.IsMark: in kana and Indic scripts, marks spell the word.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }
