package worker

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestWorkInThisProcessHasTheSameLimits(t *testing.T) {
	released := make(chan struct{})
	defer close(released)
	blocked := func() (int, error) {
		<-released
		return 1, nil
	}
	for want, limits := range map[string]struct {
		memory  int64
		timeout time.Duration
	}{"time-out of 1ms": {0, time.Millisecond}, "memory limit of 1 MB": {1 << 20, 0}} {
		_, err := Here(t.Context(), NewPool(1, limits.memory), limits.timeout, blocked)
		if limit, ok := errors.AsType[*LimitError](err); !ok || !strings.Contains(limit.Reason, want) {
			t.Errorf("got %v, want the %s", err, want)
		}
	}
}

func TestAPanicInThisProcessIsLeftToAWorker(t *testing.T) {
	if out, err := Here(t.Context(), NewPool(1, 0), 0, func() (int, error) { panic("fault") }); out != 0 || err != nil {
		t.Errorf("got %v, %v", out, err)
	}
}
