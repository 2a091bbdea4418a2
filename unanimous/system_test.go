package unanimous

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

// systemOf learns lines of "source > target".
func systemOf(t *testing.T, p prime, lines ...string) *System {
	t.Helper()
	s := newSystemModulo(p)
	for _, line := range lines {
		if err := s.Add(arrowExample(line)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return s
}

func arrowExample(line string) Example {
	source, target, _ := strings.Cut(line, ">")
	return Example{strings.Fields(source), strings.Fields(target)}
}

// systemReply checks that lifting and the solution agree, and returns their reply.
func systemReply(t *testing.T, s *System, source []string) string {
	t.Helper()
	p, predicted := s.Predict(source)
	s.lazy.liftingSteps.Add(1 << 20)
	target, answered := s.Answer(source)
	if predicted != answered || !slices.Equal(p.Target, target) {
		t.Fatalf("%v: Predict gives %v, %v, but Answer %v, %v", source, p.Target, predicted, target, answered)
	}
	if !answered {
		return DontKnow
	}
	return strings.Join(target, " ")
}

func TestSystemReplies(t *testing.T) {
	for _, c := range []struct {
		name, examples, input, want string
		spans                       bool
	}{
		{"nothing learnt", "", "a", "?", false},
		{"empty input", "a > X", "", "", true},
		{"empty output", "a >", "a a", "", true},
		{"repeats", "a > X Y", "a a", "X X Y Y", true},
		{"unseen atom", "a > X", "a b", "?", false},
		{"ambiguous", "a b > X", "a", "?", false},
		{"half an example", "a a > X X", "a", "X", true},
		{"fractional count", "a a > X", "a", "?", true},
		{"negative count", "a > X, a b >", "b", "?", true},
		{"count too large for a lane", "a >" + strings.Repeat(" X", 16) + ", b > Y", "a", strings.Repeat("X ", 15) + "X", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, input := systemOf(t, randomPrime(), strings.Split(c.examples, ",")...), strings.Fields(c.input)
			if got := systemReply(t, s, input); got != c.want || s.Spans(input) != c.spans {
				t.Errorf("got %q, spans %v", got, s.Spans(input))
			}
		})
	}
}

func TestSystemNamesAContradictionAndGoesOn(t *testing.T) {
	s := systemOf(t, randomPrime(), "a > X", "c > Z", "a > X", "b > Y")
	for _, c := range []struct {
		line string
		want []int
	}{{"a b > X", []int{0, 3, 4}}, {"> X", []int{5}}, {"c > New", []int{1, 6}}} {
		var conflict *Contradiction
		if err := s.Add(arrowExample(c.line)); !errors.As(err, &conflict) || !slices.Equal(conflict.Examples, c.want) {
			t.Errorf("%s: got %v, want examples %v", c.line, err, c.want)
		}
	}
	if got := systemReply(t, s, strings.Fields("a b c")); got != "X Y Z" || s.Rank() != 3 {
		t.Errorf("got %q at rank %d", got, s.Rank())
	}
}

func TestSystemSurvivesModularAccidents(t *testing.T) {
	eight := func(atom string) string { return strings.Repeat(atom+" ", 8) }
	// Modulo 7, eight is one.
	if got := systemReply(t, systemOf(t, 7, "a b > X"), strings.Fields(eight("a")+"b")); got != DontKnow {
		t.Errorf("outside the span: got %q", got)
	}
	if got := systemReply(t, systemOf(t, 7, eight("a")+"> X"), []string{"a"}); got != DontKnow {
		t.Errorf("an eighth: got %q", got)
	}
	s := systemOf(t, 7, "a b > X")
	for s.fingerprint([]string{"X"}) == 0 {
		s = systemOf(t, 7, "a b > X")
	}
	if err := s.Add(arrowExample(eight("a") + "b > X X")); err != nil || s.Rank() != 2 {
		t.Errorf("an independent example: got %v at rank %d", err, s.Rank())
	}
}

// Each link halves the weight of the first example, far beyond any float.
func TestSystemKeepsTinyWeights(t *testing.T) {
	const links = 1200
	s := systemOf(t, randomPrime(), "w0 >")
	for i := range links {
		if err := s.Add(arrowExample(fmt.Sprintf("w%d w%d w%[2]d >", i, i+1))); err != nil {
			t.Fatal(err)
		}
	}
	p, ok := s.Predict([]string{fmt.Sprint("w", links)})
	want := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), links))
	if !ok || p.Certificate[0].Weight.Cmp(want) != 0 {
		t.Errorf("got %v, with %d terms", ok, len(p.Certificate))
	}
}

func TestSystemDeclinesAnOutputTooLongToHold(t *testing.T) {
	lines := []string{"w0 > X"}
	for i := range 70 { // each w is twice the one before
		lines = append(lines, fmt.Sprintf("w%d w%[1]d n%[1]d >", i), fmt.Sprintf("w%d n%d >", i+1, i))
	}
	s := systemOf(t, randomPrime(), lines...)
	if small, huge := systemReply(t, s, []string{"w2"}), systemReply(t, s, []string{"w70"}); small != "X X X X" || huge != DontKnow {
		t.Errorf("got %q and %q", small, huge)
	}
}

