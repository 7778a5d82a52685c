// Package symbolic is the symbolic hyper engine. It keeps an atom such as "x"_A < "x"_B as arithmetic, and never
// lists the values of a variable. It takes prefixes with at most one alternation.
//
// Every question is put as: are there outer traces such that all inner ones satisfy a body? With no inner trace that is
// a search for an accepting run (search.go). Otherwise it is undecidable, and alternation.go tries methods that are sound.
package symbolic

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/smt"
)

// Engine takes turns at one problem. It serves one goroutine. Close it after use.
//
// Each call has a budget, in steps of about a microsecond, for each of the methods that it tries.
// It returns a system.ErrUndecided if none settles the question, and that is a system.ErrSpent if a larger budget may.
type Engine struct {
	Log func(format string, args ...any)
	// MostControl bounds the combinations of a machine's small variables that are listed as its locations,
	// and MostMarkings the markings of a net.
	MostControl, MostMarkings int
	// Skip, if set, leaves out methods, so that a test can come to the later ones.
	Skip func(method string) bool
	// Steps is the work of all calls that have ended. Pause hears of the work so far, between two methods.
	// It may take its time.
	Steps int
	Pause func(steps int)

	problem  *problem.Problem
	solver   *smt.Solver
	timedOut []string        // the methods in which Z3 took too long, which wait until the others have had a whole call
	failed   map[string]bool // the methods of Check that a larger budget won't help
}

// New returns an engine for p. It starts Z3 only when it must.
func New(p *problem.Problem) *Engine {
	return &Engine{Log: func(string, ...any) {}, Pause: func(int) {}, MostControl: 256, MostMarkings: 2000, problem: p, solver: smt.New(), failed: map[string]bool{}}
}

// Close frees the solver.
func (e *Engine) Close() { e.solver.Close() }

// Check decides the problem. It takes the systems to be valid.
func (e *Engine) Check(ctx context.Context, budget int) (answer *problem.Answer, err error) {
	p := e.problem
	exists := len(p.Traces) == 0 || p.Traces[0].Exists
	err = e.take(ctx, budget, func(t *task) {
		t.failed = e.failed
		outer, inner := t.blocks(0, exists)
		s := t.compose(outer, inner, nil)
		found := t.decide(s, t.body(exists))
		answer = &problem.Answer{Holds: (found != nil) == exists}
		if found != nil && len(p.Traces) > 0 {
			answer.Witness, answer.Notes = s.witness(t.build(found), p.Block())
		}
	})
	return answer, err
}

// Given decides the rest of the formula with the outermost block's traces fixed to lassos, which know what it reads.
func (e *Engine) Given(ctx context.Context, lassos []*system.Run, budget int) (holds bool, err error) {
	exists := !e.problem.Traces[0].Exists
	err = e.take(ctx, budget+stepsPerPosition*len(lassos[0].Steps), func(t *task) {
		outer, inner := t.blocks(len(lassos), exists)
		holds = (t.decide(t.compose(outer, inner, lassos), t.body(exists)) != nil) == exists
	})
	return holds, err
}

// task is one call's work.
type task struct {
	*symbolic.Engine
	owner       *Engine
	ctx         context.Context
	watchdog    *time.Timer
	budget      int
	mostControl int             // see Engine.MostControl
	effort      int             // the rounds that a fixpoint gets
	cut         bool            // some work was cut short, so a larger budget may do more
	methods     []string        // those at work, the innermost last
	failed      map[string]bool // see alternation.once
	accelerated map[*step][]*symbolic.Relation
	formulas    *buchi.Builder
	joined      map[[2]*step]*step
	tests       map[*dd.Node]*step
}

const (
	stepsPerRound    = 3000
	stepsPerPosition = 300  // of a given lasso
	stepsPerEffort   = 1000 // of Z3
	// timePerStep is how much longer than its budget a method may take. It ends calls of Z3, whose work isn't counted.
	timePerStep   = 40 * time.Microsecond
	leastPatience = 2 * time.Second
	witnessBudget = 2_000_000
)

