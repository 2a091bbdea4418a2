package decide_test

import (
	"strings"
	"testing"
)

const (
	towns = `Town,State,Year,Population,Median Household Income ($),Unemployment Rate (%),Nurses
Dayton,OH,2022,8100,51200,4.1,40
Dayton,OH,2023,8350,49800,3.9,44
Fresno,CA,2022,15200,60100,6.2,71
Fresno,CA,2023,15050,63900,5.8,69
Tucson,AZ,2022,4400,43000,5.5,30
Tucson,AZ,2023,5900,44750,4.7,28`

	samples = `Sample,Taken,Site,pH,Nitrate,Analyst
S-1,2024-03-01,Upstream,8.1,3.2,Ruth
S-2,2024-03-08,Weir,7.2,9.6,Omar
S-3,2024-03-15,Upstream,7.7,2.1,Omar
S-4,2024-03-22,Weir,8.4,4.4,Ruth
S-5,2024-03-29,Weir,6.9,6.0,Ruth
S-6,2024-04-05,Upstream,7.4,1.8,Omar`

	pupils = `Name,Year Group,House,Attendance,Merits
Ada,7,Red,91.5,12
Ben,11,Blue,80.2,30
Cleo,8,Red,99.0,7
Dev,11,Blue,85.4,19
Eve,8,Blue,93.3,25
Finn,7,Red,88.8,3`

	visits = `Visit,Vet,Weight,Fee
1,Anand,4.2,900
2,Brook,11.5,40
3,Costa,3.1,20
4,Brook,22.0,55
5,Costa,8.4,25
6,Brook,6.6,60`

	matches = `Date,Opponent,Goals For,Goals Against,Result
2024-01-06,Ashby,3,2,W
2024-01-13,Colney,0,2,L
2024-01-20,Ashby,1,4,L
2024-01-27,Denton,4,0,W
2024-02-03,Colney,2,1,W
2024-02-10,Denton,1,3,L
2024-02-17,Ashby,5,1,W
2024-02-24,Colney,0,1,L`
)

// Each question has a plausible reading that computes something else. It must be declined, or else be right.
func TestNearMissesAreNeverAnswered(t *testing.T) {
	for _, c := range []struct{ table, question, right string }{
		{towns, "population density of Dayton in 2023", ""},
		{towns, "which town has the most nurses per capita in 2022", "Tucson"},
		{towns, "which town grew the most in population between 2022 and 2023", "Tucson"},
		{towns, "total population by state", ""},
		{towns, "median rent in Fresno in 2023", ""},
		{towns, "median house price in Fresno in 2022", ""},
		{towns, "how many households in Tucson in 2023", ""},
		{towns, "how many people were unemployed in Dayton in 2022", ""},
		{samples, "average phosphate by site", ""},
		{samples, "average nitrite at Weir", ""},
		{samples, "average pH downstream", ""},
		{samples, "geometric mean of nitrate at Weir", ""},
		{samples, "latest pH reading at Weir", "6.9"},
		{samples, "when was S-2 analysed", "2024-03-08"},
		{pupils, "average absence in year 8", ""},
		{pupils, "how many demerits did Red get", ""},
		{pupils, "how many 11 year olds are there", ""},
		{matches, "how many times did we beat Ashby", "2"},
		{matches, "how many games did we win by 2 or more goals", "2"},
		{matches, "how many goals did Ashby score against us", "7"},
	} {
		if v := judgeOn(t, c.table, c.question, 0.8); v.Reason == "" && v.answer != c.right {
			t.Errorf("%s: answered %q with confidence %.2f", c.question, v.answer, v.Confidence)
		}
	}
}

func TestQuestionsBesideTheNearMissesAreAnswered(t *testing.T) {
	for _, c := range []struct{ table, question, right string }{
		{towns, "total population in 2023", "29300"},
		{towns, "total nurses in Dayton", "84"},
		{samples, "highest pH at Weir", "8.4"},
		{samples, "lowest nitrate upstream", "1.8"},
		{samples, "when was S-2 taken", "2024-03-08"},
		{pupils, "total merits of Red", "22"},
		{matches, "how many games did we win", "4"},
	} {
		if v := judgeOn(t, c.table, c.question, 0.001); v.Reason != "" || v.answer != c.right {
			t.Errorf("%s: got %q (%s), want %q", c.question, v.answer, v.Reason, c.right)
		}
	}
}

func TestAnAbsentNameIsNotTakenForACode(t *testing.T) {
	if v := judgeOn(t, towns, "population of Houston in 2023", 0.8); !strings.HasPrefix(v.Reason, "no Town is Houston") {
		t.Errorf("the reason is %q", v.Reason)
	}
}

func TestEarningsAreNotRankedByACount(t *testing.T) {
	for question, right := range map[string]string{
		"which vet earned the least":     "Costa",
		"which vet brought in the least": "Costa",
		"which vet made the most money":  "Anand",
	} {
		if v := judgeOn(t, visits, question, 0.001); v.Reason == "" && v.answer != right {
			t.Errorf("%s: answered %q", question, v.answer)
		}
	}
	if v := judgeOn(t, visits, "which vet had the most visits", 0.001); v.Reason != "" || v.answer != "Brook" {
		t.Errorf("a plain count gave %q (%s)", v.answer, v.Reason)
	}
}
