package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/training"
)

func newEvalCommand() *cobra.Command {
	var flags modelFlags
	var misses, kinds, asJSON bool
	cmd := &cobra.Command{
		Use:   "eval EXAMPLES",
		Short: "Measure a model on examples with answers",
		Long: `Measure a model on examples with answers. The figures are in percent:

  accuracy   answerable questions whose best reading is right, declined or not
  oracle     answerable questions for which any program that was run is right
  coverage   answerable questions that were answered
  precision  answers that are right; an answer to an unanswerable question is wrong
  declined   unanswerable questions that were declined

` + examplesHelp,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := flags.load()
			if err != nil {
				return err
			}
			evaluation, err := training.Evaluate(cmd.Context(), model, args[0], flags.options)
			if err != nil {
				return err
			}
			r := newReport(evaluation, kinds, misses)
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), r)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), r.format())
			return err
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&misses, "misses", false, "also list each question that went wrong")
	cmd.Flags().BoolVar(&kinds, "kinds", false, "also give the figures for each kind of example")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// report is the part of an evaluation that was asked for.
type report struct {
	figures
	Kinds  map[string]figures `json:"kinds,omitzero"`
	Misses []training.Miss    `json:"misses,omitzero"`
}

type figures struct {
	Questions int     `json:"questions"`
	Accuracy  percent `json:"accuracy"`
	Oracle    percent `json:"oracle"`
	Coverage  percent `json:"coverage"`
	Precision percent `json:"precision"`
	Declined  percent `json:"declined"`
	Wrong     int     `json:"wrong"`
}

// percent is a rate shown to one decimal.
type percent training.Rate

func (p percent) format(undefined string) string {
	if value, ok := training.Rate(p).Percent(); ok {
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return undefined
}

func (p percent) MarshalJSON() ([]byte, error) { return []byte(p.format("null")), nil }

func newReport(evaluation *training.Evaluation, withKinds, withMisses bool) report {
	r := report{figures: newFigures(evaluation.Total)}
	if withKinds {
		r.Kinds = map[string]figures{}
		for kind, tally := range evaluation.Kinds {
			r.Kinds[kind] = newFigures(tally)
		}
	}
	if withMisses {
		r.Misses = append([]training.Miss{}, evaluation.Misses...)
	}
	return r
}

func newFigures(t training.Tally) figures {
	return figures{
		Questions: t.Questions(),
		Accuracy:  percent(t.Accuracy()),
		Oracle:    percent(t.Oracle()),
		Coverage:  percent(t.Coverage()),
		Precision: percent(t.Precision()),
		Declined:  percent(t.Declined()),
		Wrong:     t.WrongAnswers,
	}
}

func (r report) format() string {
	var out strings.Builder
	for _, miss := range r.Misses {
		out.WriteString(formatMiss(miss) + "\n")
	}
	var rows [][]string
	for _, kind := range slices.Sorted(maps.Keys(r.Kinds)) {
		rows = append(rows, r.Kinds[kind].row(kind))
	}
	header := []string{"kind", "questions", "accuracy", "oracle", "coverage", "precision", "declined", "wrong"}
	return out.String() + formatGrid("", header, append(rows, r.row("all")))
}

func (f figures) row(label string) []string {
	row := []string{label, strconv.Itoa(f.Questions)}
	for _, p := range []percent{f.Accuracy, f.Oracle, f.Coverage, f.Precision, f.Declined} {
		row = append(row, p.format("-"))
	}
	return append(row, strconv.Itoa(f.Wrong))
}

// formatMiss fills one line, so that misses can be searched and counted.
func formatMiss(miss training.Miss) string {
	want, found := "a refusal", "no right reading"
	if miss.Want != nil {
		want = preview(miss.Want)
	}
	if miss.Rank > 0 {
		found = fmt.Sprintf("reading %d is right", miss.Rank)
	}
	fields := []string{string(miss.Status), miss.ID, miss.Question, miss.English, "got " + preview(miss.Got), "want " + want, found}
	return printable(strings.Join(fields, " | "))
}
