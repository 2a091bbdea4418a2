package distill

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

const batchSize = 64

// encodeAll returns a vector for each sequence of token ids, working on all cores.
func (e *encoder) encodeAll(ctx context.Context, sequences [][]int, progress func(done, total int)) ([][]float32, error) {
	rows := make([][]float32, len(sequences))
	var mu sync.Mutex
	var done int
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < len(sequences); from += batchSize {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			batch := sequences[from:min(from+batchSize, len(sequences))]
			copy(rows[from:], e.encode(batch))
			mu.Lock()
			defer mu.Unlock()
			if done += len(batch); progress != nil {
				progress(done, len(sequences))
			}
			return nil
		})
	}
	return rows, group.Wait()
}

// span is the rows [from, to) that one sequence has in a batch.
type span struct{ from, to int }

// encode returns the mean of each sequence's output. The sequences are stacked
// in one matrix, without padding, and only attention needs to tell them apart.
func (e *encoder) encode(batch [][]int) [][]float32 {
	x, spans := e.embed(batch)
	for _, l := range e.layers {
		x = l.attentionNorm.apply(add(x, l.merge.apply(l.attend(x, spans, e.heads))))
		x = l.outputNorm.apply(add(x, l.contract.apply(gelu(l.expand.apply(x)))))
	}
	means := make([][]float32, len(spans))
	for i, s := range spans {
		means[i] = make([]float32, x.Cols)
		for token := s.from; token < s.to; token++ {
			addScaled(means[i], 1/float32(s.to-s.from), row(x, token))
		}
	}
	return means
}

func (e *encoder) embed(batch [][]int) (blas32.General, []span) {
	x := newMatrix(len(slices.Concat(batch...)), e.tokens.Cols)
	spans, from := make([]span, len(batch)), 0
	for i, ids := range batch {
		for position, id := range ids {
			sum := row(x, from+position)
			copy(sum, row(e.tokens, id))
			addScaled(sum, 1, row(e.positions, position))
			addScaled(sum, 1, row(e.segments, 0))
		}
		spans[i] = span{from, from + len(ids)}
		from += len(ids)
	}
	return e.embeddingNorm.apply(x), spans
}

// attend is multi-head self-attention within each span.
func (l layer) attend(x blas32.General, spans []span, heads int) blas32.General {
	queries, keys, values := l.query.apply(x), l.key.apply(x), l.value.apply(x)
	out := newMatrix(x.Rows, x.Cols)
	width := x.Cols / heads
	scale := 1 / math.Sqrt(float64(width))
	for _, s := range spans {
		scores := make([]float64, s.to-s.from)
		for head := range heads {
			part := func(m blas32.General, token int) []float32 { return row(m, token)[head*width:][:width] }
			for token := s.from; token < s.to; token++ {
				for i := range scores {
					scores[i] = scale * float64(blas32.Dot(vector(part(queries, token)), vector(part(keys, s.from+i))))
				}
				for i, share := range softmax(scores) {
					addScaled(part(out, token), float32(share), part(values, s.from+i))
				}
			}
		}
	}
	return out
}

func (l linear) apply(x blas32.General) blas32.General {
	out := newMatrix(x.Rows, l.weight.Rows)
	for i := range out.Rows {
		copy(row(out, i), l.bias)
	}
	blas32.Gemm(blas.NoTrans, blas.Trans, 1, x, l.weight, 1, out)
	return out
}

// apply normalises each row in place.
func (n layerNorm) apply(x blas32.General) blas32.General {
	for i := range x.Rows {
		values := row(x, i)
		var mean, variance float64
		for _, v := range values {
			mean += float64(v)
		}
		mean /= float64(x.Cols)
		for _, v := range values {
			variance += (float64(v) - mean) * (float64(v) - mean)
		}
		inverse := 1 / math.Sqrt(variance/float64(x.Cols)+n.epsilon)
		for d, v := range values {
			values[d] = float32((float64(v)-mean)*inverse)*n.scale[d] + n.bias[d]
		}
	}
	return x
}

// gelu works in place.
func gelu(x blas32.General) blas32.General {
	for i, v := range x.Data {
		x.Data[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
	return x
}

// softmax works in place.
func softmax(scores []float64) []float64 {
	largest, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - largest)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return scores
}
