package text_test

import (
	"testing"

	"github.com/tabask/tabask/internal/text"
)

func TestFold(t *testing.T) {
	t.Parallel()
	for want, spellings := range map[string][]string{
		"":            {"", "  ", "\u00a0\n"},
		"sao paulo":   {"sao paulo", "São Paulo", " SAO  PAULO ", "Sa\u0303o\u00a0Paulo", "\ufeffsao\tpaulo"},
		"south 2":     {"Ｓｏｕｔｈ　２"},
		"lodz":        {"Łódź", "ŁÓDŹ"},
		"tromso":      {"Tromsø"},
		"dokovic":     {"Đoković"},
		"strasse":     {"Straße"},
		"istanbul":    {"İstanbul"},
		`o'neil "jr"`: {"O’Neil “Jr”"},
		"1990-91":     {"1990–91", "1990—91", "1990−91"},
		"서울 ガス":       {"서울 ガス"},
	} {
		for _, spelling := range spellings {
			if got := text.Fold(spelling); got != want {
				t.Errorf("Fold(%q) = %q, want %q", spelling, got, want)
			}
		}
	}
}
