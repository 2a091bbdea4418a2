package parser

import (
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/vectors"
)

// The leading components of word vectors tell people from places from things.
const contentComponents = 12

// findTraits compares the columns with each other: which is the first of its kind, which holds the
// largest amounts, and which is closest in meaning to what the question asks for.
func (s *search) findTraits() {
	var head vectors.Vector
	if s.headAt >= 0 {
		head = s.Vectors[s.headAt]
	}
	byHeader, byContent := make([]float32, len(s.columns)), make([]float32, len(s.columns))
	for i, c := range s.columns {
		byHeader[i], byContent[i] = vectors.Cosine(head, s.Meanings[c.index].Header), vectors.Cosine(head, s.Meanings[c.index].Content)
	}
	for i, c := range s.columns {
		var earlier, alike, larger, closerHeaders, closerContents int
		for j, other := range s.columns {
			alike += count(other.class == c.class)
			earlier += count(other.class == c.class && j < i)
			larger += count(other.summable() && other.Max > c.Max)
			closerHeaders += count(byHeader[j] > byHeader[i])
			closerContents += count(byContent[j] > byContent[i])
		}
		k := score.Of("trait")
		c.traits = []score.Key{k.And(c.class).Int(min(earlier, 2)).Int(min(alike, 3))}
		if c.summable() {
			c.traits = append(c.traits, k.Name("larger").Int(min(larger, 2)).If(c.Whole))
		}
		if head != nil {
			named := s.partHeaders.Has(s.headAt)
			c.traits = append(c.traits,
				k.Name("header").Int(int(max(byHeader[i], 0)*8)).If(closerHeaders == 0).If(named),
				k.Name("content").Int(int(max(byContent[i], 0)*8)).If(closerContents == 0).If(named))
		}
	}
}

// contentNode scores what kind of thing a column holds against the question word: people for "who".
func (s *search) contentNode(c *column) score.Node {
	k := score.Of("holds").And(s.wh)
	return s.leaf(k.Int(c.index), func() float32 {
		content := s.Meanings[c.index].Content
		for i, x := range content[:min(len(content), contentComponents)] {
			s.graph.Add(k.Int(i).Int(int(x * 8)))
		}
		return 0
	})
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
