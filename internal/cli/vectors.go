package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"github.com/tabask/tabask/training"
)

func newVectorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vectors",
		Short: "Prepare word vectors for training",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newImportVectorsCommand())
	return cmd
}

func newImportVectorsCommand() *cobra.Command {
	var output string
	var opts training.VectorOptions
	cmd := &cobra.Command{
		Use:   "import SOURCE -o FILE",
		Short: "Make word vectors from a vector file or a sentence encoder",
		Long: `Make the word vectors that let "writer" find a column named Author.

SOURCE is a GloVe, Paragram or word2vec text file, or the folder of a BERT-type
sentence-transformers model (model.safetensors, tokenizer.json, config.json).
A model is run on each word, which takes a few minutes. The rarest words are
left out if the file would exceed 4.4 MB, so more dimensions mean fewer words.`,
		Example: "  tabask vectors import all-MiniLM-L6-v2 --words questions.jsonl -o minilm.vectors",
		Args:    withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if opts.Dimensions < 1 {
				return errors.New("--dimensions must be at least 1")
			}
			if output == "" {
				return errors.New("name the file to write with -o")
			}
			if err := checkOutput(output, append([]string{args[0]}, opts.WordFiles...)); err != nil {
				return fmt.Errorf("can't write %s: %w", output, err)
			}
			opts.Progress = reportTenths(cmd.ErrOrStderr())
			data, err := training.ImportVectors(cmd.Context(), args[0], opts)
			if err != nil {
				return err
			}
			if err := maybe.WriteFile(output, data, 0o666); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(output))
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the vectors to `FILE`")
	cmd.Flags().StringArrayVar(&opts.WordFiles, "words", nil, "also encode the words that `FILE` uses at least twice (repeatable)")
	cmd.Flags().IntVar(&opts.Dimensions, "dimensions", training.DefaultDimensions, "keep at most `N` dimensions")
	return cmd
}

// reportTenths returns a function that writes a line for each tenth of the words.
func reportTenths(w io.Writer) func(done, total int) {
	reported := 0
	return func(done, total int) {
		if tenths := 10 * done / total; tenths > reported {
			reported = tenths
			fmt.Fprintf(w, "encoded %d of %s\n", done, plural(total, "word"))
		}
	}
}
