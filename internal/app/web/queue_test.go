package web_test

import (
	"context"
	"strings"
	"syscall"
	"testing"
)

func TestAFullQueueGives429AndAClientThatLeavesMakesRoom(t *testing.T) {
	s := serve(t, "--jobs", "1", "--queue", "1", "--timeout", "0")
	ctx, leave := context.WithCancel(t.Context())
	s.begin(ctx, endless)
	s.begin(ctx, endless)
	loan := object{"model": example("loan.pnml")}
	s.call("/api/v1/check", loan).is(t, 429, `busy with 2 requests`)
	s.call("/healthz", nil).is(t, 200, `ok`)
	leave()
	var r response
	await(t, "room in the queue", func() bool { r = s.call("/api/v1/check", loan); return r.status != 429 })
	r.is(t, 200, `"verdict":"violated"`)
	if s.logged() != "" {
		t.Errorf("leaving was logged: %s", s.logged())
	}
}

func TestPastALimitTheAnswerIsUnknown(t *testing.T) {
	serve(t, "--timeout", "300ms").call("/api/v1/check", object{"model": endless}).is(t, 200, `"verdict":"unknown","reason":"[^"]*time`)
	serve(t, "--max-memory", "2MB").call("/api/v1/check", object{"model": endless}).is(t, 200, `"verdict":"unknown","reason":"[^"]*memory`)
}

func TestSIGTERMLetsAcceptedChecksEnd(t *testing.T) {
	s := serve(t, "--jobs", "1", "--timeout", "2s")
	running, waiting := s.begin(t.Context(), endless), s.begin(t.Context(), example("loan.pnml"))
	must(0, s.Process.Signal(syscall.SIGTERM))
	(<-running).is(t, 200, `"verdict":"unknown","reason":"[^"]*time`)
	(<-waiting).is(t, 200, `"verdict":"violated"`)
	if err := s.Wait(); err != nil {
		t.Errorf("%v: %s", err, s.logged())
	}
}

func TestASecondSignalStopsAtOnce(t *testing.T) {
	s := serve(t, "--timeout", "0")
	running := s.begin(t.Context(), endless)
	must(0, s.Process.Signal(syscall.SIGTERM))
	await(t, "the word that it stops", func() bool { return strings.Contains(s.logged(), "stopping") })
	must(0, s.Process.Signal(syscall.SIGTERM))
	if r, err := <-running, s.Wait(); r.status != 0 || err == nil {
		t.Errorf("the check gave %v, and the server %v", r, err)
	}
}
