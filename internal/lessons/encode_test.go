package lessons

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestABookInPiecesReadsBack(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", " ", "\n", "\n\n", "\n    lessons:\n", "\ntables:\n", "'", `"`, "#", ": ", "\u2028", "...", "\xff"})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 4), func(pieces []string) string { return "x" + strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		tables := rapid.SliceOfN(rapid.SliceOfN(text, 1, 2), 1, 3).Draw(t, "tables")
		book, e := &Book{}, encoder{}
		for range 6 {
			columns := rapid.SampledFrom(tables).Draw(t, "columns")
			book.Add(Lesson{Synonym: text.Draw(t, "synonym"), Column: columns[0], Columns: columns})
			data, err := e.encode(book)
			if err != nil {
				t.Fatal(err)
			}
			if got, err := decode(data); err != nil || !reflect.DeepEqual(got, book) {
				t.Fatalf("%+v came back as %+v (%v) from\n%s", book, got, err, data)
			}
		}
	})
}

func TestEqualSeesEveryField(t *testing.T) {
	for field := range reflect.TypeFor[Lesson]().Fields() {
		var changed Lesson
		for _, value := range []any{1, "x", []string{"x"}} {
			if reflect.TypeOf(value) == field.Type {
				reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(value))
			}
		}
		if changed.Equal(Lesson{}) {
			t.Errorf("a change of %s is not seen", field.Name)
		}
	}
}

func TestAnEditByHandOutlivesTheNextLesson(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.yaml")
	store := open(t, path)
	teach := func(word string) string {
		err := add(t.Context(), store, word)
		data, readErr := os.ReadFile(path)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		return string(data)
	}
	edited := strings.Replace(teach("takings"), "takings", "revenue", 1) + "# a remark\n"
	if err := os.WriteFile(path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := teach("revenue"); got != edited {
		t.Errorf("a lesson that was known already rewrote the file:\n%s", got)
	}
	book, err := decode([]byte(teach("turnover")))
	if err != nil || !slices.EqualFunc(book.Lessons, []string{"revenue", "turnover"}, func(l Lesson, word string) bool { return l.Synonym == word }) {
		t.Errorf("got %+v, %v", book, err)
	}
}
