package benchmarks

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tabask/tabask"
)

// questions are asked in turn, so a time is their mean.
func questions() []string {
	return []string{
		"what is the total revenue?", "how many orders have status returned?", "average quantity in the west region",
		"total revenue by region", "which category has the highest total revenue?", "top 5 customers by total revenue",
		"total revenue in 2024", "how many different customers are there?", "what is the status of order 100015?",
	}
}

// forEachShape runs a benchmark on the file of a small, a wide and a long table.
func forEachShape(b *testing.B, run func(b *testing.B, path string)) {
	b.Helper()
	for _, shape := range []struct {
		name           string
		rows, readings int
	}{{"small", 100, 0}, {"wide", 1000, 188}, {"long", 1_000_000, 0}} {
		b.Run(shape.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "orders.csv")
			check(b, os.WriteFile(path, orderExport(shape.rows, shape.readings), 0o600))
			run(b, path)
		})
	}
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func load(b *testing.B, path string) (*tabask.Model, *tabask.Table) {
	b.Helper()
	model, err := tabask.DefaultModel()
	check(b, err)
	table, err := tabask.Open(path)
	check(b, err)
	return model, table
}

// orderExport is a CSV file with a serial number, dates, many customers, a few categories and money,
// and then as many columns of readings as are asked for.
func orderExport(rows, readings int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	name := func() (s string) {
		for range 4 {
			s += pick("ba", "ce", "di", "fo", "gu", "ka", "le", "mi", "no", "pu", "ra", "se", "ti", "vo", "wu", "za")
		}
		return string(s[0]-'a'+'A') + s[1:]
	}
	customers, products, days := make([]string, 1+rows/20), make([]string, 800), make([]string, 1096)
	for i := range customers {
		customers[i] = name() + " " + name()
	}
	for i := range products {
		products[i] = pick("Furniture", "Lighting", "Garden", "Kitchen", "Textiles", "Tools", "Toys", "Stationery") + "," + name()
	}
	for i := range days {
		days[i] = time.Date(2022, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	file := []byte("order_id,order_date,customer,region,channel,category,product,quantity,unit_price,revenue,status,note")
	for range readings {
		file = fmt.Appendf(file, ",%s level", name())
	}
	for row := range rows {
		product, quantity := random.IntN(len(products)), 1+random.IntN(30)
		price := 100 + 49*product
		file = fmt.Appendf(file, "\n%d,%s,%s,%s,%s,%s,%d,%d.%02d,%d.%02d,%s,%s", 100001+row, pick(days...), pick(customers...),
			pick("North", "South", "East", "West", "Central"), pick("Web", "Store", "Phone"), products[product],
			quantity, price/100, price%100, price*quantity/100, price*quantity%100,
			pick("Shipped", "Shipped", "Shipped", "Pending", "Returned"), pick("", "", "", "", `"fragile, handle with care"`, "gift wrap"))
		for range readings {
			file = fmt.Appendf(file, ",%d", random.IntN(5000))
		}
	}
	return file
}
