package distill

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// vocabulary collects distinct words while their table has room.
type vocabulary struct {
	words []string
	seen  map[string]bool
	room  int // bytes
}

func newVocabulary(maxBytes int) *vocabulary {
	return &vocabulary{seen: map[string]bool{}, room: maxBytes - vectors.EmptySize}
}

func (v *vocabulary) has(word string) bool { return v.seen[word] }

// add reports whether there was room for the word.
func (v *vocabulary) add(word string, dimensions int) bool {
	if v.room -= vectors.WordSize(word, dimensions); v.room < 0 {
		return false
	}
	v.words, v.seen[word] = append(v.words, word), true
	return true
}

func smallNumbers() []string {
	numbers := make([]string, 101)
	for n := range numbers {
		numbers[n] = strconv.Itoa(n)
	}
	return numbers
}

func isAlphabetic(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// repeatedWords lists the words that the files use at least twice, commonest
// first. A word seen once is as likely to be a slip of the keyboard.
func repeatedWords(files []string) ([]string, error) {
	counts := map[string]int{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		folded := text.Fold(text.SplitName(string(data)))
		for word := range strings.FieldsFuncSeq(folded, func(r rune) bool { return !unicode.IsLetter(r) }) {
			counts[word]++
		}
	}
	maps.DeleteFunc(counts, func(word string, count int) bool { return count < 2 || !isAlphabetic(word) })
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	}), nil
}
