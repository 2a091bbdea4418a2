package logic

import (
	"strings"
	"testing"
)

const olympicsCSV = `Year,City,Country,Nations,Record
2004,Athens,Greece,201,3-1
2008,Beijing,China,204,2-2
2012,London,UK,204,0-1`

func TestSQLReadsNaturally(t *testing.T) {
	olympics := tableOf(t, "olympics", olympicsCSV)
	for program, want := range map[string]string{
		`R[Year].Country.china`:                              `SELECT "Year" FROM "olympics" WHERE "Country" = 'China'`,
		`of(count(), between(Year, 2000, 2010))`:             `SELECT COUNT(*) FROM "olympics" WHERE "Year" BETWEEN 2000 AND 2010`,
		`distinct(contains(City, "on"), Country)`:            `SELECT DISTINCT "Country" FROM "olympics" WHERE LOWER("City") LIKE '%on%'`,
		`select(top(all(), Nations, 1), City)`:               `SELECT "City" FROM "olympics" WHERE "Nations" = (SELECT MAX("Nations") FROM "olympics")`,
		`select(first(sort_down(all(), Year), 2), City)`:     `SELECT "City" FROM "olympics" ORDER BY "Year" DESC, rowid LIMIT 2`,
		`summary(group(all(), Country), sum(Nations))`:       `SELECT "Country", SUM("Nations") FROM "olympics" GROUP BY "Country" ORDER BY "Country"`,
		`select(all(), first_part(City))`:                    "",
		`select(top(all(), Record, 1), City)`:                "",
		`summary(group(all(), Country), deviation(Nations))`: "",
	} {
		if got, ok := SQL(checked(t, program, olympics), olympics, SQLite); got != want || ok != (want != "") {
			t.Errorf("%s\ngot  %s\nwant %s", program, got, want)
		}
	}
}

func TestSQLLeavesOutTotalRows(t *testing.T) {
	orders := tableOf(t, "orders", ordersCSV)
	const want = `SELECT ROUND(SUM("Amount"), 1) FROM "orders" WHERE "Customer" <> 'Total'`
	if got, _ := SQL(checked(t, `of(sum(Amount), all())`, orders), orders, SQLite); got != want {
		t.Errorf("got %s", got)
	}
	if got, ok := SQL(checked(t, `R[Qty].Customer.Total`, orders), orders, SQLite); ok {
		t.Errorf("got %s for a total row", got)
	}
}

func TestSQLThatWouldExplodeIsWithheld(t *testing.T) {
	olympics := tableOf(t, "olympics", olympicsCSV)
	const levels = MaxDepth - 2
	program := "select(" + strings.Repeat("top(", levels) + "all()" + strings.Repeat(", Year, 2)", levels) + ", City)"
	if _, ok := SQL(checked(t, program, olympics), olympics, SQLite); ok {
		t.Error("got SQL")
	}
}