// drawExamples returns a source of examples from one random mapping.
func drawExamples(seed uint64, sources, targets, shortest, longest int) func() Example {
	random := rand.New(rand.NewPCG(seed, 0))
	images := make([][]string, sources)
	for atom := range images {
		for range random.IntN(3) {
			images[atom] = append(images[atom], fmt.Sprint("p", random.IntN(targets)))
		}
	}
	return func() (e Example) {
		for range shortest + random.IntN(longest-shortest+1) {
			atom := random.IntN(sources)
			e.Source, e.Target = append(e.Source, fmt.Sprint("w", atom)), append(e.Target, images[atom]...)
		}
		slices.Sort(e.Target)
		return e
	}
}

// rationalSpan is textbook elimination on fractions, as a second opinion.
type rationalSpan struct {
	pivots []string
	rows   []map[string]*big.Rat
}

func addMultiple(sum map[string]*big.Rat, atom string, amount *big.Rat) {
	if sum[atom] == nil {
		sum[atom] = new(big.Rat)
	}
	if sum[atom].Add(sum[atom], amount).Sign() == 0 {
		delete(sum, atom)
	}
}

func (r *rationalSpan) remainder(source []string) map[string]*big.Rat {
	x := map[string]*big.Rat{}
	for _, atom := range source {
		addMultiple(x, atom, big.NewRat(1, 1))
	}
	for i, pivot := range r.pivots {
		if x[pivot] != nil {
			ratio := new(big.Rat).Quo(x[pivot], r.rows[i][pivot])
			ratio.Neg(ratio)
			for atom, n := range r.rows[i] {
				addMultiple(x, atom, new(big.Rat).Mul(ratio, n))
			}
		}
	}
	return x
}

func (r *rationalSpan) add(source []string) {
	x := r.remainder(source)
	for atom := range x {
		r.pivots, r.rows = append(r.pivots, atom), append(r.rows, x)
		return
	}
}

func checkEquation(t *testing.T, p Prediction, source []string, examples []Example) {
	t.Helper()
	rest := map[string]*big.Rat{}
	add := func(e Example, weight *big.Rat) {
		for _, atom := range slices.Concat(e.Source, e.Target) {
			addMultiple(rest, atom, weight)
		}
	}
	add(Example{source, p.Target}, big.NewRat(-1, 1))
	for _, term := range p.Certificate {
		add(examples[term.Example], term.Weight)
	}
	if len(rest) > 0 {
		t.Fatalf("%s is out by %v", p.Equation(source, examples), rest)
	}
}

// Tiny primes make accidents common. They may cost answers, and never add one.
func TestSystemAgreesWithFractions(t *testing.T) {
	for _, p := range []prime{3, 5, 101, randomPrime()} {
		answers := 0
		for seed := range uint64(40) {
			draw, s := drawExamples(seed, 12, 15, 1, 7), newSystemModulo(p)
			var span rationalSpan
			var examples []Example
			for range 16 {
				e, input := draw(), draw()
				if err := s.Add(e); err != nil {
					t.Fatalf("modulo %d, seed %d: %v", p, seed, err)
				}
				examples = append(examples, e)
				span.add(e.Source)
				safe, got := len(span.remainder(input.Source)) == 0, systemReply(t, s, input.Source)
				if got == DontKnow && (!safe || p <= 101) {
					continue
				}
				if !safe || got != strings.Join(input.Target, " ") {
					t.Fatalf("modulo %d, seed %d: got %q for %v, safe %v", p, seed, got, input, safe)
				}
				prediction, _ := s.Predict(input.Source)
				checkEquation(t, prediction, input.Source, examples)
				answers++
			}
		}
		if answers < 100 {
			t.Errorf("modulo %d: only %d answers", p, answers)
		}
	}
}

func drawnSystem(tb testing.TB, draw func() Example, size int) (*System, []Example) {
	s, examples := NewSystem(), make([]Example, size)
	for i := range examples {
		examples[i] = draw()
		if err := s.Add(examples[i]); err != nil {
			tb.Fatal(err)
		}
	}
	return s, examples
}

func TestSystemAnswersConcurrentlyWhenDense(t *testing.T) {
	draw := drawExamples(1, 300, 100, 5, 10)
	s, examples := drawnSystem(t, draw, 600)
	first := draw()
	p, _ := s.Predict(first.Source)
	checkEquation(t, p, first.Source, examples)
	var group sync.WaitGroup
	for range 20 {
		e := draw()
		group.Go(func() {
			if got, ok := s.Answer(e.Source); !ok || !slices.Equal(got, e.Target) {
				t.Errorf("got %v, %v for %v", got, ok, e)
			}
		})
	}
	group.Wait()
	if s.solutionIfWorthwhile() == nil {
		t.Error("the system is still lifting")
	}
}

// Atoms drawn uniformly are the hard case: elimination fills in completely.
func BenchmarkSystem(b *testing.B) {
	draw := drawExamples(1, 5000, 2000, 5, 10)
	var s *System
	train := func() {
		if s == nil {
			s, _ = drawnSystem(b, draw, 10000)
		}
	}
	b.Run("train", func(b *testing.B) {
		for b.Loop() {
			s = nil
			train()
		}
	})
	b.Run("certificate", func(b *testing.B) {
		train()
		for b.Loop() {
			s.Predict(draw().Source)
		}
	})
	b.Run("solve", func(b *testing.B) {
		train()
		for b.Loop() {
			s.solve()
		}
	})
}
