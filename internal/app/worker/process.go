package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/ada/ada/internal/source"
)

// grace is how long past its time-out a job may take to answer with what it has.
const grace = 2 * time.Second

// process is a worker as its parent sees it. It leads a process group, so that ending it ends what it started.
type process struct {
	cmd      *exec.Cmd
	orders   *os.File
	out      *sender
	frames   chan frame // closed when the worker has ended
	stderr   crashReport
	resident int64 // bytes, when last measured
	ended    bool
}

func start() (_ *process, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot start a worker: %w", err)
		}
	}()
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	theirOrders, orders, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirOrders.Close()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		orders.Close()
		return nil, err
	}
	defer theirAnswers.Close()

	w := &process{cmd: exec.Command(self, marker), orders: orders, out: newSender(orders), frames: make(chan frame)}
	// glibc would keep a heap for each thread that calls Z3, and a job moves between threads. The user's own setting wins.
	w.cmd.Env = append([]string{"MALLOC_ARENA_MAX=1"}, os.Environ()...)
	w.cmd.ExtraFiles = []*os.File{theirOrders, theirAnswers}
	w.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	w.cmd.Stderr, w.cmd.WaitDelay = &w.stderr, grace
	if os.Getenv("ADA_DEBUG") != "" {
		w.cmd.Stderr = io.MultiWriter(&w.stderr, os.Stderr)
	}
	if err := w.cmd.Start(); err != nil {
		orders.Close()
		answers.Close()
		return nil, err
	}
	go func() {
		receive(answers, func(f frame) { w.frames <- f })
		answers.Close()
		close(w.frames)
	}()
	return w, nil
}

func (w *process) end() {
	if w.ended {
		return
	}
	w.ended = true
	_ = syscall.Kill(-w.cmd.Process.Pid, syscall.SIGKILL) // before Wait, after which the id could be another's
	_ = w.cmd.Wait()
	w.orders.Close()
	for range w.frames {
	}
}

// supervise sees one job through. Unless the job itself answers, it ends the worker.
func (w *process) supervise(ctx context.Context, o order, input []byte, call Call) (output []byte, err error) {
	answered := false
	defer func() {
		if !answered {
			w.end()
		}
	}()
	go w.out.send(frameOf(tagOrder, o), frame{tagInput, input}, frame{tagData, call.Data})
	var overdue <-chan time.Time
	if o.Timeout > 0 && o.Timeout+grace > 0 {
		overdue = time.After(o.Timeout + grace - o.Spent)
	}
	measure := time.NewTicker(measureInterval)
	defer measure.Stop()
	unreadable := make(chan error, 1)
	for {
		select {
		case <-ctx.Done():
			return output, ctx.Err()
		case err := <-unreadable:
			return output, source.Unreadable("-", err)
		case <-overdue:
			return output, outOfTime(o.Timeout)
		case <-measure.C:
			w.resident = residentMemory(w.cmd.Process.Pid)
			if w.resident > o.Memory {
				return output, outOfMemory(o.Memory)
			}
		case f, alive := <-w.frames:
			if !alive {
				w.end()
				return output, fmt.Errorf("internal fault: the worker ended (%v)%s", w.cmd.ProcessState, w.stderr.cause())
			}
			switch f.tag {
			case tagOutput:
				answered = true
				return f.body, nil
			case tagFailure:
				var failed failure
				if err := json.Unmarshal(f.body, &failed); err != nil {
					return output, err
				}
				answered = true
				return output, failed.err()
			case tagProvisional:
				output = f.body
			case tagStopClock:
				overdue = nil
			case tagWantStdin:
				go w.feed(call.Stdin, unreadable)
			default:
				if err := call.pass(f); err != nil {
					return output, err
				}
			}
		}
	}
}

// feed sends the next piece of stdin, which may take any time to come.
func (w *process) feed(stdin io.Reader, unreadable chan<- error) {
	if stdin == nil {
		stdin = strings.NewReader("")
	}
	chunk := make([]byte, 64<<10)
	n, err := io.ReadAtLeast(stdin, chunk, 1)
	if err != nil && err != io.EOF {
		unreadable <- err
		return
	}
	w.out.send(frame{tagStdin, chunk[:n]})
}

// pass hands output or progress to whom the call names for it.
func (c Call) pass(f frame) (err error) {
	switch {
	case f.tag == tagStdout && c.Stdout != nil:
		_, err = c.Stdout.Write(f.body)
	case f.tag == tagStderr && c.Stderr != nil:
		_, err = c.Stderr.Write(f.body)
	case f.tag == tagProgress && c.Progress != nil:
		var p progress
		err = json.Unmarshal(f.body, &p)
		if err == nil {
			c.Progress(p.Phase, p.States)
		}
	}
	return err
}

// crashReport keeps the start of what a worker prints on standard error, which it does only as it crashes.
type crashReport struct{ text []byte }

func (l *crashReport) Write(p []byte) (int, error) {
	l.text = append(l.text, p[:min(len(p), 300-len(l.text))]...)
	return len(p), nil
}

func (l *crashReport) cause() string {
	line, _, _ := bytes.Cut(bytes.TrimSpace(l.text), []byte("\n"))
	if len(line) == 0 {
		return ""
	}
	return ": " + source.Printable(string(line)) + "; ADA_DEBUG=1 shows the rest"
}
