package reproduce

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	plotWidth   = 10 * vg.Inch
	plotHeight  = 3.5 * vg.Inch
	legendWidth = 2 * vg.Inch
	plotMargin  = 0.15 * vg.Inch
)

// Plot draws precision and recall side by side. The path's extension gives the
// format, such as .svg or .png, and its folder is made if need be.
func Plot(path, title, xLabel string, curves []Curve) error {
	precision, recall := newPanel(title, xLabel, "precision"), newPanel(title, xLabel, "recall")
	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.XOffs, legend.YOffs = true, true, plotMargin, -2*plotMargin
	for i, curve := range curves {
		if _, err := addLine(precision, i, curve.X, curve.Precision); err != nil {
			return fmt.Errorf("precision of %s: %w", curve.Name, err)
		}
		sample, err := addLine(recall, i, curve.X, curve.Recall)
		if err != nil {
			return fmt.Errorf("recall of %s: %w", curve.Name, err)
		}
		legend.Add(curve.Name, sample...)
	}

	return savePicture(path, plotWidth, plotHeight, func(page draw.Canvas) {
		tiles := draw.Tiles{Rows: 1, Cols: 2, PadX: plotMargin, PadTop: plotMargin, PadBottom: plotMargin, PadLeft: plotMargin}
		panels := draw.Crop(page, 0, -legendWidth, 0, 0)
		precision.Draw(tiles.At(panels, 0, 0))
		recall.Draw(tiles.At(panels, 1, 0))
		legend.Draw(draw.Crop(page, plotWidth-legendWidth, 0, 0, 0))
	})
}

func savePicture(path string, width, height vg.Length, paint func(draw.Canvas)) error {
	canvas, err := draw.NewFormattedCanvas(width, height, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	paint(page)
	var picture bytes.Buffer
	if _, err := canvas.WriteTo(&picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, picture.Bytes(), 0o644)
}

func newPanel(title, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, xLabel, yLabel
	p.Y.Min, p.Y.Max = 0, 1
	return p
}

// addLine draws a line in the nth style, and returns its sample for the legend.
func addLine(p *plot.Plot, n int, x, y []float64) ([]plot.Thumbnailer, error) {
	if len(x) != len(y) {
		return nil, fmt.Errorf("%d values for %d points", len(y), len(x))
	}
	points := make(plotter.XYs, len(x))
	for i := range x {
		points[i] = plotter.XY{X: x[i], Y: y[i]}
	}
	line, marks, err := plotter.NewLinePoints(points)
	if err != nil {
		return nil, err
	}
	line.Color, line.Dashes = plotutil.Color(n), plotutil.Dashes(n)
	marks.Color, marks.Shape = plotutil.Color(n), plotutil.Shape(n)
	p.Add(line, marks)
	return []plot.Thumbnailer{line, marks}, nil
}
