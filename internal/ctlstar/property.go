// Package ctlstar checks CTL*_f properties, and computes their configuration maps.
//
// The logic and its maps are from Felli, Montali and Winkler, "CTL* model checking for data-aware dynamic systems
// with arithmetic" (2022). This package works up the formula. For E p it pairs control states with sets of
// obligations, and takes the least fixpoint backwards from the run ends. A p is !E !p.
package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/engine/equation"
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
	places  map[*expr.Var]int // of the variables that count tokens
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
	places, tokens := map[*expr.Var]int{}, map[int]*expr.Var{}
	scope.Tokens = func(name string) expr.Term {
		var each []expr.Term
		for _, p := range m.PlacesNamed(name) {
			if tokens[p] == nil {
				tokens[p] = expr.NewVar("tokens("+expr.Quote(m.Places[p].ID, `"`)+")", expr.IntType, -1)
				places[tokens[p]] = p
			}
			each = append(each, expr.Variable(tokens[p]))
		}
		return expr.Sum(each...)
	}
	f, asRead, err := syntax.ParseProperty(text, scope)
	if err != nil {
		return nil, err
	}
	return &Property{f, asRead, places}, nil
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
	return slices.DeleteFunc(expr.SortVars(vars), p.countsTokens)
}

func (p *Property) countsTokens(v *expr.Var) bool {
	_, counts := p.places[v]
	return counts
}

// comparisons returns the formulas of the property's atoms over data and tokens.
func (p *Property) comparisons() (formulas []*expr.Formula) {
	for _, atom := range p.atoms(syntax.DataAtom) {
		formulas = append(formulas, atom.Data)
	}
	return formulas
}

// at returns one of the comparisons with the tokens of a marking put in.
func (p *Property) at(f *expr.Formula, k model.Marking) *expr.Formula {
	if len(p.places) == 0 {
		return f
	}
	return equation.Fixed(f, func(v *expr.Var) expr.Num { return expr.Int(int64(k.Tokens(p.places[v]))) })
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
