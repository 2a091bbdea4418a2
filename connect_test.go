package tabask

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// consult asks with the least confidence above none, so that only a hard rule declines, whatever the model has learned.
func (e *testEngine) consult(table *Table, question string) *Reply {
	e.t.Helper()
	model, err := DefaultModel()
	if err != nil {
		e.t.Fatal(err)
	}
	reply, err := model.Ask(e.t.Context(), table, question, Options{MinConfidence: new(1e-9)})
	if err != nil {
		e.t.Fatalf("%s: %v", question, err)
	}
	return reply
}

func (e *testEngine) wantAnswer(table *Table, question, want string) {
	e.t.Helper()
	if reply := e.consult(table, question); fmt.Sprint(reply.Answer) != want {
		e.t.Errorf("%s: got %v, want %s\n%s %+v", question, reply.Answer, want, reply.Reason, reply.Readings[:min(1, len(reply.Readings))])
	}
}

func (e *testEngine) wantRefusal(table *Table, question, want string) {
	e.t.Helper()
	if reply := e.consult(table, question); reply.Status != Declined || !strings.Contains(reply.Reason, want) {
		e.t.Errorf("%s: got %v and the reason %q, want one with %q", question, reply.Answer, reply.Reason, want)
	}
}

func (e *testEngine) makeSales() {
	e.exec(`CREATE TABLE sales (id INTEGER, day DATE, seller VARCHAR, region VARCHAR, "unit's ""count""" INTEGER, amount DECIMAL(8, 2), paid BOOLEAN)`,
		`INSERT INTO sales VALUES (3, DATE '2024-03-09', 'Cy', 'west', 5, 30.25, true), (1, DATE '2023-01-05', 'Ann', 'West', 1, 10.5, true),
			(2, DATE '2024-03-01', 'O''Neil', 'East', 2, 20, false), (4, DATE '2024-05-01', 'Di', 'East', 3, NULL, true), (5, DATE '2024-06-01', 'Ed', 'West', 4, 2, NULL)`)
}

func TestAskingADatabase(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.makeSales()
		table := e.connect(DatabaseOptions{Table: "sales"})
		e.wantAnswer(table, "What is the total amount?", "[[62.75]]")
		e.wantAnswer(table, "total amount in the west region", "[[42.75]]")
		e.wantAnswer(table, "What is the region of O'Neil?", "[[East]]")
		e.wantAnswer(table, "total amount in March 2024", "[[50.25]]")
		e.wantRefusal(table, "total amount in Narnia", "Narnia")

		d := table.Describe()
		var columns []string
		for _, c := range d.Columns {
			columns = append(columns, fmt.Sprint(c.Kind, " ", c.Distinct, " ", c.Blanks))
		}
		want := []string{"number 5 0", "date 5 0", "text 5 0", "category 2 0", "number 5 0", "number 4 1", "category 2 1"}
		if d.Format != e.name || d.Rows != 5 || !slices.Equal(columns, want) {
			e.t.Errorf("described as %s with %d rows and %q", d.Format, d.Rows, columns)
		}
	})
}

func TestRowOrderNeedsAColumn(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.makeSales()
		const question = "Which seller is listed after Ann?"
		table := e.connect(DatabaseOptions{Table: "sales"})
		e.wantRefusal(table, question, "order")
		if _, err := table.Rows(e.t.Context(), 0, 1); !errors.Is(err, ErrUnordered) {
			e.t.Errorf("paging gives %v", err)
		}
		table = e.connect(DatabaseOptions{Table: "sales", OrderBy: "ID"})
		e.wantAnswer(table, question, "[[O'Neil]]")
		if rows, err := table.Rows(e.t.Context(), 1, 2); len(rows) != 2 || rows[0][1] != "2024-03-01" || rows[1][2] != "Cy" {
			e.t.Errorf("paging gives %q, %v", rows, err)
		}
		if err := e.tryConnect(e.t.Context(), DatabaseOptions{Table: "sales", OrderBy: "region"}); err == nil {
			e.t.Error("a column with ties was taken for an order")
		}
		e.exec("INSERT INTO sales (id) VALUES (2)")
		if err := e.tryConnect(e.t.Context(), DatabaseOptions{Table: "sales", OrderBy: "id"}); err == nil {
			e.t.Error("a tie that is newer than the cache went unnoticed")
		}
	})
}

