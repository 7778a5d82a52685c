package soundness

import (
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
)

// findDeadlocks takes the cause of a deadlock to be the transitions that only the data holds back.
// If there are none, it is the places that hold tokens.
func (v *survey) findDeadlocks() {
	m, deadlocks := v.Model, v.Deadlocks()
	parts := func(n int) (parts []int) {
		for _, t := range m.Enabled(v.Markings[n]) {
			parts = append(parts, t.Index)
		}
		if parts == nil {
			parts = []int{-1}
			for p := range v.Markings[n].All() {
				parts = append(parts, len(m.Transitions)+p)
			}
		}
		return parts
	}
	for _, c := range v.causes(v.confirm(deadlocks), parts) {
		n := c.nodes[0]
		p := result.Problem{Kind: result.Deadlock, Others: len(c.nodes) - 1}
		for _, t := range heldBack(m, v.Markings[n]) {
			p.Waiting = append(p.Waiting, v.waiting(t, v.Markings[n]))
		}
		v.report(p, n, deadlocks[n].Lower, func(_ *result.Problem, run runs.Run) {
			v.confirmDeadlock(run)
		})
		suggestValues(v.analysis, v.unlistedString(deadlocks[n].Lower))
	}
}

// suggestValues notes that a deadlock rests on a string that no guard names, unless v is nil.
func suggestValues(a *analysis.Analysis, v *expr.Var) {
	if v != nil {
		a.Note("a deadlock needs %s to have a value that its guards don't name; if it can have no other, %s", v, setting.ListValues)
	}
}
