// Package machine is systems over bounded integers and Booleans, in which each variable has an expression for its
// first value and one for its next, within constraints on all of them.
// NuSMV models are such, and Boolean programs and explicit systems are read as such.
package machine

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// Machine is a system.System. It is immutable once read.
type Machine struct {
	Source *source.Text
	Slots  []Slot // a term.Var holds an index here

	// Init has constraints on the first state, and Trans on each step. Each is a Boolean with one value.
	// They may leave the machine without a first state, and a state without a successor.
	Init, Trans []*term.Expr
	// Fair lists definitions, each of which a trace must make true again and again.
	Fair []int
	// Symbols names the values from FirstSymbol on.
	Symbols []string
	Notes   []string // on how it was read
}

// Slot is a variable of the state or, if Def is set, a name for an expression over it.
type Slot struct {
	system.Var
	Domain     Domain
	Init, Next *term.Expr // nil allows the whole Domain; an Init reads others' first values, and a Next may read their next
	Def        *term.Expr
	Always     bool // one assignment gives both Init and Next
}

// Domain is the values of a variable: those from Min to Max or, if there are gaps, Values. A Boolean has 0 and 1.
type Domain struct {
	Min, Max int64
	Values   []int64 // sorted
}

// Has reports whether n is in d.
func (d Domain) Has(n int64) bool {
	if d.Values != nil {
		_, found := slices.BinarySearch(d.Values, n)
		return found
	}
	return d.Min <= n && n <= d.Max
}

// Size returns how many values d has, up to the largest int.
func (d Domain) Size() int {
	if d.Values != nil {
		return len(d.Values)
	}
	return int(min(uint64(d.Max-d.Min), math.MaxInt-1) + 1)
}

// At returns d's value number i.
func (d Domain) At(i int) int64 {
	if d.Values != nil {
		return d.Values[i]
	}
	return d.Min + int64(i)
}

// covers reports whether d has every integer from low to high.
func (d Domain) covers(low, high int64) bool {
	if !d.Has(low) || !d.Has(high) {
		return false
	}
	from, _ := slices.BinarySearch(d.Values, low)
	to, _ := slices.BinarySearch(d.Values, high)
	return d.Values == nil || int64(to-from) == high-low
}

// FirstSymbol is the integer that stands for the first of a machine's Symbols.
// Any integer that is compared with a symbol, or shares a type with one, is smaller.
const FirstSymbol = 1 << 60

// Relational reports whether m has constraints, or next values that depend on each other.
func (m *Machine) Relational() bool {
	return len(m.Init)+len(m.Trans) > 0 || slices.ContainsFunc(m.Slots, func(s Slot) bool { return s.Next != nil && s.Next.Primed })
}

// MaxVariables bounds what arrays, bit vectors and modules can ask for in a few characters.
const MaxVariables = 100_000

// Proposition returns the system whose one Boolean variable takes any value at any step.
func Proposition(name string) *Machine {
	free := Slot{Var: system.Var{Name: name, Type: expr.BoolType}, Domain: Domain{Max: 1}}
	return &Machine{Source: &source.Text{}, Slots: []Slot{free}}
}

// Name implements system.System.
func (m *Machine) Name() string { return m.Source.File }

// Vars implements system.System.
func (m *Machine) Vars() []system.Var {
	vars := make([]system.Var, len(m.Slots))
	for i, slot := range m.Slots {
		vars[i] = slot.Var
	}
	return vars
}

// Cone says of each slot whether observed or a constraint depends on it.
func (m *Machine) Cone(observed []int) []bool {
	kept := make([]bool, len(m.Slots))
	var work []int
	keep := func(v int) {
		if v != Constraints && !kept[v] {
			kept[v], work = true, append(work, v)
		}
	}
	for _, v := range observed {
		keep(v)
	}
	for _, e := range slices.Concat(m.Init, m.Trans) {
		e.EachVar(func(v *term.Expr) { keep(int(v.Int)) })
	}
	for len(work) > 0 {
		slot := &m.Slots[work[len(work)-1]]
		work = work[:len(work)-1]
		slot.eachRead(keep)
	}
	return kept
}

// Constraints stands for Init and Trans where a slot is expected.
const Constraints = -1

func (s *Slot) eachRead(visit func(v int)) {
	for _, e := range [...]*term.Expr{s.Init, s.Next, s.Def} {
		if e != nil {
			e.EachVar(func(v *term.Expr) { visit(int(v.Int)) })
		}
	}
}

// cell returns where the variable v has its value in a list that holds a state, and perhaps the one after it.
func (m *Machine) cell(v *term.Expr) int {
	if v.Primed && m.Slots[v.Int].Def == nil {
		return len(m.Slots) + int(v.Int)
	}
	return int(v.Int)
}

// slotAt returns the slot of a cell.
func (m *Machine) slotAt(cell int) *Slot { return &m.Slots[cell%len(m.Slots)] }

// InitOrder returns the slots that wanted marks, each after those that its Init or Def reads. Readers refuse cycles.
func (m *Machine) InitOrder(wanted []bool) []int {
	order, _ := m.order(wanted, false)
	return order
}

// NextOrder returns the slots that wanted marks, each after those whose next value its Next or Def reads.
func (m *Machine) NextOrder(wanted []bool) []int {
	order, _ := m.order(wanted, true)
	return order
}

// Circle returns a reading of a variable whose first value, or whose next, depends on itself; or nil.
func (m *Machine) Circle(next bool) *term.Expr {
	_, circle := m.order(slices.Repeat([]bool{true}, len(m.Slots)), next)
	return circle
}

func (m *Machine) order(wanted []bool, next bool) (order []int, circle *term.Expr) {
	seen := make([]bool, len(m.Slots))
	var open []*term.Expr // the readings that are being followed
	placed := make([]bool, len(m.Slots))
	var place func(read *term.Expr)
	place = func(read *term.Expr) {
		v := int(read.Int)
		if next && !read.Primed || placed[v] {
			return
		}
		open = append(open, read)
		if !seen[v] {
			seen[v] = true
			if e := m.Slots[v].value(next); e != nil && (e.Primed || !next) {
				e.EachVar(place)
			}
			order, placed[v] = append(order, v), true
		} else if circle == nil {
			circle = m.lastOfState(open)
		}
		open = open[:len(open)-1]
	}
	for v, ok := range wanted {
		if ok {
			place(&term.Expr{Op: term.Var, Int: int64(v), Primed: next})
		}
	}
	return order, circle
}

// lastOfState returns the last of reads that is no definition. Definitions alone make no circle.
func (m *Machine) lastOfState(reads []*term.Expr) *term.Expr {
	for m.Slots[reads[len(reads)-1].Int].Def != nil {
		reads = reads[:len(reads)-1]
	}
	return reads[len(reads)-1]
}

// value returns what gives s its first value or its next, or nil.
func (s *Slot) value(next bool) *term.Expr {
	switch {
	case s.Def != nil:
		return s.Def
	case next:
		return s.Next
	}
	return s.Init
}
