package unanimous

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Method is a set of mappings that must all agree. Without a budget, each
// method answers whatever the one before it answers.
type Method string

const (
	// LinearSystem allows any real counts. It is the fastest, and certifies its answers.
	LinearSystem Method = "ls"
	// LinearProgram allows real counts that are not negative.
	LinearProgram Method = "lp"
	// IntegerProgram allows only whole counts, and alone can allow for noise.
	IntegerProgram Method = "ilp"
)

// DefaultNodeLimit is the node limit when Options gives none.
const DefaultNodeLimit = 200

// Options says how to train. The zero value is the linear system on clean examples.
type Options struct {
	Method Method
	// Budget is the most target atoms that may have been added to or left out of
	// the examples, in all. It needs IntegerProgram.
	Budget int
	// Filter drops the examples that the mapping with the least L1 error gets
	// wrong. It is for LinearSystem and LinearProgram, and guarantees nothing.
	Filter bool
	// NodeLimit caps each search of IntegerProgram. Reaching it means "don't know".
	NodeLimit int
}

// settled checks the options and fills in their defaults.
func (o Options) settled() (Options, error) {
	o.Method = cmp.Or(o.Method, LinearSystem)
	o.NodeLimit = cmp.Or(o.NodeLimit, DefaultNodeLimit)
	o.Budget = min(o.Budget, math.MaxInt32) // past any training set's size, and safe to multiply
	switch {
	case o.Method != LinearSystem && o.Method != LinearProgram && o.Method != IntegerProgram:
		return o, fmt.Errorf("unknown method %q: use ls, lp or ilp", o.Method)
	case o.Budget < 0:
		return o, errors.New("the noise budget cannot be negative")
	case o.NodeLimit < 0:
		return o, errors.New("the node limit cannot be negative")
	case o.Budget > 0 && o.Method != IntegerProgram:
		return o, errors.New("a noise budget needs the method ilp; ls and lp have the filter")
	case o.Filter && o.Method == IntegerProgram:
		return o, errors.New("the filter is for the methods ls and lp; ilp has the noise budget")
	}
	return o, nil
}

// A Model answers where all the mappings that fit its examples agree. It is safe
// for concurrent use.
type Model struct {
	system   *System   // nil under a budget
	offered  []int     // the system's example > the caller's
	programs *programs // nil for LinearSystem
	joint    *jointModel
	dropped  []int
}

// Train learns from examples. If it proves that no mapping fits them, the error
// is a *Contradiction.
func Train(examples []Example, opts Options) (*Model, error) {
	opts, err := opts.settled()
	if err != nil {
		return nil, err
	}
	m := &Model{}
	if opts.Budget == 0 {
		if err := m.trainSystem(examples, opts.Filter); err != nil {
			return nil, err
		}
	}
	if opts.Method == LinearSystem {
		return m, nil
	}
	var kept []int
	for i := range examples {
		if _, dropped := slices.BinarySearch(m.dropped, i); !dropped {
			kept = append(kept, i)
		}
	}
	var conflict *Contradiction
	if m.programs, conflict = trainPrograms(pickAt(examples, kept), opts); conflict != nil {
		return nil, &Contradiction{Examples: pickAt(kept, conflict.Examples)}
	}
	return m, nil
}

func (m *Model) trainSystem(examples []Example, filter bool) error {
	var wrong []bool
	if filter {
		wrong = misfits(examples)
	}
	m.system = NewSystem()
	for i, e := range examples {
		if filter && wrong[i] {
			m.dropped = append(m.dropped, i)
			continue
		}
		m.offered = append(m.offered, i)
		if err := m.system.Add(e); err != nil {
			if !filter {
				return err
			}
			m.dropped = append(m.dropped, i) // noise in a part too large for the solver
		}
	}
	return nil
}

// Predict returns the target of a source, or false for "don't know". An answer
// has a certificate if the linear system alone proves it.
func (m *Model) Predict(source []string) (Prediction, bool) {
	if m.joint != nil {
		return m.joint.predict(source)
	}
	if m.system != nil {
		if p, ok := m.system.Predict(source); ok {
			for k, term := range p.Certificate {
				p.Certificate[k].Example = m.offered[term.Example]
			}
			return p, true
		}
	}
	if m.programs != nil {
		return m.programs.predict(source)
	}
	return Prediction{}, false
}

// Dropped lists, in order, the examples that the filter left out.
func (m *Model) Dropped() []int { return slices.Clone(m.dropped) }
