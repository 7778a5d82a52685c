package symbolic

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// convexPart returns a conjunction of intervals within f that holds the values of env, with none to spare.
// Only a test of strings may be a union.
func (e *Engine) convexPart(f *dd.Node, env expr.Env) *dd.Node {
	var tests []*dd.Node
	for g := f; g.Axis != nil; {
		i := e.Choose(g, env)
		tests, g = append(tests, e.sidesOf(g, i)...), g.Kids[i]
	}
	return e.loosen(tests, f)
}

// sidesOf returns tests that together choose the i-th kid of f: the two ends of its interval.
func (e *Engine) sidesOf(f *dd.Node, i int) []*dd.Node {
	if f.Axis.Type() == expr.StringType {
		return []*dd.Node{e.Toward(f, f.Kids[i])}
	}
	in := f.Interval(i)
	return []*dd.Node{e.Within(dd.Interval{Axis: f.Axis, From: in.From}), e.Within(dd.Interval{Axis: f.Axis, To: in.To})}
}

// loosen returns the conjunction of tests, which lies within f, without those that it doesn't need for that.
func (e *Engine) loosen(tests []*dd.Node, f *dd.Node) *dd.Node {
	later := make([]*dd.Node, len(tests)+1)
	later[len(tests)] = dd.True
	for i := len(tests) - 1; i > 0; i-- {
		later[i] = e.And(tests[i], later[i+1])
	}
	kept := dd.True
	for i, test := range tests {
		if e.Minus(e.And(kept, later[i+1]), f) != dd.False {
			kept = e.And(kept, test)
		}
	}
	return kept
}

// maxConvexParts is the most parts into which a set is split.
const maxConvexParts = 64

// convexParts returns sets whose union is f: convex ones, unless there would be too many.
func (e *Engine) convexParts(f *dd.Node) (parts []*dd.Node) {
	for rest := f; rest != dd.False; {
		if len(parts) == maxConvexParts {
			return append(parts, rest)
		}
		var tests []*dd.Node
		for g := f; g.Axis != nil; {
			for i, kid := range g.Kids {
				sides := e.sidesOf(g, i)
				if kid != dd.False && e.And(rest, e.All(append(tests, sides...)...)) != dd.False {
					tests, g = append(tests, sides...), kid
					break
				}
			}
		}
		part := e.loosen(tests, f)
		parts, rest = append(parts, part), e.Minus(rest, part)
	}
	return parts
}
