package source

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// visibleText is what a reader sees in an element, with a line for each break or block.
func visibleText(n *html.Node) string {
	var text strings.Builder
	writeChildren(&text, n)
	var lines []string
	for line := range strings.Lines(text.String()) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

func writeChildren(text *strings.Builder, parent *html.Node) {
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode {
			text.WriteString(strings.ReplaceAll(n.Data, "\n", " "))
		}
		if n.Type != html.ElementNode || isHidden(n) {
			continue
		}
		before, after := "", ""
		switch n.DataAtom {
		case atom.Script, atom.Style, atom.Template, atom.Noscript:
			continue
		case atom.Br, atom.Hr, atom.P, atom.Div, atom.Li, atom.Dd, atom.Dt, atom.Tr:
			before, after = "\n", "\n"
		case atom.Td, atom.Th:
			before = " "
		case atom.Sup:
			// Run together, 10 squared or 10 with a footnote would be 102.
			if written := text.String(); endsInDigit(written) && n.FirstChild != nil && endsInDigit(n.FirstChild.Data) {
				before = "^"
			}
		}
		text.WriteString(before)
		writeChildren(text, n)
		text.WriteString(after)
	}
}

func endsInDigit(s string) bool { return s != "" && '0' <= s[len(s)-1] && s[len(s)-1] <= '9' }

// isHidden also knows the classes of MediaWiki's sort keys and footnote marks.
func isHidden(n *html.Node) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		switch a.Key {
		case "style":
			return strings.Contains(strings.ReplaceAll(strings.ToLower(a.Val), " ", ""), "display:none")
		case "class":
			classes := strings.Fields(a.Val)
			return slices.Contains(classes, "sortkey") || n.DataAtom == atom.Sup && slices.Contains(classes, "reference")
		}
		return a.Key == "hidden"
	})
}

func attributeOf(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
