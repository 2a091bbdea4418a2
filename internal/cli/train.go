package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/training"
)

func newTrainCommand() *cobra.Command {
	var output, reward string
	var opts training.Options
	cmd := &cobra.Command{
		Use:   "train EXAMPLES... -o MODEL",
		Short: "Learn a model from questions and answers",
		Long: `Learn a model from questions and answers, on all cores. The same examples and
seed give the same model.

` + examplesHelp,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, files []string) error {
			if opts.Epochs < 0 {
				return errors.New("--epochs can't be negative")
			}
			if output == "" {
				return errors.New("name the model file to write with -o")
			}
			if err := checkOutput(output, files); err != nil {
				return fmt.Errorf("can't write %s: %w", output, err)
			}
			if reward != "" {
				if opts.Objective != training.TopElimination && opts.Objective != training.SimilarityMeritocratic {
					return errors.New("--reward-model needs the objective top-elimination or similarity-meritocratic")
				}
				var err error
				if opts.Reward, err = training.LoadLSTM(reward); err != nil {
					return err
				}
			}
			meter := newProgress(cmd.ErrOrStderr())
			opts.Progress = meter.update
			model, err := training.Train(cmd.Context(), files, opts)
			meter.clear()
			if err != nil {
				return err
			}
			if err := model.Save(output); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(output))
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the model to `FILE`")
	cmd.Flags().StringVar(&opts.Vectors, "vectors", "", "use the word vectors in `FILE` instead of the built-in ones")
	cmd.Flags().StringVar((*string)(&opts.Objective), "objective", string(training.SoftmaxMargin), "maximise `NAME`: softmax-margin, likelihood, top, top-elimination, meritocratic or similarity-meritocratic")
	cmd.Flags().Float64Var(&opts.Elimination, "elimination", training.DefaultElimination, "with top-elimination, drop this `SHARE` of the consistent programs")
	cmd.Flags().Float64Var(&opts.Sharpness, "sharpness", training.DefaultSharpness, "with similarity-meritocratic, the softmax's constant `C`")
	cmd.Flags().StringVar(&reward, "reward-model", "", "with either of those, reward by the LSTM in `FILE`, not the bag of words")
	cmd.Flags().BoolVar(&opts.SimilarityFeature, "similarity-feature", false, "score each program's English against the question, as a feature")
	cmd.Flags().BoolVar(&opts.Macros, "macros", false, "search only the shapes of program that similar training questions had")
	cmd.Flags().BoolVar(&opts.SkipCalibration, "skip-calibration", false, "learn the parser alone, in half the time; its confidence is then only a guess")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "shuffle the examples with seed `N`")
	cmd.Flags().IntVar(&opts.Epochs, "epochs", 0, "pass over the examples `N` times; 0 leaves it to the trainer")
	return cmd
}

// checkOutput finds out before a long training run whether its model can be
// saved, and changes nothing at path.
func checkOutput(path string, inputs []string) error {
	if existing, err := os.Stat(path); err == nil {
		if !existing.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
				return errors.New("it holds the examples")
			}
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return withoutPath(err)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".tabask-*")
	if err != nil {
		return withoutPath(err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
