package learn_test

import (
	"testing"

	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/vectors"
)

// toyMeanings knows which column each made-up word of the toy set means.
func toyMeanings() similarity.Model {
	return similarity.NewBagOfWords(vectors.New(
		[]string{"zorp", "height", "blick", "price", "tree"},
		[][]float32{{1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 1}},
	))
}

func TestEveryObjectiveLearnsInItsOwnWay(t *testing.T) {
	examples, unseen := toySet(t, 0, trainingRows), toySet(t, trainingRows, trainingRows+4)
	learned := map[learn.Objective]*score.Weights{}
	for _, objective := range learn.Objectives() {
		s := settings()
		s.Objective, s.Reward, s.Elimination, s.Sharpness = objective, toyMeanings(), .6, 30
		learned[objective] = train(t, examples, s)
		if right := countRight(unseen, learned[objective]); right != len(unseen) {
			t.Errorf("%s: %d of %d unseen questions are right", objective, right, len(unseen))
		}
	}
	for _, other := range []learn.Objective{learn.Likelihood, learn.Top, learn.SimilarityMeritocratic} {
		if *learned[other] == *learned[learn.Meritocratic] {
			t.Errorf("%s gives the meritocratic weights", other)
		}
	}
}

func TestSimilarityFeatureGetsWeights(t *testing.T) {
	examples, s := toySet(t, 0, trainingRows), settings()
	without := train(t, examples, s)
	s.Feature = toyMeanings()
	if *train(t, examples, s) == *without {
		t.Error("the feature changes no weight")
	}
}
