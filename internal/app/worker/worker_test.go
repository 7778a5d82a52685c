package worker

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/ada/ada/internal/source"
)

// act does what it is told, and answers with its process id.
var act = Register("act", func(ctx context.Context, s *Session, what string) (int, error) {
	if err := s.Provisional(-1); err != nil {
		return 0, err
	}
	switch what {
	case "refuse":
		return 0, source.Errorf("m.json", 3, "bad")
	case "fail":
		return 0, errors.New("no solver")
	case "panic":
		panic("out of range")
	case "wait":
		<-ctx.Done()
	case "copy":
		fmt.Println("noise")
		s.Progress()("copying", 7)
		fmt.Fprintf(s.Stderr, "%s", s.Data)
		if _, err := io.Copy(s.Stdout, s.Stdin); err != nil {
			return 0, err
		}
	case "hoard":
		var hoard [][]byte
		for range 500 {
			hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20))
			time.Sleep(time.Millisecond)
		}
		return len(hoard), nil
	case "hang":
		child := exec.Command("sleep", "60")
		if err := child.Start(); err != nil {
			return 0, err
		}
		fmt.Fprintln(s.Stdout, os.Getpid(), child.Process.Pid)
		time.Sleep(time.Minute)
	}
	return os.Getpid(), nil
})

func TestMain(m *testing.M) {
	Serve()
	if os.Getenv("BE_A_PARENT") != "" {
		_, _ = act.Run(context.Background(), NewPool(1, 0), "hang", Call{Stdout: os.Stdout})
	}
	os.Exit(m.Run())
}

func newPool(t *testing.T, memory int64) *Pool {
	pool := NewPool(1, memory)
	t.Cleanup(pool.Close)
	return pool
}

func demandEnded(t *testing.T, pids ...int) {
	t.Helper()
	for _, pid := range pids {
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
			stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
			if syscall.Kill(pid, 0) != nil || bytes.Contains(stat, []byte(") Z")) {
				break
			}
			if time.Now().After(deadline) {
				t.Fatalf("process %d lives on", pid)
			}
		}
	}
}

// hang starts a job that doesn't end, and returns the ids of its worker and of that one's child.
func hang(ctx context.Context, t *testing.T, pool *Pool, timeout time.Duration) (worker, child int, ended chan error) {
	r, w := io.Pipe()
	ended = make(chan error, 1)
	go func() {
		_, err := act.Run(ctx, pool, "hang", Call{Stdout: w, Timeout: timeout})
		w.CloseWithError(err)
		ended <- err
	}()
	if _, err := fmt.Fscan(bufio.NewReader(r), &worker, &child); err != nil {
		t.Fatal(err)
	}
	return worker, child, ended
}

func TestOneWorkerServesManyJobsAndKeepsTheirErrors(t *testing.T) {
	pool := newPool(t, 0)
	first, _ := act.Run(t.Context(), pool, "", Call{})
	_, err := act.Run(t.Context(), pool, "refuse", Call{})
	if input, ok := errors.AsType[*source.Error](err); !ok || input.Line != 3 {
		t.Errorf("refusal: %#v", err)
	}
	if _, err := act.Run(t.Context(), pool, "fail", Call{}); fmt.Sprint(err) != "no solver" {
		t.Errorf("failure: %v", err)
	}
	last, err := act.Run(t.Context(), pool, "wait", Call{Timeout: time.Millisecond})
	if err != nil || first != last || first == os.Getpid() {
		t.Fatalf("workers %d and %d, %v", first, last, err)
	}
	pool.Close()
	demandEnded(t, first)
}

func TestStreamsAndProgressReachTheCaller(t *testing.T) {
	text := strings.Repeat("\xffrow\n", 100_000)
	var stdout, stderr, shown bytes.Buffer
	call := Call{Data: []byte("note"), Stdin: strings.NewReader(text), Stdout: &stdout, Stderr: &stderr, Progress: func(phase string, n int) { fmt.Fprint(&shown, phase, n) }}
	pool := newPool(t, 0)
	if _, err := act.Run(t.Context(), pool, "copy", call); err != nil || stdout.String() != text || stderr.String() != "note" || shown.String() != "copying7" {
		t.Errorf("%v, %d bytes, %q, %q", err, stdout.Len(), &stderr, &shown)
	}
	_, err := act.Run(t.Context(), pool, "copy", Call{Stdin: iotest.ErrReader(syscall.EIO)})
	if _, ok := errors.AsType[*source.Error](err); !ok {
		t.Errorf("a failed read must not pass for the end of input: %v", err)
	}
}

func TestACrashCostsOneJob(t *testing.T) {
	pool := newPool(t, 0)
	_, err := act.Run(t.Context(), pool, "panic", Call{})
	if text := fmt.Sprint(err); !strings.Contains(text, "panic: out of range") || strings.Contains(text, "goroutine") {
		t.Errorf("panic: %v", err)
	}
	worker, child, ended := hang(t.Context(), t, pool, 0)
	_ = syscall.Kill(worker, syscall.SIGKILL)
	if err := <-ended; !strings.Contains(fmt.Sprint(err), "signal: killed") {
		t.Errorf("kill: %v", err)
	}
	demandEnded(t, child)
	if _, err := act.Run(t.Context(), pool, "", Call{}); err != nil {
		t.Error(err)
	}
}

func TestAJobThatIgnoresItsTimeoutIsEnded(t *testing.T) {
	worker, child, ended := hang(t.Context(), t, newPool(t, 0), time.Second)
	if limit, ok := errors.AsType[*LimitError](<-ended); !ok || !strings.Contains(limit.Reason, "1s") {
		t.Errorf("limit: %v", limit)
	}
	demandEnded(t, worker, child)
}

func TestAJobPastItsMemoryIsEndedAndLeavesItsProvisionalAnswer(t *testing.T) {
	out, err := act.Run(t.Context(), newPool(t, 100<<20), "hoard", Call{})
	if limit, ok := errors.AsType[*LimitError](err); !ok || !strings.Contains(limit.Reason, "100 MB") || out != -1 {
		t.Errorf("%d, %v", out, err)
	}
}

func TestCancellingEndsTheWorkerAndItsChildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	worker, child, ended := hang(ctx, t, newPool(t, 0), 0)
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	demandEnded(t, worker, child)
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "BE_A_PARENT=1")
	out, err := parent.StdoutPipe()
	if err := errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	var worker, child int
	_, err = fmt.Fscan(out, &worker, &child)
	if err := errors.Join(err, parent.Process.Kill()); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait()
	demandEnded(t, worker, child)
}

func TestBytes(t *testing.T) {
	for text, want := range map[string]Bytes{"0": 0, "512MB": 512 << 20, "2g": 2 << 30, "1.5 GiB": 3 << 29, "2097152": 2 << 20, "512": -1, "-1G": -1, "NaN": -1, "": -1, "G": -1, "1e30T": -1} {
		got := Bytes(-1)
		if err := got.Set(text); got != want || (err != nil) != (want < 0) {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
}
