package ctlstar

import (
	"context"
	"fmt"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
)

// maxClassified is the most markings that Terminates looks at.
const maxClassified = 100_000

// Terminates reports whether m, with p unless it is nil, is in a class on which checking is sure to end, and why or why not.
func Terminates(m *model.Model, p *Property) (sure bool, why string) {
	e := symbolic.New(context.Background(), nil, false)
	defer e.Close()
	s := space.NewSystem(e, m).Explore(maxClassified)
	switch {
	case s.Pumps != nil:
		return false, "without its guards the net's markings grow"
	case s.Open != nil:
		return false, fmt.Sprintf("the search for its markings didn't end within %d", maxClassified)
	case !s.Cyclic():
		return true, "it has finitely many control states and no cycle"
	}
	const class = "does more than compare a variable with a constant, or two rational variables with each other"
	for _, t := range m.Transitions {
		if !symbolic.OrderOnly(s.Relation(t).Guard) {
			return false, fmt.Sprintf("it has a cycle, and the guard of %q %s", t.Name, class)
		}
	}
	if p != nil {
		for _, atom := range p.atoms(syntax.DataAtom) {
			if !symbolic.OrderOnly(e.From(atom.Data)) {
				return false, fmt.Sprintf("it has a cycle, and the property's atom %s %s", atom.Data, class)
			}
		}
	}
	return true, "it has finitely many control states, and only compares a variable with a constant, or two rational variables with each other"
}
