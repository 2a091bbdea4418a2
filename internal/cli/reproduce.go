package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
)

func newReproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce",
		Short: "Repeat a paper's experiments, and print our figures beside its own",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newReproduceParserCommand(), newReproduceSpuriousnessCommand(), newReproduceArtificialCommand(), newReproduceGeoQueryCommand(), newReproduceTeachingCommand(), newReproduceTrustCommand())
	return cmd
}

func newReproduceParserCommand() *cobra.Command {
	var data string
	var sets []string
	var opts reproduce.ParserOptions
	cmd := &cobra.Command{
		Use:   "parser --data FOLDER",
		Short: "Train and score a parser with each objective (Table 3)",
		Long: `Repeat Table 3 of "Tackling Spuriousness with Similarity": train a parser for
each row on WikiTableQuestions alone, and print its accuracy beside the paper's.
Dev is the mean of the splits, and spread runs from the lowest to the highest.

The whole table takes 28 training runs. Each is saved in the work folder as it
ends, so the same command resumes after an interruption. Use a new work folder
to measure another version of tabask. The rows are:

  ` + strings.Join(reproduce.ParserRowNames(), "\n  "),
		Example: "  tabask reproduce parser --data wtq --rows likelihood,top --sets 1",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if data == "" {
				return errors.New(`name the WikiTableQuestions folder with --data; "tabask data fetch wtq" downloads it`)
			}
			for _, set := range sets {
				opts.Sets = append(opts.Sets, reproduce.Set(set))
			}
			meter := reportParserRuns(cmd.ErrOrStderr(), &opts)
			rows, err := reproduce.Parser(cmd.Context(), data, opts)
			meter.clear()
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), formatParserRows(rows))
			return err
		},
	}
	cmd.Flags().StringVar(&data, "data", "", "read WikiTableQuestions from `FOLDER`")
	cmd.Flags().StringVar(&opts.Work, "work", "", "keep finished runs in `FOLDER` (default: tabask/reproduce in your cache folder)")
	cmd.Flags().IntVar(&opts.Epochs, "epochs", 0, "train each parser for `N` epochs; 0 leaves it to the trainer")
	cmd.Flags().StringVar(&opts.Vectors, "vectors", "", "train with the word vectors in `FILE`")
	cmd.Flags().StringSliceVar(&opts.Rows, "rows", nil, "run only the rows in a comma-separated `LIST`")
	cmd.Flags().StringSliceVar(&sets, "sets", nil, "run only the sets in `LIST`, out of 1,2,3,test")
	return cmd
}

// reportParserRuns makes opts write each run's start, epochs and accuracy to w.
func reportParserRuns(w io.Writer, opts *reproduce.ParserOptions) *progress {
	meter := newProgress(w)
	opts.Progress = meter.update
	opts.Started = func(row string, set reproduce.Set) {
		meter.started = time.Now()
		fmt.Fprintf(w, "%s on set %s: training\n", row, set)
	}
	opts.Finished = func(row string, set reproduce.Set, accuracy float64) {
		fmt.Fprintf(w, "%s on set %s: %.1f%%\n", row, set, accuracy)
	}
	return meter
}

func formatParserRows(rows []reproduce.ParserRow) string {
	figure := func(accuracy float64) string { return fmt.Sprintf("%.1f", accuracy) }
	cells := make([][]string, len(rows))
	for i, row := range rows {
		dev, spread, test := "-", "-", "-"
		if splits, ok := row.Dev(); ok {
			dev, spread = figure(splits.Mean), figure(splits.Lowest)+" to "+figure(splits.Highest)
		}
		if accuracy, ok := row.Accuracy[reproduce.Test]; ok {
			test = figure(accuracy)
		}
		cells[i] = []string{row.Name, dev, spread, figure(row.PaperDev), test, figure(row.PaperTest)}
	}
	return formatGrid("", []string{"row", "dev", "spread", "paper dev", "test", "paper test"}, cells)
}
