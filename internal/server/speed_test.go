package server

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"testing"

	"github.com/tabask/tabask"
)

// sales has a region, a customer and an amount, and then columns of readings up to its width.
func sales(length, width int) *tabask.Table {
	header, random := []string{"Region", "Customer", "Amount"}, rand.New(rand.NewPCG(1, 2))
	for len(header) < width {
		header = append(header, fmt.Sprint("Gauge ", len(header)))
	}
	rows := make([][]string, length)
	for i := range rows {
		rows[i] = []string{[]string{"North", "South", "East", "West"}[i%4], madeUpWord(random.IntN(1 + length/20))}
		for len(rows[i]) < width {
			rows[i] = append(rows[i], strconv.Itoa(random.IntN(5000)))
		}
	}
	return must(tabask.NewTable("sales", header, rows))
}

// BenchmarkAsk asks the same question over HTTP and through the Go API, so the difference is the server's cost.
func BenchmarkAsk(b *testing.B) {
	const text = "total amount by region"
	for _, shape := range []struct {
		name          string
		length, width int
	}{{"small", 20, 5}, {"wide", 1000, 200}, {"long", 1_000_000, 5}} {
		b.Run(shape.name, func(b *testing.B) {
			table, body := sales(shape.length, shape.width), toJSON(question{Question: text})
			c := start(b, newServer(Config{Tables: []*tabask.Table{table}}))
			c.send("POST /api/tables/sales/ask", body) // the first question indexes the table
			b.Run("http", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if r := c.send("POST /api/tables/sales/ask", body); r.status != http.StatusOK {
						b.Fatal(r)
					}
				}
			})
			b.Run("go", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(must(defaultModel()).Ask(b.Context(), table, text, tabask.Options{}))
				}
			})
		})
	}
}
