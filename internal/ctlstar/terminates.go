package ctlstar

import (
	"context"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Terminates lists up to maxClassified markings. For more it tries so many orders of axes, with so many steps each.
const (
	maxClassified  = 5000
	ordersTried    = 2
	stepsForFinite = 150_000
)

// Terminates reports whether m, with p unless it is nil, is in a class on which checking is sure to end, and why or why not.
// It takes a fraction of a second on any net.
func Terminates(m *model.Model, p *Property) (sure bool, why string) {
	const acyclic = "it has finitely many control states and no cycle"
	if m.Net && space.Acyclic(m) {
		return true, acyclic
	}
	e := symbolic.New(context.Background(), nil, false)
	defer e.Close()
	s := space.NewSystem(e, m).ExploreFew(maxClassified, maxClassified)
	switch {
	case s.Open == nil && !s.Cyclic():
		return true, acyclic
	case s.Open == nil || s.Pumps == nil && finiteOnDiagrams(m):
	case s.Pumps != nil || s.RandomRuns(maxClassified).Pumps != nil:
		return false, "without its guards the net's markings grow"
	default:
		return false, "a short search for its markings didn't end"
	}
	var atoms []*expr.Formula
	if p != nil {
		atoms = p.comparisons()
	}
	calculating := whatCalculates(s.System, atoms)
	switch {
	case calculating == "":
		return true, "it has finitely many control states, and only compares a variable with a constant, or two rational variables with each other"
	case analysis.Tabulates(s, atoms):
		return true, "it has few control states, and calculates only with integers that have few values"
	}
	return false, "it has a cycle, and " + calculating + " does more than compare a variable with a constant, or two rational variables with each other"
}

// finiteOnDiagrams reports whether a short try finds all the markings of m, with its guards ignored.
func finiteOnDiagrams(m *model.Model) (finite bool) {
	for attempt := 0; attempt < ordersTried && !finite; attempt++ {
		n := saturation.MarkingsIn(context.Background(), m, attempt)
		finite = n.Bounded(stepsForFinite, func() { n.ControlStates() })
		n.Close()
	}
	return finite
}

// whatCalculates names a guard or one of a property's atoms that does more than compare, or returns "".
func whatCalculates(s *space.System, atoms []*expr.Formula) string {
	for _, t := range s.Model.Transitions {
		if s.Calculates(t.Guard) {
			return fmt.Sprintf("the guard of %q", t.Name)
		}
	}
	if i := slices.IndexFunc(atoms, s.Calculates); i >= 0 {
		return fmt.Sprintf("the property's atom %s", atoms[i])
	}
	return ""
}
