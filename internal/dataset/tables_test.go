package dataset

import (
	"strings"
	"testing"
)

func TestTablesAreReadOnce(t *testing.T) {
	inFolder(t, map[string]string{"t.csv": "Name,Age\nAl,3\nBo,4\n", "1.tsv": "Name\tAge\n\"Al\t3\nBo\t4\n"})
	tables := NewTables()
	for _, e := range []Example{{Table: "t.csv"}, {Table: "1.tsv", Wiki: true}} {
		first, err := tables.Open(e)
		if err != nil {
			t.Fatal(err)
		}
		if second, _ := tables.Open(e); second != first || first.Len() != 2 {
			t.Errorf("%s was read twice, or has %d rows", e.Table, first.Len())
		}
	}
	_, err := tables.Open(Example{Table: "gone.csv", File: "e.jsonl", Line: 9})
	if err == nil || !strings.HasPrefix(err.Error(), "e.jsonl:9: ") {
		t.Errorf("a missing table gave %v", err)
	}
}
