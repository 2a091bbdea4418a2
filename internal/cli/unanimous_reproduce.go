package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
)

func newReproduceArtificialCommand() *cobra.Command {
	var plots string
	var opts reproduce.ArtificialOptions
	cmd := &cobra.Command{
		Use:   "artificial",
		Short: "Measure unanimous prediction on random mappings",
		Long: `Repeat the experiments of "Unanimous Prediction for 100% Precision" on data made
by random mappings. Print and plot precision and recall against training size,
against noise, and with active learning.`,
		Example: "  tabask reproduce artificial --plots figures",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := reproduce.Artificial(cmd.Context(), opts)
			if err != nil {
				return err
			}
			for _, figure := range []struct {
				file, title, xLabel string
				curves              []reproduce.Curve
			}{
				{"artificial-size.svg", "Training size", "examples", result.Size},
				{"artificial-noise.svg", "Noise budget", "mistakes", result.Noise},
				{"artificial-active.svg", "Active learning", "labels", result.Active},
			} {
				grid := formatCurveGrid(figure.xLabel, figure.curves)
				if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%s (precision / recall)\n%s\n", figure.title, grid); err != nil {
					return err
				}
				if plots == "" {
					continue
				}
				path := filepath.Join(plots, figure.file)
				if err := reproduce.Plot(path, figure.title, figure.xLabel, figure.curves); err != nil {
					return err
				}
				fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(path))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&plots, "plots", ".", "write the plots to `FOLDER`; empty for none")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 0, "draw the mappings with seed `N`")
	cmd.Flags().IntVar(&opts.Trials, "trials", 0, "pool the results of `N` mappings (default 5)")
	cmd.Flags().IntSliceVar(&opts.Mistakes, "mistakes", nil, "try the noise budgets in `LIST` (default 0,30,60,90,120,150)")
	return cmd
}

// formatCurveGrid gives a column to each curve. They must have the same X.
func formatCurveGrid(xLabel string, curves []reproduce.Curve) string {
	header, rows := []string{xLabel}, make([][]string, len(curves[0].X))
	for i, x := range curves[0].X {
		rows[i] = []string{fmt.Sprint(x)}
	}
	for _, curve := range curves {
		header = append(header, curve.Name)
		for i := range rows {
			rows[i] = append(rows[i], fmt.Sprintf("%.2f / %.2f", curve.Precision[i], curve.Recall[i]))
		}
	}
	return formatGrid("", header, rows)
}
