package machine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// Explain returns the input error for e in a reachable state, or nil if e has no fault there.
// The expression is the Init, Next or Def of the slot v, or one of the Constraints.
// The state is indexed by slot, and is followed by the next if e is Primed. It needs values only for what e reads.
func (m *Machine) Explain(v int, e *term.Expr, state []int64) error {
	var f *fault
	subject := "a constraint"
	if v == Constraints {
		_, f = m.interpret(state).values(e)
	} else {
		_, f = m.interpret(state).assigned(v, e)
		subject = m.Slots[v].subject(e)
	}
	if f == nil {
		return nil
	}
	var values []string
	for _, cell := range m.support(e) {
		slot := m.slotAt(cell)
		name := slot.Name
		if cell >= len(m.Slots) {
			name = "next(" + name + ")"
		}
		values = append(values, name+" = "+m.spell(slot, state[cell]))
	}
	if values != nil {
		f.what += ", in a reachable state with " + strings.Join(values, ", ")
	}
	return m.Source.Errorf(f.at.Span, "%s: %s", subject, f.what)
}

// subject names one of s's expressions.
func (s *Slot) subject(e *term.Expr) string {
	switch {
	case s.Def != nil && s.Hidden:
		return "a fairness constraint"
	case s.Def != nil || s.Always:
		return s.Name
	case e == s.Init:
		return "init(" + s.Name + ")"
	}
	return "next(" + s.Name + ")"
}

// Symbol returns the symbol that the value n of a variable with symbols stands for, unless it is a plain integer.
func (m *Machine) Symbol(n int64) (name string, ok bool) {
	if n < FirstSymbol || n-FirstSymbol >= int64(len(m.Symbols)) {
		return "", false
	}
	return m.Symbols[n-FirstSymbol], true
}

// spell writes a value of a slot as the model does.
func (m *Machine) spell(slot *Slot, n int64) string {
	if slot.Type == expr.BoolType {
		return [...]string{"FALSE", "TRUE"}[n]
	} else if name, ok := m.Symbol(n); ok && slot.Symbol {
		return name
	}
	return strconv.FormatInt(n, 10)
}

// outside says that a slot's type lacks a value of span.
func (m *Machine) outside(slot *Slot, span Domain) string {
	domain, n := slot.Domain, span.Min
	if domain.Values == nil && domain.Has(n) {
		n = span.Max
	}
	for domain.Has(n) {
		n++
	}
	kind := fmt.Sprintf("%d..%d", domain.Min, domain.Max)
	if domain.Values != nil || slot.Symbol {
		words := make([]string, domain.Size())
		for i := range words {
			words[i] = m.spell(slot, domain.At(i))
		}
		kind = "{" + strings.Join(words, ", ") + "}"
	}
	value, isSymbol := m.Symbol(n)
	if !isSymbol {
		value = strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("the value %s is outside the variable's type %.80s", value, kind)
}

// support returns the cells of the variables that some expressions read, in order, through definitions too.
func (m *Machine) support(all ...*term.Expr) []int {
	var cells []int
	seen := map[int]bool{}
	var visit func(*term.Expr)
	visit = func(v *term.Expr) {
		cell := m.cell(v)
		if seen[cell] {
			return
		}
		seen[cell] = true
		if def := m.Slots[v.Int].Def; def != nil {
			def.EachVar(visit)
		} else {
			cells = append(cells, cell)
		}
	}
	for _, e := range all {
		e.EachVar(visit)
	}
	slices.Sort(cells)
	return cells
}
