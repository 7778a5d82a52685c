package equation

import (
	"math/rand/v2"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// maxOrders is how many orders of a solution's transitions are tried.
const maxOrders = 20

// realize returns a run that meets a goal by taking transitions so many times, or nil if it finds none.
func (s *System) realize(counts []int, goal *expr.Formula) *runs.Run {
	random := rand.New(rand.NewPCG(0, 0))
	for range maxOrders {
		steps, end := s.order(counts, random)
		if run := s.withData(steps, s.goalAt(goal, steps, end)); run != nil {
			return run
		}
	}
	return nil
}

// order takes transitions at random while they have tokens and counts. It avoids those that would strand others.
func (s *System) order(counts []int, random *rand.Rand) (steps []*model.Transition, k model.Marking) {
	counts, k = slices.Clone(counts), s.Model.Start
	harmless := func(t *model.Transition) bool {
		marked := make([]bool, len(s.tokens))
		for p := range t.Fire(k).All() {
			marked[p] = true
		}
		counts[t.Index]--
		defer func() { counts[t.Index]++ }()
		return len(s.stranded(counts, marked, forwards)) == 0
	}
	for {
		s.Tick(1 + len(counts)/16)
		choices := slices.DeleteFunc(s.Model.Enabled(k), func(t *model.Transition) bool { return counts[t.Index] == 0 })
		if len(choices) == 0 {
			return steps, k
		}
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		t := choices[0]
		if len(choices) > 1 {
			t = choices[max(0, slices.IndexFunc(choices, harmless))]
		}
		counts[t.Index]--
		steps, k = append(steps, t), t.Fire(k)
	}
}

// goalAt returns the data with which some steps that end in a marking meet a goal.
func (s *System) goalAt(goal *expr.Formula, steps []*model.Transition, k model.Marking) *dd.Node {
	values := map[*expr.Var]expr.Num{}
	for p, tokens := range k.All() {
		values[s.tokens[p]] = expr.Int(int64(tokens))
	}
	for _, t := range steps {
		values[s.firings[t.Index]] = values[s.firings[t.Index]].Add(expr.One)
	}
	return s.From(Fixed(goal, func(v *expr.Var) expr.Num { return values[v] }))
}

// Fixed returns f with a value for each variable that counts tokens or steps, and so is none of the model's.
func Fixed(f *expr.Formula, value func(*expr.Var) expr.Num) *expr.Formula {
	by := func(v *expr.Var) (expr.Term, bool) {
		if v.Index >= 0 {
			return expr.Term{}, false
		}
		return expr.Constant(value(v)), true
	}
	return f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if atom.Op != expr.OpCompare {
			return atom
		}
		return expr.Compare(atom.Left.Substitute(by), atom.Rel, atom.Right.Substitute(by))
	})
}

// withData returns the run that takes steps and ends with data in after, or nil if the guards allow none.
func (s *System) withData(steps []*model.Transition, after *dd.Node) *runs.Run {
	path, before := make([]*symbolic.Edge, len(steps)), after
	for i, t := range slices.Backward(steps) {
		edge := s.Edge(t, 0, symbolic.Everything)
		path[i], before = &edge, s.Preimage(edge.Step, before)
	}
	if !s.Engine.Holds(before, s.Model.Initial.Env()) {
		return nil
	}
	stretches, _ := s.Along(path, s.Model.Initial, after) // only a repeated cycle can fail
	run := runs.FromStart(s.Model, stretches)
	return &run
}
