// Package cli is the tabask command: a thin shell over the Go API. Results go
// to standard output, and progress and errors to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

const (
	exitOK       = 0
	exitDeclined = 1
	exitError    = 2
)

// errDeclined carries a refusal, already shown, to the exit code.
var errDeclined = errors.New("declined")

// Run runs a command line, given without the program's name, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "tabask",
		Short:         "Answer English questions about a table",
		Example:       `  tabask ask examples/olympics.csv "When did China host the Olympics?"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newAskCommand(), newPredictCommand(), newEvalCommand(), newTrainCommand(), newVectorsCommand(), newSimilarityCommand())
	root.AddCommand(newReproduceCommand(), newDataCommand(), newUnanimousCommand())
	root.AddCommand(newDescribeCommand(), newTeachCommand(), newLessonsCommand())
	root.AddCommand(newServeCommand(), newMCPCommand())
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitOK
	case errors.Is(err, errDeclined):
		return exitDeclined
	default:
		reportError(stderr, err)
		return exitError
	}
}

// reportError writes an error on one line.
func reportError(w io.Writer, err error) {
	fmt.Fprintln(w, "tabask:", printable(strings.Join(strings.Fields(err.Error()), " ")))
}

// withUsage replaces cobra's count of arguments with the command's usage.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}
