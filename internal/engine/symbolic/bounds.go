package symbolic

import "github.com/ada/ada/internal/engine/dd"

// Bounds encloses a set that may not be known exactly: it holds all of Lower, and nothing outside Upper.
type Bounds struct{ Lower, Upper *dd.Node }

// Bounds that need no engine.
var (
	Nothing    = Exactly(dd.False)
	Everything = Exactly(dd.True)
	Anything   = Bounds{dd.False, dd.True}
)

// Exactly returns the bounds of a known set.
func Exactly(f *dd.Node) Bounds { return Bounds{f, f} }

// Exact reports whether the bounds are one diagram.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

func lower(b Bounds) *dd.Node { return b.Lower }

func upper(b Bounds) *dd.Node { return b.Upper }

// Complement swaps the bounds.
func (e *Engine) Complement(b Bounds) Bounds { return Bounds{e.Not(b.Upper), e.Not(b.Lower)} }

// Both bounds the intersection.
func (e *Engine) Both(a, b Bounds) Bounds {
	return Bounds{e.And(a.Lower, b.Lower), e.And(a.Upper, b.Upper)}
}

// Either bounds the union.
func (e *Engine) Either(a, b Bounds) Bounds {
	return Bounds{e.Or(a.Lower, b.Lower), e.Or(a.Upper, b.Upper)}
}

// Tighten makes bounds that meet one diagram.
func (e *Engine) Tighten(b Bounds) Bounds {
	if !b.Exact() && e.Implies(b.Upper, b.Lower) {
		return Exactly(smallest(b.Lower, b.Upper))
	}
	return b
}

func smallest(first *dd.Node, others ...*dd.Node) *dd.Node {
	for _, f := range others {
		if f != first && f.Size() < first.Size() {
			first = f
		}
	}
	return first
}
