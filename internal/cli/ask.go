package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

func newAskCommand() *cobra.Command {
	var flags modelFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   `ask TABLE ["QUESTION"]`,
		Short: "Answer a question about a table",
		Long: `Answer a question about a table.

TABLE is a CSV or TSV file, or - for standard input. With no question, ask keeps
the table loaded and reads one question a line, until "quit" or the end of input.

The exit code is 0 for an answer, 1 for a refusal and 2 for an error.`,
		Args: withUsage(cobra.RangeArgs(1, 2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == "-" {
				return errors.New("give a question when the table comes from standard input")
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			table, err := openTable(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			a := asker{model: model, table: table, options: flags.options, asJSON: asJSON, out: cmd.OutOrStdout()}
			if len(args) == 1 {
				return a.prompt(cmd.Context(), cmd.InOrStdin(), cmd.ErrOrStderr())
			}
			return a.ask(cmd.Context(), args[1])
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole reply as JSON")
	return cmd
}

func openTable(path string, stdin io.Reader) (*tabask.Table, error) {
	if path == "-" {
		return tabask.Read(stdin, "stdin")
	}
	return tabask.Open(path)
}

// asker puts questions to one table and prints the replies.
type asker struct {
	model   *tabask.Model
	table   *tabask.Table
	options tabask.Options
	asJSON  bool
	out     io.Writer
}

// ask returns errDeclined after printing a refusal.
func (a asker) ask(ctx context.Context, question string) error {
	reply, err := a.model.Ask(ctx, a.table, question, a.options)
	if err != nil {
		return err
	}
	if a.asJSON {
		err = writeJSON(a.out, reply)
	} else {
		_, err = io.WriteString(a.out, formatReply(reply, a.table))
	}
	if err == nil && reply.Status != tabask.Answered {
		return errDeclined
	}
	return err
}

// prompt answers one question a line. A refusal or a bad question doesn't end it.
func (a asker) prompt(ctx context.Context, in io.Reader, notices io.Writer) error {
	marker := io.Discard
	if isTerminal(in) {
		marker = notices
	}
	fmt.Fprintf(marker, "%s has %s: %s.\nAsk a question, or type quit.\n",
		printable(a.table.Name()), plural(a.table.Len(), "row"), printable(strings.Join(a.table.Columns(), ", ")))

	lines := bufio.NewReader(in)
	for {
		fmt.Fprint(marker, "> ")
		line, readErr := lines.ReadString('\n')
		question := strings.TrimSpace(line)
		if question == "quit" || question == "exit" {
			return nil
		}
		if question != "" {
			if err := a.askAtPrompt(ctx, question, notices); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			fmt.Fprintln(marker)
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

func (a asker) askAtPrompt(ctx context.Context, question string, notices io.Writer) error {
	switch err := a.ask(ctx, question); {
	case errors.Is(err, tabask.ErrEmptyQuestion), errors.Is(err, tabask.ErrLongQuestion):
		reportError(notices, err)
	case err != nil && !errors.Is(err, errDeclined):
		return err
	case !a.asJSON:
		fmt.Fprintln(a.out)
	}
	return nil
}
