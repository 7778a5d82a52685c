// Package ctlstar checks CTL*_f properties, and computes their configuration maps.
//
// The logic and its maps are from Felli, Montali and Winkler, "CTL* model checking for data-aware dynamic systems
// with arithmetic" (2022). This package works up the formula. For E p it pairs control states with sets of
// obligations, and takes the least fixpoint backwards from the run ends. A p is !E !p.
package ctlstar

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// Property is a state formula about one model.
type Property struct {
	formula *syntax.Formula
	asRead  string
}

// Parse reads a property of m.
func Parse(m *model.Model, text *source.Text) (*Property, error) {
	scope := syntax.ScopeOf(m.Vars)
	scope.IsPlace = func(name string) bool { return m.PlacesNamed(name) != nil }
	scope.IsAction = func(name string) bool { return m.TransitionsNamed(name) != nil }
	scope.Places = func() (names []string) {
		for _, p := range m.Places {
			names = append(names, p.Name)
		}
		return names
	}
	scope.Actions = func() (names []string) {
		for _, t := range m.Transitions {
			names = append(names, t.Name)
		}
		return names
	}
	f, asRead, err := syntax.ParseProperty(text, scope)
	if err != nil {
		return nil, err
	}
	return &Property{f, asRead}, nil
}

// String spells the property as it was read.
func (p *Property) String() string { return p.asRead }

// atoms returns the property's atoms of a kind.
func (p *Property) atoms(kind syntax.AtomKind) (atoms []syntax.Atom) {
	p.formula.Walk(func(f *syntax.Formula) bool {
		if f.Op == ltl.Atom && f.Atom.Kind == kind {
			atoms = append(atoms, f.Atom)
		}
		return true
	})
	return atoms
}

// Reads returns the variables that the property reads.
func (p *Property) Reads() (vars []*expr.Var) {
	for _, atom := range p.atoms(syntax.DataAtom) {
		vars = append(vars, atom.Data.Vars()...)
	}
	return expr.SortVars(vars)
}

func quantifies(f *syntax.Formula) bool { return f.Op == ltl.Exists || f.Op == ltl.Forall }

// isPath reports whether f has a temporal operator outside its quantifiers.
func isPath(f *syntax.Formula) (found bool) {
	f.Walk(func(g *syntax.Formula) bool {
		found = found || g.Op.Temporal()
		return !found && !quantifies(g)
	})
	return found
}
