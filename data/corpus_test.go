package data

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"modernc.org/sqlite"

	"github.com/tabask/tabask/internal/dataset"
)

var (
	numberMarks = strings.NewReplacer("$", "", "€", "", "£", "", ",", "", "%", "")
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
)

func TestMain(m *testing.M) {
	for name, statistic := range map[string]func([]float64) float64{"median": median, "stdev": stdev} {
		sqlite.MustRegisterFunction(name, &sqlite.FunctionImpl{
			NArgs: 1, Deterministic: true,
			MakeAggregate: func(sqlite.FunctionContext) (sqlite.AggregateFunction, error) {
				return &aggregate{statistic: statistic}, nil
			},
		})
	}
	m.Run()
}

func TestAnswersAgreeWithSQLite(t *testing.T) {
	for _, split := range []string{"train", "heldout"} {
		files, err := filepath.Glob(filepath.Join(split, "*.jsonl"))
		if err != nil || len(files) == 0 {
			t.Errorf("found no examples in %s: %v", split, err)
		}
		for _, file := range files {
			t.Run(file, func(t *testing.T) {
				t.Parallel()
				checkFile(t, file)
			})
		}
	}
}

func checkFile(t *testing.T, file string) {
	examples, err := dataset.Read(file)
	must(t, err)
	content, err := os.ReadFile(file)
	must(t, err)
	lines := bytes.Split(content, []byte("\n"))
	databases := map[string]*sql.DB{}
	for _, e := range examples {
		var label struct {
			SQL string `json:"sql"`
		}
		must(t, json.Unmarshal(lines[e.Line-1], &label))
		if e.Unanswerable != (label.SQL == "") {
			t.Errorf("%s: want both SQL and an answer, or neither", e.ID)
		}
		if label.SQL == "" {
			continue
		}
		if databases[e.Table] == nil {
			databases[e.Table] = load(t, e.Table)
		}
		got, err := query(databases[e.Table], label.SQL)
		if err != nil || !slices.EqualFunc(got, e.Answer, sameRow) {
			t.Errorf("%s: %s\ngot %v, %v\nwant %q", e.ID, label.SQL, got, err, e.Answer)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load makes table t from a CSV file, without tabask's own reading of cells.
func load(t *testing.T, path string) *sql.DB {
	content, err := os.ReadFile(path)
	must(t, err)
	records, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	must(t, err)
	header, rows := records[0], records[1:]

	columns, numeric := make([]string, len(header)), make([]bool, len(header))
	for col, name := range header {
		numeric[col] = !slices.ContainsFunc(rows, func(row []string) bool {
			return row[col] != "" && !plainNumber.MatchString(numberMarks.Replace(row[col]))
		})
		columns[col] = `"` + name + `" text`
		if numeric[col] {
			columns[col] = `"` + name + `" real`
		}
	}
	db, err := sql.Open("sqlite", ":memory:")
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	db.SetMaxOpenConns(1) // each connection would have its own database
	_, err = db.Exec("create table t(" + strings.Join(columns, ",") + ")")
	must(t, err)

	insert, err := db.Prepare("insert into t values(?" + strings.Repeat(",?", len(header)-1) + ")")
	must(t, err)
	defer func() { must(t, insert.Close()) }()
	for _, row := range rows {
		values := make([]any, len(row))
		for col, cell := range row {
			switch {
			case cell == "":
			case numeric[col]:
				values[col], err = strconv.ParseFloat(numberMarks.Replace(cell), 64)
				must(t, err)
			default:
				values[col] = cell
			}
		}
		_, err = insert.Exec(values...)
		must(t, err)
	}
	return db
}

func query(db *sql.DB, statement string) (result [][]any, err error) {
	rows, err := db.Query(statement)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		row, targets := make([]any, len(columns)), make([]any, len(columns))
		for col := range row {
			targets[col] = &row[col]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		result = append(result, row)
	}
	return result, rows.Err()
}

func sameRow(got []any, want []string) bool { return slices.EqualFunc(got, want, sameValue) }

func sameValue(got any, want string) bool {
	switch got := got.(type) {
	case nil:
		return want == ""
	case float64:
		// Answers keep 12 digits, and versions of SQLite round their sums differently.
		number, err := strconv.ParseFloat(want, 64)
		return err == nil && math.Abs(got-number) <= 1e-9*max(1, math.Abs(number))
	}
	return fmt.Sprint(got) == want
}

// aggregate is a SQL function that applies a statistic to the values which aren't NULL.
type aggregate struct {
	statistic func([]float64) float64
	values    []float64
}

func (a *aggregate) Step(_ *sqlite.FunctionContext, args []driver.Value) error {
	switch value := args[0].(type) {
	case nil:
	case float64:
		a.values = append(a.values, value)
	case int64:
		a.values = append(a.values, float64(value))
	default:
		return fmt.Errorf("%v is not a number", value)
	}
	return nil
}

func (a *aggregate) WindowValue(*sqlite.FunctionContext) (driver.Value, error) {
	if len(a.values) == 0 {
		return nil, nil
	}
	return a.statistic(a.values), nil
}

func (*aggregate) WindowInverse(*sqlite.FunctionContext, []driver.Value) error {
	return errors.ErrUnsupported
}

func (*aggregate) Final(*sqlite.FunctionContext) {}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func stdev(values []float64) float64 { return stat.StdDev(values, nil) }
