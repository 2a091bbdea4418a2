package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WikiTableName names every WikiTableQuestions table. Their files are only
// numbered, and a number in a question must not be taken for the table's name.
const WikiTableName = "table"

// ReadWikiTable reads a table in the .tsv format of WikiTableQuestions, which
// has backslash escapes and no quoting.
func ReadWikiTable(path string) (header []string, rows [][]string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, splitEscaped(strings.TrimRight(line, "\r\n"), "\t"))
	}
	if len(rows) == 0 {
		return nil, nil, fmt.Errorf("%s: the file is empty", path)
	}
	return rows[0], rows[1:], nil
}

// wikiRecord is a line of a WikiTableQuestions example file, by column name.
type wikiRecord struct {
	line   int
	fields map[string]string
}

func parseWikiRecords(path, content string, required []string) ([]wikiRecord, error) {
	var header []string
	var records []wikiRecord
	for number, line := range numberedLines(content) {
		values := strings.Split(line, "\t")
		if header == nil {
			header = values
			for _, name := range required {
				if !slices.Contains(header, name) {
					return nil, fmt.Errorf("%s:%d: the header has no column %q", path, number, name)
				}
			}
			continue
		}
		fields := make(map[string]string, len(header))
		for i := range min(len(header), len(values)) {
			fields[header[i]] = values[i]
		}
		records = append(records, wikiRecord{number, fields})
	}
	return records, nil
}

func parseWiki(path, content string, withAnswers bool) ([]Example, error) {
	required := []string{"id", "utterance", "context"}
	var canonical map[string][]string
	if withAnswers {
		required = append(required, "targetValue")
		var err error
		if canonical, err = readCanonical(path); err != nil {
			return nil, err
		}
	}
	records, err := parseWikiRecords(path, content, required)
	if err != nil {
		return nil, err
	}
	examples := make([]Example, len(records))
	tablePaths := map[string]string{"": ""}
	for i, record := range records {
		context := record.fields["context"]
		if _, known := tablePaths[context]; !known {
			tablePaths[context] = findWikiTable(filepath.Dir(path), context)
		}
		e := Example{
			ID:       record.fields["id"],
			Question: unescape(record.fields["utterance"]),
			Table:    tablePaths[context],
			Wiki:     true,
			File:     path,
			Line:     record.line,
		}
		if withAnswers {
			e.Answer, e.Err = parseWikiAnswer(record)
			e.Canonical = canonical[e.ID]
		}
		examples[i] = e
	}
	return examples, nil
}

func parseWikiAnswer(record wikiRecord) ([][]string, error) {
	target, ok := record.fields["targetValue"]
	if !ok {
		return nil, errors.New("the example has no answer")
	}
	return slices.Collect(slices.Chunk(splitEscaped(target, "|"), 1)), nil
}

// findWikiTable returns the .tsv twin of the .csv that an example names. The
// release names tables from the folder above its examples; a file of examples
// may also sit in that folder itself.
func findWikiTable(dir, context string) string {
	name := strings.TrimSuffix(context, filepath.Ext(context)) + ".tsv"
	beside := resolve(dir, name)
	if _, err := os.Stat(beside); err == nil {
		return beside
	}
	return resolve(filepath.Join(dir, ".."), name)
}

// readCanonical returns the canonical answers by id, if the release has a
// tagged file for these examples.
func readCanonical(path string) (map[string][]string, error) {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	tagged := filepath.Join(filepath.Dir(path), "..", "tagged", "data", stem+".tagged")
	canonical := map[string][]string{}
	data, err := os.ReadFile(tagged)
	if errors.Is(err, fs.ErrNotExist) {
		return canonical, nil
	}
	if err != nil {
		return nil, err
	}
	records, err := parseWikiRecords(tagged, string(data), []string{"id"})
	for _, record := range records {
		if canon, ok := record.fields["targetCanon"]; ok {
			canonical[record.fields["id"]] = splitEscaped(canon, "|")
		}
	}
	return canonical, err
}

func splitEscaped(s, separator string) []string {
	items := strings.Split(s, separator)
	for i, item := range items {
		items[i] = unescape(item)
	}
	return items
}

// unescape reads \n as a newline, \p as a bar, and any other escaped character as itself.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			i++
			switch c = s[i]; c {
			case 'n':
				c = '\n'
			case 'p':
				c = '|'
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}
