package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/mcp"
)

func newMCPCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	cmd := &cobra.Command{
		Use:   "mcp TABLE...",
		Short: "Offer tables to an assistant over the Model Context Protocol",
		Long: `Offer tables to an assistant over the Model Context Protocol, on standard input and output.

Its tools are list_tables, describe_table and ask. They only read, and reach only
the tables named here, which are files or databases as for ask.`,
		Example: "  tabask mcp examples/orders.csv examples/loans.csv",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if slices.Contains(paths, "-") {
				return errors.New("standard input carries the protocol, so a table can't come from it")
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			return flags.table.offer(cmd, paths, func(ctx context.Context, tables []*tabask.Table) error {
				config := mcp.Config{Model: model, Tables: tables, Options: flags.options, Version: version()}
				return mcp.New(config).Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout())
			})
		},
	}
	flags.addTo(cmd)
	flags.table.addTo(cmd)
	return cmd
}
