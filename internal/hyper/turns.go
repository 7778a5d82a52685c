package hyper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/spot"
	"github.com/ada/ada/smt"
)

// contender is an engine at work on one question. Its times are nominal: an engine that counts its work converts
// that, so the same engine wins on every machine.
type contender[T any] struct {
	engine Engine
	// turn returns what it has cost. Its error is a system.ErrSpent if it wants another.
	turn   func(ctx context.Context, budget time.Duration, alone bool) (answer T, cost time.Duration, err error)
	budget time.Duration // of its next turn
	waits  time.Duration // until the others have worked for so long
	weight time.Duration // it gets one part of the time where one of weight 1 gets so many
	failed error         // why its last turn gave no answer
	silent bool          // that is no part of the reason for an unknown verdict
}

const (
	forever     = time.Duration(math.MaxInt64)
	firstTurn   = 20 * time.Millisecond
	longestTurn = 160 * time.Millisecond
	workUnit    = 50 * time.Nanosecond // of a system.Meter
	firstSteps  = 50_000               // of the symbolic engine
)

// takeTurns gives a turn to whoever has had least, and doubles its budget, until one answers, all have passed,
// or they have spent most together.
func takeTurns[T any](ctx context.Context, c *checking, most time.Duration, all ...*contender[T]) (T, Engine, error) {
	var none T
	for left := slices.Clone(all); len(left) > 0 && most > 0 && ctx.Err() == nil; {
		k := slices.MinFunc(left, func(a, b *contender[T]) int { return cmp.Compare(a.waits, b.waits) })
		if c.brief && (k.engine != Explicit || k.waits > briefTime) {
			return none, "", errNotBrief
		}
		answer, cost, err := k.turn(ctx, k.budget, len(left) == 1 && most > forever/2)
		c.spent, most = c.spent+cost, most-cost
		if _, badInput := errors.AsType[*source.Error](err); err == nil || badInput || isFault(err) {
			return answer, k.engine, err
		} else if ctx.Err() != nil {
			break
		}
		k.failed, k.waits, k.budget = err, k.waits+k.weight*cost, min(2*k.budget, longestTurn)
		if errors.Is(err, system.ErrSpent) {
			if len(left) > 1 && k.budget < longestTurn {
				c.logf("%s has used up its turn: %v", k.engine, err)
			}
			continue
		}
		c.logf("%s passes: %v", k.engine, err)
		left = slices.DeleteFunc(left, func(other *contender[T]) bool { return other == k })
	}
	return none, "", noAnswer(ctx, all)
}

// isFault reports whether err must end the check. A program that is missing doesn't, while another engine may do without.
func isFault(err error) bool {
	return !errors.Is(err, system.ErrUndecided) && !isMissing(err) && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, context.Canceled)
}

func isMissing(err error) bool {
	return errors.Is(err, smt.ErrMissing) || errors.Is(err, spot.ErrMissing)
}

// noAnswer says why each engine has none.
func noAnswer[T any](ctx context.Context, all []*contender[T]) error {
	var reasons []string
	all = slices.DeleteFunc(slices.Clone(all), func(k *contender[T]) bool { return k.silent })
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	} else if len(all) == 0 {
		return system.Undecidedf("there is no such engine")
	} else if ctx.Err() != nil {
		reasons = append(reasons, reason(ctx.Err()))
	}
	for i, k := range all {
		switch {
		case isMissing(k.failed) && ctx.Err() == nil:
			return k.failed
		case k.failed == nil, k.engine != Symbolic && errors.Is(k.failed, system.ErrSpent) && ctx.Err() != nil:
		case i > 0 && all[i-1].failed != nil && all[i-1].failed.Error() == k.failed.Error():
		case len(all) == 1:
			reasons = append(reasons, k.failed.Error())
		default:
			reasons = append(reasons, fmt.Sprintf("%s: %v", k.engine, k.failed))
		}
	}
	return system.Undecidedf("%s", strings.Join(reasons, "; "))
}

