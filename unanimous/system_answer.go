package unanimous

// Answer is Predict without the certificate. It is as exact, and much faster when
// thousands of examples bear on an answer.
func (m *Model) Answer(source []string) ([]string, bool) {
	rest := *m
	if m.system != nil {
		if target, ok := m.system.Answer(source); ok {
			return target, true
		}
		rest.system = nil
	}
	p, ok := rest.Predict(source)
	return p.Target, ok
}
