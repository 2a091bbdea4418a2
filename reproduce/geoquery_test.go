package reproduce

import (
	"slices"
	"testing"
)

func trainOnArcadia(t *testing.T) *GeoQuery {
	t.Helper()
	geo, err := TrainGeoQuery("../internal/geoquery/testdata/arcadia")
	if err != nil {
		t.Fatal(err)
	}
	return geo
}

func TestGeoQueryCountsAndListsMismatches(t *testing.T) {
	test, err := trainOnArcadia(t).Test()
	if err != nil {
		t.Fatal(err)
	}
	got := []int{test.Questions, test.RightBags, test.Forms, test.RightForms, test.VerbatimForms, test.RightAnswers, test.Compared}
	if want := []int{5, 4, 4, 3, 2, 3, 3}; !slices.Equal(got, want) {
		t.Errorf("counts are %v, want %v", got, want)
	}
	if len(test.Mismatches) != 1 || test.Mismatches[0].ID != "103" || len(test.Disputed) != 1 || test.Disputed[0].ID != "102" {
		t.Errorf("mismatches are %v, and disputes %v", test.Mismatches, test.Disputed)
	}
}

func TestGeoQueryCurves(t *testing.T) {
	geo := trainOnArcadia(t)
	size, err := geo.SizeCurves(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	active, err := geo.ActiveCurves(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	for i, curve := range slices.Concat(size, active) {
		want := 0.8
		if i >= len(size) {
			want = 0.6 // "biggest state" needs a synonym
		}
		if last := len(curve.X) - 1; curve.X[last] != 15 || curve.Recall[last] != want || curve.Recall[0] >= want {
			t.Errorf("%+v does not rise to %v", curve, want)
		}
	}
	noise, err := geo.NoiseCurves(t.Context(), []int{0, 5})
	if err != nil || !slices.Equal(noise[0].Recall, []float64{0.8, 0}) {
		t.Errorf("got %+v, %v", noise, err)
	}
}
