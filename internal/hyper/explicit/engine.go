// Package explicit is the explicit engine. It takes any prefix and any body, over systems whose states can be listed.
//
// The formula becomes a tree of automata that read tuples of states: the body's at the leaves, a product with a system
// for each inner quantifier, and a complement for each alternation. None is built ahead. The search for traces of the
// outermost block asks for one step at a time, so it pays only for what it visits, and stops at the first witness.
package explicit

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
)

// Engine checks one problem. It keeps the states that it has listed from call to call, and serves one goroutine.
// It takes the systems to be valid, though it returns the *source.Error of any fault that it meets.
type Engine struct {
	// Budget limits the work of one call, in units of roughly 50 ns; 0 is no limit.
	// Past it, the call returns a system.ErrUndecided.
	Budget int
	// Progress, if set, hears now and then how many states the search has.
	Progress func(states int)
	// States and Work are those of the last call.
	States, Work int

	problem *problem.Problem
	graphs  []unfolded
}

type unfolded struct {
	problem.Use
	graph system.Graph
}

// New returns an engine for p.
func New(p *problem.Problem) *Engine { return &Engine{problem: p} }

// Check decides the problem.
func (e *Engine) Check(ctx context.Context) (*problem.Answer, error) {
	return e.check(ctx, e.problem, e.problem.Block())
}

// Given decides the rest of the formula with the outermost block's traces fixed to lassos.
// A single trace is both all and some, so this needs one complement fewer than Check.
func (e *Engine) Given(ctx context.Context, lassos []*system.Run) (holds bool, err error) {
	fixed := &problem.Problem{Traces: slices.Clone(e.problem.Traces), Body: e.problem.Body}
	for i, lasso := range lassos {
		trace := &fixed.Traces[i]
		trace.System, trace.Exists = only{trace.System, lasso}, !trace.Exists
	}
	answer, err := e.check(ctx, fixed, len(lassos))
	return err == nil && answer.Holds, err
}

// check is one call's work.
type check struct {
	*Engine
	ctx      context.Context
	formulas *buchi.Builder
	traces   []*trace
	nextLook int // the Work at which to look at the limits again
}

// halt is the scope of the aborts that carry an error up from deep within the automata.
type halt struct{}

func must[T any](value T, err error) T {
	if err != nil {
		abort.With[halt](err)
	}
	return value
}

func (e *Engine) newCheck(ctx context.Context, p *problem.Problem) *check {
	e.States, e.Work = 0, 0
	c := &check{Engine: e, ctx: ctx, formulas: buchi.NewBuilder()}
	for _, t := range p.Traces {
		c.traces = append(c.traces, newTrace(c, t, e.graph(t)))
	}
	return c
}

func (e *Engine) check(ctx context.Context, p *problem.Problem, block int) (answer *problem.Answer, err error) {
	err = abort.Try[halt](func() { answer = e.newCheck(ctx, p).decide(p, block) })
	return answer, err
}

// decide looks for the first traces, which are quantified alike, that satisfy the rest or, for `forall`, its negation.
// The later ones get the smallest scopes that they can.
func (c *check) decide(p *problem.Problem, block int) *problem.Answer {
	rest := c.leaf(c.formulas.Convert(p.Body))
	for i := len(p.Traces) - 1; i >= block; i-- {
		rest = c.quantify(i, p.Traces[i].Exists, rest)
	}
	exists := len(p.Traces) == 0 || p.Traces[0].Exists
	s := c.newSearch(c.traces[:block], c.build(rest, !exists), rest.traces)
	if len(p.Traces) == 1 && problem.MayLackTraces(p.Traces[0].System) {
		c.traces[0].start() // it may have none, and the search passes over a trace that the body doesn't read
	}
	found := s.run()
	answer := &problem.Answer{Holds: (found != nil) == exists}
	if found != nil && len(p.Traces) > 0 && p == c.problem {
		answer.Witness = s.witness(found)
	}
	return answer
}

// graph shares one listing among the traces that read the same variables of a system.
func (e *Engine) graph(t problem.Trace) system.Graph {
	for _, u := range e.graphs {
		if u.System == t.System && slices.Equal(u.Observed, t.Observed) {
			return u.graph
		}
	}
	g := must(t.System.Unfold(t.Observed))
	e.graphs = append(e.graphs, unfolded{problem.Use{System: t.System, Observed: t.Observed}, g})
	return g
}

// spend counts work, and halts past a limit.
func (c *check) spend(work int) { must(0, c.meter(work)) }

// meter is the system.Meter of this check.
func (c *check) meter(work int) error {
	c.Work += work
	if c.Work < c.nextLook {
		return nil
	}
	return c.look()
}

func (c *check) look() error {
	c.nextLook = c.Work + 4096
	if c.Budget > 0 && c.Work > c.Budget {
		return system.Undecidedf("the explicit search used up its turn after %d states", c.States)
	}
	if c.Progress != nil {
		c.Progress(c.States)
	}
	return c.ctx.Err()
}
