package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/training"
)

func newDataCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "data",
		Short: "Get public data sets to train on",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newFetchCommand())
	return cmd
}

func newFetchCommand() *cobra.Command {
	var folder, url string
	cmd := &cobra.Command{
		Use:   "fetch wtq",
		Short: "Download WikiTableQuestions",
		Long: `Download WikiTableQuestions 1.0.2 (Pasupat and Liang, 2015; CC BY-SA 4.0) and
unpack it as a new folder. Nothing is overwritten, and a download that fails
leaves nothing behind.`,
		Example: "  tabask data fetch wtq --to wtq",
		Args:    withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "wtq" {
				return fmt.Errorf("unknown data set %q: the only one is wtq", args[0])
			}
			if folder == "" || url == "" {
				return errors.New("--to and --url can't be empty")
			}
			// An interrupt must reach the fetch, so that it removes what it has written.
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			if err := training.FetchWikiTableQuestions(ctx, url, folder); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(folder))
			return nil
		},
	}
	cmd.Flags().StringVar(&folder, "to", "wtq", "unpack as the new `FOLDER`")
	cmd.Flags().StringVar(&url, "url", training.WikiTableQuestionsURL, "download the zip archive at `URL`")
	return cmd
}
