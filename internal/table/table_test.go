package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestNamesAreUniqueAndNotBlank(t *testing.T) {
	table := parse(t, "Time| time ||Time 2|Due\n date")
	for i, want := range []string{"Time", "time 3", "Column 3", "Time 2", "Due date"} {
		if at, ok := table.Index(want); !ok || at != i || table.Columns[i].Name != want {
			t.Errorf("column %d is %q, want %q", i, table.Columns[i].Name, want)
		}
	}
}

func TestBadShapes(t *testing.T) {
	if _, err := New("t", nil, nil); !errors.Is(err, ErrNoColumns) {
		t.Errorf("no header: got %v", err)
	}
	_, err := New("t", []string{"a"}, [][]string{{"1"}, {"1", "2"}})
	if err == nil || err.Error() != "row 2 has 2 cells, but the header has 1" {
		t.Errorf("long row: got %v", err)
	}
}

func TestRowsSurviveBatching(t *testing.T) {
	b, err := NewBuilder("t", []string{"id", "digit", "absent"})
	if err != nil {
		t.Fatal(err)
	}
	row := make([]string, 2)
	for i := range batchCells {
		row[0], row[1] = strconv.Itoa(i), strconv.Itoa(i%10)
		if err := b.Add(row); err != nil {
			t.Fatal(err)
		}
	}
	table := b.Table()
	id, digit, absent := table.Columns[0], table.Columns[1], table.Columns[2]
	if table.Len() != batchCells || id.Size() != batchCells || digit.Size() != 10 || absent.Count(0) != batchCells || !absent.Blank(0) {
		t.Fatalf("got %d rows, %d ids and %d digits", table.Len(), id.Size(), digit.Size())
	}
	for i := range table.Len() {
		if id.Key(i) != float64(i) || digit.Key(i) != float64(i%10) {
			t.Fatalf("row %d holds %v and %v", i, id.Key(i), digit.Key(i))
		}
	}
}

func TestTotalRows(t *testing.T) {
	for lines, want := range map[string][]int32{
		"Item|Cost;a|1;b|2;Total|3":                                             {2},
		"Item|Cost;a|1;b|2;Total|40":                                            {2},
		"Item|Cost;Total|3;a|1;b|2":                                             {0},
		"Rank|Nation|Gold;1|Chad|4;2|Peru|1;Total|Total|9":                      {2},
		"Year|Team|Goals;2001|Ajax|4;2002|PSV|1;Career||5":                      {2},
		"Item|Cost;a|1;b|2;c|4;Total costs|7":                                   {3},
		"Area|Rep|Sum;N|a|1;N|b|2;N Total||3;S|c|5;S Total||5;Grand Total||8":   {2, 4, 5},
		"Area|Rep|Sum;N|a|1;N|b|2;N|Total|3;S|c|5;S|d|1;S|Total|6":              {2, 5},
		"Customer|Cost;Acme|100;Bolt|200;Total Wine|300":                        nil,
		"Customer|City|Cost;Acme|Rome|1;Bolt|Oslo|5;Total Wine||2":              nil,
		"Film|Year|Gross;Alien|1979|1;Heat|1995|2;Total Recall|1990|3":          nil,
		"Firm|Country|Sales;Shell|UK|9;Eni|Italy|4;Total|France|7":              nil,
		"Supplier|Cost;Total|9;Eni|4;Total|7;Shell|2":                           nil,
		"Type|Place|Seconds;Total|Chile|120;Annular|Mali|200;Total|Spain|100":   nil,
		"Driver|Rounds|Team;Ann|1|Red;Bo|2|Blue;Cy|3|Red;Di|4|Blue;Ed|All|Blue": nil,
	} {
		table := parse(t, strings.Split(lines, ";")...)
		if !slices.Equal(table.Totals(), want) {
			t.Errorf("%s: got totals %v, want %v", lines, table.Totals(), want)
		}
		for row := range table.Len() {
			if table.IsTotal(row) == slices.Contains(table.Body(), int32(row)) {
				t.Errorf("%s: row %d must be a total or in the body", lines, row)
			}
		}
	}
}
