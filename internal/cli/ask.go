package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

func newAskCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	var asJSON bool
	var format string
	var chart chartFile
	cmd := &cobra.Command{
		Use:   `ask TABLE ["QUESTION"]`,
		Short: "Answer a question about a table",
		Long: `Answer a question about a table.

TABLE is a CSV, TSV, XLSX, Parquet, JSON, JSON Lines, HTML or Markdown file,
perhaps gzipped, or - for standard input. It may also be a database, with --table:
an SQLite file, postgres://HOST/DATABASE or trino://HOST:PORT/CATALOG/SCHEMA.

With no question, ask keeps the table open and reads one question a line, until
"quit" or the end of input. There, :help lists the ways to teach.

The csv and markdown formats write only the result to standard output, with
formulas and markup escaped. The reading, or a refusal, goes to standard error.

--chart draws an answer that has numbers for several groups, or a ranking.

The exit code is 0 for an answer, 1 for a refusal and 2 for an error.`,
		Args: checkAskArguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == "-" {
				return errors.New("give a question when the table comes from standard input")
			}
			if len(args) == 1 && flags.options.Reading != 0 {
				return errors.New("--reading needs a question")
			}
			if len(args) == 1 && chart.path != "" {
				return errors.New("--chart needs a question")
			}
			if err := chart.check(args[0], cmd.InOrStdin()); err != nil {
				return err
			}
			if asJSON && cmd.Flags().Changed("format") {
				return errors.New("--format can't be combined with --json")
			}
			export, err := exporterFor(format)
			if err != nil {
				return err
			}
			s, err := newSession(cmd, &flags, args[0])
			if err != nil {
				return err
			}
			defer s.table.Close()
			s.asJSON, s.export = asJSON, export
			if len(args) == 1 {
				return s.converse(cmd.Context(), cmd.InOrStdin())
			}
			reply, err := s.ask(cmd.Context(), args[1])
			if err != nil {
				return err
			}
			if reply.Status != tabask.Answered {
				if len(reply.Readings) > 0 && !asJSON && isTerminal(s.notices) {
					fmt.Fprintln(s.notices, "\nIf one is right, --reading N runs it, and tabask teach with the same arguments remembers it.")
				}
				return errDeclined
			}
			return chart.save(&reply.Readings[0])
		},
	}
	flags.addTo(cmd)
	flags.table.addTo(cmd)
	cmd.Flags().Func("reading", "answer with reading number `N`, however unsure", readingNumber(&flags.options.Reading))
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole reply as JSON")
	cmd.Flags().StringVar(&format, "format", "table", "print the result in `FORMAT`: table, csv or markdown")
	cmd.Flags().Func("chart", "also save the answer as a chart in `FILE`, which ends in .svg or .png", chart.set)
	// These fail only for a flag that doesn't exist.
	_ = cmd.MarkFlagFilename("chart", string(tabask.SVG), string(tabask.PNG))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"table", "csv", "markdown"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// checkAskArguments names the usual slips, which would otherwise show as a missing file or a bare usage line.
func checkAskArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 2 {
		return fmt.Errorf("put the question in quotes; usage: %s", cmd.UseLine())
	}
	if len(args) > 0 && strings.Contains(args[0], " ") && !strings.ContainsAny(args[0], `./\`) {
		if _, err := os.Stat(args[0]); err != nil {
			return fmt.Errorf("there is no file %q, and the table comes first; usage: %s", args[0], cmd.UseLine())
		}
	}
	return withUsage(cobra.MinimumNArgs(1))(cmd, args)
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
	return nil, fmt.Errorf("unknown format %q: use table, csv or markdown, or --json", format)
}

// session asks and teaches about one table, and prints what comes of it.
type session struct {
	model   *tabask.Model
	table   *tabask.Table
	options tabask.Options
	asJSON  bool
	export  exporter
	out     io.Writer
	notices io.Writer
}

func newSession(cmd *cobra.Command, flags *modelFlags, path string) (session, error) {
	model, err := flags.load()
	if err != nil {
		return session{}, err
	}
	table, err := flags.table.open(cmd, path)
	return session{model: model, table: table, options: flags.options, out: cmd.OutOrStdout(), notices: cmd.ErrOrStderr()}, err
}

func (s session) reply(ctx context.Context, question string, options tabask.Options) (*tabask.Reply, error) {
	return interruptible(ctx, s.table.InDatabase(), func(ctx context.Context) (*tabask.Reply, error) {
		return s.model.Ask(ctx, s.table, question, options)
	})
}

func (s session) ask(ctx context.Context, question string) (*tabask.Reply, error) {
	reply, err := s.reply(ctx, question, s.options)
	if err != nil {
		return nil, err
	}
	switch {
	case s.asJSON:
		err = writeJSON(s.out, reply)
	case s.export != nil:
		err = s.exportReply(reply)
	default:
		_, err = io.WriteString(s.out, formatReply(reply, s.table))
	}
	return reply, err
}

func (s session) exportReply(reply *tabask.Reply) error {
	if reply.Status != tabask.Answered {
		_, err := io.WriteString(s.notices, formatRefusal(reply))
		return err
	}
	best := &reply.Readings[0]
	var result strings.Builder
	if err := s.export(best, &result); err != nil {
		return err
	}
	text := result.String()
	if isTerminal(s.out) {
		text = printableLines(text) // a file or a pipe gets the cells unchanged
	}
	if _, err := io.WriteString(s.out, text); err != nil {
		return err
	}
	_, err := io.WriteString(s.notices, formatReading(*best)+formatProof(reply))
	return err
}
