package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
)

func newReproduceGeoQueryCommand() *cobra.Command {
	var data, plots string
	var crossValidate bool
	var curves []string
	var budgets []int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "geoquery --data FOLDER",
		Short: "Measure unanimous prediction on GeoQuery",
		Long: `Score the linear system on GeoQuery's test questions, and list each mismatch.
Then print and plot precision and recall on bags against training size, against
the noise budget, and with active learning.`,
		Example: "  tabask reproduce geoquery --data geoquery --curves size,active --plots figures",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range curves {
				if !slices.Contains([]string{"size", "noise", "active", "none"}, name) {
					return fmt.Errorf("unknown curve %q: use size, noise, active or none", name)
				}
			}
			geo, err := trainGeoQuery(data)
			if err != nil {
				return err
			}
			ctx, out := cmd.Context(), cmd.OutOrStdout()
			if crossValidate {
				rows, err := geo.CrossValidate(ctx)
				if err == nil {
					_, err = io.WriteString(out, formatGeoQueryAblations(rows))
				}
				return err
			}
			test, err := geo.Test()
			if err != nil {
				return err
			}
			if _, err := io.WriteString(out, formatGeoQueryTest(test, geo.Training)); err != nil {
				return err
			}
			for _, figure := range []struct {
				name, title, xLabel string
				measure             func() ([]reproduce.Curve, error)
			}{
				{"size", "Training size", "examples", func() ([]reproduce.Curve, error) { return geo.SizeCurves(ctx, seed) }},
				{"noise", "Noise budget", "budget", func() ([]reproduce.Curve, error) { return geo.NoiseCurves(ctx, budgets) }},
				{"active", "Active learning", "labels", func() ([]reproduce.Curve, error) { return geo.ActiveCurves(ctx, seed) }},
			} {
				if !slices.Contains(curves, figure.name) {
					continue
				}
				measured, err := figure.measure()
				if err != nil {
					return err
				}
				fmt.Fprintf(out, "\n%s (precision / recall)\n%s", figure.title, formatCurveGrid(figure.xLabel, measured))
				if plots == "" {
					continue
				}
				path := filepath.Join(plots, "geoquery-"+figure.name+".svg")
				if err := reproduce.Plot(path, figure.title, figure.xLabel, measured); err != nil {
					return err
				}
				fmt.Fprintln(cmd.ErrOrStderr(), "wrote", printable(path))
			}
			return nil
		},
	}
	addGeoQueryDataFlag(cmd, &data)
	cmd.Flags().BoolVar(&crossValidate, "cross-validate", false, "instead, score each rule on the training questions alone")
	cmd.Flags().StringSliceVar(&curves, "curves", []string{"size", "noise", "active"}, "measure the curves in `LIST`, or none")
	cmd.Flags().IntSliceVar(&budgets, "budgets", []int{0, 20, 30, 40}, "try the noise budgets in `LIST`")
	cmd.Flags().StringVar(&plots, "plots", ".", "write the plots to `FOLDER`; empty for none")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "order the training questions with seed `N`")
	return cmd
}

func formatGeoQueryTest(test reproduce.GeoQueryTest, training time.Duration) string {
	row := func(name string, answered, right int) []string {
		return []string{name, strconv.Itoa(answered), strconv.Itoa(right), geoQueryShare(right, answered), geoQueryShare(right, test.Questions)}
	}
	rows := [][]string{
		row("bags", test.Bags, test.RightBags),
		row("forms, canonical spelling", test.Forms, test.RightForms),
		row("forms, as labelled", test.Forms, test.VerbatimForms),
		row("executed answers", test.Forms, test.RightAnswers),
	}
	if test.Compared > 0 {
		rows = append(rows, row("against answers.jsonl", test.Compared, test.Compared-len(test.Disputed)))
	}
	var out strings.Builder
	out.WriteString(formatGrid("", []string{plural(test.Questions, "test question"), "answered", "right", "precision", "recall"}, rows))
	fmt.Fprintf(&out, "\nTraining took %s and dropped %s. A question took %s.\n",
		training.Round(time.Millisecond), plural(len(test.Dropped), "example"), test.Prediction.Round(time.Microsecond))
	for _, m := range test.Mismatches {
		predicted, verdict := strings.Join(m.Parse.Bag, " "), "wrong bag, declined"
		if m.Parse.Form != nil {
			predicted, verdict = m.Parse.Form.String(), "different answer"
		}
		if m.SameAnswer {
			verdict = "same answer"
		}
		fmt.Fprintf(&out, "\n%s (%s)\n  labelled:  %s\n  predicted: %s\n",
			printable(m.ID+": "+m.Question), verdict, printable(m.Form.String()), printable(predicted))
	}
	for _, d := range test.Disputed {
		fmt.Fprintf(&out, "\n%s\n  answers.jsonl: %q\n  executed:      %q\n", printable(d.ID+": "+d.Question), d.Recorded, d.Answer)
	}
	return out.String()
}

func formatGeoQueryAblations(ablations []reproduce.GeoQueryAblation) string {
	rows := make([][]string, len(ablations))
	for i, a := range ablations {
		rows[i] = []string{
			a.Name, geoQueryShare(a.RightBags, a.Questions), strconv.Itoa(a.Bags - a.RightBags),
			geoQueryShare(a.RightForms, a.Questions), strconv.Itoa(a.Forms - a.RightForms), strconv.Itoa(a.Forms - a.RightAnswers),
		}
	}
	return formatGrid("", []string{"rules", "bag recall", "wrong bags", "form recall", "wrong forms", "wrong answers"}, rows)
}

func geoQueryShare(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}
