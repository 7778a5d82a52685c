package problem

import (
	"slices"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// withFairness returns body under the fairness of each trace: as a premise for `forall`, and as a demand for `exists`.
func (p *Problem) withFairness(body *formula.Body) *formula.Body {
	for i := len(p.Traces) - 1; i >= 0; i-- {
		trace := &p.Traces[i]
		m, ok := trace.System.(*machine.Machine)
		if !ok || m.Fair == nil {
			continue
		}
		op := ltl.And
		var args []*formula.Body
		for _, v := range m.Fair {
			trace.observe(v)
			holds := ltl.Leaf(&term.Expr{Op: term.Var, Type: expr.BoolType, Trace: i, Int: int64(v), Name: m.Slots[v].Name})
			fair := ltl.New(ltl.Always, ltl.New(ltl.Eventually, holds))
			if !trace.Exists {
				op, fair = ltl.Or, ltl.New(ltl.Not, fair)
			}
			args = append(args, fair)
		}
		body = ltl.New(op, append(args, body)...)
	}
	return body
}

// MayLackTraces reports whether s has constraints, which may leave it without a fair infinite path.
func MayLackTraces(s system.System) bool {
	m, ok := s.(*machine.Machine)
	return ok && len(m.Init)+len(m.Trans)+len(m.Fair) > 0
}

// AnyTrace returns the problem that holds if s has a trace. An engine may also answer it with system.ErrNoTrace.
func AnyTrace(s system.System) *Problem {
	return constant([]Trace{{Quantifier: formula.Quantifier{Name: "A", Exists: true}, System: s}}, true)
}

// Before returns what is left of p if the trace i is the first whose system has none:
// from there on, the formula holds for `forall` and fails for `exists`.
func (p *Problem) Before(i int) *Problem { return constant(p.Traces[:i], !p.Traces[i].Exists) }

func constant(traces []Trace, holds bool) *Problem {
	p, op := &Problem{Traces: slices.Clone(traces)}, ltl.False
	if holds {
		op = ltl.True
	}
	for i := range p.Traces {
		p.Traces[i].Observed = slices.Clone(p.Traces[i].Observed)
	}
	p.Body = p.withFairness(&formula.Body{Op: op})
	return p
}
