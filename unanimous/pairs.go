package unanimous

import (
	"bufio"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
)

// DontKnow is how text says "don't know". No target atom in a file may be spelled so.
const DontKnow = "?"

// Lines holds the line of a file, from 1, that each example came from.
type Lines []int

// Explain rewords a [*Contradiction] to name lines. Other errors, and nil, are
// returned as they are.
func (l Lines) Explain(err error) error {
	var conflict *Contradiction
	if !errors.As(err, &conflict) {
		return err
	}
	return &lineConflict{conflict, pickAt(l, conflict.Examples)}
}

type lineConflict struct {
	cause *Contradiction
	lines []int
}

func (c *lineConflict) Error() string { return "no mapping fits " + listNumbers("line", c.lines) }
func (c *lineConflict) Unwrap() error { return c.cause }

// ReadPairs reads lines of "source atoms<TAB>target atoms", with spaces between
// atoms. A target may be empty, and blank lines are skipped. The error for a
// malformed file names every bad line.
func ReadPairs(r io.Reader) ([]Example, Lines, error) {
	choices, lines, err := readTabbed(r, 1)
	if err != nil {
		return nil, nil, err
	}
	examples := make([]Example, len(choices))
	for i, c := range choices {
		examples[i] = Example{Source: c.Source, Target: c.Targets[0]}
	}
	return examples, lines, nil
}

// ReadChoices is ReadPairs for lines with one or more candidate targets, each
// after a tab.
func ReadChoices(r io.Reader) ([]Choice, Lines, error) { return readTabbed(r, math.MaxInt) }

func readTabbed(r io.Reader, mostTargets int) ([]Choice, Lines, error) {
	var choices []Choice
	var lines Lines
	var faults []string
	linesWith := map[string][]int{}
	err := eachLine(r, func(number int, line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		c, fault := parseChoice(line, mostTargets)
		if fault == "" {
			choices, lines = append(choices, c), append(lines, number)
			return nil
		}
		if linesWith[fault] == nil {
			faults = append(faults, fault)
		}
		linesWith[fault] = append(linesWith[fault], number)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	if len(faults) == 0 {
		return choices, lines, nil
	}
	for i, fault := range faults {
		faults[i] = listNumbers("line", linesWith[fault]) + ": " + fault
	}
	return nil, nil, errors.New(strings.Join(faults, "; "))
}

func parseChoice(line string, mostTargets int) (c Choice, fault string) {
	fields := strings.Split(line, "\t")
	c.Source = strings.Fields(fields[0])
	switch {
	case len(fields) == 1:
		return c, "no tab between the source and target atoms"
	case len(fields)-1 > mostTargets:
		return c, "more than one tab"
	case len(c.Source) == 0:
		return c, "no source atoms"
	}
	for _, field := range fields[1:] {
		target := strings.Fields(field)
		if slices.Contains(target, DontKnow) {
			return c, `the target atom "?" is kept for "don't know"`
		}
		c.Targets = append(c.Targets, target)
	}
	return c, ""
}

// ReadInputs calls visit with the atoms of each line as soon as it arrives, and
// stops at the first error. A blank line is the empty bag.
func ReadInputs(r io.Reader, visit func(source []string) error) error {
	return eachLine(r, func(_ int, line string) error { return visit(strings.Fields(line)) })
}

func eachLine(r io.Reader, visit func(number int, line string) error) error {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, math.MaxInt)
	for number := 1; scanner.Scan(); number++ {
		line := scanner.Text()
		if number == 1 {
			line = strings.TrimPrefix(line, "\ufeff")
		}
		if err := visit(number, line); err != nil {
			return err
		}
	}
	return scanner.Err()
}
