package process

import (
	"context"
	"runtime"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/smt"
)

const (
	maxStates = 1 << 20
	maxWrites = 1 << 16 // the ways in which one transition can fire from one configuration
)

// graph lists the states of a slice. The choice after the configuration number n is n+1, and the first is the start.
type graph struct {
	*Slice
	most           int // configurations
	configurations numbering[configuration]
	states         numbering[state]
	members        map[system.Choice][]system.State
	writes         map[writesKey][]expr.Values
	meter          system.Meter
	codes          map[string]int64 // of packed values
	decoded        []expr.Value
}

type configuration struct {
	marking model.Marking
	values  string // the kept ones, packed
	ended   bool   // the run stays in this final state, though it could have gone on
}

type state struct {
	configuration int32
	shown         string
}

// numbering counts keys from 0 as they come.
type numbering[K comparable] struct {
	keys    []K
	numbers map[K]int32
}

func (n *numbering[K]) of(key K) int32 {
	number, known := n.numbers[key]
	if !known {
		if n.numbers == nil {
			n.numbers = map[K]int32{}
		}
		number = int32(len(n.keys))
		n.numbers[key], n.keys = number, append(n.keys, key)
	}
	return number
}

type writesKey struct {
	t       *model.Transition
	allowed *dd.Node
}

// Unfold implements system.System.
func (p *Process) Unfold(observed []int) (system.Graph, error) { return p.unfold(observed, maxStates) }

// HasFew reports whether p has at most so many configurations, as far as observed depends on them.
func (p *Process) HasFew(ctx context.Context, observed []int, most int) bool {
	g, err := p.unfold(observed, most)
	return err == nil && system.Reachable(system.Until(ctx), g, func(system.State) error { return nil }) == nil
}

func (p *Process) unfold(observed []int, most int) (*graph, error) {
	g := &graph{
		most:    most,
		members: map[system.Choice][]system.State{},
		writes:  map[writesKey][]expr.Values{}, codes: map[string]int64{},
	}
	solver := smt.New()
	runtime.AddCleanup(g, (*smt.Solver).Close, solver)
	// A graph outlives the call that it was made for. Its callers look at their contexts between states.
	e := symbolic.New(context.Background(), solver, false)
	return g, g.try(func() {
		g.Slice = p.Slice(e, observed)
		g.members[0] = []system.State{g.number(p.Model.Start, p.Model.Initial, false, "")}
	})
}

func (g *graph) try(work func()) error {
	defer runtime.KeepAlive(g)
	return undecided(symbolic.Try(work))
}

func (g *graph) number(k model.Marking, values expr.Values, ended bool, shown string) system.State {
	var packed []byte
	for _, v := range g.Kept {
		packed = values[v.Index].Pack(packed, v.Type)
	}
	n := g.configurations.of(configuration{k, string(packed), ended})
	if int(n) >= g.most {
		g.e.Fail(system.Undecidedf("%s has more than %d configurations, too many to list", g.Name(), g.most))
	}
	return g.states.of(state{n, shown})
}

// unpack returns the marking and the values of the configuration number n.
func (g *graph) unpack(n int32) (model.Marking, expr.Values) {
	c := g.configurations.keys[n]
	values, packed := make(expr.Values, len(g.Model.Vars)), c.values
	for _, v := range g.Kept {
		values[v.Index], packed = expr.Unpack(packed, v.Type)
	}
	return c.marking, values
}

func (g *graph) Start(meter system.Meter) (system.Choice, error) {
	g.meter = meter
	return 0, nil
}

func (g *graph) After(s system.State) (system.Choice, error) {
	return g.states.keys[s].configuration + 1, nil
}

func (g *graph) Members(c system.Choice) ([]system.State, error) {
	if g.members[c] != nil {
		return g.members[c], nil
	}
	err := g.try(func() { g.members[c] = g.successors(c - 1) })
	if err == nil {
		err = g.meter(2 * len(g.members[c]))
	}
	return g.members[c], err
}

