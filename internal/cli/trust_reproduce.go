package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
)

func newReproduceTrustCommand() *cobra.Command {
	var flags modelFlags
	var picture string
	cmd := &cobra.Command{
		Use:     "trust EXAMPLES... --plot FILE",
		Short:   "Plot precision against coverage",
		Example: "  tabask reproduce trust spider/dev.jsonl databench/dev.jsonl --plot trust.svg",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, files []string) error {
			model, err := flags.load()
			if err != nil {
				return err
			}
			curves, err := reproduce.Trust(cmd.Context(), model, files)
			if err != nil {
				return err
			}
			for _, curve := range curves {
				coverage, _ := curve.Default.Coverage().Percent()
				precision, _ := curve.Default.Precision().Percent()
				if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: coverage %.1f, precision %.1f\n", printable(curve.Name), coverage, precision); err != nil {
					return err
				}
			}
			return reproduce.PlotTrust(picture, curves)
		},
	}
	cmd.Flags().StringVar(&flags.path, "model", "", "use the model in `FILE`, not the built-in one")
	cmd.Flags().StringVar(&picture, "plot", "trust.svg", "draw the plot in `FILE`, as SVG or PNG")
	return cmd
}
