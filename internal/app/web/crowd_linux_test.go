package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func procStatus(pid int, field string) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\n"+field+":")
	n, _ := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(rest))
	return n
}

func (s *server) workers() (pids []int) {
	for _, dir := range must(filepath.Glob("/proc/[0-9]*")) {
		if pid := must(strconv.Atoi(filepath.Base(dir))); procStatus(pid, "PPid") == s.Process.Pid {
			pids = append(pids, pid)
		}
	}
	return pids
}

const needsZ3 = `{"states": [{"id": 0, "initial": true}, {"id": 1, "final": true}],
	"transitions": [{"source": 0, "target": 1, "guard": "3 * x' + 5 * y' == x + SUM && 2 * x' > 7 * y' && y' > y"}],
	"variables": [{"name": "x", "type": "int", "initial": 0}, {"name": "y", "type": "int", "initial": 0}]}`

// question has an answer that is known by construction, and that fits no other question.
func question(i int) (route string, request object, want string) {
	n := strconv.Itoa(1000 + i)
	switch i % 4 {
	case 0:
		return "check", object{"model": strings.ReplaceAll(example("loan.pnml"), " 5000\"", " "+n+"\"")}, `"verdict":"violated".*"when":\{"text":"amount == ` + n + `"`
	case 1:
		return "check", object{"model": strings.ReplaceAll(needsZ3, "SUM", n), "name": n, "property": "E F final"}, `"model":"` + n + `".*"verdict":"holds"`
	case 2:
		return "hyper", object{"systems": []object{{"name": n, "model": example("hyper/routes.txt")}}, "formula": example("hyper/routes.hq")}, `\["` + n + `"\].*"verdict":"holds"`
	default:
		return "check", object{"model": example("loan-mended.pnml"), "name": n}, `"model":"` + n + `".*"verdict":"holds"`
	}
}

// crowd has 8 clients share the questions from one number up to another, and holds each answer against the right one.
func (s *server) crowd(from, to int) {
	var clients sync.WaitGroup
	var asked atomic.Int64
	for range 8 {
		clients.Go(func() {
			for i := from + int(asked.Add(1)) - 1; i < to; i = from + int(asked.Add(1)) - 1 {
				route, request, want := question(i)
				s.call("/api/v1/"+route, request).is(s.t, 200, want)
			}
		})
	}
	clients.Wait()
}

func TestAKilledWorkerCostsOneRequest(t *testing.T) {
	s := serve(t, "--jobs", "2", "--timeout", "0")
	doomed, victim := s.begin(t.Context(), endless), 0
	await(t, "a worker in Z3", func() bool {
		for _, victim = range s.workers() {
			maps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", victim))
			return strings.Contains(string(maps), "libz3")
		}
		return false
	})
	var others sync.WaitGroup
	s.crowd(0, 8)
	others.Go(func() { s.crowd(8, 64) })
	must(0, syscall.Kill(victim, syscall.SIGKILL))
	(<-doomed).is(t, 500, `the worker ended`)
	others.Wait()
	if log := s.logged(); strings.Count(log, "the worker ended") != 1 {
		t.Errorf("the log has %q", log)
	}
}

// BenchmarkCrowd reports the resident memory of the server and its workers after each quarter of 1,000 requests an iteration.
func BenchmarkCrowd(b *testing.B) {
	s, quarter := serve(b, "--jobs", "2"), 250*b.N
	for i := range 4 {
		s.crowd(i*quarter, (i+1)*quarter)
		workers := 0
		for _, pid := range s.workers() {
			workers += procStatus(pid, "VmRSS")
		}
		b.ReportMetric(float64(procStatus(s.Process.Pid, "VmRSS"))/1024, fmt.Sprintf("server-MB-%d/4", i+1))
		b.ReportMetric(float64(workers)/1024, fmt.Sprintf("workers-MB-%d/4", i+1))
	}
	b.ReportMetric(float64(4*quarter)/b.Elapsed().Seconds(), "requests/s")
}

// BenchmarkLargeRequests reports the server's peak memory while requests of 40 MB arrive at once and wait behind an endless check.
func BenchmarkLargeRequests(b *testing.B) {
	for _, clients := range []int{8, 32} {
		b.Run(strconv.Itoa(clients), func(b *testing.B) {
			s := serve(b, "--jobs", "1", "--timeout", "0")
			s.begin(b.Context(), endless)
			body := string(must(json.Marshal(object{"model": padded(example("loan.pnml"), 40<<20)})))
			var sent sync.WaitGroup
			var waiting atomic.Int64
			for range clients {
				sent.Go(func() {
					request := s.request("/api/v1/check", body).WithContext(b.Context())
					request.Header.Set("Accept", "application/x-ndjson")
					got := must(s.client.Do(request)) //nolint:bodyclose // it waits until the benchmark ends
					if got.StatusCode == http.StatusOK {
						waiting.Add(1)
					}
				})
			}
			sent.Wait()
			b.ReportMetric(float64(waiting.Load()), "waiting")
			b.ReportMetric(float64(procStatus(s.Process.Pid, "VmRSS"))/1024, "MB-waiting")
			b.ReportMetric(float64(procStatus(s.Process.Pid, "VmHWM"))/1024, "MB-peak")
		})
	}
}

// BenchmarkStalledUploads reports how long a check takes beside 200 uploads that stall, and when the last of those is ended.
func BenchmarkStalledUploads(b *testing.B) {
	s, start := serve(b, "--jobs", "2"), time.Now()
	var stalled []func() response
	for range 200 {
		stalled = append(stalled, s.stall(40<<20, 1000))
	}
	asked := time.Now()
	s.call("/api/v1/check", object{"model": example("loan.pnml")}).is(b, 200, `"verdict":"violated"`)
	b.ReportMetric(float64(time.Since(asked).Milliseconds()), "ms-to-answer")
	for _, wait := range stalled {
		wait().is(b, 408, `too slowly`)
	}
	b.ReportMetric(time.Since(start).Seconds(), "s-to-end-them")
	b.ReportMetric(float64(procStatus(s.Process.Pid, "VmHWM"))/1024, "MB-peak")
}
