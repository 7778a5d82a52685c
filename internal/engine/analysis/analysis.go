// Package analysis is what every question about one model works with: its control states, an engine, a budget,
// and a result in the making. It shares the effort out between the verdict and the map.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// MapPolicy says how much a map is wanted.
type MapPolicy uint8

// The policies.
const (
	MapDefault MapPolicy = iota // up to MaxMapped control states, and with a bounded effort once the verdict is settled
	MapAlways
	MapNever
)

// The limits on control states.
const (
	MaxMapped        = 10_000
	DefaultMaxStates = 2_000_000
)

// Options are the settings of a check. The zero value has the defaults.
type Options struct {
	FinalRuns bool
	Map       MapPolicy
	MaxStates int
	// MostMapped, if not 0, is the most control states of a map that the caller would show, under MapDefault.
	MostMapped int
	AnySize    bool // under MapDefault, the map is wanted above MaxMapped too
	Diagram    bool // the map is wanted, as a diagram
	Markings   Markings
	// AllProblems lifts the limit on the problems of a kind, and on the effort for them once one is known.
	AllProblems bool
	BareDead    bool // dead transitions come without their explanation
	// Enough, if set, tells a problem after which only those are wanted that cost little more.
	Enough func(result.Problem) bool
	Z3Only bool // send every elimination and every test for emptiness to Z3
	Stats  bool
	Solver *smt.Solver // nil for one of the check's own
	// NoSolver makes a check that needs Z3 end in symbolic.ErrNoSolver.
	NoSolver bool
	Progress func(phase string, states int)
	// Strain, for tests, makes the work on diagrams as awkward as it may ever be.
	Strain *Strain
}

func (o Options) solverCalls() (checks, eliminations int) {
	if o.Solver == nil {
		return 0, 0
	}
	return o.Solver.Calls()
}

// Analysis is the work on one question about one model.
type Analysis struct {
	*space.System
	Options Options
	Printer *readable.Printer
	Result  *result.Result
	// Growing is the last cycle on which a fixpoint was cut short.
	Growing *symbolic.Growth

	diagrams    diagrams
	hadEquation bool
	deepLimit   int // of markings, for the next deep search; 0 if there is none

	ctx    context.Context
	states int
	sought int  // markings, by the last search
	open   bool // the last space is
	phases []result.Phase
	phase  int
	since  time.Time
}

// Run runs work on a new Analysis, and returns its result. When ctx's deadline passes, the result is what work has
// settled by then; when ctx is cancelled, there is none.
func Run(ctx context.Context, m *model.Model, property string, o Options, work func(*Analysis) error) (*result.Result, error) {
	if o.Solver == nil && !o.NoSolver {
		o.Solver = smt.New()
		defer o.Solver.Close()
	}
	if o.MaxStates <= 0 {
		o.MaxStates = DefaultMaxStates
	}
	e := symbolic.New(ctx, o.Solver, o.Z3Only)
	defer e.Close()
	space.OrderForGuards(e, m)
	if o.Diagram {
		o.Map = MapAlways
	}
	a := &Analysis{System: space.NewSystem(e, m), Options: o, Printer: readable.New(e), Result: result.New(m, property, result.RunsComplete), ctx: ctx}
	a.Progress = func(states int) { a.states = states; a.report() }
	if o.FinalRuns {
		a.Result.Runs = result.RunsFinal
	}
	defer a.diagrams.close()
	checks, eliminations := o.solverCalls()
	var err error
	if stopped := symbolic.Try(func() { err = work(a) }); stopped != nil && !a.excuses(stopped) {
		err = stopped
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	if a.Result.Verdict == verdict.Unknown {
		a.Result.Reason = a.Reason()
	}
	a.Phase("")
	if o.Stats {
		allChecks, allEliminations := o.solverCalls()
		a.Result.Stats = &result.Stats{
			States: a.states, SolverCalls: allChecks - checks + allEliminations - eliminations, Eliminations: allEliminations - eliminations,
			Phases: a.phases[:len(a.phases)-1],
		}
	}
	return a.Result, nil
}

// excuses reports whether err is a limit on the work, and no fault.
func (a *Analysis) excuses(err error) bool {
	if errors.Is(err, smt.ErrGaveUp) {
		a.GaveUp = err
		return true
	}
	return errors.Is(err, context.DeadlineExceeded)
}

// WithGracePeriod runs work that a settled verdict doesn't need, with a moment of its own if time is up.
// It reports whether the work finished.
func (a *Analysis) WithGracePeriod(work func()) bool {
	a.Extend()
	a.diagrams.extend()
	err := symbolic.Try(work)
	if err != nil && !a.excuses(err) {
		a.Fail(err)
	}
	return err == nil
}

// Phase ends one part of the work and starts another.
func (a *Analysis) Phase(name string) {
	now := time.Now()
	if a.phases != nil {
		a.phases[a.phase].Seconds += now.Sub(a.since).Seconds()
	}
	a.phase = slices.IndexFunc(a.phases, func(p result.Phase) bool { return p.Name == name })
	if a.phase < 0 {
		a.phase, a.phases = len(a.phases), append(a.phases, result.Phase{Name: name})
	}
	a.since = now
	if name != "" {
		a.report()
	}
}

func (a *Analysis) report() {
	if a.Options.Progress != nil {
		a.Options.Progress(a.phases[a.phase].Name, a.states)
	}
}

// Note adds a note to the result, once.
func (a *Analysis) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(a.Result.Notes, note) {
		a.Result.Notes = append(a.Result.Notes, note)
	}
}

// Reason says why the work stopped short.
func (a *Analysis) Reason() string {
	var why string
	switch {
	case a.ctx.Err() != nil:
		why = "the time limit was reached"
	case a.open && a.states >= a.Options.MaxStates, !a.diagrams.within(a.Options.MaxStates) && a.GaveUp == nil && !a.Model.HasGuards():
		return fmt.Sprintf("the limit of %d markings was reached%s", a.Options.MaxStates, setting.RaiseMaxStates)
	case a.GaveUp != nil:
		why = a.GaveUp.Error()
	default:
		why = "a fixpoint did not converge"
	}
	if a.open && a.Result.Markings == "" {
		return fmt.Sprintf("%s after %d markings", why, a.states)
	}
	if growth := a.growth(); growth != "" {
		why += "; " + growth
	}
	return why
}

// growth names the cycle and the variables that kept a fixpoint growing, if there is one.
func (a *Analysis) growth() string {
	if a.Growing == nil || a.Growing.Labels == nil {
		return ""
	}
	var actions, vars []string
	for _, label := range a.Growing.Labels {
		actions = append(actions, expr.Quote(a.Model.Transitions[label].Name, `"`))
	}
	for _, v := range a.Growing.Vars {
		vars = append(vars, v.String())
	}
	return fmt.Sprintf("the condition on %s kept growing around the cycle %s", strings.Join(vars, ", "), strings.Join(actions, ", "))
}