func (e *Engine) take(ctx context.Context, budget int, work func(*task)) error {
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	t := &task{
		Engine: symbolic.New(limited, e.solver, false), owner: e, mostControl: e.MostControl, ctx: limited, budget: budget, effort: max(budget/stepsPerRound, 4),
		accelerated: map[*step][]*symbolic.Relation{}, failed: map[string]bool{},
		formulas: buchi.NewBuilder(), joined: map[[2]*step]*step{}, tests: map[*dd.Node]*step{},
	}
	t.watchdog = time.AfterFunc(t.patience(), cancel)
	defer t.watchdog.Stop()
	defer t.Close()
	defer func() { e.Steps += t.Steps() }()
	err := symbolic.Try(func() { work(t) })
	if errors.Is(err, context.Canceled) && ctx.Err() == nil && len(t.methods) > 0 {
		e.Steps += budget * int(timePerStep/time.Microsecond)
		e.timedOut = append(e.timedOut, t.methods[len(t.methods)-1])
	} else {
		e.timedOut = nil
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.Canceled):
		return system.Spentf("Z3 took too long")
	case errors.Is(err, smt.ErrGaveUp):
		return system.Undecidedf("%v", err)
	default:
		return err
	}
}

// pause lets other engines work, and then gives Z3 its time anew.
func (t *task) pause() {
	t.watchdog.Stop()
	t.owner.Pause(t.owner.Steps + t.Steps())
	t.watchdog.Reset(t.patience())
}

func (t *task) patience() time.Duration {
	return max(time.Duration(t.budget)*timePerStep, leastPatience)
}

// try runs work within the budget, and reports whether it finished.
func (t *task) try(work func()) (finished bool) {
	t.pause()
	t.Limited(t.budget, func() { finished = t.WithinBudget(work) })
	if err := t.ctx.Err(); err != nil && !finished {
		t.Fail(err)
	}
	t.cut = t.cut || !finished
	return finished
}

// method is a sound and incomplete procedure for a question.
type method struct {
	name string
	work func()
}

// inOrder takes methods until one has settled the question.
func (t *task) inOrder(settled *bool, methods ...method) {
	for _, w := range methods {
		if slices.Contains(t.owner.timedOut, w.name) || t.owner.Skip != nil && t.owner.Skip(w.name) {
			t.cut = true
			continue
		}
		before := t.Steps()
		func() {
			t.methods = append(t.methods, w.name)
			defer func() {
				if t.ctx.Err() == nil {
					t.methods = t.methods[:len(t.methods)-1]
				}
			}()
			w.work()
		}()
		if len(t.methods) == 0 {
			t.owner.Log("%s: %s after %d steps", w.name, map[bool]string{true: "settled", false: "open"}[*settled], t.Steps()-before)
		}
		if *settled {
			return
		}
	}
}

// need is try for work without which the task can't go on.
func (t *task) need(what string, work func()) {
	if !t.try(work) {
		t.pass(what + " is too large")
	}
}

// pass ends the task with no answer.
func (t *task) pass(reason string) {
	if t.cut {
		t.Fail(system.Spentf("%s", reason))
	}
	t.Fail(system.Undecidedf("%s", reason))
}

// solve leaves half of the budget for what follows a fixpoint that doesn't end.
func (t *task) solve(g *symbolic.Graph) (f *symbolic.Fixpoint) {
	t.Limited(t.budget/2, func() { f = t.Solve(g, t.effort) })
	t.cut = t.cut || slices.ContainsFunc(f.Sets, func(b symbolic.Bounds) bool { return !b.Exact() })
	return f
}

// body returns what the outer traces are to satisfy.
func (t *task) body(exists bool) *buchi.Node {
	body := t.formulas.Convert(t.owner.problem.Body)
	if !exists {
		return t.formulas.Not(body)
	}
	return body
}

// blocks splits the traces from first on into those of the kind exists, and those of the other that follow.
// It leaves out a trace that the body doesn't read, unless a witness must show it.
func (t *task) blocks(first int, exists bool) (outer, inner []int) {
	p := t.owner.problem
	for i := first; i < len(p.Traces); i++ {
		switch trace := p.Traces[i]; {
		case len(trace.Observed) == 0 && i >= p.Block():
		case trace.Exists != exists:
			inner = append(inner, i)
		case inner == nil:
			outer = append(outer, i)
		default:
			t.Fail(system.Undecidedf("the symbolic engine takes one alternation of quantifiers at most"))
		}
	}
	return outer, inner
}

// lazyPath stands for outer traces that are known to exist. It builds them when called, or returns nil.
type lazyPath func() *path

// decide returns a lazyPath, or nil if there can be none.
func (t *task) decide(s *composition, body *buchi.Node) lazyPath {
	if s.outer < len(s.components) {
		return t.alternate(s, body)
	}
	found, settled := t.search(s, body)
	if !settled {
		t.pass("the fixpoints don't end, and neither an invariant nor a lasso was found")
	}
	return found
}
