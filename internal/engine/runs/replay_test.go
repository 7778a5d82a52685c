package runs

import (
	"slices"
	"testing"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/sketch"
)

func value(x int64) expr.Values { return expr.Values{{Num: expr.Int(x)}} }

// counting returns a run that takes the first transition of m in rounds, from 0 by a stride.
func counting(m *model.Model, stride, rounds int64) Run {
	moves := []symbolic.Move{{Edge: &symbolic.Edge{}, Values: value(stride)}}
	return FromStart(m, []symbolic.Stretch{{Moves: moves, Rounds: expr.Int(rounds), Drift: []expr.Values{value(stride)}}})
}

func TestReplayFindsOneBadRoundAmongMany(t *testing.T) {
	for guard, possible := range map[string]bool{
		"x' == x + 2":                     true,
		"x' == x + 1":                     false,
		"x' == x + 2 && x != 777777":      true,
		"x' == x + 2 && x != 777778":      false,
		"x' == x + 2 && x < 2000000000":   true,
		"x' == x + 2 && x' < 2000000000":  false,
		"x' == x + 2 && x % 1000 != 999":  true,
		"x' == x + 2 && x % 1001 != 999":  false,
		"x' > x && floor(x / 7) != 12345": false,
	} {
		err := counting(sketch.DDSA(t, "x", "start > start if "+guard), 2, 1_000_000_000).Replay(Observer{})
		if (err == nil) != possible {
			t.Errorf("%s: %v", guard, err)
		}
	}
}

func TestReplayNeedsTheTokens(t *testing.T) {
	if err := counting(sketch.Net(t, "x", "other > other if x' > x"), 1, 1).Replay(Observer{}); err == nil {
		t.Error("it fired without its token")
	}
}

func TestAnObserverSeesEveryChangeOfItsTests(t *testing.T) {
	m := sketch.DDSA(t, "x", "start > start if x' == x + 1")
	test := sketch.Formula(t, m.Vars, "x == 300 || x > 70000 && x < 70003")
	var seen []bool
	err := counting(m, 1, 100_000).Replay(Observer{
		Tests: func(model.Marking) []*expr.Formula { return []*expr.Formula{test} },
		Visit: func(_ *model.Transition, at Configuration) { seen = append(seen, test.Eval(at.Values.Env())) },
	})
	if want := []bool{false, true, false, true, false}; err != nil || len(seen) > 100 || !slices.Equal(slices.Compact(seen), want) {
		t.Errorf("%v, %v", seen, err)
	}
}
