package saturation

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// clusters partitions m's variables, so that two which one atom compares are together.
func clusters(m *model.Model, observed []*expr.Formula) (all [][]*expr.Var) {
	leader := make([]int, len(m.Vars))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for leader[i] != i {
			leader[i] = leader[leader[i]]
			i = leader[i]
		}
		return i
	}
	formulas := slices.Clone(observed)
	for _, t := range m.Transitions {
		formulas = append(formulas, t.Guard)
	}
	for _, f := range formulas {
		f.EachAtom(func(atom *expr.Formula) {
			vars := dataVars(atom)
			for _, v := range vars {
				leader[find(v.Index)] = find(vars[0].Index)
			}
		})
	}
	members := make([][]*expr.Var, len(m.Vars))
	for i, v := range m.Vars {
		members[find(i)] = append(members[find(i)], v)
	}
	return slices.DeleteFunc(members, func(cluster []*expr.Var) bool { return cluster == nil })
}

// dataVars returns the model's variables in f, without their primes.
func dataVars(f *expr.Formula) (vars []*expr.Var) {
	for _, v := range f.Vars() {
		if v.Index >= 0 {
			vars = append(vars, v.Now())
		}
	}
	return slices.Compact(vars)
}

// forgetting returns n with some clusters of variables free in every guard. It has every run of n, and maybe more.
func (n *Net) forgetting(vars []*expr.Var) *Net {
	gone := map[*expr.Var]bool{}
	for _, v := range vars {
		gone[v] = true
	}
	isGone := func(v *expr.Var) bool { return gone[v.Now()] }
	abstract := &Net{layout: n.layout, Vars: slices.DeleteFunc(slices.Clone(n.Vars), isGone), steps: slices.Clone(n.steps)}
	for i, step := range n.steps {
		free := slices.DeleteFunc(step.Guard.Vars(), func(v *expr.Var) bool { return !isGone(v) })
		if len(free) > 0 || slices.ContainsFunc(step.Writes, isGone) {
			slices.Reverse(free)
			abstract.steps[i] = symbolic.NewRelation(n.Prune(n.Exists(step.Guard, free...)), slices.DeleteFunc(slices.Clone(step.Writes), isGone))
		}
	}
	return abstract
}

// maxTested is the most variables of a cluster for which an elimination is spent to see whether they are idle.
const maxTested = 3

// withoutIdle forgets the clusters that aren't observed, and with whose every value the same steps are possible.
// That adds no run.
func (n *Net) withoutIdle(observed []*expr.Formula) *Net {
	seen, readers := map[*expr.Var]bool{}, map[*expr.Var][]*dd.Node{}
	for _, f := range observed {
		for _, v := range dataVars(f) {
			seen[v] = true
		}
	}
	for _, step := range n.steps {
		for _, v := range step.Guard.Vars() {
			readers[v] = append(readers[v], step.Guard)
		}
	}
	var idle []*expr.Var
	for _, cluster := range n.clusters {
		matters := func(v *expr.Var) bool {
			return seen[v] || slices.ContainsFunc(readers[v], func(guard *dd.Node) bool { return n.depends(guard, cluster) })
		}
		if !slices.ContainsFunc(cluster, matters) {
			idle = append(idle, cluster...)
		}
	}
	return n.forgetting(idle)
}

// depends is false only if the old values of a cluster make no difference to what a guard allows for the others.
func (n *Net) depends(guard *dd.Node, cluster []*expr.Var) bool {
	if len(cluster) > maxTested || !slices.ContainsFunc(cluster, func(v *expr.Var) bool { return guard.MayTest(v.Next()) }) {
		return true
	}
	for _, v := range cluster {
		eliminated, ok := n.Store.Exists(guard, v.Next())
		if !ok {
			return true
		}
		guard = eliminated
	}
	return slices.ContainsFunc(guard.Vars(), func(v *expr.Var) bool { return slices.Contains(cluster, v) })
}

// MayDiverge reports whether a fixpoint over the data can go on for ever.
func (n *Net) MayDiverge() bool {
	return slices.ContainsFunc(n.steps, func(step *symbolic.Relation) bool { return !symbolic.OrderOnly(step.Guard) })
}

// Widened returns an abstraction of n without the variables that kept a closure of g growing.
func (g *Group) Widened() *Net {
	var growing, counting []*expr.Var
	for _, step := range g.steps {
		if !symbolic.OrderOnly(step.Guard) {
			counting = append(counting, step.Writes...)
		}
	}
	for _, cluster := range g.clusters {
		grew := func(r growth) bool {
			return !g.Engine.Implies(g.Values(r.after, cluster), g.Values(r.before, cluster))
		}
		counts := slices.ContainsFunc(cluster, func(v *expr.Var) bool { return slices.Contains(counting, v) })
		if counts && slices.ContainsFunc(g.growths, grew) {
			growing = append(growing, cluster...)
		}
	}
	if growing == nil {
		return g.withoutData()
	}
	return g.forgetting(growing)
}
