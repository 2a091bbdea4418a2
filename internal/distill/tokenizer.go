package distill

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// tokenizer splits lower-case ASCII words into BERT's word pieces.
type tokenizer struct {
	Type         string         `json:"type"`
	Continuation string         `json:"continuing_subword_prefix"`
	IDs          map[string]int `json:"vocab"`
}

const firstToken, lastToken = "[CLS]", "[SEP]"

// loadTokenizer reads the word pieces of a model that embeds size tokens.
func loadTokenizer(folder string, size int) (*tokenizer, error) {
	var file struct {
		Model tokenizer `json:"model"`
	}
	if err := readJSON(folder, "tokenizer.json", &file); err != nil {
		return nil, err
	}
	t := &file.Model
	_, hasFirst := t.IDs[firstToken]
	_, hasLast := t.IDs[lastToken]
	if t.Type != "WordPiece" || !hasFirst || !hasLast {
		return nil, errors.New("tokenizer.json is not a BERT WordPiece tokenizer")
	}
	for _, id := range t.IDs {
		if id < 0 || id >= size {
			return nil, errors.New("tokenizer.json has tokens that the model lacks")
		}
	}
	return t, nil
}

func readJSON(folder, name string, into any) error {
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// wholeWords lists the pieces that are words by id, which puts common ones first.
func (t *tokenizer) wholeWords() []string {
	words := slices.SortedFunc(maps.Keys(t.IDs), func(a, b string) int { return cmp.Compare(t.IDs[a], t.IDs[b]) })
	return slices.DeleteFunc(words, func(piece string) bool { return !isAlphabetic(piece) })
}

// split returns the token ids of a sentence of one word, taking the longest
// piece each time. It is nil if the pieces can't spell the word.
func (t *tokenizer) split(word string) []int {
	ids := []int{t.IDs[firstToken]}
	for prefix := ""; word != ""; prefix = t.Continuation {
		id, length := t.longestPiece(prefix, word)
		if length == 0 {
			return nil
		}
		ids, word = append(ids, id), word[length:]
	}
	return append(ids, t.IDs[lastToken])
}

func (t *tokenizer) longestPiece(prefix, rest string) (id, length int) {
	for length = len(rest); length > 0; length-- {
		if id, ok := t.IDs[prefix+rest[:length]]; ok {
			return id, length
		}
	}
	return 0, 0
}
