package learn

import (
	"context"
	"slices"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/parser"
)

// Survey parses every example on all cores, and shows visit its candidates, best first, and which
// of them are consistent. visit is called concurrently, once for each example.
func Survey(ctx context.Context, examples []Example, setup parser.Setup, visit func(example int, candidates []parser.Candidate, consistent []bool)) error {
	share(newParsers(), len(examples), func(p *parser.Parser, i int) {
		if e := &examples[i]; ctx.Err() == nil {
			candidates := p.Parse(e.Question, logic.NewRunner(e.Table), setup)
			visit(i, candidates, e.judge(candidates))
		}
	})
	return ctx.Err()
}

// InduceMacros makes a macro grammar of each example's best consistent program.
func InduceMacros(ctx context.Context, examples []Example, setup parser.Setup) (*macro.Grammar, error) {
	found := make([]macro.Example, len(examples))
	err := Survey(ctx, examples, setup, func(i int, candidates []parser.Candidate, consistent []bool) {
		if best := slices.Index(consistent, true); best >= 0 {
			found[i] = macro.Example{Words: parser.Wording(examples[i].Question), Macro: candidates[best].Macro}
		}
	})
	return macro.Induce(slices.DeleteFunc(found, func(e macro.Example) bool { return e.Words == nil })), err
}
