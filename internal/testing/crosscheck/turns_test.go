package crosscheck

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/oracle"
)

// plainNets have no guards, so their deep searches are random runs.
var plainNets = family{"nets with no guards", rapid.Map(rapid.OneOf(oracle.Nets(), oracle.Workflows()), func(c *oracle.Case) *oracle.Case {
	for _, t := range c.Model.Transitions {
		t.Guard, t.Writes = expr.True, nil
	}
	return c
})}

// inTurns returns options under which a small net counts as a large one. So strained diagrams, deep searches,
// the state equation and lists take turns, and each goes on from what the others left.
func (x *trial) inTurns(c *oracle.Case) analysis.Options {
	o := x.strained()
	o.Markings, o.MaxStates = analysis.AsFits, max(2, len(oracle.Markings(c.Model, maxMarkings))*2/3)
	o.Strain.FirstSteps /= rapid.SampledFrom([]int{1, 10, 100}).Draw(x.T, "less")
	return o
}

var turnFamilies = []family{plainNets, nets, workflows}

func TestPropertiesInTurnsAgainstBruteForce(t *testing.T) {
	each(t, 60, 0.8, turnFamilies, func(x *trial, c *oracle.Case) { x.compareProperty(c, x.inTurns(c)) })
}

func TestSoundnessInTurnsAgainstBruteForce(t *testing.T) {
	each(t, 50, 0.8, turnFamilies, func(x *trial, c *oracle.Case) { x.compareSoundness(c, x.inTurns(c)) })
}

func TestNamedQuestionsInTurnsAgainstBruteForce(t *testing.T) {
	each(t, 50, 0.6, turnFamilies, func(x *trial, c *oracle.Case) { x.compareNamed(c, x.inTurns(c)) })
}

// tabulable are the automata with a cycle that calculates with small integers.
var tabulable = family{"DDSAs with a table", oracle.DDSAs().Filter(func(c *oracle.Case) bool {
	e := symbolic.New(context.Background(), nil, false)
	defer e.Close()
	return analysis.Tabulates(space.NewSystem(e, c.Model).Explore(maxMarkings), nil)
})}

func TestTablesAgainstBruteForce(t *testing.T) {
	each(t, 60, 0.03, []family{tabulable}, func(x *trial, c *oracle.Case) {
		o := analysis.Options{Strain: &analysis.Strain{FirstSteps: rapid.SampledFrom([]int{1, 30, 300}).Draw(x.T, "budget")}}
		if rapid.Bool().Draw(x.T, "soundness") {
			x.compareSoundness(c, o)
		} else {
			x.compareProperty(c, o)
		}
	})
}
