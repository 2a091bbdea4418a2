package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/spf13/pflag"

	"github.com/tabask/tabask"
)

var errInterrupted = errors.New("interrupted")

func databaseFlags(o *tabask.DatabaseOptions) *pflag.FlagSet {
	flags := pflag.NewFlagSet("database", pflag.ContinueOnError)
	flags.StringVar(&o.Table, "table", "", "ask the database's table or view with this `NAME`")
	flags.StringVar(&o.OrderBy, "order-by", "", "take a database's rows in the order of `COLUMN`")
	flags.DurationVar(&o.Timeout, "timeout", tabask.DefaultTimeout, "stop a database's query after `TIME`, such as 30s")
	flags.BoolVar(&o.Refresh, "refresh", false, "read about the database's table again, although it is cached")
	flags.BoolVar(&o.NoCache, "no-cache", false, "keep nothing about the database's table on disk")
	return flags
}

// interruptible lets Ctrl-C end work's context and not the process, so that a database hears of it.
// A second Ctrl-C ends the process.
func interruptible[T any](ctx context.Context, inDatabase bool, work func(context.Context) (T, error)) (T, error) {
	if !inDatabase {
		return work(ctx)
	}
	listening, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(listening, stop)
	result, err := work(listening)
	if err != nil && listening.Err() != nil && ctx.Err() == nil {
		err = errInterrupted
	}
	return result, err
}

// isPassing reports whether the next question may well not meet the same error.
func isPassing(err error) bool {
	for _, passing := range []error{
		tabask.ErrEmptyQuestion, tabask.ErrLongQuestion, errInterrupted, tabask.ErrTimeout, tabask.ErrConnectionLost,
	} {
		if errors.Is(err, passing) {
			return true
		}
	}
	return false
}

func listTables(w io.Writer, tables []string, asJSON bool) error {
	if asJSON {
		return writeJSON(w, map[string][]string{"tables": tables})
	}
	_, err := fmt.Fprint(w, "Name one with --table.\n", section("Tables and views", tables))
	return err
}
