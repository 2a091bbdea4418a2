package source

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tabask/tabask/internal/table"
)

func randomCSV(random *rand.Rand, rows int) []byte {
	pieces := []string{"a", "é", "12", " ", ",", ";", `"`, "\n", "\r\n", "a longer stretch of words"}
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	w.UseCRLF = random.IntN(2) == 0
	records := [][]string{{"key", "left", "right"}}
	for row := range rows {
		record := []string{fmt.Sprint("k", row), "", ""}
		for range random.IntN(8) {
			record[1+random.IntN(2)] += pieces[random.IntN(len(pieces))]
		}
		records = append(records, record)
	}
	_ = w.WriteAll(records) // a bytes.Buffer does not fail
	return file.Bytes()[:file.Len()-random.IntN(2)]
}

// splitInChunks reads text as the reader of files does, but in chunks of any size.
func splitInChunks(r io.Reader, size int) (rows [][]string, err error) {
	s := rowStream{splitter: splitter{',', DefaultLimits()}, r: r, line: 1}
	for !s.exhausted() {
		text, _, err := s.next(nil, size)
		if err != nil {
			return nil, err
		}
		for at := 0; at < len(text); {
			b := table.Batch{Text: text}
			if at, err = s.row(&b, text, at); err != nil {
				return nil, err
			}
			if len(b.Cells) > 0 {
				rows = append(rows, cellsOf(&b))
			}
		}
	}
	return rows, nil
}

// agreesWithEncodingCSV checks that chunks change nothing, and that what encoding/csv reads is read alike.
func agreesWithEncodingCSV(t *testing.T, text []byte, size int) {
	t.Helper()
	got, err := splitInChunks(iotest.HalfReader(bytes.NewReader(text)), size)
	whole, wholeErr := splitInChunks(bytes.NewReader(text), len(text)+1)
	if (err == nil) != (wholeErr == nil) || !slices.EqualFunc(got, whole, slices.Equal) {
		t.Fatalf("%q: in chunks of %d got %q, %v; whole, %q, %v", text, size, got, err, whole, wholeErr)
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.FieldsPerRecord = -1
	if want, strictErr := r.ReadAll(); strictErr == nil && (err != nil || !slices.EqualFunc(got, want, slices.Equal)) {
		t.Fatalf("%q: got %q, %v; want %q", text, got, err, want)
	}
}

func TestSplitterAgreesWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		agreesWithEncodingCSV(t, randomCSV(random, 10), 1+random.IntN(100))
	}
	for range 5000 {
		text := make([]byte, random.IntN(14))
		for i := range text {
			text[i] = "aa ,,\"\"\n\r"[random.IntN(9)]
		}
		agreesWithEncodingCSV(t, text, 1+random.IntN(6))
	}
}

func FuzzSplitter(f *testing.F) {
	f.Add([]byte("a,b\r\n\"x,\n\"\"y\"\"\",5\" nail\n\"Help!\" (live),\"z\" \n"), uint8(3))
	f.Fuzz(func(t *testing.T, text []byte, size uint8) { agreesWithEncodingCSV(t, text, 1+int(size)) })
}

func readText(text string, o Options) (*table.Table, error) {
	return readDelimited(strings.NewReader(text), -1, "t", ".csv", o)
}

func TestManyChunks(t *testing.T) {
	file := randomCSV(rand.New(rand.NewPCG(3, 4)), 60_000)
	want, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var done int64
	got, err := readText(string(file), Options{Progress: func(read, _ int64) { done = read }})
	if err != nil || got.Len() != len(want)-1 || done != int64(len(file)) {
		t.Fatalf("read %d of %d bytes: %v", done, len(file), err)
	}
	for i, c := range got.Columns {
		for row, code := range c.Codes {
			if c.Text(code) != want[row+1][i] {
				t.Fatalf("row %d of %s: got %q, want %q", row, c.Name, c.Text(code), want[row+1][i])
			}
		}
	}
}

func TestFirstFaultOfManyChunksNamesItsLine(t *testing.T) {
	rows := strings.Repeat("pear,\"1\n2\"\n\n", 50_000)
	for fault, want := range map[string]string{
		"x,y,z\n":     "line 150002 has 3 cells",
		"caf\xe9,1\n": "line 150002: the text is not UTF-8",
		"x,\"y\n":     "line 150002: a quote opens a cell",
		"x,\x00\n":    ErrBinary.Error(),
	} {
		_, err := readText("fruit,count\n"+rows+fault+rows+"1,2,3,4\n", Options{})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", fault, err, want)
		}
	}
}

func TestEmptyLinesOfOneColumnSpanChunks(t *testing.T) {
	const gap = 2 * chunkBytes
	got, err := readText("fruit\n"+strings.Repeat("pear\n", headRows)+strings.Repeat("\n", gap)+"fig\n\n\n", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c := got.Columns[0]; got.Len() != headRows+gap+1 || c.Text(c.Codes[got.Len()-1]) != "fig" {
		t.Errorf("got %d rows", got.Len())
	}
}

func TestDelimitedLimits(t *testing.T) {
	text := "a,b,c\n" + strings.Repeat("1,2,3\n", 100) + "1,2,a long cell\n"
	for want, limits := range map[string]Limits{
		"line 1: the number of columns": {Columns: 2},
		"the number of cells":           {Cells: 200},
		"line 102: a cell's size":       {CellBytes: 8},
	} {
		if _, err := readText(text, Options{Limits: limits}); !errors.Is(err, ErrLimit) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestChooseDelimiter(t *testing.T) {
	for text, want := range map[string]byte{
		"Sales, 2024\nBy Ann, Bo\nName;Price\nx;1,5\n":     ';',
		"Sales; final\n\nName,Price\nx,1\ny,2\n":           ',',
		"Sales\nName\tPrice\nx\t1,5\ny\t2,5\n":             '\t',
		"Name;Price, net\nx;1,5\ny;2,5\n":                  ';',
		"a;b\n1,5;2,5\n3,5;4,5\n":                          ';',
		"id,tags\n1,a;b;c\n2,d;e;f\n3,g;h;i\n":             ',',
		"id,tags\n1,a|b|c\n2,d|e|f\n3,g|h|i\nA footnote\n": ',',
		"tags\na;b\nc;d\n":                                 ',',
		"\"a\";\"b,c\"\n\"1\";\"2,3\"\n":                   ';',
		"a,b,c\n1\n2,3\n4;5\n":                             ',',
	} {
		if got := chooseDelimiter([]byte(text), ".csv"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSeparatorLine(t *testing.T) {
	text := []byte("sep=;\r\na,b;c\r\n")
	if got := takeSeparatorLine(&text); got != ';' || string(text) != "\na,b;c\r\n" {
		t.Errorf("got %q and %q", got, text)
	}
}
