package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

type fileFormat uint8

const (
	formatUnknown fileFormat = iota
	formatDelimited
	formatXLSX
	formatParquet
	formatJSON
	formatJSONLines
	formatHTML
	formatMarkdown
)

// formatNamed takes a format's name, or an extension without its dot.
func formatNamed(name string) fileFormat {
	switch strings.ToLower(name) {
	case "csv", "tsv", "tab", "psv":
		return formatDelimited
	case "xlsx", "xlsm":
		return formatXLSX
	case "parquet":
		return formatParquet
	case "json":
		return formatJSON
	case "jsonl", "ndjson":
		return formatJSONLines
	case "html", "htm", "xhtml":
		return formatHTML
	case "markdown", "md":
		return formatMarkdown
	}
	return formatUnknown
}

// detect trusts the user, then a binary format's signature, then the extension of a text
// format, and last the look of the text. Many an ".xls" or ".xlsx" is really HTML or CSV.
func (o Options) detect(in *input) (fileFormat, error) {
	if o.Format != "" {
		if format := formatNamed(o.Format); format != formatUnknown {
			in.extension = "." + o.Format
			return format, nil
		}
		return 0, fmt.Errorf("unknown input format %q: use csv, tsv, xlsx, parquet, json, jsonl, html or markdown", o.Format)
	}
	head, err := in.head()
	if err != nil {
		return 0, err
	}
	if format, err := formatSigned(head); format != formatUnknown || err != nil {
		return format, err
	}
	if o.Delimiter != 0 {
		return formatDelimited, nil
	}
	if format := formatNamed(strings.TrimPrefix(in.extension, ".")); format != formatUnknown && format != formatXLSX && format != formatParquet {
		return format, nil
	}
	text, err := o.decode(bytes.NewReader(head))
	if err != nil {
		return 0, err
	}
	head, _ = io.ReadAll(text) // the head may end within a character
	return formatOfText(bytes.TrimSpace(head)), nil
}

func formatSigned(head []byte) (fileFormat, error) {
	starts := func(signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }
	switch {
	case starts("PK\x03\x04"), starts("PK\x05\x06"):
		return formatXLSX, nil
	case starts("PAR1") && bytes.IndexByte(head, 0) >= 0:
		return formatParquet, nil
	case starts("\xd0\xcf\x11\xe0"):
		return 0, errors.New("this is an old Excel workbook (.xls), or one with a password; save it as XLSX with no password, or as CSV")
	case starts("%PDF-"):
		return 0, errors.New("this is a PDF, which has no cells to read; export the table from its source as XLSX or CSV")
	case starts("SQLite format 3\x00"):
		return 0, errors.New("this is a SQLite database, not a file of one table; export the table as CSV")
	case starts("ARROW1\x00"):
		return 0, errors.New("this is an Arrow or Feather file; write it as Parquet or CSV")
	case starts("\x1f\x8b"), starts("\x28\xb5\x2f\xfd"), starts("\xfd7zXZ"), starts("7z\xbc\xaf"), starts("Rar!\x1a"),
		starts("BZh") && bytes.HasPrefix(head[min(len(head), 4):], []byte("1AY&SY")),
		bytes.HasPrefix(head[min(len(head), 257):], []byte("ustar\x00")), bytes.HasPrefix(head[min(len(head), 257):], []byte("ustar  \x00")):
		return 0, errors.New("this is an archive, and only a single file in gzip is read as it is; unpack it first")
	}
	return formatUnknown, nil
}

func saveAs(what string) error { return fmt.Errorf("this is %s; save it as XLSX or CSV", what) }

var (
	htmlStart = regexp.MustCompile(`(?i)^<(!doctype|!--|\?xml|(html|head|body|meta|style|table|div|p|h\d)[\s>])`)
	// markdownRule is the line under a header. It has a bar at an end or dashes on both sides of one.
	markdownRule = regexp.MustCompile(`(?m)^ *(\|( *:?-+:? *\|)+|:?---+:? *(\| *:?---+:? *)+)\r?$`)
)

func formatOfText(head []byte) fileFormat {
	switch {
	case startsAsJSON(head):
		return formatJSON
	case htmlStart.Match(head):
		return formatHTML
	case hasMarkdownRule(head):
		return formatMarkdown
	}
	return formatDelimited
}

// hasMarkdownRule wants three dashes somewhere, since "|-|-|" may be a row of blanks.
func hasMarkdownRule(head []byte) bool {
	return bytes.Contains(head, []byte("---")) && bytes.Contains(markdownRule.Find(head), []byte("---"))
}

// startsAsJSON tells JSON from a header such as "[id],[name]". Damage further on is the reader's to report.
func startsAsJSON(head []byte) bool {
	const enoughTokens = 4
	if !bytes.HasPrefix(head, []byte("{")) && !bytes.HasPrefix(head, []byte("[")) {
		return false
	}
	decoder := json.NewDecoder(&nanBlanker{r: bytes.NewReader(head)})
	for range enoughTokens {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
	return true
}