// The table is too long to be surveyed for each question, and has too many customers to list.
func TestLargeTableWithAStaleCache(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.exec("CREATE TABLE orders (customer VARCHAR, region VARCHAR, day DATE, quantity BIGINT)",
			`INSERT INTO orders SELECT 'Jones k' || CAST(n % 12000 AS VARCHAR), CASE WHEN n % 2 = 0 THEN 'North' ELSE 'East' END, DATE '2023-05-01', 1 FROM `+e.numbers(101),
			`INSERT INTO orders VALUES ('José Straße', 'East', DATE '2023-05-01', 70), ('Zed Jones', 'East', DATE '2023-05-01', 9)`)
		table := e.connect(DatabaseOptions{Table: "orders"})
		e.wantAnswer(table, "total quantity for customer jose strasse", "[[70]]")
		e.wantAnswer(table, "total quantity for Zed Jones", "[[9]]")
		e.wantAnswer(table, "total quantity for customer Jones", "[[101009]]")
		e.wantRefusal(table, "total quantity for Quillfeather", "Quillfeather")

		for i, change := range []struct{ row, question string }{
			{"'Al', 'South', DATE '2023-05-01'", "total quantity in the south"},
			{"'Al', 'North East', DATE '2023-05-01'", "total quantity in the north east"},
			{"'Al', 'Norths End', DATE '2031-05-01'", "total quantity in 2031"},
			{"'Quillfeather', 'East', DATE '2023-05-01'", "total quantity for Quillfeather"},
		} {
			e.exec(fmt.Sprintf("INSERT INTO orders VALUES (%s, %d)", change.row, 20+i))
			if i%2 == 1 { // from the cache on disk
				table = e.connect(DatabaseOptions{Table: "orders"})
			}
			e.wantAnswer(table, change.question, fmt.Sprint([][]int{{20 + i}}))
		}
	})
}

func TestChangedColumnsAreNoticed(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.makeSales()
		table := e.connect(DatabaseOptions{Table: "sales"})
		e.exec("DROP TABLE sales", "CREATE TABLE sales AS SELECT 7 AS weight UNION ALL SELECT 8")
		model, _ := DefaultModel()
		_, err := model.Ask(e.t.Context(), table, "total amount", Options{})
		wantFault(e.t, err, ErrTableChanged)
		e.wantAnswer(e.connect(DatabaseOptions{Table: "sales"}), "What is the total weight?", "[[15]]")
	})
}

func TestMixedCurrenciesInADatabase(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.exec("CREATE TABLE payments (country VARCHAR, amount BIGINT, currency VARCHAR)",
			"INSERT INTO payments SELECT 'France', 1 + n % 2, 'EUR' FROM "+e.numbers(3), "INSERT INTO payments VALUES ('Japan', 500, 'JPY')")
		table := e.connect(DatabaseOptions{Table: "payments"})
		e.wantRefusal(table, "What is the total amount?", "different currencies")
		e.wantRefusal(table, "How many payments have an amount over 100?", "different currencies")
		e.wantAnswer(table, "total amount in France", "[[4500]]")
		e.wantAnswer(table, "total amount by country", "[[France 4500] [Japan 500]]")
	})
}

func TestTeachingADatabase(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.makeSales()
		table := e.connect(DatabaseOptions{Table: "sales"})
		model, _ := DefaultModel()
		lessons, err := OpenLessons(filepath.Join(e.t.TempDir(), "lessons.yaml"))
		if err != nil {
			e.t.Fatal(err)
		}
		const question = "total amount in the east"
		taught, err := model.Teach(e.t.Context(), table, lessons, Teaching{Question: question, Answer: []string{"20"}, Reading: 1})
		if err != nil || taught.Lesson == nil {
			e.t.Fatalf("got %+v, %v", taught, err)
		}
		reply, err := model.Ask(e.t.Context(), table, question, Options{Lessons: lessons})
		if err != nil || !reply.Certain || fmt.Sprint(reply.Answer) != "[[20]]" {
			e.t.Errorf("got %+v, %v", reply, err)
		}
	})
}

func TestCacheIsPrivateAndExpendable(t *testing.T) {
	e := newSQLite(t)
	e.makeSales()
	e.connect(DatabaseOptions{NoCache: true})
	if _, err := os.Stat(e.cache); err == nil {
		t.Error("the cache was written although it was off")
	}
	e.connect(DatabaseOptions{})
	files, _ := filepath.Glob(filepath.Join(e.cache, "*"))
	for _, path := range append(files, e.cache) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is not private: %v", path, err)
		}
	}
	if err := os.Truncate(files[0], 100); err != nil {
		t.Fatal(err)
	}
	e.wantAnswer(e.connect(DatabaseOptions{}), "What is the total amount?", "[[62.75]]")
}

func TestSQLiteKindsGoByTheCells(t *testing.T) {
	e := newSQLite(t)
	e.exec("CREATE TABLE cells (whole, mixed INTEGER, day TEXT, moment TEXT, nonday DATE, picture)",
		"INSERT INTO cells VALUES (1, 1, '2024-01-31', '2024-01-31T10:00:00', '2024-01-31', x'00'), (2, '', NULL, '2024-02-01 09:30:00', '31/1/2024', NULL)")
	var kinds []Kind
	for _, c := range e.connect(DatabaseOptions{}).Describe().Columns {
		kinds = append(kinds, c.Kind)
	}
	if want := []Kind{"number", "text", "date", "date", "text"}; !slices.Equal(kinds, want) {
		t.Errorf("got %q, want %q", kinds, want)
	}
}
