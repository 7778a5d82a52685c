package hyper

import (
	"context"
	"slices"
	"time"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/process"
	spotengine "github.com/ada/ada/internal/hyper/spot"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
)

// decide chooses the engine: it lets them take turns, each from when the others have worked for so long.
func (c *checking) decide(ctx context.Context) (*problem.Answer, Engine, error) {
	symbolic, stopSymbolic := symbolically(c, c.symbolic.Check)
	defer stopSymbolic()
	explicit, stopExplicit := explicitly(c, c.explicit.Check)
	defer stopExplicit()
	lasso, stopLasso := c.searchLasso()
	defer stopLasso()
	spot, stopSpot := beside(Spot, c.unfold)
	defer stopSpot()
	spot.waits = c.spotWaits()
	if c.Engine == Spot {
		c.phase("unfolding for Spot")
	}
	if c.Engine == Symbolic {
		symbolic.waits, symbolic.weight = 0, 1
	}
	all := slices.DeleteFunc([]*contender[*problem.Answer]{lasso, symbolic, explicit, spot}, func(k *contender[*problem.Answer]) bool {
		return c.Engine != "" && c.Engine != k.engine
	})
	return takeTurns(ctx, c, forever, all...)
}

// spotWaits returns how long the others work before Spot joins. It must list every state, where the explicit engine
// lists what it visits; but it simplifies automata, and some complements need that.
func (c *checking) spotWaits() time.Duration {
	switch {
	case c.problem.Block() == len(c.problem.Traces):
		return 8 * time.Second
	case c.size == narrow:
		return 120 * time.Millisecond
	}
	return time.Second
}

// validate looks for range and case errors in each system alone, since engines take there to be none.
func (c *checking) validate(ctx context.Context) error {
	c.phase("checking ranges")
	for _, use := range c.problem.Uses() {
		if err := c.validateOne(ctx, use); err != nil {
			return err
		}
	}
	c.logf("no system can reach a range or case error")
	return nil
}

func (c *checking) validateOne(ctx context.Context, use problem.Use) error {
	m, ok := use.System.(*machine.Machine)
	if !ok {
		return use.System.Validate(ctx, use.Observed)
	}
	doubtful := m.Doubtful(use.Observed)
	if doubtful == nil {
		return nil
	}
	symbolic, stop := symbolically(c, func(ctx context.Context, budget int) (bool, error) {
		return true, c.symbolic.Validate(ctx, m, doubtful, budget)
	})
	defer stop()
	explicit, stopExplicit := pausing(Explicit, func(ctx context.Context, spend func(time.Duration, error)) (bool, error) {
		spent, why := time.Duration(0), system.Spentf("it has not listed all states")
		return true, m.FindFault(func(work int) error {
			spent += time.Duration(work) * workUnit
			spend(spent, why)
			return ctx.Err()
		}, doubtful)
	})
	defer stopExplicit()
	_, _, err := takeTurns(ctx, c, forever, symbolic, explicit)
	if reason(err) != "" {
		return system.Undecidedf("%s: %s", m.Doubt(doubtful[0]), reason(err))
	}
	return err
}

// minReplay is what the replay of a witness against the inner traces may cost, however easy the check was.
const minReplay = 5 * time.Second

// given decides the rest of the formula with the outermost block's traces fixed to lassos.
func (c *checking) given(ctx context.Context, lassos []*system.Run) (holds bool, err error) {
	symbolic, stopSymbolic := symbolically(c, func(ctx context.Context, budget int) (bool, error) {
		return c.symbolic.Given(ctx, lassos, budget)
	})
	defer stopSymbolic()
	explicit, stopExplicit := explicitly(c, func(ctx context.Context) (bool, error) { return c.explicit.Given(ctx, lassos) })
	defer stopExplicit()
	holds, _, err = takeTurns(ctx, c, minReplay+10*c.spent, symbolic, explicit)
	return holds, err
}

func (c *checking) unfold(ctx context.Context) (*problem.Answer, error) {
	log := func(format string, args ...any) { c.logf("spot: "+format, args...) }
	return spotengine.Check(ctx, c.problem, spotengine.Options{Mode: spotengine.Mode(c.Mode), NoBisimulation: c.NoBisim, Simplify: c.Simplify, Log: log})
}

// size says how the cost of listing a problem's states compares with that of starting Z3.
type size uint8

const (
	narrow size = iota // every variable has few values, so arithmetic has little to gain
	deep               // some have many, but each step has few choices, so the states may yet be few
	wide               // one step has many choices
)

// few is how many values, choices or configurations are listed sooner than Z3 starts.
const few = 512

func sizeOf(ctx context.Context, p *problem.Problem) (largest size) {
	for _, use := range p.Uses() {
		switch s := use.System.(type) {
		case *machine.Machine:
			largest = max(largest, machineSize(s, use.Observed))
		case *process.Process:
			if len(s.Model.Vars) == 0 {
				continue
			} else if s.HasFew(ctx, use.Observed, few) {
				largest = max(largest, deep)
			} else {
				largest = wide
			}
		}
	}
	return largest
}

func machineSize(m *machine.Machine, observed []int) (s size) {
	choices := 1
	first, next := m.Constrained()
	for v, kept := range m.Cone(observed) {
		slot := &m.Slots[v]
		values := min(slot.Domain.Size(), few+1)
		if !kept || slot.Def != nil || slot.Hidden || values <= 2 {
			continue
		}
		if isFree(slot.Init) && !first[v] || isFree(slot.Next) && !next[v] {
			choices *= values
		}
		if choices > few {
			return wide
		} else if values > few {
			s = deep
		}
	}
	return s
}

// isFree reports whether an assignment, or the lack of one, leaves a variable many values.
func isFree(e *term.Expr) bool { return e == nil || e.Op == term.Range }
