package data

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	repeatedFile = "repeated/heldout.jsonl"
	repeats      = 2
)

var (
	rewriteRepeated = flag.Bool("repeat", false, "write "+repeatedFile+" anew")

	sqlColumn    = `("[^"]+"|\[[^\]]+\]|\w+)`
	textTest     = regexp.MustCompile(sqlColumn + `\s*(?:=|!=|<>|in \()\s*'([^']+)'(?:,\s*'([^']+)')?`)
	numberInSQL  = regexp.MustCompile(`(?:[<>=]|limit |between |and )\s*(\d+)\b(?:[^.]|$)`)
	monthInSQL   = regexp.MustCompile(`='(\d{4})-(\d\d)'`)
	notPlainText = regexp.MustCompile(`'|^[\d\W]+$`)
)

type labelled struct {
	ID       string     `json:"id"`
	Question string     `json:"question"`
	Table    string     `json:"table"`
	Answer   [][]string `json:"answer"`
	SQL      string     `json:"sql"`
}

func TestRepeatedAnswersAgreeWithSQLite(t *testing.T) {
	if *rewriteRepeated {
		writeRepeated(t)
	}
	checkFile(t, repeatedFile)
}

// writeRepeated asks the held-out questions again with other values. It edits the question and
// the SQL as text, so the answers owe nothing to tabask.
func writeRepeated(t *testing.T) {
	files, err := filepath.Glob("heldout/*.jsonl")
	must(t, err)
	var out bytes.Buffer
	encoder, random := json.NewEncoder(&out), rand.New(rand.NewPCG(1, 1))
	encoder.SetEscapeHTML(false)
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(t, err)
		var db *sql.DB
		for line := range bytes.Lines(content) {
			var e labelled
			var fields struct{ ID, Question, Table, SQL string }
			must(t, json.Unmarshal(line, &fields))
			e.ID, e.Question, e.Table, e.SQL = fields.ID, fields.Question, "../heldout/"+fields.Table, fields.SQL
			if db == nil {
				db = load(t, filepath.Join("heldout", fields.Table))
			}
			seen := map[string]bool{e.Question: true}
			for n := range repeats + 1 {
				again := withOtherValues(db, e, random, n == repeats)
				again.ID = fmt.Sprintf("%s/%d", e.ID, n+1)
				if !seen[again.Question] && again.answer(t, db) {
					seen[again.Question] = true
					must(t, encoder.Encode(again))
				}
			}
		}
	}
	must(t, os.MkdirAll(filepath.Dir(repeatedFile), 0o750))
	must(t, os.WriteFile(repeatedFile, out.Bytes(), 0o600))
}

// answer runs the SQL, and reports whether it gives rows without blanks.
func (e *labelled) answer(t *testing.T, db *sql.DB) bool {
	rows, err := query(db, e.SQL)
	must(t, err)
	for _, row := range rows {
		var cells []string
		for _, value := range row {
			switch value := value.(type) {
			case nil:
				return false
			case float64:
				cells = append(cells, strconv.FormatFloat(value, 'g', 12, 64))
			default:
				cells = append(cells, fmt.Sprint(value))
			}
		}
		e.Answer = append(e.Answer, cells)
	}
	return len(rows) > 0
}

// An edit changes a value in both the question and the SQL.
type edit struct{ word, newWord, literal, newLiteral string }

// withOtherValues changes each value that the question spells as the SQL does or, with swap, exchanges two of one column.
func withOtherValues(db *sql.DB, e labelled, random *rand.Rand, swap bool) labelled {
	var edits []edit
	named, taken := map[string][]string{}, map[string]bool{}
	for _, m := range textTest.FindAllStringSubmatch(e.SQL, -1) {
		for _, value := range m[2:] {
			if value == "" || taken[value] || notPlainText.MatchString(value) || !spelledOnce(e.Question, value) {
				continue
			}
			taken[value], named[m[1]] = true, append(named[m[1]], value)
			if pair := named[m[1]]; swap && len(pair) == 2 {
				edits = append(edits, textEdit(pair[0], pair[1]), textEdit(pair[1], pair[0]))
			}
			others, _ := query(db, fmt.Sprintf("select distinct %s from t where %[1]s is not null order by 1", m[1]))
			for _, i := range random.Perm(len(others)) {
				if other := fmt.Sprint(others[i][0]); !swap && !taken[other] && !notPlainText.MatchString(other) && !strings.Contains(e.SQL, "'"+other+"'") {
					taken[other], edits = true, append(edits, textEdit(value, other))
					break
				}
			}
		}
	}
	if !swap {
		edits = append(edits, numberEdits(e, random)...)
	}
	// Placeholders first, so that one edit never changes what another wrote.
	for i, x := range edits {
		placeholder := string(rune(0xE000 + i))
		e.Question = wholeWord(x.word).ReplaceAllString(e.Question, "${1}"+placeholder+"${2}")
		e.SQL = regexp.MustCompile(`(^|[^\w.])`+regexp.QuoteMeta(x.literal)+`([^\w.]|$)`).ReplaceAllString(e.SQL, "${1}"+placeholder+"${2}")
	}
	for i, x := range edits {
		placeholder := string(rune(0xE000 + i))
		e.Question, e.SQL = strings.ReplaceAll(e.Question, placeholder, x.newWord), strings.ReplaceAll(e.SQL, placeholder, x.newLiteral)
	}
	return e
}

func textEdit(from, to string) edit { return edit{from, to, "'" + from + "'", "'" + to + "'"} }

func numberEdits(e labelled, random *rand.Rand) (edits []edit) {
	step := 1 + random.IntN(2)
	for _, m := range numberInSQL.FindAllStringSubmatch(e.SQL, -1) {
		n, _ := strconv.Atoi(m[1])
		once := len(regexp.MustCompile(`\b`+m[1]+`\b`).FindAllString(e.SQL, -1)) == 1
		if once && n > 1 && spelledOnce(e.Question, m[1]) {
			other := n + step*max(n/10, 1)
			if n > 1900 && n < 2100 {
				other = n - step
			}
			edits = append(edits, edit{m[1], strconv.Itoa(other), m[1], strconv.Itoa(other)})
		}
	}
	if months := monthInSQL.FindAllStringSubmatch(e.SQL, -1); len(months) == 1 {
		n, _ := strconv.Atoi(months[0][2])
		if from, to := time.Month(n), time.Month((n+step-1)%12+1); spelledOnce(e.Question, from.String()) {
			edits = append(edits, edit{from.String(), to.String(), months[0][0][1:], fmt.Sprintf("'%s-%02d'", months[0][1], to)})
		}
	}
	return edits
}

func wholeWord(word string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^\w.,])` + regexp.QuoteMeta(word) + `(s?(?:[^\w.,]|[.,]\D|[.,]?$))`)
}

func spelledOnce(question, word string) bool {
	return len(wholeWord(word).FindAllString(question, -1)) == 1
}
