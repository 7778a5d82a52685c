package web_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

// stall announces a request of some size, sends the first bytes of it, and returns a function that waits for the response.
func (s *server) stall(size, sent int) func() response {
	connection := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	s.t.Cleanup(func() { connection.Close() })
	must(fmt.Fprintf(connection, "POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%*s", size, sent, "{"))
	return func() response {
		got := must(http.ReadResponse(bufio.NewReader(connection), nil)) //nolint:bodyclose // the connection is closed
		return response{got.StatusCode, got.Header, string(must(io.ReadAll(got.Body)))}
	}
}

// padded is a model with white space after it.
func padded(model string, size int) string { return model + strings.Repeat(" ", size-len(model)) }

func TestStalledUploadsLockNoOneOut(t *testing.T) {
	s := serve(t, "--jobs", "1", "--queue", "1", "--queue-memory", "4MB", "--upload-timeout", "0")
	for range 20 {
		s.stall(3<<20, 100)
	}
	s.call("/api/v1/check", object{"model": padded(example("loan.pnml"), 3<<20)}).is(t, 200, `"verdict":"violated"`)
}

func TestAStalledUploadIsTimedOut(t *testing.T) {
	serve(t, "--upload-timeout", "50ms").stall(1000, 100)().is(t, 408, `no pause over 50ms`)
}

func TestTheBytesInWaitingAreBounded(t *testing.T) {
	s := serve(t, "--jobs", "2", "--queue-memory", "4MB", "--timeout", "0")
	ctx, leave := context.WithCancel(t.Context())
	s.begin(ctx, padded(endless, 4<<20-1000))
	large := object{"model": padded(example("loan.pnml"), 2<<20)}
	s.call("/api/v1/check", large).is(t, 429, `busy with requests of 4 MB`)
	s.call("/api/v1/check", object{"model": example("loan.pnml")}).is(t, 200, `"verdict":"violated"`)
	s.stall(5<<20, 1)().is(t, 413, `limit of 4 MB`)
	leave()
	await(t, "room for the bytes", func() bool { return s.call("/api/v1/check", large).status == 200 })
}

func TestProgressComesBeforeTheAnswer(t *testing.T) {
	s := serve(t)
	for model, want := range map[string]string{example("loan.pnml"): `"verdict":"violated"`, "{": `"error":.*"status":400`} {
		request := s.request("/api/v1/check", object{"model": model})
		request.Header.Set("Accept", "application/x-ndjson")
		got := must(s.client.Do(request)) //nolint:bodyclose // it is closed below
		response{got.StatusCode, got.Header, string(must(io.ReadAll(got.Body)))}.is(t, 200, `^(\{"progress":\{"count":\d+,"phase":"[^"]+"\}\}\n)+\{.*`+want+`.*\n$`)
		got.Body.Close()
	}
}
