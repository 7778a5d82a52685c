package symbolic

import (
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

func (t *task) compare(op term.Op, left, right *term.Expr) *buchi.Node {
	return t.formulas.Convert(ltl.Leaf(term.New(op, left, right)))
}

func (t *task) eventually(n *buchi.Node) *buchi.Node {
	return t.formulas.Make(ltl.Until, t.formulas.True, n)
}

func (t *task) always(n *buchi.Node) *buchi.Node {
	return t.formulas.Make(ltl.Release, t.formulas.False, n)
}

func (t *task) infinitelyOften(n *buchi.Node) *buchi.Node { return t.always(t.eventually(n)) }

// alwaysAfter says that n holds at every step after the given one.
func (t *task) alwaysAfter(step int, n *buchi.Node) *buchi.Node {
	n = t.always(n)
	for range step + 1 {
		n = t.formulas.Make(ltl.Next, n)
	}
	return n
}
