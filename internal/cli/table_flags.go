package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tabask/tabask"
)

// tableFlags say how to read the table that a command is given.
type tableFlags struct {
	options  tabask.ReadOptions
	database tabask.DatabaseOptions

	forFiles, forDatabases *pflag.FlagSet
}

func (f *tableFlags) addTo(cmd *cobra.Command) {
	flags := pflag.NewFlagSet("file", pflag.ContinueOnError)
	flags.StringVar(&f.options.Sheet, "sheet", "", "read the sheet or table with this `NAME` or number")
	flags.StringVar(&f.options.Encoding, "encoding", "", "read text in the encoding `NAME`, such as windows-1252, not UTF-8")
	flags.StringVar(&f.options.Delimiter, "delimiter", "", "split lines into cells at `CHARACTER`, or at \"tab\"")
	flags.StringVar(&f.options.Format, "input-format", "", "read the table as `FORMAT`: csv, tsv, xlsx, parquet, json, jsonl, html or markdown")
	addSettingsFlags(flags, &f.options.Settings)
	f.forFiles, f.forDatabases = flags, databaseFlags(&f.database)
	cmd.Flags().AddFlagSet(f.forFiles)
	cmd.Flags().AddFlagSet(f.forDatabases)
}

// open connects to a database, or reads the file at path, or standard input for "-".
func (f *tableFlags) open(cmd *cobra.Command, path string) (*tabask.Table, error) {
	if tabask.IsDatabase(path) {
		return f.connect(cmd.Context(), path)
	}
	if err := refuse(f.forDatabases, "a database"); err != nil {
		return nil, err
	}
	options := f.options
	if isTerminal(cmd.ErrOrStderr()) {
		bar := newReadingBar(cmd.ErrOrStderr())
		defer bar.clear()
		options.Progress = bar.update
	}
	if path == "-" {
		return options.Read(cmd.InOrStdin(), "stdin")
	}
	return options.Open(path)
}

func (f *tableFlags) connect(ctx context.Context, address string) (*tabask.Table, error) {
	if err := refuse(f.forFiles, "a file of rows"); err != nil {
		return nil, err
	}
	table, err := interruptible(ctx, true, func(ctx context.Context) (*tabask.Table, error) { return f.database.Connect(ctx, address) })
	if _, ok := errors.AsType[*tabask.TableChoiceError](err); ok {
		err = fmt.Errorf("with --table, %w", err)
	}
	return table, err
}

// refuse names a flag that was given although it would have no effect.
func refuse(flags *pflag.FlagSet, subject string) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = fmt.Errorf("--%s applies only to %s", flag.Name, subject)
		}
	})
	return err
}
