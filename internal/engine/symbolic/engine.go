// Package symbolic computes with sets of values: pre-images, least fixpoints over a graph, the acceleration
// of cycles, invariants and runs. It serves properties, soundness and hyperproperties alike.
//
// An operation that can't finish, because time is up or Z3 gives up, ends in a panic that Catch or Try turns
// into an error. So every set that an operation does return is exact.
package symbolic

import (
	"context"
	"errors"
	"math/bits"
	"time"

	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/smt"
)

// Engine owns a store of diagrams and uses one solver. It serves one goroutine at a time.
type Engine struct {
	*dd.Store
	solver *smt.Solver
	z3Only bool

	soft    context.Context // once it is done, fixpoints stop and give bounds
	hard    context.Context // once it is done, everything stops
	release func()
	asked   bool // Z3 has been
	solving bool // a fixpoint is at work, which can give bounds if it is cut short
	limit   int  // of Steps, if not 0

	empty    map[*dd.Node]bool
	pruned   map[*dd.Node]*dd.Node
	fresh    map[freshKey]*expr.Var
	composed map[[2]*Relation]*Relation
	tests    map[*dd.Node]*Relation

	// GaveUp is the last error with which Z3 cut a fixpoint short, or nil.
	GaveUp error
}

// grace is how long an engine may go on after its deadline, to put together the bounds that it has.
const grace = 200 * time.Millisecond

// New returns an engine that works until ctx is done. With z3Only, every elimination and every test for
// emptiness goes to Z3. Close it after use; the solver stays the caller's.
func New(ctx context.Context, solver *smt.Solver, z3Only bool) *Engine {
	e := &Engine{
		Store: dd.NewStore(), solver: solver, z3Only: z3Only, soft: ctx, release: func() {},
		empty: map[*dd.Node]bool{dd.False: true, dd.True: false}, pruned: map[*dd.Node]*dd.Node{},
		fresh: map[freshKey]*expr.Var{}, composed: map[[2]*Relation]*Relation{}, tests: map[*dd.Node]*Relation{},
	}
	e.Poll = func() {
		e.must(e.hard.Err())
		if e.solving && e.Late() {
			e.Fail(errCut)
		}
	}
	e.Extend()
	return e
}

// Extend gives an engine that is past its deadline another moment, for work such as printing.
func (e *Engine) Extend() {
	e.release()
	soft := e.soft
	hard, cancel := context.WithCancel(context.WithoutCancel(soft))
	stop := context.AfterFunc(soft, func() {
		if errors.Is(soft.Err(), context.Canceled) {
			cancel()
		} else {
			time.AfterFunc(grace, cancel)
		}
	})
	e.hard, e.release = hard, func() { stop(); cancel() }
}

// SetContext makes the engine work until another context is done.
func (e *Engine) SetContext(ctx context.Context) {
	e.soft = ctx
	e.Extend()
}

// Close ends the engine's watch on its context.
func (e *Engine) Close() { e.release() }

// Late reports whether the engine's context is done, or the budget of Limited is spent.
func (e *Engine) Late() bool { return e.soft.Err() != nil || e.limit > 0 && e.Steps() > e.limit }

// Limited runs work, in which fixpoints give bounds once the store has taken so many more steps.
func (e *Engine) Limited(steps int, work func()) {
	outer := e.limit
	e.limit = e.Steps() + steps
	if outer > 0 {
		e.limit = min(e.limit, outer)
	}
	defer func() { e.limit = outer }()
	work()
}

// ErrNoSolver ends an operation that needs Z3, on an engine that was given none.
var ErrNoSolver = errors.New("internal fault: the engine needs a solver, and has none")

func (e *Engine) z3() *smt.Solver {
	if e.solver == nil {
		e.Fail(ErrNoSolver)
	}
	return e.solver
}

// ask prepares a call of the solver, and returns its context. Under a budget, Z3 may take about what is left.
func (e *Engine) ask() context.Context {
	e.asked = true
	e.z3().Limit(0)
	if e.solving && e.limit > 0 {
		e.z3().Limit(16 << bits.Len(uint(max(e.limit-e.Steps(), 0)/32_000)))
	}
	if e.solving {
		return e.soft
	}
	return e.hard
}

// operation is the scope of an engine's aborts.
type operation struct{}

var errCut = errors.New("the fixpoint was cut short")

func (e *Engine) must(err error) {
	if err == nil {
		return
	}
	if late := e.soft.Err(); late != nil && e.hard.Err() != nil {
		err = late
	} else if late != nil && e.solving {
		err = errCut
	}
	e.Fail(err)
}

// Fail stops the operation at work with an error.
func (e *Engine) Fail(err error) { abort.With[operation](err) }

// Catch, when deferred, stores the error with which an operation stopped.
func Catch(err *error) { abort.Store[operation](recover(), err) }

// Try runs work, and returns the error with which an operation in it stopped.
func Try(work func()) error { return abort.Try[operation](work) }

// UnlessSolverFails runs work that can be done without, and reports whether it finished.
// It fails if Z3 gives up, or within a fixpoint if the engine is Late.
func (e *Engine) UnlessSolverFails(work func()) bool {
	err := Try(work)
	if errors.Is(err, smt.ErrGaveUp) {
		if e.limit == 0 {
			e.GaveUp = err
		}
		return false
	}
	if errors.Is(err, errCut) {
		return false
	}
	e.must(err)
	return true
}

// WithinBudget is UnlessSolverFails for work that is also dropped as soon as the engine is Late.
func (e *Engine) WithinBudget(work func()) bool {
	outer := e.solving
	e.solving = true
	defer func() { e.solving = outer }()
	return !e.Late() && e.UnlessSolverFails(work)
}

// Bounded runs work until it has taken so many steps, time is up or Z3 gives up, and reports whether it finished.
func (e *Engine) Bounded(steps int, work func()) (finished bool) {
	e.Limited(steps, func() { finished = e.WithinBudget(work) })
	return finished
}

type freshKey struct {
	of   *expr.Var
	role string
}

// freshVar returns a variable of v's type that stands in for it within one operation.
func (e *Engine) freshVar(v *expr.Var, role string) *expr.Var {
	key := freshKey{v, role}
	if e.fresh[key] == nil {
		e.fresh[key] = expr.NewVar(v.Name+"."+role, v.Type, -1)
	}
	return e.fresh[key]
}
