package parser

import (
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/vectors"
)

// addSimilarity scores how like the question each candidate's English is, alone and beside the others'.
func (s *search) addSimilarity(candidates []Candidate) {
	question := s.setup.Similarity.Embed(s.Text)
	cosines := make([]float32, len(candidates))
	var highest float32
	for i, c := range candidates {
		cosines[i] = vectors.Cosine(question, s.setup.Similarity.Embed(logic.English(c.Program)))
		highest = max(highest, cosines[i])
	}
	for i, cosine := range cosines {
		node := s.graph.Sum(s.gauge("similarity", int(cosine*20)), s.gauge("similarity behind best", min(int((highest-cosine)*40), 20)))
		candidates[i].Final = s.graph.Sum(candidates[i].Final, node)
	}
}

// gauge scores a quantity by one feature for each level that it reaches, so that nearby levels share weights.
func (s *search) gauge(name string, level int) score.Node {
	k := score.Of(name)
	return s.leaf(k.Int(level), func() float32 {
		for reached := range level {
			s.graph.Add(k.Int(reached))
		}
		return 0
	})
}
