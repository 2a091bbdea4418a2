package reproduce

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// writeHeights writes questions on the heights of Alder and Birch, which are 12 and 25, with the given answers.
func writeHeights(t *testing.T, path string, alder, birch int) {
	t.Helper()
	content := fmt.Appendf(nil, "id\tutterance\tcontext\ttargetValue\n"+
		"a\twhat is the height of Alder?\ttrees.csv\t%d\nb\twhat is the height of Birch?\ttrees.csv\t%d\n", alder, birch)
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// tinyRelease has wrong answers in some sets, so that their accuracies differ.
func tinyRelease(t *testing.T) string {
	t.Helper()
	release := t.TempDir()
	if err := errors.Join(
		os.Mkdir(filepath.Join(release, "data"), 0o777),
		os.WriteFile(filepath.Join(release, "trees.tsv"), []byte("Tree\tHeight\nAlder\t12\nBirch\t25\nCedar\t31\n"), 0o666),
	); err != nil {
		t.Fatal(err)
	}
	for set, answers := range map[Set][2]int{Split1: {12, 25}, Split2: {12, 999}, Split3: {999, 999}, Test: {12, 25}} {
		train, score := set.files(release)
		writeHeights(t, train, 12, 25)
		writeHeights(t, score, answers[0], answers[1])
	}
	return release
}

func runParser(t *testing.T, release string, opts ParserOptions) (rows []ParserRow, trained []Set) {
	t.Helper()
	opts.Started = func(_ string, set Set) { trained = append(trained, set) }
	rows, err := Parser(t.Context(), release, opts)
	if err != nil {
		t.Fatal(err)
	}
	return rows, trained
}

func TestEveryParserRowIsTrained(t *testing.T) {
	rows, trained := runParser(t, tinyRelease(t), ParserOptions{Work: t.TempDir(), Sets: []Set{Test}})
	if len(rows) != 7 || len(trained) != 7 {
		t.Fatalf("%d rows from %d runs", len(rows), len(trained))
	}
	for _, row := range rows {
		if _, hasDev := row.Dev(); hasDev || !maps.Equal(row.Accuracy, map[Set]float64{Test: 100}) {
			t.Errorf("%s: accuracies %v", row.Name, row.Accuracy)
		}
	}
}

func TestInterruptedParserRunsResume(t *testing.T) {
	release, opts := tinyRelease(t), ParserOptions{Work: t.TempDir(), Rows: []string{"top"}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Finished = func(string, Set, float64) { cancel() }
	if _, err := Parser(ctx, release, opts); !errors.Is(err, context.Canceled) {
		t.Fatalf("error %v", err)
	}
	rows, trained := runParser(t, release, opts)
	if !slices.Equal(trained, []Set{Test, Split2, Split3}) {
		t.Errorf("trained %v after the first split", trained)
	}
	if dev, _ := rows[0].Dev(); dev != (Spread{Mean: 50, Lowest: 0, Highest: 100}) {
		t.Errorf("dev is %+v", dev)
	}
}

func TestParserRunsAreRepeatedOnlyAfterAChange(t *testing.T) {
	release, opts := tinyRelease(t), ParserOptions{Work: t.TempDir(), Rows: []string{"top"}, Sets: []Set{Split1}}
	expect := func(when string, runs int, accuracy float64) {
		t.Helper()
		if rows, trained := runParser(t, release, opts); len(trained) != runs || rows[0].Accuracy[Split1] != accuracy {
			t.Errorf("%s: %d runs give %v", when, len(trained), rows[0].Accuracy)
		}
	}
	expect("at first", 1, 100)
	expect("with no change", 0, 100)
	saved, err := filepath.Glob(filepath.Join(opts.Work, "*"))
	if err != nil || len(saved) != 1 || os.Truncate(saved[0], 9) != nil {
		t.Fatalf("saved %v, %v", saved, err)
	}
	expect("with a damaged entry", 1, 100)
	opts.Epochs = 2
	expect("with other epochs", 1, 100)
	_, score := Split1.files(release)
	writeHeights(t, score, 12, 999)
	expect("with other questions", 1, 50)
}
