package space

import (
	"maps"
	"math"
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// VarsAsWritten returns the variables of f without their primes, in the order in which it first names them.
func VarsAsWritten(f *expr.Formula) (vars []*expr.Var) {
	seen := map[*expr.Var]bool{}
	f.EachAtom(func(atom *expr.Formula) {
		for _, v := range atom.Vars() {
			if !seen[v.Now()] {
				seen[v.Now()] = true
				vars = append(vars, v.Now())
			}
		}
	})
	return vars
}

// maxWidth is the most open parts of a guard at one point of the order with which its diagram is sure to stay small.
const maxWidth = 8

// OrderForGuards gives an engine that has no set yet another order of variables, where that of the model would make
// the diagram of a guard huge. That of (a0 && b0) || (a1 && b1) || ... has 2^n nodes if every a precedes every b.
func OrderForGuards(e *symbolic.Engine, m *model.Model) {
	if len(m.Vars) <= 2*maxWidth {
		return
	}
	var worst *expr.Formula
	widest := maxWidth
	for _, t := range m.Transitions {
		if w := width(t.Guard, func(v *expr.Var) int { return v.Index }); w > widest {
			worst, widest = t.Guard, w
		}
	}
	if worst == nil {
		return
	}
	order := VarsAsWritten(worst)
	if width(worst, func(v *expr.Var) int { return slices.Index(order, v.Now()) }) <= widest/2 {
		e.SetOrder(order)
	}
}

// width is the most parts of f that each have a variable on both sides of one point in an order.
func width(f *expr.Formula, position func(*expr.Var) int) (widest int) {
	opened, spans := map[int]int{}, map[*expr.Formula][2]int{}
	var span func(f *expr.Formula) [2]int
	span = func(f *expr.Formula) [2]int {
		if known, ok := spans[f]; ok {
			return known
		}
		first, last := math.MaxInt, 0
		for _, arg := range f.Args {
			inner := span(arg)
			first, last = min(first, inner[0]), max(last, inner[1])
		}
		if len(f.Args) == 0 {
			for _, v := range f.Vars() {
				first, last = min(first, position(v)), max(last, position(v))
			}
		}
		if first < last {
			opened[first]++
			opened[last]--
		}
		spans[f] = [2]int{first, last}
		return spans[f]
	}
	span(f)
	open := 0
	for _, at := range slices.Sorted(maps.Keys(opened)) {
		open += opened[at]
		widest = max(widest, open)
	}
	return widest
}
