package hyper

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/smt"
)

// working ends with err once it has spent so much, and tells how far it came.
func working(t *testing.T, engine Engine, needs time.Duration, err error) (*contender[bool], *time.Duration) {
	var spent time.Duration
	k, stop := pausing(engine, func(ctx context.Context, spend func(time.Duration, error)) (bool, error) {
		for ; spent < needs && ctx.Err() == nil; spent += time.Millisecond {
			spend(spent, system.Spentf("not yet"))
		}
		return true, err
	})
	t.Cleanup(stop)
	return k, &spent
}

func TestNoEngineStarvesAnother(t *testing.T) {
	endless, wasted := working(t, Symbolic, forever, nil)
	quick, _ := working(t, Explicit, time.Second, nil)
	if _, engine, err := takeTurns(t.Context(), &checking{}, forever, endless, quick); engine != Explicit || err != nil || *wasted > 2*time.Second {
		t.Errorf("%v, %v, after %v of the other", engine, err, *wasted)
	}
}

func TestAnEngineThatWaitsIsNotStartedForAnEasyCase(t *testing.T) {
	late, wasted := working(t, Symbolic, forever, nil)
	quick, _ := working(t, Explicit, time.Second, nil)
	late.waits = 2 * time.Second
	if _, engine, _ := takeTurns(t.Context(), &checking{}, forever, late, quick); engine != Explicit || *wasted != 0 {
		t.Errorf("%v, after %v of the other", engine, *wasted)
	}
}

func TestAMissingProgramIsAnErrorOnlyIfNoEngineDecides(t *testing.T) {
	for _, outcome := range [][2]error{{nil, nil}, {system.Undecidedf("too many"), smt.ErrMissing}} {
		missing, _ := working(t, Symbolic, 0, smt.ErrMissing)
		other, _ := working(t, Explicit, time.Second, outcome[0])
		if _, _, err := takeTurns(t.Context(), &checking{}, forever, missing, other); !errors.Is(err, outcome[1]) {
			t.Errorf("got %v, want %v", err, outcome[1])
		}
	}
}

func TestAnEngineThatRunsBesideTheOthersStartsOnceAndIsHeard(t *testing.T) {
	starts, released := 0, make(chan struct{})
	slow, stop := beside(Spot, func(context.Context) (bool, error) {
		starts++
		<-released
		return true, nil
	})
	defer stop()
	slow.budget = time.Millisecond
	endless, stopEndless := pausing(Explicit, func(ctx context.Context, spend func(time.Duration, error)) (bool, error) {
		for spent := time.Duration(0); ctx.Err() == nil; spent += time.Millisecond {
			if spent == time.Second {
				close(released)
			}
			spend(spent, system.Spentf("not yet"))
		}
		return false, ctx.Err()
	})
	defer stopEndless()
	if answer, engine, err := takeTurns(t.Context(), &checking{}, forever, endless, slow); !answer || engine != Spot || err != nil || starts != 1 {
		t.Errorf("%v by %v, %v, after %d starts", answer, engine, err, starts)
	}
}
