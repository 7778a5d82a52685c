package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/ada/ada/internal/source"
)

// answer is the response to a request that has its place in the queue.
type answer interface {
	progress(phase string, count int)
	succeed(line []byte)
	fail(status int, fault *source.Error)
}

const linesType = "application/x-ndjson"

func answerTo(w http.ResponseWriter, r *http.Request) answer {
	if !strings.Contains(r.Header.Get("Accept"), linesType) {
		return plainAnswer{w}
	}
	w.Header().Set("Content-Type", linesType)
	return &streamedAnswer{w: w}
}

// plainAnswer is one JSON value, with a status to match.
type plainAnswer struct{ w http.ResponseWriter }

func (plainAnswer) progress(string, int) {}

func (a plainAnswer) succeed(line []byte) { reply(a.w, http.StatusOK, line) }

func (a plainAnswer) fail(status int, fault *source.Error) {
	if status == http.StatusTooManyRequests {
		a.w.Header().Set("Retry-After", "1")
	}
	reply(a.w, status, plainLine(map[string]any{"error": fault}))
}

// streamedAnswer is lines of progress, and then the line that a plainAnswer would be. Its status is always 200.
type streamedAnswer struct {
	mu sync.Mutex          // progress also comes from the goroutine that feeds a worker, which may outlast the work
	w  http.ResponseWriter // nil after the last line
}

func (a *streamedAnswer) progress(phase string, count int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.w != nil {
		send(a.w, plainLine(map[string]any{"progress": map[string]any{"phase": phase, "count": count}}))
		_ = http.NewResponseController(a.w).Flush()
	}
}

func (a *streamedAnswer) succeed(line []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	send(a.w, line)
	a.w = nil
}

func (a *streamedAnswer) fail(status int, fault *source.Error) {
	a.succeed(plainLine(map[string]any{"error": fault, "status": status}))
}

// sendTime bounds how long a client may take to send a request, or to read an answer.
const sendTime = time.Minute

func send(w http.ResponseWriter, text []byte) {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(sendTime))
	_, _ = w.Write(text) // a client that has left needs no answer
	_ = control.SetWriteDeadline(time.Time{})
}

func reply(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	send(w, body)
}

func refuse(w http.ResponseWriter, status int, format string, args ...any) {
	plainAnswer{w}.fail(status, &source.Error{Message: fmt.Sprintf(format, args...)})
}

func jsonLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}

// plainLine is jsonLine for strings and integers, which always marshal.
func plainLine(value any) []byte {
	line, _ := jsonLine(value)
	return line
}
