package hyper

import (
	"context"
	"errors"
	"time"

	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
)

// searchLasso is the symbolic engine's search for a lasso, as a contender of its own. It can show only one of the
// verdicts, so it has a single budget, and says nothing about why a question is open. Call stop after the last turn.
func (c *checking) searchLasso() (k *contender[*problem.Answer], stop func()) {
	budget, listsAll := firstSteps, symbolic.HasSmallDomains(c.problem)
	if !listsAll {
		budget /= 8 // it tries only a few values of a wide variable
	}
	k, stop = pausing(Symbolic, func(ctx context.Context, spend func(time.Duration, error)) (*problem.Answer, error) {
		e, why := symbolic.New(c.problem), system.Spentf("it has found no lasso yet")
		defer e.Close()
		e.Log = func(format string, args ...any) { c.logf("lasso: "+format, args...) }
		e.Pause = func(steps int) {
			c.phase("searching for a lasso")
			spend(time.Duration(steps)*time.Microsecond, why)
		}
		answer, err := e.SearchLasso(ctx, budget)
		if errors.Is(err, system.ErrUndecided) {
			return nil, system.Undecidedf("%v", err)
		}
		return answer, err
	})
	k.silent = true
	switch {
	case listsAll && c.size == wide: // so many small variables suit neither a listing nor Z3
		k.budget = longestTurn
	case listsAll && c.problem.Block() < len(c.problem.Traces):
		k.waits = 200 * time.Millisecond
	default:
		k.waits, k.weight = 500*time.Millisecond, 4
	}
	return k, stop
}
