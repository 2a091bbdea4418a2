package chart

import (
	"errors"
	"image/color"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/rivo/uniseg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// maxRunes is more than a line can show. It bounds the work on a huge cell.
const maxRunes = 200

type style struct {
	face   font.Face
	colour color.Color
}

func newSheet() (*sheet, error) {
	regular, regularErr := opentype.Parse(liberationsansregular.TTF)
	bold, boldErr := opentype.Parse(liberationsansbold.TTF)
	face := func(glyphs *opentype.Font, weight xfont.Weight, size vg.Length) font.Face {
		return font.Face{Face: glyphs, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size}}
	}
	return &sheet{
		title:   style{face(bold, xfont.WeightBold, 14), ink},
		heading: style{face(bold, xfont.WeightBold, 10.5), ink},
		label:   style{face(regular, xfont.WeightNormal, 10.5), ink},
		small:   style{face(regular, xfont.WeightNormal, 9.5), muted},
	}, errors.Join(regularErr, boldErr)
}

// oneLine leaves no character that XML forbids or that reorders the text around it.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// canShape reports whether the font shows text rightly by setting one glyph after another, from the left.
func (st style) canShape(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		glyph, err := st.face.Face.GlyphIndex(nil, r)
		return err != nil || glyph == 0 && r != unicode.ReplacementChar || unicode.Is(unicode.Hebrew, r)
	})
}

// width is a generous guess for text that the viewer's own fonts will show.
func (st style) width(text string) vg.Length {
	if st.canShape(text) {
		return st.face.Width(text)
	}
	var width vg.Length
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if st.canShape(characters.Str()) {
			width += st.face.Width(characters.Str())
		} else {
			width += st.face.Font.Size * min(0.65*vg.Length(characters.Width()), 1.05)
		}
	}
	return width
}

// fit shortens text in its middle, since long labels often differ only at their end.
func (st style) fit(text string, width vg.Length) string {
	text = oneLine(text)
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes/2]) + "…" + string(runes[len(runes)-maxRunes/2:])
	}
	if st.width(text) <= width {
		return text
	}
	var characters []string
	for all := uniseg.NewGraphemes(text); all.Next(); {
		characters = append(characters, all.Str())
	}
	fitting := "…"
	for kept := 1; kept < len(characters); kept++ {
		tail := kept / 3
		longer := strings.Join(characters[:kept-tail], "") + "…" + strings.Join(characters[len(characters)-tail:], "")
		if st.width(longer) > width {
			break
		}
		fitting = longer
	}
	return fitting
}

// wrap breaks text at spaces. The last line takes whatever is left, shortened.
func (st style) wrap(text string, width vg.Length, maxLines int) (lines []string) {
	for words := strings.Fields(text); len(words) > 0; {
		taken := 1
		for taken < len(words) && (len(lines) == maxLines-1 || st.width(strings.Join(words[:taken+1], " ")) <= width) {
			taken++
		}
		lines, words = append(lines, st.fit(strings.Join(words[:taken], " "), width)), words[taken:]
	}
	return lines
}
