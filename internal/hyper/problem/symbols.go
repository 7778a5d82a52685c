package problem

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// Each machine numbers its own symbols, and they match by name. So a comparison with one is spelt out in integers
// here, and no engine knows of symbols.

// withoutSymbols rewrites the comparisons in an atom that is not typed yet.
func (b binder) withoutSymbols(e *term.Expr) (_ *term.Expr, err error) {
	for i, arg := range e.Args {
		e.Args[i], err = b.withoutSymbols(arg)
		if err != nil {
			return nil, err
		}
	}
	if e.Op == term.Var {
		return e, b.variable(e)
	} else if e.Op != term.Eq && e.Op != term.NotEq {
		return e, nil
	}
	v, other := e.Args[0], e.Args[1]
	if b.hasSymbols(other) || isString(v) {
		v, other = other, v
	}
	var equal *term.Expr
	switch {
	case b.hasSymbols(v):
		equal, err = b.equal(v, other)
	case isString(other) && v.Type == expr.IntType && slices.Contains(b.allSymbols(), other.Exact.Str):
		equal = term.New(term.NotEq, v, clone(v)) // a symbol equals no integer
	default:
		b.noteUnknownAction(v, other)
		return e, nil
	}
	if err != nil {
		return nil, err
	} else if e.Op == term.NotEq {
		equal = term.New(term.Not, equal)
	}
	equal.Span = e.Span
	return equal, nil
}

func isString(e *term.Expr) bool { return e.Op == term.Const && e.Type == expr.StringType }

func (b binder) hasSymbols(e *term.Expr) bool { return e.Op == term.Var && b.varOf(e).Symbol }

func symbolsOf(s system.System) []string {
	if m, ok := s.(*machine.Machine); ok {
		return m.Symbols
	}
	return nil
}

func (b binder) allSymbols() (all []string) {
	for _, trace := range b.Traces {
		all = append(all, symbolsOf(trace.System)...)
	}
	return all
}

// equal returns where v, a variable with symbols, equals other.
func (b binder) equal(v, other *term.Expr) (*term.Expr, error) {
	b.compared[v] = true
	own := symbolsOf(b.Traces[v.Trace].System)
	is := func(v *term.Expr, symbol int) *term.Expr {
		return term.New(term.Eq, v, term.Int(machine.FirstSymbol+int64(symbol)))
	}
	sameInteger := term.New(term.And, term.New(term.Less, v, term.Int(machine.FirstSymbol)), term.New(term.Eq, v, other))
	ways := []*term.Expr{sameInteger}
	switch {
	case isString(other):
		name := other.Exact.Str
		if at := slices.Index(own, name); at >= 0 {
			return is(v, at), nil
		} else if all := b.allSymbols(); !slices.Contains(all, name) {
			return nil, b.text.Errorf(other.Span, "no system declares the symbol %.80q%s", name, source.Hint(name, all))
		}
		return is(v, len(own)), nil
	case b.hasSymbols(other):
		b.compared[other] = true
		theirs := symbolsOf(b.Traces[other.Trace].System)
		if slices.Equal(own, theirs) {
			return term.New(term.Eq, v, other), nil
		}
		for i, name := range own {
			if j := slices.Index(theirs, name); j >= 0 && b.canBe(v, i) && b.canBe(other, j) {
				ways = append(ways, term.New(term.And, is(v, i), is(other, j)))
			}
		}
	case other.Op == term.Var && other.Type == expr.StringType:
		ways = []*term.Expr{term.Bool(false)}
		for i, name := range own {
			text := &term.Expr{Type: expr.StringType, Exact: &expr.Value{Str: name}}
			ways = append(ways, term.New(term.And, is(v, i), term.New(term.Eq, other, text)))
		}
	}
	if len(ways) == 1 {
		return ways[0], nil
	}
	return term.New(term.Or, ways...), nil
}

// canBe reports whether v's type may have its machine's symbol with an index.
func (b binder) canBe(v *term.Expr, symbol int) bool {
	slot := &b.Traces[v.Trace].System.(*machine.Machine).Slots[v.Int]
	return slot.Def != nil || slot.Domain.Has(machine.FirstSymbol+int64(symbol))
}

// noteUnknownAction warns of a comparison of "action" with a string that names no activity of any process.
func (b binder) noteUnknownAction(v, other *term.Expr) {
	if v.Op != term.Var || !b.varOf(v).Action || !isString(other) || other.Exact.Str == "" {
		return
	}
	var names []string
	for _, trace := range b.Traces {
		vars := b.scope(trace.System).vars
		if at := slices.IndexFunc(vars, func(v system.Var) bool { return v.Action }); at >= 0 {
			for _, activity := range vars[at+1:] {
				names = append(names, activity.Name)
			}
		}
	}
	name := other.Exact.Str
	note := fmt.Sprintf("no activity is called %.80q%s", name, source.Hint(name, names))
	if !slices.Contains(names, name) && !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
}
