package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/source"
)

const (
	// maxBody leaves room for the escapes in a model of the largest size.
	maxBody = source.MaxBytes / 2 * 3
	// A body is read in chunks. The first costs about as much as its connection, and doesn't count against
	// Config.QueueMemory, so large requests never lock out a small one.
	chunkSize = 64 << 10
)

// body is a request's bytes. It holds room for them in the server's memory until it is released.
type body struct {
	server *Server
	chunks [][]byte
	held   int64
}

func (b *body) release() {
	b.server.room.Release(b.held)
	b.chunks, b.held = nil, 0
}

// read takes room as the bytes arrive, so an upload that stalls holds only what it has sent.
// It reads to the end, from when on net/http notices a client that leaves.
func (b *body) read(w http.ResponseWriter, r *http.Request) error {
	config := b.server.config
	limit := min(maxBody, config.QueueMemory)
	tooLarge := refusalf(http.StatusRequestEntityTooLarge, "the request is larger than the limit of %v", worker.Bytes(limit))
	if r.ContentLength > limit {
		return tooLarge
	}
	control := http.NewResponseController(w)
	err := b.readChunks(&timedReader{http.MaxBytesReader(w, r.Body, limit), control, config.UploadTimeout, time.Now().Add(sendTime)})
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		_ = control.SetReadDeadline(time.Time{})
		return nil
	case isTooLarge:
		return tooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refusalf(http.StatusRequestTimeout, "the request came too slowly: it may take %v, with no pause over %v", sendTime, config.UploadTimeout)
	case errors.Is(err, errNoRoom):
		return refusalf(http.StatusTooManyRequests, "the server is busy with requests of %v; try again in a moment", worker.Bytes(config.QueueMemory))
	}
	return badRequest("cannot read it: %v", err)
}

var errNoRoom = errors.New("no room for the body")

func (b *body) readChunks(in io.Reader) error {
	for {
		chunk := bytes.NewBuffer(make([]byte, 0, chunkSize+bytes.MinRead))
		n, err := chunk.ReadFrom(io.LimitReader(in, chunkSize))
		if n == 0 || err != nil {
			return err
		}
		if len(b.chunks) > 0 {
			if !b.server.room.TryAcquire(n) {
				b.release()
				_, _ = io.Copy(io.Discard, in) // a browser reads no answer until it has sent all
				return errNoRoom
			}
			b.held += n
		}
		b.chunks = append(b.chunks, chunk.Bytes())
	}
}

// timedReader fails if a client pauses for too long, or hasn't finished by the end.
type timedReader struct {
	body    io.Reader
	control *http.ResponseController
	pause   time.Duration // 0 is no limit
	end     time.Time
}

func (t *timedReader) Read(p []byte) (int, error) {
	deadline := t.end
	if t.pause > 0 && t.pause < time.Until(t.end) {
		deadline = time.Now().Add(t.pause)
	}
	_ = t.control.SetReadDeadline(deadline)
	return t.body.Read(p)
}

// decode turns the bytes into a request, which takes their place in memory.
func (b *body) decode(request any) error {
	text := bytes.Join(b.chunks, nil)
	b.chunks = nil
	if !bytes.HasPrefix(text, []byte("{")) {
		text, _ = io.ReadAll(source.Unicode(bytes.NewReader(text))) // memory can always be read
	}
	if !utf8.Valid(text) {
		return badRequest("it is not UTF-8 text")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		return explain(err, text)
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return badRequest("there is more after its JSON object")
	}
	return nil
}

const requestShape = `send JSON, as in {"model": "<the file's text>"}`

var kindsOfValues = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
	reflect.Bool: "true or false", reflect.Int: "a whole number",
}

func explain(err error, body []byte) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return badRequest("it must be an object; %s", requestShape)
		}
		return badRequest("%q must be %s", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], kindsOfValues[wrong.Type.Kind()])
	}
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		text := source.Text{File: "request", Line: 1, Body: string(body)}
		return text.Errorf(source.Span{From: int(fault.Offset) - 1, To: int(fault.Offset)}, "%v; %s", err, requestShape)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return badRequest("it is empty or cut short; %s", requestShape)
	}
	return badRequest("%.200s; /api/v1/openapi.json lists the fields", strings.TrimPrefix(err.Error(), "json: "))
}

func badRequest(format string, args ...any) error {
	return source.Errorf("request", 0, format, args...)
}

// refusal is an error with a status of its own.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refusalf(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}
