package unanimous

// Select returns the indices of the inputs that are worth labelling, in order:
// those outside the span of the labelled examples and of the inputs chosen before
// them. With their labels, the linear system answers every other input too. The
// choice does not depend on what the labels turn out to be.
func Select(labelled []Example, inputs [][]string) []int {
	s := NewSystem()
	teaches := func(source []string) bool {
		before := s.Rank()
		// Examples with empty targets never contradict each other.
		return s.Add(Example{Source: source}) == nil && s.Rank() > before
	}
	for _, e := range labelled {
		teaches(e.Source)
	}
	var chosen []int
	for i, source := range inputs {
		if teaches(source) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}
