package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tabask/tabask"
)

// offer keeps tables open while serve runs. The first signal ends serve's context, and a second the process.
func (f tableFlags) offer(cmd *cobra.Command, paths []string, serve func(context.Context, []*tabask.Table) error) error {
	isFile := func(path string) bool { return !tabask.IsDatabase(path) }
	if slices.ContainsFunc(paths, tabask.IsDatabase) && slices.ContainsFunc(paths, isFile) {
		// With tables of both kinds, no flag is out of place.
		f.forFiles, f.forDatabases = new(pflag.FlagSet), new(pflag.FlagSet)
	}
	var tables []*tabask.Table
	for _, path := range paths {
		table, err := f.open(cmd, path)
		if err != nil {
			return err
		}
		defer table.Close()
		tables = append(tables, table)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return serve(ctx, tables)
}
