package worker

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"
)

// marker is the only argument of a worker.
const marker = "__worker"

// The worker's ends of the pipes: a child's extra files are numbered from 3.
const ordersFD, answersFD = 3, 4

// Serve does jobs and never returns if this process was started as a worker. In any other it does nothing.
func Serve() {
	if len(os.Args) != 2 || os.Args[1] != marker {
		return
	}
	syscall.CloseOnExec(ordersFD)
	syscall.CloseOnExec(answersFD)
	orders, stdin := make(chan frame, 3), make(chan []byte, 1)
	go func() {
		receive(os.NewFile(ordersFD, "orders"), func(f frame) {
			if f.tag == tagStdin {
				stdin <- f.body
			} else {
				orders <- f
			}
		})
		// The parent is gone, however it ended. What this process started goes with it.
		_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL)
		os.Exit(1)
	}()
	out := newSender(os.NewFile(answersFD, "answers"))
	var ballast []byte
	for {
		head, input, data := <-orders, <-orders, <-orders
		s := newSession(data.body, out.send)
		s.Stdin = &stdinReader{out: out, chunks: stdin}
		if output, err := s.do(head.body, input.body); err != nil {
			out.send(frameOf(tagFailure, failureOf(err)))
		} else {
			out.send(frame{tagOutput, output})
		}
		for _, cleanup := range s.cleanups {
			cleanup()
		}
		// The collector paces itself by the live heap. Never touched, this takes no memory, and it spares a batch of
		// small jobs most collections. It comes after the first job, because allocating it starts one.
		if ballast == nil {
			ballast = make([]byte, 8<<20)
		}
		runtime.KeepAlive(ballast)
	}
}

// Session is the worker's side of one run of a job.
type Session struct {
	Data []byte // the Call's

	// These lead to the Call's. Each Write is a message, so buffer small ones.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	send     func(...frame)
	cleanups []func()
	memory   int64 // its limit, in a worker
}

func newSession(data []byte, send func(...frame)) *Session {
	return &Session{Data: data, Stdout: frameWriter{send, tagStdout}, Stderr: frameWriter{send, tagStderr}, send: send}
}

func (s *Session) do(head, input []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(head, &o); err != nil {
		return nil, err
	}
	// Near the limit the collector works harder, so that garbage doesn't count against a job.
	debug.SetMemoryLimit(o.Memory / 10 * 9)
	s.memory = o.Memory
	ctx := context.Background()
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Timeout-o.Spent)
		defer cancel()
	}
	output, err := kinds[o.Kind](ctx, s, input)
	if err != nil {
		return nil, err
	}
	return json.Marshal(output)
}

// Progress returns a function that tells the parent how far the job is. It is cheap to call often, from one goroutine.
func (s *Session) Progress() func(phase string, states int) {
	const interval = 100 * time.Millisecond
	var last time.Time
	var lastPhase string
	return func(phase string, states int) {
		if phase != lastPhase || time.Since(last) > interval {
			last, lastPhase = time.Now(), phase
			s.send(frameOf(tagProgress, progress{phase, states}))
		}
	}
}

// Provisional leaves a value of the job's Out type with the parent, which Run returns if the job gives no other.
func (s *Session) Provisional(out any) error {
	body, err := json.Marshal(out)
	if err == nil {
		s.send(frame{tagProvisional, body})
	}
	return err
}

// StopClock tells the parent that the answer is found, and that the time to write it out doesn't count.
func (s *Session) StopClock() { s.send(frame{tag: tagStopClock}) }

// Cleanup runs f after the answer is sent, when no one waits for it.
func (s *Session) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

type frameWriter struct {
	send func(...frame)
	tag  tag
}

func (o frameWriter) Write(p []byte) (int, error) {
	o.send(frame{o.tag, p})
	return len(p), nil
}

type stdinReader struct {
	out    *sender
	chunks <-chan []byte
	rest   []byte
}

func (in *stdinReader) Read(p []byte) (int, error) {
	if len(in.rest) == 0 {
		in.out.send(frame{tag: tagWantStdin})
		in.rest = <-in.chunks
		if len(in.rest) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(p, in.rest)
	in.rest = in.rest[n:]
	return n, nil
}
