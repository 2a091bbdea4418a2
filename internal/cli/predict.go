package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/training"
)

const examplesHelp = `EXAMPLES is a WikiTableQuestions .tsv, or JSON Lines such as

  {"id": "q1", "question": "revenue by region", "table": "orders.csv", "answer": [["North", "120.5"], ["South", "98"]]}

The table's path is relative to the file. An answer is a list of values, a list
of rows, or null for a question that should be declined.`

func newPredictCommand() *cobra.Command {
	var flags modelFlags
	var format string
	cmd := &cobra.Command{
		Use:   "predict EXAMPLES",
		Short: "Print a reply for each example in a file",
		Long: `Print a reply for each example in a file, one a line and in the file's order.
Answers are never read. An example that can't be read gets the status "error",
and the run goes on.

The wtq format is what the official WikiTableQuestions evaluator reads: an id and
the answer's items, separated by tabs. That metric gives nothing for a refusal,
so --min-confidence then defaults to 0.

` + examplesHelp,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			write := writeJSON[training.Prediction]
			switch format {
			case "jsonl":
			case "wtq":
				write = writeWikiPrediction
				if flags.options.MinConfidence == nil {
					flags.options.MinConfidence = new(0.0)
				}
			default:
				return fmt.Errorf("unknown format %q: use jsonl or wtq", format)
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			return training.Predict(cmd.Context(), model, args[0], flags.options, func(p training.Prediction) error {
				if p.Reply.Status == tabask.Failed {
					fmt.Fprintln(cmd.ErrOrStderr(), "tabask: skipped", printable(p.Reply.Reason))
				}
				return write(cmd.OutOrStdout(), p)
			})
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&format, "format", "jsonl", "print replies in `FORMAT`: jsonl or wtq")
	return cmd
}

// writeWikiPrediction turns tabs and line breaks into spaces: the evaluator
// reads no escapes, and treats all white space alike.
func writeWikiPrediction(w io.Writer, p training.Prediction) error {
	fields := []string{printable(p.ID)}
	for _, row := range p.Reply.Answer {
		for _, item := range row {
			fields = append(fields, printable(item))
		}
	}
	_, err := fmt.Fprintln(w, strings.Join(fields, "\t"))
	return err
}
