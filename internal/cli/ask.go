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
	var format string
	cmd := &cobra.Command{
		Use:   `ask TABLE ["QUESTION"]`,
		Short: "Answer a question about a table",
		Long: `Answer a question about a table.

TABLE is a CSV or TSV file, or - for standard input. With no question, ask keeps
the table loaded and reads one question a line, until "quit" or the end of input.

The csv and markdown formats write only the result to standard output, with
formulas and markup escaped. The reading, or a refusal, goes to standard error.

The exit code is 0 for an answer, 1 for a refusal and 2 for an error.`,
		Args: withUsage(cobra.RangeArgs(1, 2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == "-" {
				return errors.New("give a question when the table comes from standard input")
			}
			if asJSON && cmd.Flags().Changed("format") {
				return errors.New("--format can't be combined with --json")
			}
			export, err := exporterFor(format)
			if err != nil {
				return err
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			table, err := openTable(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			a := asker{
				model: model, table: table, options: flags.options,
				asJSON: asJSON, export: export, out: cmd.OutOrStdout(), notices: cmd.ErrOrStderr(),
			}
			if len(args) == 1 {
				return a.prompt(cmd.Context(), cmd.InOrStdin())
			}
			return a.ask(cmd.Context(), args[1])
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole reply as JSON")
	cmd.Flags().StringVar(&format, "format", "table", "print the result in `FORMAT`: table, csv or markdown")
	return cmd
}

// exporter writes a reading's result and nothing else.
type exporter func(*tabask.Reading, io.Writer) error

// exporterFor returns nil for the table format, which shows the whole reply.
func exporterFor(format string) (exporter, error) {
	switch format {
	case "table":
		return nil, nil
	case "csv":
		return (*tabask.Reading).WriteCSV, nil
	case "markdown":
		return (*tabask.Reading).WriteMarkdown, nil
	}
	return nil, fmt.Errorf("unknown format %q: use table, csv or markdown", format)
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
	export  exporter
	out     io.Writer
	notices io.Writer
}

// ask returns errDeclined after printing a refusal.
func (a asker) ask(ctx context.Context, question string) error {
	reply, err := a.model.Ask(ctx, a.table, question, a.options)
	if err != nil {
		return err
	}
	switch {
	case a.asJSON:
		err = writeJSON(a.out, reply)
	case a.export != nil:
		err = a.exportReply(reply)
	default:
		_, err = io.WriteString(a.out, formatReply(reply, a.table))
	}
	if err == nil && reply.Status != tabask.Answered {
		return errDeclined
	}
	return err
}

func (a asker) exportReply(reply *tabask.Reply) error {
	if reply.Status != tabask.Answered {
		_, err := io.WriteString(a.notices, formatRefusal(reply))
		return err
	}
	best := &reply.Readings[0]
	var result strings.Builder
	if err := a.export(best, &result); err != nil {
		return err
	}
	text := result.String()
	if isTerminal(a.out) {
		text = printableLines(text) // a file or a pipe gets the cells unchanged
	}
	if _, err := io.WriteString(a.out, text); err != nil {
		return err
	}
	_, err := io.WriteString(a.notices, formatReading(*best))
	return err
}

// prompt answers one question a line. A refusal or a bad question doesn't end it.
func (a asker) prompt(ctx context.Context, in io.Reader) error {
	marker := io.Discard
	if isTerminal(in) {
		marker = a.notices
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
			if err := a.askAtPrompt(ctx, question); err != nil {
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

func (a asker) askAtPrompt(ctx context.Context, question string) error {
	switch err := a.ask(ctx, question); {
	case errors.Is(err, tabask.ErrEmptyQuestion), errors.Is(err, tabask.ErrLongQuestion):
		reportError(a.notices, err)
	case err != nil && !errors.Is(err, errDeclined):
		return err
	case err != nil && a.export != nil: // a refusal leaves no gap among the results
		fmt.Fprintln(a.notices)
	case !a.asJSON:
		fmt.Fprintln(a.out)
	}
	return nil
}
