package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/unanimous"
)

func newUnanimousPredictCommand() *cobra.Command {
	var train string
	var explain bool
	var opts unanimous.Options
	cmd := &cobra.Command{
		Use:   "predict --train PAIRS",
		Short: `Print each input's target atoms, or ? for "don't know"`,
		Long: `Read one input a line, and print its target atoms alphabetically (there may be
none), or ? for "don't know". Each method answers all that the one before does:

  ls   linear system: the input is a weighted sum of training inputs
  lp   linear program: also uses that no count is negative
  ilp  integer program: also uses that counts are whole`,
		Example: `  echo "area of Ohio" | tabask unanimous predict --train pairs.tsv --explain`,
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			examples, lines, err := readTraining(train, unanimous.ReadPairs)
			if err != nil {
				return err
			}
			model, err := unanimous.Train(examples, opts)
			if err != nil {
				return blameLines(train, lines, err)
			}
			for _, i := range model.Dropped() {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s: dropped line %d as noise\n", printable(train), lines[i])
			}
			return unanimous.ReadInputs(cmd.InOrStdin(), func(source []string) error {
				if explain {
					return printExplained(cmd.OutOrStdout(), model, examples, source)
				}
				return printTarget(cmd.OutOrStdout(), model, source)
			})
		},
	}
	cmd.Flags().StringVar(&train, "train", "", "learn from the examples in `PAIRS`")
	addMethodFlags(cmd, &opts, unanimous.LinearSystem)
	cmd.Flags().BoolVar(&explain, "explain", false, "after each answer and a tab, print the sum of examples that proves it")
	cmd.Flags().IntVar(&opts.Budget, "budget", 0, "with ilp, allow for `N` target atoms added to or missing from the examples")
	cmd.Flags().BoolVar(&opts.Filter, "filter", false, "with ls or lp, drop the examples that look like noise; this voids the guarantee")
	return cmd
}

func newDenotationsCommand() *cobra.Command {
	var train string
	var opts unanimous.Options
	cmd := &cobra.Command{
		Use:   "denotations --train CHOICES",
		Short: "Predict from examples that each have several candidate targets",
		Long: `Predict as "tabask unanimous predict" does, from examples whose target is only
known to be one of several, such as all the forms that give a question's answer.
CHOICES has lines of "source atoms<TAB>candidate<TAB>candidate...". An answer holds
whichever candidates are the true ones.`,
		Example: "  tabask unanimous denotations --train choices.tsv < inputs.txt",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			choices, lines, err := readTraining(train, unanimous.ReadChoices)
			if err != nil {
				return err
			}
			model, err := unanimous.TrainOnDenotations(choices, opts)
			if err != nil {
				return blameLines(train, lines, err)
			}
			return unanimous.ReadInputs(cmd.InOrStdin(), func(source []string) error {
				return printTarget(cmd.OutOrStdout(), model, source)
			})
		},
	}
	cmd.Flags().StringVar(&train, "train", "", "learn from the examples in `CHOICES`")
	addMethodFlags(cmd, &opts, unanimous.IntegerProgram)
	return cmd
}

func addMethodFlags(cmd *cobra.Command, opts *unanimous.Options, usual unanimous.Method) {
	cmd.Flags().StringVar((*string)(&opts.Method), "method", string(usual), "test for unanimity with `METHOD`: ls, lp or ilp")
	cmd.Flags().IntVar(&opts.NodeLimit, "node-limit", unanimous.DefaultNodeLimit, "with ilp, give up a search after `N` nodes")
}

func printTarget(w io.Writer, model *unanimous.Model, source []string) error {
	target, ok := model.Answer(source)
	if !ok {
		target = []string{unanimous.DontKnow}
	}
	return printBags(w, alphabetical(target))
}

func printExplained(w io.Writer, model *unanimous.Model, examples []unanimous.Example, source []string) error {
	p, ok := model.Predict(source)
	switch {
	case !ok:
		return printBags(w, []string{unanimous.DontKnow})
	case len(p.Certificate) == 0:
		return printBags(w, alphabetical(p.Target), []string{"every mapping that fits agrees"})
	}
	return printBags(w, alphabetical(p.Target), []string{p.Equation(source, examples)})
}

// alphabetical ignores case, so that "area" comes before "OH".
func alphabetical(atoms []string) []string {
	return slices.SortedStableFunc(slices.Values(atoms), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
}
