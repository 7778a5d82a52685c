package worker

import (
	"context"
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

var stalling = Register("stalling", func(_ context.Context, s *Session, released chan struct{}) (string, error) {
	if released == nil {
		panic("fault")
	}
	_, _ = s.Stdout.Write(s.Data)
	err := s.Provisional("so far")
	<-released
	return "done", err
})

func TestAJobInThisProcess(t *testing.T) {
	var output strings.Builder
	call, released := Call{Data: []byte("data"), Stdout: &output, Timeout: time.Millisecond}, make(chan struct{})
	out, err := stalling.RunHere(t.Context(), NewPool(1, 0), released, call)
	if _, limit := errors.AsType[*LimitError](err); !limit || out != "so far" || output.String() != "data" {
		t.Errorf("past its time-out: %q, %q, %v", out, output.String(), err)
	}
	close(released)
	if out, err := stalling.RunHere(t.Context(), NewPool(1, 0), released, Call{}); out != "done" || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
	if _, err := stalling.RunHere(t.Context(), NewPool(1, 0), nil, call); !errors.Is(err, ErrPanicked) {
		t.Errorf("after a panic: %v", err)
	}
}
