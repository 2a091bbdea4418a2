package similarity

import "github.com/tabask/tabask/internal/vectors"

// triplet is a question with the English of a consistent and of an inconsistent program.
type triplet struct{ question, consistent, inconsistent string }

// hinge is max(0, margin - cos(x, z+) + cos(x, z-)). It adds its slopes, times weight, to g.
func (l *LSTM) hinge(t triplet, margin, weight float32, g *gradient) float32 {
	question, good, bad := l.forward(t.question), l.forward(t.consistent), l.forward(t.inconsistent)
	x, xLength := question.output(), length(question.output())
	if xLength == 0 || length(good.output()) == 0 || length(bad.output()) == 0 {
		return 0
	}
	byQuestion := make([]float32, l.size)
	// compare gives sign * cos(x, z) and its weighted slope by z, and adds to the slope by x.
	compare := func(z []float32, sign float32) (float32, []float32) {
		zLength, byZ := length(z), make([]float32, l.size)
		scale := sign / (xLength * zLength)
		cosine := scale * vectors.Cosine(x, z)
		addScaled(byQuestion, weight*scale, z)
		addScaled(byQuestion, -weight*cosine/(xLength*xLength), x)
		addScaled(byZ, weight*scale, x)
		addScaled(byZ, -weight*cosine/(zLength*zLength), z)
		return cosine, byZ
	}
	near, byGood := compare(good.output(), -1)
	far, byBad := compare(bad.output(), 1)
	loss := margin + near + far
	if loss <= 0 {
		return 0
	}
	l.backward(question, byQuestion, g)
	l.backward(good, byGood, g)
	l.backward(bad, byBad, g)
	return loss
}

// loss is equation 10 on a batch, with squared norms, and adds its slopes to g. An embedding is drawn
// back to its start only in the batches that move it, so a step's cost does not grow with the vocabulary.
func (l *LSTM) loss(batch []triplet, s *Settings, g *gradient) float64 {
	var loss float64
	weight := 1 / float32(len(batch))
	for _, t := range batch {
		loss += float64(weight * l.hinge(t, s.Margin, weight, g))
	}
	loss += float64(s.WeightDecay * vectors.Cosine(l.all, l.all))
	addScaled(g.all, 2*s.WeightDecay, l.all)
	for word, slopes := range g.words {
		if embedding, ok := l.learned[word]; ok {
			drift := l.initial(word)
			addScaled(drift, -1, embedding)
			loss += float64(s.Anchor * vectors.Cosine(drift, drift))
			addScaled(slopes, -2*s.Anchor, drift)
		}
	}
	return loss
}
