package history

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
)

// stops finds the positions at which a walk for p U q or p S q must look, for whatever values the lets have now.
// Without it, a case with many values would be walked once for each.
type stops struct{ blocks, reaches finder }

func (e *Evaluator) newStops(f *rules.Formula) *stops {
	all := make(positions, e.Len())
	for i := range all {
		all[i] = i
	}
	return &stops{e.finder(f.Args[0], false, all), e.finder(f.Args[1], true, all)}
}

// next returns the first offset from one on at which p may fail, or q may hold inside the window.
func (s *stops) next(r *ray, offset, inside int) int {
	next := r.length
	if j := s.blocks.find(r.position(offset), r.direction); j != none {
		next = (j - r.start) * r.direction
	}
	if from := max(offset, inside); from < next {
		if j := s.reaches.find(r.position(from), r.direction); j != none {
			next = min(next, (j-r.start)*r.direction)
		}
	}
	return next
}

// finder returns one for the positions, among some, at which f may have the wanted truth.
// At all others among them it has the opposite one as soon as the step arrives.
func (e *Evaluator) finder(f *rules.Formula, wanted bool, among positions) finder {
	switch {
	case len(f.Free) == 0:
		return e.narrow(f, wanted, among)
	case f.Op == rules.Atom:
		return e.atomFinder(f, wanted, among)
	case f.Op == rules.Not:
		return e.finder(f.Args[0], !wanted, among)
	case f.Op != rules.And && f.Op != rules.Or:
		return among
	}
	var parts []finder
	if wanted != (f.Op == rules.And) {
		for _, arg := range f.Args {
			parts = append(parts, e.finder(arg, wanted, among))
		}
		return union(parts)
	}
	for _, arg := range f.Args {
		if len(arg.Free) == 0 {
			among = e.narrow(arg, wanted, among)
		}
	}
	for _, arg := range f.Args {
		if len(arg.Free) > 0 {
			parts = append(parts, e.finder(arg, wanted, among))
		}
	}
	return intersection(parts)
}

func (e *Evaluator) narrow(f *rules.Formula, wanted bool, among positions) positions {
	return among.where(func(i int) bool {
		t := e.at(f, i)
		return t > 0 == wanted || max(t, -t) != e.seen(i)
	})
}

func (e *Evaluator) atomFinder(f *rules.Formula, wanted bool, among positions) finder {
	ofStep := slices.DeleteFunc(slices.Clone(f.Reads), rules.IsBound)
	hasValues := func(i int) bool {
		e.values.Step = e.frame(i)
		return e.values.Knows(ofStep)
	}
	found := e.testFinder(f.Test, wanted, among.where(hasValues))
	isBound := func() bool { return e.values.Knows(f.Free) }
	if wanted {
		return choice{isBound, found, positions(nil)}
	}
	return choice{isBound, union{found, among.where(func(i int) bool { return !hasValues(i) })}, among}
}

// testFinder is finder for a test whose variables all have values.
func (e *Evaluator) testFinder(test *expr.Formula, wanted bool, among positions) finder {
	vars := test.Vars()
	isWanted := func() bool { return test.Eval(e.values.Env) == wanted }
	switch {
	case !slices.ContainsFunc(vars, rules.IsBound):
		return among.where(func(i int) bool {
			e.values.Step = e.frame(i)
			return isWanted()
		})
	case !slices.ContainsFunc(vars, isOfStep):
		return choice{isWanted, among, positions(nil)}
	case test.Op == expr.OpNot:
		return e.testFinder(test.Args[0], !wanted, among)
	case test.Op == expr.OpIff:
		p, q := test.Args[0], test.Args[1]
		return union{
			intersection{e.testFinder(p, true, among), e.testFinder(q, wanted, among)},
			intersection{e.testFinder(p, false, among), e.testFinder(q, !wanted, among)},
		}
	case test.Op == expr.OpCompare || test.Op == expr.OpStrings:
		return e.comparisonFinder(test, wanted, among)
	}
	var parts []finder
	for _, arg := range test.Args {
		parts = append(parts, e.testFinder(arg, wanted, among))
	}
	if wanted == (test.Op == expr.OpAnd) {
		return intersection(parts)
	}
	return union(parts)
}

func isOfStep(v *expr.Var) bool { return !rules.IsBound(v) }

// comparisonFinder puts what the step gives on one side and what the lets give on the other, and indexes the first.
func (e *Evaluator) comparisonFinder(test *expr.Formula, wanted bool, among positions) finder {
	rel := test.Rel
	if !wanted {
		rel = rel.Not()
	}
	var key, probe func() expr.Value
	if test.Op == expr.OpStrings {
		ofStep, bound := test.Strings[0].Var, test.Strings[1].Var
		if rules.IsBound(ofStep) {
			ofStep, bound = bound, ofStep
		}
		key = func() expr.Value { return expr.Value{Str: e.values.Cell(ofStep).Str} }
		probe = func() expr.Value { return expr.Value{Str: e.values.Cell(bound).Str} }
	} else {
		ofStep, bound, ok := separate(test.Left.Sub(test.Right))
		if !ok {
			return among
		}
		key = func() expr.Value { return expr.Value{Num: ofStep.Eval(e.values.Env)} }
		probe = func() expr.Value { return expr.Value{Num: bound.Eval(e.values.Env).Neg()} }
	}
	keys := make([]expr.Value, len(among))
	for k, i := range among {
		e.values.Step = e.frame(i)
		keys[k] = key()
	}
	return newIndex(among, keys, rel, probe)
}

// separate splits a sum into the parts that read the step and those that read the lets. It fails if a floor or a % reads both.
func separate(t expr.Term) (ofStep, bound expr.Term, ok bool) {
	bound.Const = t.Const
	for _, part := range t.Parts {
		var vars []*expr.Var
		part.Term().EachVar(func(v *expr.Var) { vars = append(vars, v) })
		switch {
		case !slices.ContainsFunc(vars, rules.IsBound):
			ofStep.Parts = append(ofStep.Parts, part)
		case !slices.ContainsFunc(vars, isOfStep):
			bound.Parts = append(bound.Parts, part)
		default:
			return ofStep, bound, false
		}
	}
	return ofStep, bound, true
}
