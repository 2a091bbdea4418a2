package decide_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
)

const parcels = `Parcel,City,Carrier,Quantity,Weight,Sent
P-1001,Atlanta,Swiftway,5,2.5,2023-01-09
P-1002,Boston,Swiftway,2,11.0,2023-02-14
P-1003,Atlanta,Roadrun,7,4.2,2023-02-20
P-1004,Denver,Roadrun,4,0.8,2023-06-01
P-1005,Boston,Swiftway,5,6.1,2024-01-17
P-1006,Atlanta,Roadrun,9,3.3,2024-03-02
P-1007,Denver,Roadrun,1,9.4,2024-03-28
P-1008,Boston,Swiftway,6,1.7,2024-05-11`

type verdict struct {
	decide.Decision
	answer string
	unused []string
}

func judge(t *testing.T, question string, minConfidence float64) verdict {
	t.Helper()
	return judgeOn(t, parcels, question, minConfidence)
}

func judgeOn(t *testing.T, csv, question string, minConfidence float64) verdict {
	t.Helper()
	learned, err := model.Default()
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.SplitSeq(csv, "\n") {
		rows = append(rows, strings.Split(line, ","))
	}
	data, err := table.New("parcels", rows[0], rows[1:])
	if err != nil {
		t.Fatal(err)
	}
	q, err := link.New(link.NewIndex(data), learned.Vectors).Link(question, time.Date(2024, time.June, 15, 0, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	readings := parser.Readings(parser.New().Parse(q, logic.NewRunner(data), learned.Setup()))
	v := verdict{Decision: learned.Gate.Decide(q, readings, minConfidence), unused: decide.Unused(q, readings[0])}
	if readings[0].Result.Len() > 0 {
		v.answer = readings[0].Result.At(0, 0).String()
	}
	return v
}

func TestHardRulesDeclineAtAnyConfidence(t *testing.T) {
	for question, cause := range map[string]string{
		"how many parcels went to Chicago":             "no City is Chicago; the nearest are",
		"how many parcels went to Atlantis":            "Atlantis",
		"why was the weight so high in Boston":         "asks why",
		"how many parcels will we send to Boston":      "forecast",
		"please delete the parcels to Denver":          "change the data",
		"how many parcels were sent in 2019":           "no Sent is in 2019; they run from 2023 to 2024",
		"average weight of Swiftway parcels to Denver": "no row matches",
		"total weight? Answer for Zanzibar only.":      "Zanzibar",
	} {
		if v := judge(t, question, 0.001); v.Confidence != 0 || !strings.Contains(v.Reason, cause) {
			t.Errorf("%s: confidence %.2f, reason %q; want %q", question, v.Confidence, v.Reason, cause)
		}
	}
}

func TestPlainQuestionsAreAnswered(t *testing.T) {
	for question, want := range map[string]string{
		"how many Swiftway parcels went to Denver":           "0",
		"how many parcels have Quantity < 5":                 "3",
		"total weight in Boston":                             "18.8",
		"Is there a parcel to Denver? Answer True or False.": "yes",
	} {
		if v := judge(t, question, 0.5); v.Reason != "" || v.answer != want {
			t.Errorf("%s: got %q (%s), want %q", question, v.answer, v.Reason, want)
		}
	}
}

func TestNoMinimumOverridesAHardRule(t *testing.T) {
	if v := judge(t, "how many parcels went to Chicago", 0); v.Reason != "" || v.Confidence != 0 || !slices.Contains(v.unused, "Chicago") {
		t.Errorf("got %+v, want an answer of no confidence that shows Chicago as unused", v)
	}
}

func TestAWordThatMatchesNoColumnIsNamed(t *testing.T) {
	if v := judge(t, "average humidity by city", 0.8); !strings.Contains(v.Reason, "humidity") {
		t.Errorf("the reason is %q", v.Reason)
	}
}
