// Package chart draws measures by their keys: lines for periods in order, and bars for anything else.
// Scales include zero, a missing value is never drawn as zero, and a note names whatever is left out.
package chart

import (
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// MaxMeasures is how many measures fit. Each has a panel and a scale of its own.
const MaxMeasures = 4

const (
	pngDPI        = 144
	maxTitleLines = 6
	maxNoteLines  = 3
)

// ErrScript means that a PNG would garble some text.
var ErrScript = errors.New("the font for PNG can't show it, so use SVG")

// Chart is what to draw.
type Chart struct {
	Title string
	// Keys has the same number of keys for each row.
	Keys     [][]string
	Measures []Measure
	// Ranked means that the rows' order is a ranking, so that the first matter most.
	Ranked bool
	Notes  []string
}

// Measure has a value for each row.
type Measure struct {
	Name string
	// Values are NaN where there is none.
	Values []float64
	// Labels spell the values. If nil, the values are rounded.
	Labels []string
	// Relative means that only the values' proportions are known, so they get no axis.
	Relative bool
}

// figure is the part of a chart between its title and its notes.
type figure interface {
	// draw returns where the figure ends.
	draw(s *sheet, top vg.Length) vg.Length
	notes() []string
}

// WriteSVG writes text as text, so that the viewer's fonts show any script.
func (c *Chart) WriteSVG(w io.Writer) error {
	s, err := c.layOut()
	if err != nil {
		return err
	}
	canvas := vgsvg.New(sheetWidth, s.height)
	s.paint(canvas)
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	_, err = io.WriteString(w, portable(svg.String(), c.Title, s.textWidths))
	return err
}

// portable adds what vgsvg can't write: a title, other fonts for viewers who lack its one, and widths
// that keep a wider font from running into the bars. No label can match, since its markup is escaped.
func portable(svg, title string, textWidths []vg.Length) string {
	svg = strings.Replace(svg, "<g ", "<title>"+html.EscapeString(oneLine(title))+"</title>\n<g ", 1)
	svg = strings.ReplaceAll(svg, `style="font-family:Liberation Sans;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)
	parts := strings.Split(svg, "<text ")
	for i, width := range textWidths {
		if width > 0 {
			parts[i+1] = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, width) + parts[i+1]
		}
	}
	return strings.Join(parts, "<text ")
}

// WritePNG fails with [ErrScript], and writes nothing, if a label is not in Latin, Greek or Cyrillic letters.
func (c *Chart) WritePNG(w io.Writer) error {
	s, err := c.layOut()
	if err != nil {
		return err
	}
	if s.unshaped != "" {
		return fmt.Errorf("it has the text %q, and %w", s.unshaped, ErrScript)
	}
	canvas := vgimg.NewWith(vgimg.UseWH(sheetWidth, s.height), vgimg.UseDPI(pngDPI))
	s.paint(canvas)
	_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

func (c *Chart) layOut() (*sheet, error) {
	s, err := newSheet()
	if err != nil {
		return nil, err
	}
	body := c.figure()
	y := s.paragraph(s.title, c.Title, margin, maxTitleLines) + 12
	y = body.draw(s, y)
	for i, note := range slices.Concat(body.notes(), c.Notes) {
		if i == 0 {
			y += 10
		}
		y = s.paragraph(s.small, note, y, maxNoteLines)
	}
	s.height = y + margin - 6
	return s, nil
}

func (c *Chart) figure() figure {
	if lines, ok := newLines(c); ok {
		return lines
	}
	return newBars(c)
}

// distinctKeys lists the values of one key as they first appear, or nothing if they outnumber the colours.
func (c *Chart) distinctKeys(key int) []string {
	var values []string
	for _, keys := range c.Keys {
		if !slices.Contains(values, keys[key]) {
			if values = append(values, keys[key]); len(values) > len(palette) {
				return nil
			}
		}
	}
	return values
}

func keyLabel(key string) string {
	if key == "" {
		return "(blank)"
	}
	return key
}
