package reproduce

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/training"
)

// TrustCurve is how precision falls as more of a set's questions are answered.
type TrustCurve struct {
	Name string
	// Default is the tally at the model's own threshold.
	Default training.Tally
	// Tallies has one tally for each of [TrustThresholds].
	Tallies []training.Tally
}

// TrustThresholds are the least confidences that a [TrustCurve] is measured at.
func TrustThresholds() (thresholds []float64) {
	for percent := 96; percent > 0; percent -= 2 {
		thresholds = append(thresholds, float64(percent)/100)
	}
	return thresholds
}

// Trust measures precision and coverage on each file of examples.
func Trust(ctx context.Context, model *tabask.Model, files []string) ([]TrustCurve, error) {
	curves := make([]TrustCurve, len(files))
	for i, file := range files {
		evaluation, err := training.Evaluate(ctx, model, file, tabask.Options{})
		if err != nil {
			return nil, err
		}
		name := filepath.Base(filepath.Dir(file)) + "/" + strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		curves[i] = TrustCurve{Name: name, Default: evaluation.Total}
		for _, threshold := range TrustThresholds() {
			curves[i].Tallies = append(curves[i].Tallies, evaluation.At(threshold))
		}
	}
	return curves, nil
}

// PlotTrust draws precision against coverage, with a dot at each default. The path is as in [Plot].
func PlotTrust(path string, curves []TrustCurve) error {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = "coverage (%)", "precision (%)"
	p.X.Min, p.X.Max, p.Y.Max = 0, 100, 100
	p.Legend.Left, p.Legend.XOffs, p.Legend.YOffs = true, plotMargin, plotMargin
	p.Add(plotter.NewGrid())
	for i, curve := range curves {
		line, err := plotter.NewLine(trustPoints(curve.Tallies...))
		if err != nil {
			return fmt.Errorf("%s: %w", curve.Name, err)
		}
		dot, err := plotter.NewScatter(trustPoints(curve.Default))
		if err != nil {
			return fmt.Errorf("%s: %w", curve.Name, err)
		}
		line.Color, line.Width = plotutil.DarkColors[i%len(plotutil.DarkColors)], vg.Points(1.5)
		dot.Color, dot.Shape, dot.Radius = line.Color, draw.CircleGlyph{}, vg.Points(4)
		p.Add(line, dot)
		p.Legend.Add(curve.Name, line)
	}
	return savePicture(path, 7*vg.Inch, 4.5*vg.Inch, p.Draw)
}

func trustPoints(tallies ...training.Tally) (points plotter.XYs) {
	for _, tally := range tallies {
		coverage, _ := tally.Coverage().Percent()
		if precision, ok := tally.Precision().Percent(); ok {
			points = append(points, plotter.XY{X: coverage, Y: precision})
		}
	}
	return points
}
