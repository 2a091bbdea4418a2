package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/unanimous"
)

func newUnanimousCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "unanimous",
		Short: "Map phrases to symbols, answering only when the examples prove it",
		Long: `Learn a mapping from source atoms, such as words, to target atoms, such as
symbols, and answer only when every mapping that fits the examples agrees.

A PAIRS file has lines of "source atoms<TAB>target atoms", with spaces between
atoms. Order is ignored, and repeats count. Inputs are read from standard input,
one a line.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newUnanimousPredictCommand(), newSelectCommand(), newParaphrasesCommand(), newDenotationsCommand(), newGeoQueryCommand())
	return cmd
}

func newSelectCommand() *cobra.Command {
	var train string
	cmd := &cobra.Command{
		Use:   "select [--train PAIRS]",
		Short: "Print the inputs that are worth labelling",
		Long: `Print the inputs whose outputs do not follow from the examples and the inputs
printed before them. Once those are labelled, the linear system answers the rest.`,
		Example: "  tabask unanimous select --train pairs.tsv < unlabelled.txt",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var labelled []unanimous.Example
			var err error
			if train != "" {
				if labelled, _, err = readTraining(train, unanimous.ReadPairs); err != nil {
					return err
				}
			}
			inputs, err := readAllInputs(cmd.InOrStdin())
			if err != nil {
				return err
			}
			for _, i := range unanimous.Select(labelled, inputs) {
				if err := printBags(cmd.OutOrStdout(), inputs[i]); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&train, "train", "", "start from the labelled examples in `PAIRS`")
	return cmd
}

func newParaphrasesCommand() *cobra.Command {
	var train string
	cmd := &cobra.Command{
		Use:   "paraphrases --train PAIRS",
		Short: "Group the inputs that must mean the same",
		Long: `Print each group of inputs that have the same output under every mapping that
fits the examples, on one line, with tabs between them. The output itself need
not be known.`,
		Example: "  tabask unanimous paraphrases --train pairs.tsv < phrases.txt",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			examples, lines, err := readTraining(train, unanimous.ReadPairs)
			if err != nil {
				return err
			}
			system := unanimous.NewSystem()
			for _, e := range examples {
				if err := system.Add(e); err != nil {
					return blameLines(train, lines, err)
				}
			}
			inputs, err := readAllInputs(cmd.InOrStdin())
			if err != nil {
				return err
			}
			inputs = slices.DeleteFunc(inputs, func(source []string) bool { return len(source) == 0 })
			for _, group := range system.Paraphrases(inputs) {
				members := make([][]string, len(group))
				for k, i := range group {
					members[k] = inputs[i]
				}
				if err := printBags(cmd.OutOrStdout(), members...); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&train, "train", "", "learn from the examples in `PAIRS`")
	return cmd
}

func readTraining[T any](path string, read func(io.Reader) ([]T, unanimous.Lines, error)) ([]T, unanimous.Lines, error) {
	if path == "" {
		return nil, nil, errors.New("name the file of examples with --train")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	items, lines, err := read(file)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return items, lines, nil
}

// blameLines makes a contradiction name the file and its lines.
func blameLines(path string, lines unanimous.Lines, err error) error {
	if !errors.As(err, new(*unanimous.Contradiction)) {
		return err
	}
	return fmt.Errorf("%s: %w", path, lines.Explain(err))
}

func readAllInputs(r io.Reader) (inputs [][]string, err error) {
	err = unanimous.ReadInputs(r, func(source []string) error {
		inputs = append(inputs, source)
		return nil
	})
	return inputs, err
}

// printBags writes one line, with tabs between bags. A program that reads it gets
// the atoms as they are, and a terminal gets them made safe.
func printBags(w io.Writer, bags ...[]string) error {
	fields := make([]string, len(bags))
	for i, bag := range bags {
		if fields[i] = strings.Join(bag, " "); isTerminal(w) {
			fields[i] = printable(fields[i])
		}
	}
	_, err := fmt.Fprintln(w, strings.Join(fields, "\t"))
	return err
}
