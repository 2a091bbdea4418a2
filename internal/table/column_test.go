package table

import (
	"fmt"
	"strings"
	"testing"
)

// parse builds a table from lines whose cells are separated by bars.
func parse(t *testing.T, lines ...string) *Table {
	t.Helper()
	var rows [][]string
	for _, line := range lines {
		rows = append(rows, strings.Split(line, "|"))
	}
	table, err := New("test", rows[0], rows[1:])
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// column builds a column from "name|cell|cell".
func column(t *testing.T, cells string) *Column {
	t.Helper()
	return parse(t, strings.Split(cells, "|")...).Columns[0]
}

func show[T any](c *Column, view func(uint32) T) string {
	var shown []string
	for _, code := range c.Codes {
		shown = append(shown, fmt.Sprint(view(code)))
	}
	return strings.Join(shown, " ")
}

func TestKindsAndNumbers(t *testing.T) {
	for _, c := range []struct {
		cells   string
		kind    Kind
		plain   bool
		numbers string
	}{
		{"City|Lyon|Oslo|Rome", Text, true, "NaN NaN NaN"},
		{"Region|NA|EU|NA|EU", Category, true, "NaN NaN NaN NaN"},
		{"Empty|||", Text, true, "NaN NaN NaN"},
		{"Zip|02134|90210|10001", Text, true, "2134 90210 10001"},
		{"Order|ORD-1001|ORD-1002", Text, true, "1001 1002"},
		{"Address|12 High St|4 Mill Lane", Text, true, "12 4"},
		{"Track|01|02|10", Number, false, "1 2 10"},
		{"Amount|$1,200.50|(325.50)|N/A|unknown", Number, true, "1200.5 -325.5 NaN NaN"},
		{"Betrag|1.234|12,50|1,234", Number, true, "1234 12.5 1.234"},
		{"Seed|(1)|(4)", Number, true, "1 4"},
		{"Place|1st|T2|T2|DNF", Number, false, "1 2 2 NaN"},
		{"Size|1/2|3/4|1 1/4", Number, true, "0.5 0.75 1.25"},
		{"To par|−2|E|+1", Number, false, "-2 0 1"},
		{"Id|1001|1002|1003", Number, true, "1001 1002 1003"},
		{"Price|1999|2000|1850", Number, true, "1999 2000 1850"},
		{"Games|1996|2000|2004", Year, true, "1996 2000 2004"},
		{"Played|2001-02|2002-03|2003-04", Year, false, "2001 2002 2003"},
		{"Built|1901|1950|1960|5 May 1920", Year, false, "1901 1950 1960 1920"},
		{"Time|59.8|1:00.2|1:01.5", Duration, false, "59.8 60.2 61.5"},
		{"Length|3:45|12:05", Duration, false, "225 725"},
		{"Departure|09:12|14:31", Duration, false, "33120 52260"},
		{"Result|W 21-14|L 3-7", Pair, false, "21 3"},
		{"Odds|5/1|1/2", Pair, false, "5 1"},
		{"Height|6-3|5-9", Pair, false, "6.25 5.75"},
		{"Stage|Round 4|Round 10", Mixed, false, "4 10"},
		{"Pack|5 kg|500 g|2 l", Mixed, false, "5 500 2"},
	} {
		got := column(t, c.cells)
		if numbers := show(got, got.Number); got.Kind != c.kind || got.Plain() != c.plain || numbers != c.numbers {
			t.Errorf("%s: got %v, plain %v, %s", c.cells, got.Kind, got.Plain(), numbers)
		}
	}
}

func TestDatesAreReadByColumn(t *testing.T) {
	for cells, want := range map[string]string{
		"When|3/4/2019|25/4/2019":        "2019-04-03 2019-04-25",
		"When|3/4/2019|4/25/2019":        "2019-03-04 2019-04-25",
		"When|3/4/2019|5/4/2019":         "2019-03-04 2019-05-04",
		"When|03.04.19|05.04.99":         "2019-04-03 1999-04-05",
		"When|2011-11|2011-12|2012-01":   "2011-11 2011-12 2012-01",
		"When|May 2001|2010|4 June 2011": "2001-05 2010 2011-06-04",
		"Date|9/12|9/26":                 "xxxx-09-12 xxxx-09-26",
		"OrderDate|20190304|20191231":    "2019-03-04 2019-12-31",
	} {
		if c := column(t, cells); c.Kind != Date || show(c, c.Date) != want {
			t.Errorf("%s: got %v %s, want %s", cells, c.Kind, show(c, c.Date), want)
		}
	}
}

func TestUndecidedColumnsFollowTheTable(t *testing.T) {
	columns := parse(t, "Sent|Due|Price|Units", "3/4/2019|25/4/2019|2,50|1.200").Columns
	if sent, units := columns[0].Date(0).String(), columns[3].Number(0); sent != "2019-04-03" || units != 1200 {
		t.Errorf("got %s and %v", sent, units)
	}
}

func TestSame(t *testing.T) {
	for cells, want := range map[string]string{
		"City|Zürich|Oslo| zurich ||N/A":            "0 1 0 3 3",
		"Amount|1,000|1000.0|$1000|7|1000 (est.)":   "0 0 0 3 4",
		"Day|2019-03-05|March 5, 2019|6 March 2019": "0 0 2",
		"Score|3-1|3–1|3-2":                         "0 0 2",
		"Code|007|07|7":                             "0 1 2",
	} {
		if c := column(t, cells); show(c, c.Same) != want {
			t.Errorf("%s: got %s, want %s", cells, show(c, c.Same), want)
		}
	}
}

func TestOrder(t *testing.T) {
	for cells, want := range map[string]Order{
		"Date|Sept 9|Nov 2|Dec 30|Jan 4|April 1":                 Rising,
		"Date|Dec 1, 2019|Dec 30|Jan 4|Feb 1":                    Rising,
		"Month|Jan|June|Dec|Jan|June|Dec":                        Unordered,
		"At|2019-03-05 10:00|2019-03-05 09:00|2019-03-04 23:00|": Falling,
		"Points|9|7|7|2":   Falling,
		"Points|1|5|2|7|3": Unordered,
	} {
		if got := column(t, cells).Profile().Order; got != want {
			t.Errorf("%s: got %v, want %v", cells, got, want)
		}
	}
}

func TestProfileLeavesOutTotals(t *testing.T) {
	c := parse(t, "Item|Cost", "a|$1.50", "b|$2", "c|", "d|$2.00", "e|$4", "Total|$9.50").Columns[1]
	want := Profile{Kind: Number, Rows: 5, Distinct: 3, Blanks: 1, Min: 1.5, Max: 4, Order: Rising, Money: true, Words: 1}
	if got := c.Profile(); got != want || c.Decimals() != 2 {
		t.Errorf("got %+v with %d decimals, want %+v", got, c.Decimals(), want)
	}
}
