package similarity

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/tabask/tabask/internal/vectors"
)

// LSTM embeds a sentence as the last output of a peephole LSTM (the paper's equation 9). Its word
// embeddings and its state have the same size.
type LSTM struct {
	network
	// learned has the embeddings of the words seen in training. Other words keep their initial ones,
	// which come from known, or are random if it is nil.
	learned map[string][]float32
	known   *vectors.Table
}

// The four sums of a step lie side by side in this order. All but the candidate have a peephole.
const (
	inputGate = iota
	forgetGate
	outputGate
	candidate
	sumCount
	peepholeCount = candidate
)

// network is the LSTM's parameters, or their gradient. The named parts are views of all.
type network struct {
	size             int
	all              []float32
	input, recurrent blas32.General
	// peepholes are diagonal, as in Gers, Schraudolph and Schmidhuber (2002).
	bias, peepholes []float32
}

func parameterCount(size int) int { return (2*sumCount*size + sumCount + peepholeCount) * size }

func newNetwork(size int) network {
	all, sums := make([]float32, parameterCount(size)), sumCount*size
	return network{
		size: size, all: all, input: matrix(all, sums, size), recurrent: matrix(all[sums*size:], sums, size),
		bias: all[2*sums*size:][:sums], peepholes: all[2*sums*size+sums:],
	}
}

func matrix(data []float32, rows, cols int) blas32.General {
	return blas32.General{Rows: rows, Cols: cols, Stride: cols, Data: data[:rows*cols]}
}

func newMatrix(rows, cols int) blas32.General { return matrix(make([]float32, rows*cols), rows, cols) }

func row(m blas32.General, i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// split gives the parts of a step's sums, or of anything else that is laid out like them.
func (n *network) split(v []float32) (input, forget, output, rest []float32) {
	return v[:n.size], v[forgetGate*n.size:][:n.size], v[outputGate*n.size:][:n.size], v[candidate*n.size:]
}

// maxWords bounds the work on one sentence. Later words are ignored.
const maxWords = 100

// Embed implements Model.
func (l *LSTM) Embed(sentence string) vectors.Vector { return unit(l.forward(sentence).output()) }

func (l *LSTM) initial(word string) []float32 {
	if l.known.Len() == 0 {
		return randomDirection(word, l.size)
	}
	return startingEmbedding(l.known, word, l.size)
}

// trace is what a pass over a sentence computed, a row for each word. cells and outputs start with
// one more row, for the state before the first word.
type trace struct {
	words                         []string
	inputs, gates, cells, outputs blas32.General
}

func (t *trace) output() []float32 { return row(t.outputs, len(t.words)) }

func (l *LSTM) forward(sentence string) *trace {
	read := words(sentence)
	steps := min(len(read), maxWords)
	t := &trace{
		words: read[:steps], inputs: newMatrix(steps, l.size), gates: newMatrix(steps, sumCount*l.size),
		cells: newMatrix(steps+1, l.size), outputs: newMatrix(steps+1, l.size),
	}
	peepIn, peepForget, peepOut, _ := l.split(l.peepholes)
	for step, word := range t.words {
		embedding, ok := l.learned[word]
		if !ok {
			embedding = l.initial(word)
		}
		copy(row(t.inputs, step), embedding)
		sums := row(t.gates, step)
		copy(sums, l.bias)
		blas32.Gemv(blas.NoTrans, 1, l.input, dense(embedding), 1, dense(sums))
		blas32.Gemv(blas.NoTrans, 1, l.recurrent, dense(row(t.outputs, step)), 1, dense(sums))
		in, forget, out, fresh := l.split(sums)
		cell, output := row(t.cells, step+1), row(t.outputs, step+1)
		for d, before := range row(t.cells, step) {
			in[d] = sigmoid(in[d] + peepIn[d]*before)
			forget[d] = sigmoid(forget[d] + peepForget[d]*before)
			fresh[d] = tanh(fresh[d])
			cell[d] = forget[d]*before + in[d]*fresh[d]
			out[d] = sigmoid(out[d] + peepOut[d]*cell[d])
			output[d] = out[d] * tanh(cell[d])
		}
	}
	return t
}

// gradient holds slopes by the network's parameters and by the embeddings of some words.
type gradient struct {
	network
	words map[string][]float32
}

func newGradient(size int) *gradient { return &gradient{newNetwork(size), map[string][]float32{}} }

func (g *gradient) word(word string) []float32 {
	if g.words[word] == nil {
		g.words[word] = make([]float32, g.size)
	}
	return g.words[word]
}

// backward adds to g the slopes of a quantity whose slope by the trace's output is byOutput, which it overwrites.
func (l *LSTM) backward(t *trace, byOutput []float32, g *gradient) {
	steps := len(t.words)
	bySums, byCell := newMatrix(steps, sumCount*l.size), make([]float32, l.size)
	peepIn, peepForget, peepOut, _ := l.split(l.peepholes)
	byPeepIn, byPeepForget, byPeepOut, _ := l.split(g.peepholes)
	for step := steps - 1; step >= 0; step-- {
		in, forget, out, fresh := l.split(row(t.gates, step))
		byIn, byForget, byOut, byFresh := l.split(row(bySums, step))
		cell := row(t.cells, step+1)
		for d, before := range row(t.cells, step) {
			squashed := tanh(cell[d])
			byOut[d] = byOutput[d] * squashed * out[d] * (1 - out[d])
			slope := byCell[d] + byOutput[d]*out[d]*(1-squashed*squashed) + byOut[d]*peepOut[d]
			byIn[d] = slope * fresh[d] * in[d] * (1 - in[d])
			byForget[d] = slope * before * forget[d] * (1 - forget[d])
			byFresh[d] = slope * in[d] * (1 - fresh[d]*fresh[d])
			byCell[d] = slope*forget[d] + byIn[d]*peepIn[d] + byForget[d]*peepForget[d]
			byPeepIn[d] += byIn[d] * before
			byPeepForget[d] += byForget[d] * before
			byPeepOut[d] += byOut[d] * cell[d]
		}
		sums := row(bySums, step)
		addScaled(g.bias, 1, sums)
		blas32.Gemv(blas.Trans, 1, l.recurrent, dense(sums), 0, dense(byOutput))
		blas32.Gemv(blas.Trans, 1, l.input, dense(sums), 1, dense(g.word(t.words[step])))
	}
	blas32.Gemm(blas.Trans, blas.NoTrans, 1, bySums, t.inputs, 1, g.input)
	blas32.Gemm(blas.Trans, blas.NoTrans, 1, bySums, matrix(t.outputs.Data, steps, l.size), 1, g.recurrent)
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }

func tanh(x float32) float32 { return float32(math.Tanh(float64(x))) }
