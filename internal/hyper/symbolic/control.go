package symbolic

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// selectsSteps reports whether at least half of the wide variables' steps read the slot v.
// Locations by any other variable would only multiply the edges.
func (f *machineComponent) selectsSteps(v int) bool {
	balance := 0
	for _, u := range f.order {
		if slot := &f.m.Slots[u]; slot.Next != nil && slot.Next.Op != term.Var && slot.Domain.Size() > maxControlValues {
			balance--
			if f.reads(slot.Next, v, map[int64]bool{}) {
				balance += 2
			}
		}
	}
	return balance >= 0
}

func (f *machineComponent) reads(e *term.Expr, v int, seen map[int64]bool) (found bool) {
	e.EachVar(func(u *term.Expr) {
		if def := f.m.Slots[u.Int].Def; !found && !seen[u.Int] {
			seen[u.Int] = true
			found = int(u.Int) == v || def != nil && f.reads(def, v, seen)
		}
	})
	return found
}

func closed(e *term.Expr) bool {
	reads := false
	e.EachVar(func(*term.Expr) { reads = true })
	return !reads
}

// controlSuccessors calls reach with each location that the control's expressions give from at, and where they give it.
func (f *machineComponent) controlSuccessors(at int32, pick func(*machine.Slot) *term.Expr, reach func(to int32, when *dd.Node)) {
	choices := make([]symbolicValue, len(f.control))
	for i, v := range f.control {
		slot := &f.m.Slots[v]
		for _, c := range f.lower(at, pick(slot)).cases {
			if n, _ := c.value.Const.Int64(); c.value.IsConstant() && slot.Domain.Has(n) {
				f.add(&choices[i], c.when, c.value)
			}
			for j := 0; j < slot.Domain.Size() && !c.value.IsConstant(); j++ {
				n := number(slot.Domain.At(j))
				f.add(&choices[i], f.And(c.when, f.Compare(c.value, expr.Eq, n)), n)
			}
		}
	}
	var choose func(chosen []int64, when *dd.Node)
	choose = func(chosen []int64, when *dd.Node) {
		f.Tick(1)
		if when == dd.False {
			return
		} else if len(chosen) == len(choices) {
			to, _ := f.locations.Add(chosen)
			reach(to, when)
			return
		}
		for _, c := range choices[len(chosen)].cases {
			n, _ := c.value.Const.Int64()
			choose(append(chosen, n), f.And(when, c.when))
		}
	}
	choose(nil, dd.True)
}
