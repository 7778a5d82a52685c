package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
)

// markingTest returns a formula as a test of a marking, or nil if it has more than places, final and connectives.
// A formula may name every place of a net, and such a test mostly looks at few of them.
func markingTest(m *model.Model, f *syntax.Formula) func(model.Marking) bool {
	if f.Op.Temporal() || quantifies(f) {
		return nil
	}
	args := make([]func(model.Marking) bool, len(f.Args))
	for i, arg := range f.Args {
		args[i] = markingTest(m, arg)
		if args[i] == nil {
			return nil
		}
	}
	some := func(k model.Marking, truth bool) bool {
		return slices.ContainsFunc(args, func(arg func(model.Marking) bool) bool { return arg(k) == truth })
	}
	switch f.Op {
	case ltl.True, ltl.And:
		return func(k model.Marking) bool { return !some(k, false) }
	case ltl.False, ltl.Or:
		return func(k model.Marking) bool { return some(k, true) }
	case ltl.Not:
		return func(k model.Marking) bool { return !args[0](k) }
	case ltl.Implies:
		return func(k model.Marking) bool { return !args[0](k) || args[1](k) }
	case ltl.Iff:
		return func(k model.Marking) bool { return args[0](k) == args[1](k) }
	}
	switch f.Atom.Kind {
	case syntax.FinalAtom:
		return m.IsFinal
	case syntax.PlaceAtom:
		places := m.PlacesNamed(f.Atom.Place)
		return func(k model.Marking) bool {
			return slices.ContainsFunc(places, func(p int) bool { return k.Tokens(p) > 0 })
		}
	}
	return nil
}