func (g *graph) successors(n int32) (next []system.State) {
	k, before := g.unpack(n)
	if g.configurations.keys[n].ended {
		return []system.State{g.states.of(state{n, ""})}
	}
	for _, t := range g.Model.Enabled(k) {
		to, after := t.Fire(k), slices.Clone(before)
		for _, written := range g.written(t, g.from(t, before)) {
			for i, v := range g.Step(t).Writes {
				after[v.Index] = written[i]
			}
			next = append(next, g.number(to, after, false, g.Shown(t)))
		}
	}
	if next == nil {
		return []system.State{g.states.of(state{n, ""})}
	} else if g.Model.IsFinal(k) {
		next = append(next, g.number(k, before, true, ""))
	}
	slices.Sort(next)
	return slices.Compact(next)
}

// written lists the members of allowed, a set over what t writes.
func (g *graph) written(t *model.Transition, allowed *dd.Node) []expr.Values {
	all, known := g.writes[writesKey{t, allowed}]
	if known {
		return all
	}
	var primed []*expr.Var
	for _, v := range g.Step(t).Writes {
		primed = append(primed, v.Next())
	}
	var fill func(rest *dd.Node, chosen expr.Values)
	fill = func(rest *dd.Node, chosen expr.Values) {
		if rest == dd.False {
			return
		} else if len(chosen) == len(primed) {
			all = append(all, slices.Clone(chosen))
			return
		}
		v := primed[len(chosen)]
		values, few := g.list(v, g.e.Exists(rest, primed[len(chosen)+1:]...))
		if !few || len(all) > min(g.most, maxWrites) {
			g.e.Fail(system.Undecidedf("in %s, %.80q can give %.80q too many values to list", g.Name(), t.Name, v.Name))
		}
		for _, x := range values {
			fill(g.e.Fix(rest, func(w *expr.Var) (expr.Value, bool) { return x, w == v }), append(chosen, x))
		}
	}
	fill(allowed, nil)
	g.writes[writesKey{t, allowed}] = all
	return all
}

// list returns values of v among which are all of set, which tests no other variable, if they are few.
func (g *graph) list(v *expr.Var, set *dd.Node) (values []expr.Value, few bool) {
	switch {
	case v.Type == expr.BoolType:
		return []expr.Value{{}, {Bool: true}}, true
	case set == dd.False:
		return nil, true
	case set == dd.True || !set.Axis.Single() || set.Kids[0] != dd.False || set.Kids[len(set.Cuts)] != dd.False:
		return nil, false
	}
	for i, kid := range set.Kids {
		if kid == dd.False {
			continue
		}
		numbers := set.Interval(i).Values(int64(min(g.most, maxWrites)))
		if numbers == nil {
			return nil, false
		} else if v.Type == expr.StringType {
			values = append(values, g.e.Sample(g.e.Within(set.Interval(i)))[v])
			continue
		}
		for _, n := range numbers {
			values = append(values, expr.Value{Num: n})
		}
	}
	return values, true
}

func (g *graph) Read(s system.State, vars []int, values []int64) error {
	at := g.states.keys[s]
	k, data := g.unpack(at.configuration)
	return g.try(func() {
		for i, v := range vars {
			switch {
			case v == g.Deadlock():
				values[i] = term.Bit(g.deadlocked(k, data))
			case v == g.action:
				values[i] = g.code(g.ActivityValue(v, at.shown), expr.StringType)
			case g.IsActivity(v):
				values[i] = term.Bit(g.ActivityValue(v, at.shown).Bool)
			case v >= len(data):
				values[i] = term.Bit(g.Marked(v, k))
			case g.vars[v].Coded:
				values[i] = g.code(data[v], g.vars[v].Type)
			default:
				values[i] = term.Bit(data[v].Bool)
			}
		}
	})
}

func (g *graph) code(x expr.Value, t expr.Type) int64 {
	key := string(x.Pack([]byte{byte(t)}, t))
	code, known := g.codes[key]
	if !known {
		code = int64(len(g.decoded))
		g.codes[key], g.decoded = code, append(g.decoded, x)
	}
	return code
}

func (g *graph) Decode(v int, code int64) expr.Value {
	if g.vars[v].Coded {
		return g.decoded[code]
	}
	return expr.Value{Bool: code != 0}
}

func (g *graph) Run(path []system.State, loop int) (*system.Run, error) {
	markings, values := make([]model.Marking, len(path)), make([]expr.Values, len(path))
	shown := make([]string, len(path))
	for i, s := range path {
		at := g.states.keys[s]
		markings[i], values[i] = g.unpack(at.configuration)
		shown[i] = at.shown
	}
	return g.RunShowing(markings, values, shown, loop), nil
}