// pausing runs work as a coroutine, so that it loses nothing between turns. Work calls spend now and then, with its
// cost so far and why it has no answer yet. Call stop after the last turn.
func pausing[T any](engine Engine, work func(ctx context.Context, spend func(time.Duration, error)) (T, error)) (k *contender[T], stop func()) {
	var (
		answer       T
		err          error
		outer        context.Context
		spent, until time.Duration
	)
	resume, stop := iter.Pull(func(pause func(error) bool) {
		ctx, cancel := context.WithCancel(outer)
		defer cancel()
		answer, err = work(ctx, func(cost time.Duration, why error) {
			spent = cost
			if spent >= until && !pause(why) {
				cancel()
			}
		})
	})
	return &contender[T]{engine: engine, budget: firstTurn, weight: 1,
		turn: func(ctx context.Context, budget time.Duration, _ bool) (T, time.Duration, error) {
			before := spent
			outer, until = ctx, spent+budget
			if why, paused := resume(); paused {
				return answer, spent - before, why
			}
			return answer, spent - before, err
		}}, stop
}

// symbolically calls work with doubling budgets. It goes first unless listing the states may cost less than starting Z3.
func symbolically[T any](c *checking, work func(ctx context.Context, budget int) (T, error)) (k *contender[T], stop func()) {
	k, stop = pausing(Symbolic, func(ctx context.Context, spend func(time.Duration, error)) (T, error) {
		before, why := c.symbolic.Steps, system.Spentf("it has not tried all its methods")
		c.symbolic.Pause = func(steps int) {
			c.phase("solving")
			spend(time.Duration(steps-before)*time.Microsecond, why)
		}
		for budget := firstSteps; ; budget = min(2*budget, math.MaxInt32) {
			answer, err := work(ctx, budget)
			if !errors.Is(err, system.ErrSpent) {
				return answer, err
			}
			c.logf("symbolic: no answer within %d steps for each method", budget)
			why = err
		}
	})
	switch c.size {
	case narrow:
		k.waits, k.weight = 2*time.Second, 8
	case deep:
		k.waits = firstTurn / 2
	case wide:
		k.budget = 5 * firstTurn // a first step of the explicit engine may list millions of states
	}
	return k, stop
}

func explicitly[T any](c *checking, work func(context.Context) (T, error)) (k *contender[T], stop func()) {
	unit := workUnit
	for _, trace := range c.problem.Traces {
		if _, slow := trace.System.(*process.Process); slow {
			unit = 200 * time.Nanosecond // its successors come from solving guards
		}
	}
	k, stop = pausing(Explicit, func(ctx context.Context, spend func(time.Duration, error)) (T, error) {
		why := system.Spentf("it has not searched all states")
		c.explicit.Progress = func(states int) {
			if c.Progress != nil {
				c.Progress("searching", states)
			}
			spend(time.Duration(c.explicit.Work)*unit, why)
		}
		answer, err := work(ctx)
		c.logf("explicit: %d states, %d units of work", c.explicit.States, c.explicit.Work)
		return answer, err
	})
	if c.size == deep {
		k.budget = 2 * firstTurn // about what it costs to start a worker and Z3
	}
	return k, stop
}

// beside starts work at its first turn, and lets it go on during the turns of the others: most of it is done by
// another program, which can't pause. That first turn waits for it, so that an easy case always gets the same engine.
// Later ones only look whether it has ended. Call stop after the last turn.
func beside[T any](engine Engine, work func(context.Context) (T, error)) (k *contender[T], stop func()) {
	var (
		answer T
		err    error
		cancel context.CancelFunc
	)
	done := make(chan struct{})
	turn := func(ctx context.Context, budget time.Duration, alone bool) (none T, _ time.Duration, _ error) {
		patience := time.Millisecond
		if cancel == nil {
			var own context.Context
			own, cancel = context.WithCancel(ctx)
			patience = 3 * budget
			go func() {
				defer close(done)
				answer, err = work(own)
			}()
		}
		if alone {
			patience = forever
		}
		select {
		case <-done:
			return answer, 0, err
		case <-time.After(patience):
			return none, budget, system.Spentf("it is still at work")
		}
	}
	return &contender[T]{engine: engine, turn: turn, budget: longestTurn, weight: 1}, func() {
		if cancel != nil {
			cancel()
			<-done
		}
	}
}
