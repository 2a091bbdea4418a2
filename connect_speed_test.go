package tabask

import (
	"database/sql"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"
)

// lineitemQuestions each have SQL that was written apart from tabask's. It sorts groups as tabask does.
var lineitemQuestions = []struct{ question, sql string }{
	{"average discount by ship mode", "SELECT shipmode, avg(discount) FROM lineitem GROUP BY 1 ORDER BY 1"},
	{"What is the total quantity?", "SELECT sum(quantity) FROM lineitem"},
	{"How many line items were shipped by truck?", "SELECT count(*) FROM lineitem WHERE shipmode = 'TRUCK'"},
	{"total extended price by return flag", "SELECT returnflag, sum(extendedprice) FROM lineitem GROUP BY 1 ORDER BY 1"},
	{"Which ship mode has the highest total quantity?", "SELECT shipmode FROM lineitem GROUP BY 1 ORDER BY sum(quantity) DESC LIMIT 1"},
	{"How many different suppliers are there?", "SELECT count(DISTINCT suppkey) FROM lineitem"},
	{"top 5 part keys by total extended price", "SELECT partkey FROM lineitem GROUP BY 1 ORDER BY sum(extendedprice) DESC LIMIT 5"},
	{"total quantity shipped in March 1995", "SELECT sum(quantity) FROM lineitem WHERE shipdate BETWEEN DATE '1995-03-01' AND DATE '1995-03-31'"},
	{"How many line items have a quantity over 45 and a discount below 0.03?", "SELECT count(*) FROM lineitem WHERE quantity > 45 AND discount < 0.03"},
	{"What is the highest extended price for ship mode rail?", "SELECT max(extendedprice) FROM lineitem WHERE shipmode = 'RAIL'"},
}

// BenchmarkLineitem asks Trino's 6 million line items, and fails on a wrong answer. Each
// round connects with a warm cache and asks, and then runs the question's SQL, so that both meet the same load.
func BenchmarkLineitem(b *testing.B) {
	u := serverURL(b, "TABASK_TEST_TRINO")
	u.Path = "/tpch/sf1"
	server, err := sql.Open("trino", trinoSource(u))
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	model, err := DefaultModel()
	if err != nil {
		b.Fatal(err)
	}
	options := DatabaseOptions{Table: "lineitem", CacheDir: b.TempDir()}
	connect := func(b *testing.B) *Table {
		table, err := options.Connect(b.Context(), u.String())
		if err != nil {
			b.Fatal(err)
		}
		return table
	}
	start := time.Now()
	connect(b).Close()
	b.Logf("the survey took %.0f s", time.Since(start).Seconds())

	for _, c := range lineitemQuestions {
		b.Run(c.question, func(b *testing.B) {
			var asking, alone time.Duration
			var answered float64
			for b.Loop() {
				start := time.Now()
				table := connect(b)
				reply, err := model.Ask(b.Context(), table, c.question, Options{})
				table.Close()
				if err != nil {
					b.Fatal(err)
				}
				between := time.Now()
				want := selectTexts(b, server, c.sql)
				asking, alone = asking+between.Sub(start), alone+time.Since(between)
				answered += checkReply(b, reply, want)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(answered/float64(b.N), "answered")
			b.ReportMetric(asking.Seconds()/float64(b.N), "s/question")
			b.ReportMetric(alone.Seconds()/float64(b.N), "s/SQL")
			b.ReportMetric(asking.Seconds()/alone.Seconds(), "ratio")
			reportPeakMemory(b)
		})
	}
}

// checkReply gives 1 for an answer and 0 for a refusal.
func checkReply(b *testing.B, reply *Reply, want [][]string) float64 {
	b.Helper()
	sameLine := func(got, want []string) bool { return slices.EqualFunc(got, want, sameCell) }
	right := len(reply.Readings) > 0 && slices.EqualFunc(reply.Readings[0].Rows, want, sameLine)
	if reply.Status != Answered {
		b.Logf("declined (first reading right: %t): %s", right, reply.Reason)
		return 0
	}
	if !right {
		b.Fatalf("got %v as %s, want %v", reply.Answer, reply.Readings[0].English, want)
	}
	return 1
}

func selectTexts(b *testing.B, server *sql.DB, query string) (lines [][]string) {
	b.Helper()
	rows, err := server.QueryContext(b.Context(), query)
	if err != nil {
		b.Fatal(err)
	}
	defer rows.Close()
	names, err := rows.Columns()
	for err == nil && rows.Next() {
		line, places := make([]string, len(names)), make([]any, len(names))
		for i := range line {
			places[i] = &line[i]
		}
		err, lines = rows.Scan(places...), append(lines, line)
	}
	if err != nil || rows.Err() != nil {
		b.Fatal(err, rows.Err())
	}
	return lines
}

// sameCell allows for the errors that pile up in Trino's own sum of millions of floats.
func sameCell(got, want string) bool {
	x, notX := strconv.ParseFloat(got, 64)
	y, notY := strconv.ParseFloat(want, 64)
	return got == want || notX == nil && notY == nil && math.Abs(x-y) <= 1e-10*math.Abs(y)
}

// reportPeakMemory reports the most that the process has had resident so far, where Linux tells.
func reportPeakMemory(b *testing.B) {
	status, _ := os.ReadFile("/proc/self/status")
	if found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); found != nil {
		kibibytes, _ := strconv.ParseFloat(string(found[1]), 64)
		b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
	}
}
