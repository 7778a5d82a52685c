package web_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ada/ada/examples"
	"github.com/ada/ada/internal/app/cli"
)

// TestMain puts ada on the PATH: these tests use the program as its users do.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"ada": func() { os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// endless asks whether every Collatz sequence ends.
const endless = `{
  "states": [{"id": 0, "initial": true}, {"id": 1}, {"id": 2, "final": true}],
  "transitions": [
    {"source": 0, "target": 1, "guard": "x' > 0"},
    {"source": 1, "target": 1, "guard": "2 * x' == x"},
    {"source": 1, "target": 1, "guard": "x % 2 == 1 && x' == 3 * x + 1"},
    {"source": 1, "target": 2, "guard": "x == 1"}
  ],
  "variables": [{"name": "x", "type": "int", "initial": 0}]
}`

type object = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) string { return string(must(examples.FS.ReadFile(name))) }

// ada runs a command, and returns its standard output whatever its verdict.
func ada(t testing.TB, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "ada", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if status := cmd.ProcessState.ExitCode(); status != 0 && status != 1 && status != 3 {
		t.Fatalf("ada %q: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

// server is a running ada serve.
type server struct {
	*exec.Cmd
	t      testing.TB
	url    string
	log    string // the file of its standard error
	client *http.Client
}

func serve(t testing.TB, flags ...string) *server {
	t.Helper()
	log := must(os.CreateTemp(t.TempDir(), ""))
	defer log.Close()
	s := &server{
		Cmd: exec.CommandContext(t.Context(), "ada", append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...), t: t, log: log.Name(),
		client: &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{ExpectContinueTimeout: time.Minute, MaxIdleConnsPerHost: 8}},
	}
	s.Stderr = log
	stdout := must(s.StdoutPipe())
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	s.url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	if s.url == "" {
		t.Fatalf("ada serve printed %q and %q", line, s.logged())
	}
	return s
}

func (s *server) logged() string { return string(must(os.ReadFile(s.log))) }

// response has the status 0, and the error as its body, if there was none.
type response struct {
	status int
	header http.Header
	body   string
}

// request is a GET if body is nil. A string is sent as it is, and anything else as JSON.
func (s *server) request(path string, body any) *http.Request {
	if body == nil {
		return must(http.NewRequest(http.MethodGet, s.url+path, nil))
	}
	text, ok := body.(string)
	if !ok {
		text = string(must(json.Marshal(body)))
	}
	return must(http.NewRequest(http.MethodPost, s.url+path, strings.NewReader(text)))
}

// send also holds the response against the OpenAPI description.
func (s *server) send(request *http.Request) response {
	s.t.Helper()
	got, err := s.client.Do(request)
	if err != nil {
		return response{body: err.Error()}
	}
	defer got.Body.Close()
	body, err := io.ReadAll(got.Body)
	if err != nil {
		return response{body: err.Error()}
	}
	r := response{got.StatusCode, got.Header, string(body)}
	if err := conforms(request, r); err != nil {
		s.t.Errorf("%s %s gives %d %.300s\nagainst openapi.json: %.600v", request.Method, request.URL.Path, r.status, r.body, err)
	}
	return r
}

func (s *server) call(path string, body any) response {
	s.t.Helper()
	return s.send(s.request(path, body))
}

// begin returns once the check of a model has its place in the queue, which is when its progress starts.
// The response has the last line as its body, and the status that the line gives.
func (s *server) begin(ctx context.Context, model string) <-chan response {
	s.t.Helper()
	request := s.request("/api/v1/check", object{"model": model}).WithContext(ctx)
	request.Header.Set("Accept", "application/x-ndjson")
	got, err := s.client.Do(request) //nolint:bodyclose // the goroutine closes it
	if err != nil || got.StatusCode != http.StatusOK {
		s.t.Fatalf("the check has no place: %v %v", got, err)
	}
	answer := make(chan response, 1)
	go func() {
		defer got.Body.Close()
		body, err := io.ReadAll(got.Body)
		if err != nil {
			answer <- response{body: err.Error()}
			return
		}
		last := struct{ Status int }{http.StatusOK}
		line := body[bytes.LastIndexByte(bytes.TrimSpace(body), '\n')+1:]
		must(0, json.Unmarshal(line, &last))
		answer <- response{last.Status, got.Header, string(line)}
	}()
	return answer
}

// is demands a status, and a pattern in the body.
func (r response) is(t testing.TB, status int, pattern string) {
	t.Helper()
	if r.status != status || !regexp.MustCompile(pattern).MatchString(r.body) {
		t.Errorf("got %d %.500s\nwant %d /%s/", r.status, r.body, status, pattern)
	}
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func readFile(path string) string { return string(must(os.ReadFile(path))) }
