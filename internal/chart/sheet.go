package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// Lengths are in points.
const (
	sheetWidth vg.Length = 600
	margin     vg.Length = 24
)

var (
	ink   = rgb(0x1f2937)
	muted = rgb(0x5f6875)
	axis  = rgb(0x9ca3af)
	grid  = rgb(0xe5e7eb)
	// palette has neighbours that differ in lightness too, for readers who confuse hues.
	palette = [...]color.RGBA{
		rgb(0x3569c8), rgb(0xeb9a2a), rgb(0x14907a), rgb(0xc2436b), rgb(0x6ec1ec), rgb(0x6b46a8), rgb(0xb3bd45), rgb(0x59616e),
	}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// sheet collects marks, with y growing downward, and paints them once its height is known.
type sheet struct {
	title, heading, label, small style

	height vg.Length
	marks  []func(vg.Canvas)
	// unshaped is a text that needs more than the built-in font.
	unshaped string
	// textWidths has the width of each text in turn, or 0 where it is only a guess.
	textWidths []vg.Length
}

func (s *sheet) paint(c vg.Canvas) {
	c.SetColor(color.White)
	c.Fill(vg.Rectangle{Max: vg.Point{X: sheetWidth, Y: s.height}}.Path())
	for _, mark := range s.marks {
		mark(c)
	}
}

func (s *sheet) mark(colour color.Color, draw func(vg.Canvas)) {
	s.marks = append(s.marks, func(c vg.Canvas) {
		c.SetColor(colour)
		draw(c)
	})
}

// at gives the canvas's point, whose y grows upward.
func (s *sheet) at(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: s.height - y} }

func (s *sheet) box(colour color.Color, left, top, right, bottom vg.Length) {
	s.mark(colour, func(c vg.Canvas) { c.Fill(vg.Rectangle{Min: s.at(left, bottom), Max: s.at(right, top)}.Path()) })
}

func (s *sheet) line(colour color.Color, width vg.Length, points ...vg.Point) {
	s.mark(colour, func(c vg.Canvas) {
		var path vg.Path
		path.Move(s.at(points[0].X, points[0].Y))
		for _, p := range points[1:] {
			path.Line(s.at(p.X, p.Y))
		}
		c.SetLineWidth(width)
		c.Stroke(path)
	})
}

func (s *sheet) dot(colour color.Color, radius vg.Length, centre vg.Point) {
	s.mark(colour, func(c vg.Canvas) {
		var path vg.Path
		path.Move(s.at(centre.X+radius, centre.Y))
		path.Arc(s.at(centre.X, centre.Y), radius, 0, 2*math.Pi)
		path.Close()
		c.Fill(path)
	})
}

// text writes one line that starts at x and is centred on y.
func (s *sheet) text(st style, x, y vg.Length, text string) {
	var width vg.Length
	if st.canShape(text) {
		width = st.width(text)
	} else if s.unshaped == "" {
		s.unshaped = text
	}
	s.textWidths = append(s.textWidths, width)
	s.mark(st.colour, func(c vg.Canvas) { c.FillString(st.face, s.at(x, y+0.35*st.face.Font.Size), text) })
}

// paragraph writes text across the sheet, and returns where it ends.
func (s *sheet) paragraph(st style, text string, top vg.Length, maxLines int) vg.Length {
	leading := 1.35 * st.face.Font.Size
	for _, line := range st.wrap(text, sheetWidth-2*margin, maxLines) {
		s.text(st, margin, top+leading/2, line)
		top += leading
	}
	return top
}
