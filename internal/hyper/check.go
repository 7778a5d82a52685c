package hyper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ada/ada/internal/hyper/explicit"
	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/verdict"
)

// Check reads r and decides it. A *source.Error is bad input.
// When ctx's deadline passes the verdict is unknown; when it is cancelled, that is the error.
func (r *Request) Check(ctx context.Context) (*Result, error) {
	f, systems, err := r.Read()
	if err != nil {
		return nil, err
	}
	return Check(ctx, f, systems, r.Options)
}

// checking is one check under way.
type checking struct {
	Options
	problem    *problem.Problem
	explicit   *explicit.Engine // it keeps the states that it has listed, for later turns and for the replay
	symbolic   *symbolic.Engine
	size       size
	reductions []*process.Reduction
	spent      time.Duration // by all turns so far
	result     *Result
	started    time.Time
}

// Check is Request.Check for inputs that have been read. It changes none of them.
func Check(ctx context.Context, f *formula.Formula, systems []system.System, o Options) (*Result, error) {
	p, err := problem.Bind(f, systems)
	if err != nil {
		return nil, err
	}
	r := &Result{Format: Format, Systems: []string{}, Formula: f.String(), Notes: append([]string{}, slices.Concat(f.Notes, p.Notes)...)}
	for i, s := range systems {
		r.Systems = append(r.Systems, s.Name())
		for _, note := range notesOf(s) {
			if i == 0 {
				r.Notes = append(r.Notes, note)
			} else if slices.Index(systems, s) == i {
				r.Notes = append(r.Notes, "in "+s.Name()+", "+note)
			}
		}
	}
	o.Log = oneAtATime(o.Log)
	c := &checking{Options: o, result: r, started: time.Now()}
	c.take(ctx, p)
	defer func() { c.symbolic.Close() }()
	answer, engine, err := c.answer(ctx)
	r.Reason = reason(err)
	if r.Reason != "" {
		return r, nil
	} else if err != nil {
		return nil, err
	}
	r.Verdict, r.Engine, r.Notes = verdict.Of(answer.Holds), engine, append(r.Notes, answer.Notes...)
	if c.problem.Witnessed(answer.Holds) && !o.NoWitness {
		if err := c.witness(ctx, answer); reason(err) != "" {
			c.note("the verdict stands, but its witness is not shown, since it could not be replayed: %s", reason(err))
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// oneAtATime lets engines that run side by side share a log, which may be nil.
func oneAtATime(log func(string)) func(string) {
	if log == nil {
		return nil
	}
	var mu sync.Mutex
	return func(line string) {
		mu.Lock()
		defer mu.Unlock()
		log(line)
	}
}

func notesOf(s system.System) []string {
	switch s := s.(type) {
	case *process.Process:
		return s.Model.Notes
	case *machine.Machine:
		return s.Notes
	}
	return nil
}

// take makes p the problem at hand, with new engines.
func (c *checking) take(ctx context.Context, p *problem.Problem) {
	if c.symbolic != nil {
		c.symbolic.Close()
	}
	c.problem, c.explicit, c.symbolic, c.size = p, explicit.New(p), symbolic.New(p), sizeOf(ctx, p)
	c.symbolic.Log = func(format string, args ...any) { c.logf("symbolic: "+format, args...) }
}

// answer settles what the engines take for granted, and then lets them decide.
func (c *checking) answer(ctx context.Context) (*problem.Answer, Engine, error) {
	if err := c.validate(ctx); err != nil {
		return nil, "", err
	}
	if err := c.cutAtEmptySystem(ctx); err != nil {
		return nil, "", err
	}
	if err := c.reduceNets(ctx); err != nil {
		return nil, "", err
	}
	return c.decide(ctx)
}

// cutAtEmptySystem ends the prefix before the first quantifier whose system has no trace, if there is one.
func (c *checking) cutAtEmptySystem(ctx context.Context) error {
	p := c.problem
	for _, use := range p.Uses() {
		if !problem.MayLackTraces(use.System) {
			continue
		}
		has, err := c.hasTrace(ctx, use.System)
		if reason(err) != "" {
			return system.Undecidedf("it is open whether %s has a trace: %s", use.System.Name(), reason(err))
		} else if err != nil {
			return err
		}
		if !has {
			c.note("%s has no trace: no infinite path meets all its constraints, so forall over it holds and exists fails", use.System.Name())
			first := slices.IndexFunc(p.Traces, func(t problem.Trace) bool { return t.System == use.System })
			c.take(ctx, p.Before(first))
			break
		}
	}
	return nil
}

func (c *checking) hasTrace(ctx context.Context, s system.System) (bool, error) {
	c.logf("looking for any trace of %s", s.Name())
	inner := &checking{Options: c.Options, started: c.started}
	inner.take(ctx, problem.AnyTrace(s))
	defer inner.symbolic.Close()
	answer, _, err := inner.decide(ctx)
	if errors.Is(err, system.ErrNoTrace) {
		return false, nil
	}
	return err == nil && answer.Holds, err
}

// reason returns why err leaves a question open, or "" if it is no such error.
func reason(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "the time ran out"
	} else if errors.Is(err, system.ErrUndecided) {
		return err.Error()
	}
	return ""
}

func (c *checking) note(format string, args ...any) {
	c.result.Notes = append(c.result.Notes, fmt.Sprintf(format, args...))
}

func (c *checking) logf(format string, args ...any) {
	if c.Log != nil {
		c.Log(fmt.Sprintf("[%.3f s] ", time.Since(c.started).Seconds()) + fmt.Sprintf(format, args...))
	}
}

// phase tells what is going on, and returns how to tell its count of states.
func (c *checking) phase(name string) func(states int) {
	if c.Progress == nil {
		return nil
	}
	c.Progress(name, 0)
	return func(states int) { c.Progress(name, states) }
}
