package tabask_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tabask/tabask"
)

const benchmarkRows = 1_000_000

// orderExport is a CSV file with a serial number, dates, many customers, a few categories and money.
func orderExport(rows int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	name := func() (s string) {
		for range 4 {
			s += pick("ba", "ce", "di", "fo", "gu", "ka", "le", "mi", "no", "pu", "ra", "se", "ti", "vo", "wu", "za")
		}
		return string(s[0]-'a'+'A') + s[1:]
	}
	customers, products, days := make([]string, rows/20), make([]string, 800), make([]string, 1096)
	for i := range customers {
		customers[i] = name() + " " + name()
	}
	for i := range products {
		products[i] = pick("Furniture", "Lighting", "Garden", "Kitchen", "Textiles", "Tools", "Toys", "Stationery") + "," + name()
	}
	for i := range days {
		days[i] = time.Date(2022, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	file := []byte("order_id,order_date,customer,region,channel,category,product,quantity,unit_price,revenue,status,note\n")
	for row := range rows {
		product, quantity := random.IntN(len(products)), 1+random.IntN(30)
		price := 100 + 49*product
		file = fmt.Appendf(file, "%d,%s,%s,%s,%s,%s,%d,%d.%02d,%d.%02d,%s,%s\n", 100001+row, pick(days...), pick(customers...),
			pick("North", "South", "East", "West", "Central"), pick("Web", "Store", "Phone"), products[product],
			quantity, price/100, price%100, price*quantity/100, price*quantity%100,
			pick("Shipped", "Shipped", "Shipped", "Pending", "Returned"), pick("", "", "", "", `"fragile, handle with care"`, "gift wrap"))
	}
	return file
}

func askOrFail(b *testing.B, m *tabask.Model, t *tabask.Table, question string) {
	b.Helper()
	if _, err := m.Ask(b.Context(), t, question, tabask.Options{}); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkMillionRows(b *testing.B) {
	file := orderExport(benchmarkRows)
	m, err := tabask.DefaultModel()
	if err != nil {
		b.Fatal(err)
	}
	load := func(b *testing.B) *tabask.Table {
		b.Helper()
		t, err := tabask.Read(bytes.NewReader(file), "orders.csv")
		if err != nil {
			b.Fatal(err)
		}
		return t
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			askOrFail(b, m, load(b), "what is the total revenue?")
		}
	})
	var t *tabask.Table
	for _, question := range []string{
		"what is the total revenue?", "how many orders have status returned?", "average quantity in the west region",
		"total revenue by region", "which category has the highest total revenue?", "top 5 customers by total revenue",
		"total revenue in march 2024", "how many different customers are there?", "what is the status of order 900001?",
	} {
		b.Run("further/"+question, func(b *testing.B) {
			if t == nil {
				t = load(b)
				askOrFail(b, m, t, "how many rows are there?")
			}
			b.ReportAllocs()
			for b.Loop() {
				askOrFail(b, m, t, question)
			}
		})
	}
}
