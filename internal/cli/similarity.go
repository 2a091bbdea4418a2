package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
	"github.com/tabask/tabask/training"
)

const labelledHelp = `Each line of the labelled file has five tab-separated fields: a question's
number, the question, a consistent program's English, its formula, and True if
it is right or False if it is spurious.`

func newSimilarityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "similarity",
		Short: "Compare questions with the English of programs",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newSimilarityScoreCommand(), newSimilarityTrainCommand(), newSimilarityNoiseCommand())
	return cmd
}

// similarityFlags choose a similarity model.
type similarityFlags struct{ kind, path string }

func (f *similarityFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.kind, "kind", "bow", "use the model of this `KIND`: bow (bag of words) or lstm")
	cmd.Flags().StringVar(&f.path, "model", "", "read the LSTM, or other word vectors for bow, from `FILE`")
}

func (f *similarityFlags) load() (*training.Similarity, error) {
	switch {
	case f.kind == "bow":
		return training.BagOfWords(f.path)
	case f.kind != "lstm":
		return nil, fmt.Errorf("unknown kind %q: choose bow or lstm", f.kind)
	case f.path == "":
		return nil, errors.New(`name the LSTM's file with --model; "tabask similarity train" writes one`)
	}
	return training.LoadLSTM(f.path)
}

func newSimilarityScoreCommand() *cobra.Command {
	var flags similarityFlags
	cmd := &cobra.Command{
		Use:     "score",
		Short:   "Print the cosine of each question<TAB>sentence line of standard input",
		Example: `  printf 'who won most?\tthe Team with the highest Wins\n' | tabask similarity score --kind bow`,
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			model, err := flags.load()
			if err != nil {
				return err
			}
			return scorePairs(model, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	flags.addTo(cmd)
	return cmd
}

func scorePairs(model *training.Similarity, in io.Reader, out io.Writer) error {
	const maxLineBytes = 1 << 20
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		question, sentence, ok := strings.Cut(lines.Text(), "\t")
		if !ok {
			return fmt.Errorf("line %d: want a question, a tab and a sentence", number)
		}
		if _, err := fmt.Fprintf(out, "%.6f\n", model.Score(question, sentence)); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than 1 MB", number)
	}
	return lines.Err()
}

func newSimilarityTrainCommand() *cobra.Command {
	var output string
	var opts training.LSTMOptions
	cmd := &cobra.Command{
		Use:   "train EXAMPLES... -o FILE",
		Short: "Learn an LSTM from the parser's programs for questions with answers",
		Long: `Learn an LSTM that puts a question nearer to the programs that reach its answer
than to those that don't. The same examples and seed give the same file.

` + examplesHelp,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, files []string) error {
			if output == "" {
				return errors.New("name the file to write with -o")
			}
			if err := checkOutput(output, append([]string{opts.Exclude, opts.Parser}, files...)); err != nil {
				return fmt.Errorf("can't write %s: %w", output, err)
			}
			meter := newProgress(cmd.ErrOrStderr())
			opts.Progress = meter.update
			lstm, err := training.TrainLSTM(cmd.Context(), files, opts)
			meter.clear()
			if err != nil {
				return err
			}
			if err := lstm.Save(output); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(output))
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the LSTM to `FILE`")
	cmd.Flags().StringVar(&opts.Exclude, "exclude", "", "leave out the questions of the labelled `FILE`")
	cmd.Flags().IntVar(&opts.Size, "size", 0, "give the embeddings and the state `N` dimensions; 0 leaves it to the trainer")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "draw the first weights and the triplets with seed `N`")
	addLSTMFlags(cmd, &opts.Parser, &opts.Epochs, &opts.RandomStart)
	return cmd
}

func addLSTMFlags(cmd *cobra.Command, parser *string, epochs *int, randomStart *bool) {
	cmd.Flags().StringVar(parser, "parser", "", "train the LSTM on the programs of the model in `FILE`, not the built-in one")
	cmd.Flags().IntVar(epochs, "epochs", 0, "draw `N` triplets for each question; 0 leaves it to the trainer")
	cmd.Flags().BoolVar(randomStart, "random-start", false, "start the LSTM's embeddings at random, not from the word vectors")
}

func newSimilarityNoiseCommand() *cobra.Command {
	var flags similarityFlags
	cmd := &cobra.Command{
		Use:   "noise LABELLED",
		Short: "Measure how much reward a similarity model gives to spurious programs",
		Long: `Print the share of the reward that goes to spurious programs and, in brackets,
the number of questions left without a right one. Ties count by their average.

` + labelledHelp,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := flags.load()
			if err != nil {
				return err
			}
			rows, err := model.Noise(args[0])
			if err != nil {
				return err
			}
			var cells [][]string
			for _, row := range rows {
				cells = append(cells, []string{row.Reward, formatNoise(row.Noise, 3)})
			}
			_, err = io.WriteString(cmd.OutOrStdout(), formatGrid("", []string{"reward", "noise"}, cells))
			return err
		},
	}
	flags.addTo(cmd)
	return cmd
}

func formatNoise(n training.Noise, decimals int) string {
	return fmt.Sprintf("%.*f (%.0f)", decimals, n.Share, n.Lost)
}

func newReproduceSpuriousnessCommand() *cobra.Command {
	var data, labelled string
	var opts reproduce.SpuriousnessOptions
	cmd := &cobra.Command{
		Use:   "spuriousness --data FOLDER",
		Short: "Measure the noise of both similarity models (Table 2)",
		Long: `Repeat Table 2 of "Tackling Spuriousness with Similarity": train the LSTM on
WikiTableQuestions without the labelled questions, and print each model's noise
beside the paper's. In brackets are the questions left without a right program.

The LSTM's figures are saved in the work folder, so the same command does not
train it twice. Use a new work folder to measure another version of tabask.

The labels are evaluationData.tsv of github.com/ReslerAL/nlpProj.
` + labelledHelp,
		Example: "  tabask reproduce spuriousness --data wtq --labelled evaluationData.tsv",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if data == "" {
				return errors.New(`name the WikiTableQuestions folder with --data; "tabask data fetch wtq" downloads it`)
			}
			meter := newProgress(cmd.ErrOrStderr())
			opts.Progress = meter.update
			labels := cmp.Or(labelled, filepath.Join(data, "..", "spuriousness", "labelled.tsv"))
			rows, err := reproduce.Spuriousness(cmd.Context(), data, labels, opts)
			meter.clear()
			if err != nil {
				return err
			}
			var cells [][]string
			for _, r := range rows {
				cells = append(cells, []string{
					r.Reward, formatNoise(r.BagOfWords, 3), formatNoise(r.PaperBagOfWords, 2), formatNoise(r.LSTM, 3), formatNoise(r.PaperLSTM, 2),
				})
			}
			_, err = io.WriteString(cmd.OutOrStdout(), formatGrid("", []string{"reward", "bow", "paper bow", "lstm", "paper lstm"}, cells))
			return err
		},
	}
	cmd.Flags().StringVar(&data, "data", "", "read WikiTableQuestions from `FOLDER`")
	cmd.Flags().StringVar(&labelled, "labelled", "", "read the labels from `FILE` (default: spuriousness/labelled.tsv beside the data folder)")
	cmd.Flags().StringVar(&opts.Work, "work", "", "keep finished runs in `FOLDER` (default: tabask/reproduce in your cache folder)")
	addLSTMFlags(cmd, &opts.Parser, &opts.Epochs, &opts.RandomStart)
	return cmd
}
