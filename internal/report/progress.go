package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/ada/ada/internal/source"
)

// Progress says on standard error what is going on, from a second after it starts. A terminal gets one line that is
// redrawn, and a log a line now and then. ADA_NO_PROGRESS turns it off. It is safe for concurrent use.
type Progress struct {
	out      io.Writer
	terminal *os.File
	start    time.Time

	mu    sync.Mutex
	timer *time.Timer
	text  string
	shown bool
}

// NewProgress starts the clock. Close it when the work ends.
func NewProgress(stderr io.Writer) *Progress {
	p := &Progress{out: stderr, terminal: terminal(stderr), start: time.Now()}
	if os.Getenv("ADA_NO_PROGRESS") == "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = time.AfterFunc(time.Second, p.draw)
	}
	return p
}

// For returns the function through which the work on a subject tells its phase, and its states if they are above 0.
func (p *Progress) For(subject string) func(phase string, states int) {
	tell := func(phase string, states int) {
		if states > 0 {
			phase += " (" + Count(states, "state") + ")"
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.text = source.Printable(subject + ": " + phase)
	}
	tell("working", 0)
	return tell
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	line := []rune(fmt.Sprintf("[%d s] %s", int(time.Since(p.start).Seconds()), p.text))
	switch {
	case p.text == "": // waiting for input, perhaps from this terminal
		p.timer.Reset(time.Second)
	case p.terminal == nil:
		fmt.Fprintln(p.out, string(line))
		p.timer.Reset(30 * time.Second)
	default:
		// A line that wraps can't be redrawn, so leave room even for the echo of Ctrl-C.
		if columns, _, err := term.GetSize(int(p.terminal.Fd())); err == nil && columns > 20 && len(line) > columns-3 {
			line = []rune(string(line[:8]) + "..." + string(line[len(line)-columns+14:]))
		}
		fmt.Fprint(p.out, "\r\x1b[K", string(line))
		p.shown = true
		p.timer.Reset(200 * time.Millisecond)
	}
}

func (p *Progress) erase() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.shown = false
	}
}

// Print writes whole lines to w, which may be the same terminal, with the progress line out of their way.
func (p *Progress) Print(w io.Writer, lines []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	_, err := w.Write(lines)
	return err
}

// Close takes the line away for good.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	p.erase()
}

// Bar shows how many of some things are done. Their total is 0 if it isn't known.
func Bar(done, total int, thing string) string {
	const width = 20
	if total == 0 {
		return source.Count(done, thing)
	}
	full := width * done / total
	return fmt.Sprintf("[%s%s] %s of %s", strings.Repeat("#", full), strings.Repeat("-", width-full), source.Digits(done), source.Count(total, thing))
}

// Around returns a writer for whole lines, which Prints them to w.
func (p *Progress) Around(w io.Writer) io.Writer { return around{p, w} }

type around struct {
	progress *Progress
	w        io.Writer
}

func (a around) Write(lines []byte) (int, error) {
	if err := a.progress.Print(a.w, lines); err != nil {
		return 0, err
	}
	return len(lines), nil
}
