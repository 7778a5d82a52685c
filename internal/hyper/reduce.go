package hyper

import (
	"cmp"
	"context"
	"slices"

	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
)

// fewMarkings is how many markings a net may have, and still be left as it is.
const fewMarkings = 32

// reduceNets replaces each concurrent net of the problem by a smaller system with the same traces, if it finds one.
func (c *checking) reduceNets(ctx context.Context) error {
	reduced := &problem.Problem{Traces: slices.Clone(c.problem.Traces), Body: c.problem.Body}
	for _, use := range c.problem.Uses() {
		net, ok := use.System.(*process.Process)
		if !ok || !net.Model.Net || !net.HasMoreMarkings(cmp.Or(c.reduceAbove, fewMarkings)) {
			continue
		}
		c.phase("reducing the net")
		r, err := net.Reduce(ctx, use.Observed)
		if err != nil {
			return err
		} else if r == nil {
			c.logf("%s doesn't reduce", net.Name())
			continue
		}
		c.logf("%s reduces to %d states", net.Name(), len(r.Model.Places)-1)
		c.reductions = append(c.reductions, r)
		for i, trace := range reduced.Traces {
			if trace.System == use.System {
				reduced.Traces[i].System = r.Process
			}
		}
	}
	if c.reductions != nil {
		c.take(ctx, reduced)
	}
	return nil
}

// original returns a run of a trace's system as one of the system that was given, and that system.
func (c *checking) original(ctx context.Context, s system.System, run *system.Run) (system.System, *system.Run, error) {
	for _, r := range c.reductions {
		if s == r.Process {
			lifted, err := r.Lift(ctx, run)
			return r.Original, lifted, err
		}
	}
	return s, run, nil
}
