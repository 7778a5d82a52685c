package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Relation is a step on the data. Its guard reads old values unprimed and new ones primed,
// and a variable that it doesn't write keeps its value.
type Relation struct {
	Guard  *dd.Node
	Writes []*expr.Var // unprimed, in order

	hidden    []*expr.Var // the guard holds for some value of these
	counts    bool        // a new value depends on another value, so a cycle through it may never settle
	preimages map[*dd.Node]*dd.Node
	reverse   *Relation
}

// NewRelation returns the step with a guard, which may prime only what is in writes.
func NewRelation(guard *dd.Node, writes []*expr.Var) *Relation {
	r := &Relation{Guard: guard, Writes: writes, preimages: map[*dd.Node]*dd.Node{}}
	r.counts = !guard.Canonical() && slices.ContainsFunc(guard.Axes(), func(a *dd.Axis) bool {
		return len(a.Vars) > 1 && a.Type().Numeric() && slices.ContainsFunc(a.Vars, primed)
	})
	return r
}

func primed(v *expr.Var) bool { return v.Primed }

func (r *Relation) writes(v *expr.Var) bool { return slices.Contains(r.Writes, v) }

// renaming maps each of vars to the variable that to gives.
func renaming(vars []*expr.Var, to func(*expr.Var) *expr.Var) map[*expr.Var]expr.Term {
	by := make(map[*expr.Var]expr.Term, len(vars))
	for _, v := range vars {
		by[v] = expr.Variable(to(v))
	}
	return by
}

func nexts(vars []*expr.Var) []*expr.Var {
	next := make([]*expr.Var, len(vars))
	for i, v := range vars {
		next[i] = v.Next()
	}
	return next
}

// into returns the steps of r that end in after.
func (e *Engine) into(r *Relation, after *dd.Node) *dd.Node {
	return e.And(r.Guard, e.Substitute(after, renaming(r.Writes, (*expr.Var).Next)))
}

// Preimage returns the values from which r can step into after.
func (e *Engine) Preimage(r *Relation, after *dd.Node) *dd.Node {
	if after == dd.False || r.Guard == dd.True && len(r.Writes) == 0 {
		return after
	}
	before, ok := r.preimages[after]
	if !ok {
		parts := []*dd.Node{after}
		if r.hidden != nil { // to eliminate the rounds from a union takes a substitution for each of its edges
			parts = e.convexParts(after)
		}
		before = dd.False
		for _, part := range parts {
			before = e.union(before, e.Prune(e.Exists(e.into(r, part), append(nexts(r.Writes), r.hidden...)...)))
		}
		before = e.Prune(before)
		r.preimages[after] = before
	}
	return before
}

// union is Or, but leaves out a set that the other holds, which a diagram over related axes doesn't show.
func (e *Engine) union(f, g *dd.Node) *dd.Node {
	both := e.Or(f, g)
	switch {
	case both == f || both == g || both.Canonical():
		return both
	case e.Implies(f, g):
		return g
	case e.Implies(g, f):
		return f
	}
	return both
}

// Image returns the values into which r can step from before.
func (e *Engine) Image(r *Relation, before *dd.Node) *dd.Node {
	return e.Preimage(e.Reverse(r), before)
}

// Reverse returns r with old and new values swapped.
func (e *Engine) Reverse(r *Relation) *Relation {
	if r.reverse == nil {
		swap := renaming(r.Writes, (*expr.Var).Next)
		for _, v := range r.Writes {
			swap[v.Next()] = expr.Variable(v)
		}
		reverse := NewRelation(e.Substitute(r.Guard, swap), r.Writes)
		reverse.hidden, reverse.reverse, r.reverse = r.hidden, r, reverse
	}
	return r.reverse
}

// Forgetting returns the relation whose pre-images are those of r with vars eliminated.
func (e *Engine) Forgetting(r *Relation, vars []*expr.Var) *Relation {
	if len(vars) == 0 {
		return r
	}
	kept := slices.DeleteFunc(slices.Clone(vars), r.writes)
	guard := e.Exists(e.Substitute(r.Guard, renaming(kept, (*expr.Var).Next)), vars...)
	return NewRelation(guard, expr.SortVars(append(kept, r.Writes...)))
}

// compose returns the relation that takes first and then second.
func (e *Engine) compose(first, second *Relation) *Relation {
	if r, ok := e.composed[[2]*Relation{first, second}]; ok {
		return r
	}
	outOfFirst, intoSecond := map[*expr.Var]expr.Term{}, renaming(first.Writes, (*expr.Var).Next)
	var between []*expr.Var
	for _, v := range first.Writes {
		if second.writes(v) {
			fresh := e.freshVar(v, "between")
			outOfFirst[v.Next()], intoSecond[v] = expr.Variable(fresh), expr.Variable(fresh)
			between = append(between, fresh)
		}
	}
	guard := e.And(e.Substitute(first.Guard, outOfFirst), e.Substitute(e.Exists(second.Guard, second.hidden...), intoSecond))
	r := NewRelation(e.Prune(e.Exists(guard, between...)), expr.SortVars(slices.Concat(first.Writes, second.Writes)))
	r.hidden = first.hidden
	e.composed[[2]*Relation{first, second}] = r
	return r
}

// Sequence returns the relation that takes steps one after the other.
func (e *Engine) Sequence(steps ...*Relation) *Relation {
	whole := e.test(dd.True)
	for _, step := range steps {
		whole = e.compose(whole, step)
	}
	return whole
}

// test returns the step that changes nothing and passes the values of f.
func (e *Engine) test(f *dd.Node) *Relation {
	if e.tests[f] == nil {
		e.tests[f] = NewRelation(f, nil)
	}
	return e.tests[f]
}

// Step returns values in after into which r steps from before. There must be some.
func (e *Engine) Step(r *Relation, before expr.Values, after *dd.Node) expr.Values {
	values, _ := e.step(r, before, after)
	return values
}

// step also returns what it chose for the hidden variables.
func (e *Engine) step(r *Relation, before expr.Values, after *dd.Node) (expr.Values, map[*expr.Var]expr.Value) {
	if len(r.Writes) == 0 {
		return before, nil
	}
	old := func(v *expr.Var) (expr.Value, bool) {
		if v.Primed || v.Index < 0 {
			return expr.Value{}, false
		}
		return before[v.Index], true
	}
	goal := e.Fix(e.Substitute(after, renaming(r.Writes, (*expr.Var).Next)), old)
	chosen := e.Sample(e.And(e.Fix(r.Guard, old), goal), r.hidden...)
	values := slices.Clone(before)
	for _, v := range r.Writes {
		if x, ok := chosen[v.Next()]; ok {
			values[v.Index] = x
		}
	}
	return values, chosen
}
