package cli

import "github.com/spf13/cobra"

func newDescribeCommand() *cobra.Command {
	return &cobra.Command{Use: "describe TABLE", Short: "Show how a table was read"}
}
