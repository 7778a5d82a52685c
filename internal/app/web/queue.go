package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"

	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/source"
)

// progress is told the phase of the work, and a count of what it has done if that is above 0.
type progress = func(phase string, count int)

// queued makes a handler of work that needs a worker. A request takes its place in the queue only once it has all arrived.
func queued[Request any](s *Server, work func(context.Context, Request, progress) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		in := &body{server: s}
		defer in.release()
		if err := s.receive(w, r, in, &request); err != nil {
			s.fail(plainAnswer{w}, r, err)
			return
		}
		select {
		case s.places <- struct{}{}:
			defer func() { <-s.places }()
		default:
			refuse(w, http.StatusTooManyRequests, "the server is busy with %s; try again in a moment", report.Count(cap(s.places), "request"))
			return
		}
		out := answerTo(w, r)
		if !s.awaitTurn(r.Context(), out.progress) {
			return
		}
		answer, err := work(r.Context(), request, out.progress)
		<-s.turns
		if err != nil {
			s.fail(out, r, err)
			return
		}
		out.succeed(answer)
	}
}

// largeBody is the size from which the garbage of decoding a body, some four times its size, is worth a collection.
const largeBody = 1 << 20

func (s *Server) receive(w http.ResponseWriter, r *http.Request, in *body, request any) error {
	if err := in.read(w, r); err != nil {
		return err
	}
	if in.held >= largeBody {
		s.decoding.Lock()
		defer s.decoding.Unlock()
		defer debug.FreeOSMemory()
	}
	return in.decode(request)
}

// awaitTurn holds work back until a worker is free, since it copies the request. It reports false if the client has left.
func (s *Server) awaitTurn(ctx context.Context, tell progress) bool {
	select {
	case s.turns <- struct{}{}:
	default:
		tell("waiting for its turn", 0)
		select {
		case s.turns <- struct{}{}:
		case <-ctx.Done():
			return false
		}
	}
	tell("reading", 0)
	return true
}

func (s *Server) fail(out answer, r *http.Request, err error) {
	if fault, ok := errors.AsType[*source.Error](err); ok {
		out.fail(http.StatusBadRequest, fault)
		return
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		out.fail(refused.status, &source.Error{Message: refused.message})
		return
	}
	if r.Context().Err() == nil {
		fmt.Fprint(s.config.Log, report.Error(fmt.Errorf("%s: %w", r.URL.Path, err)))
	}
	out.fail(http.StatusInternalServerError, &source.Error{Message: err.Error()})
}
