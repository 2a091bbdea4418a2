package distill

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

const longestLine = 1 << 20

// readText reads vectors as GloVe, Paragram and word2vec write them: on each
// line a word and its numbers. Such files put common words first, so it keeps
// the first words that fit.
func readText(ctx context.Context, path string, opts Options) (words []string, rows [][]float32, err error) {
	if len(opts.WordFiles) > 0 {
		return nil, nil, errors.New("only a model folder can give vectors to extra words")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	kept, numbers, width := newVocabulary(opts.MaxBytes), smallNumbers(), 0
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, longestLine)
	for line := 1; lines.Scan() && ctx.Err() == nil; line++ {
		fields := strings.FieldsFunc(lines.Text(), func(r rune) bool { return r == ' ' || r == '\t' })
		if len(fields) == 0 || line == 1 && isHeader(fields) {
			continue
		}
		if width == 0 {
			width = len(fields) - 1
		}
		if width == 0 || len(fields) <= width {
			return nil, nil, fmt.Errorf("line %d: too few numbers for a word vector", line)
		}
		// A few of GloVe's entries are several words.
		word := text.Fold(strings.Join(fields[:len(fields)-width], " "))
		if kept.has(word) || !isAlphabetic(word) && !slices.Contains(numbers, word) {
			continue
		}
		row, err := parseRow(fields[len(fields)-width:])
		if err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", line, err)
		}
		if !kept.add(strings.Clone(word), min(opts.Dimensions, width)) {
			break
		}
		rows = append(rows, row)
	}
	return kept.words, rows, errors.Join(lines.Err(), ctx.Err())
}

// isHeader recognises word2vec's first line: the counts of words and dimensions.
func isHeader(fields []string) bool {
	return len(fields) <= 2 && strings.Trim(strings.Join(fields, ""), "0123456789") == ""
}

func parseRow(fields []string) ([]float32, error) {
	row := make([]float32, len(fields))
	for i, field := range fields {
		x, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("%.20q is not a number", field)
		}
		row[i] = float32(x)
	}
	return row, nil
}
