package ctlstar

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
	Z3Only     bool // send every elimination and every test for emptiness to Z3
	Stats      bool
	Solver     *smt.Solver // nil for one of the check's own
	Progress   func(phase string, states int)
}

// Job is what the check of a property and that of soundness share: an engine, limits, and a result in the making.
type Job struct {
	*space.System
	Options Options
	Printer *readable.Printer
	Result  *result.Result
	// Growing is the last cycle on which a fixpoint was cut short.
	Growing *symbolic.Growth

	ctx     context.Context
	states  int
	sought  int  // markings, by the last search
	open    bool // the last space is
	anySize bool // the map is wanted above MaxMapped too
	phases  []result.Phase
	phase   int
	since   time.Time
}

// Do runs work on a new job, and returns its result. When ctx's deadline passes, the result is what work has
// settled by then; when ctx is cancelled, there is none.
func Do(ctx context.Context, m *model.Model, property string, o Options, work func(*Job) error) (*result.Result, error) {
	if o.Solver == nil {
		o.Solver = smt.New()
		defer o.Solver.Close()
	}
	if o.MaxStates <= 0 {
		o.MaxStates = DefaultMaxStates
	}
	e := symbolic.New(ctx, o.Solver, o.Z3Only)
	defer e.Close()
	j := &Job{System: space.NewSystem(e, m), Options: o, Printer: readable.New(e), Result: result.New(m, property, result.RunsComplete), ctx: ctx}
	j.Progress = func(states int) { j.states = states; j.report() }
	if o.FinalRuns {
		j.Result.Runs = result.RunsFinal
	}
	checks, eliminations := o.Solver.Calls()
	var err error
	if stopped := symbolic.Try(func() { err = work(j) }); stopped != nil && !j.excuses(stopped) {
		err = stopped
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	if j.Result.Verdict == verdict.Unknown {
		j.Result.Reason = j.reason()
	}
	if j.Phase(""); o.Stats {
		allChecks, allEliminations := o.Solver.Calls()
		j.Result.Stats = &result.Stats{
			States: j.states, SolverCalls: allChecks - checks + allEliminations - eliminations, Eliminations: allEliminations - eliminations,
			Phases: j.phases[:len(j.phases)-1],
		}
	}
	return j.Result, nil
}

// excuses reports whether err is a limit on the work, and no fault.
func (j *Job) excuses(err error) bool {
	if errors.Is(err, smt.ErrGaveUp) {
		j.GaveUp = err
		return true
	}
	return errors.Is(err, context.DeadlineExceeded)
}

// Spare runs work that a settled verdict doesn't need, with a moment of its own if time is up.
// It reports whether the work finished.
func (j *Job) Spare(work func()) bool {
	j.Extend()
	err := symbolic.Try(work)
	if err != nil && !j.excuses(err) {
		j.Fail(err)
	}
	return err == nil
}

// Phase ends one part of the work and starts another.
func (j *Job) Phase(name string) {
	now := time.Now()
	if j.phases != nil {
		j.phases[j.phase].Seconds += now.Sub(j.since).Seconds()
	}
	if j.phase = slices.IndexFunc(j.phases, func(p result.Phase) bool { return p.Name == name }); j.phase < 0 {
		j.phase, j.phases = len(j.phases), append(j.phases, result.Phase{Name: name})
	}
	if j.since = now; name != "" {
		j.report()
	}
}

func (j *Job) report() {
	if j.Options.Progress != nil {
		j.Options.Progress(j.phases[j.phase].Name, j.states)
	}
}

// Note adds a note to the result, once.
func (j *Job) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(j.Result.Notes, note) {
		j.Result.Notes = append(j.Result.Notes, note)
	}
}

// reason says why the work stopped short.
func (j *Job) reason() string {
	var why string
	switch {
	case j.ctx.Err() != nil:
		why = "the time limit was reached"
	case j.open:
		return fmt.Sprintf("the limit of %d markings was reached (--max-states)", j.Options.MaxStates)
	case j.GaveUp != nil:
		why = j.GaveUp.Error()
	default:
		why = "a fixpoint did not converge"
	}
	if j.open {
		return fmt.Sprintf("%s after %d markings", why, j.states)
	}
	if growth := j.growth(); growth != "" {
		why += "; " + growth
	}
	return why
}

// growth names the cycle and the variables that kept a fixpoint growing, if there is one.
func (j *Job) growth() string {
	if j.Growing == nil || j.Growing.Labels == nil {
		return ""
	}
	var actions, vars []string
	for _, label := range j.Growing.Labels {
		actions = append(actions, expr.Quote(j.Model.Transitions[label].Name, `"`))
	}
	for _, v := range j.Growing.Vars {
		vars = append(vars, v.String())
	}
	return fmt.Sprintf("the condition on %s kept growing around the cycle %s", strings.Join(vars, ", "), strings.Join(actions, ", "))
}
