package audit

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func proc(pid int, file string) string {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	return string(data)
}

// workerInZ3 returns the id of a child of r that has loaded Z3.
func (r *run) workerInZ3() (pid int) {
	await(r.t, "a worker that uses Z3", func() bool {
		all, _ := os.ReadDir("/proc")
		for _, entry := range all {
			pid, _ = strconv.Atoi(entry.Name())
			if strings.Contains(proc(pid, "status"), fmt.Sprintf("\nPPid:\t%d\n", r.Process.Pid)) && strings.Contains(proc(pid, "maps"), "libz3") {
				return true
			}
		}
		return false
	})
	return pid
}

func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	await(t, "the end of a child", func() bool { stat := proc(pid, "stat"); return stat == "" || strings.Contains(stat, ") Z") })
}

func TestASignalGivesNoVerdictAndLeavesNoProcess(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		r := ada(t, "check", endless, "--timeout", "0").start()
		worker := r.workerInZ3()
		if err := r.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		r.diesOf(signal)
		awaitEnd(t, worker)
	}
}

func TestAKilledWorkerCostsItsModelAlone(t *testing.T) {
	r := ada(t, "check", endless, sound, "--timeout", "0", "--jobs", "1").start()
	if err := syscall.Kill(r.workerInZ3(), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	r.ends("exit status 4", `(?s)^\S+loan-mended.pnml is sound.*2 models: 1 sound, 1 could not run\n$`, `collatz.json: internal fault: .*killed`)
}

func TestAStuckWorkerGivesUnknownAtTheTimeout(t *testing.T) {
	r := ada(t, "check", endless, "--timeout", "3s", "--json").start()
	worker := r.workerInZ3()
	if err := syscall.Kill(worker, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	r.ends("exit status 3", `"verdict":"unknown","reason":"[^"]*time.*"variables":\[{"name":"x"`, `^\[\d+ s\] \S+collatz.json: `)
	awaitEnd(t, worker)
}

func TestPastTheMemoryLimitTheAnswerIsUnknown(t *testing.T) {
	ada(t, "check", endless, "--max-memory", "2MB").start().ends("exit status 3", `unknown\n.*memory limit of 2 MB`, ``)
}

func TestAClosedPipeEndsAdaQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r := ada(t, "check", sound, endless, "--timeout", "3s", "--jobs", "1", "--json")
	r.Stdout, r.Env = writer, append(os.Environ(), "ADA_NO_PROGRESS=1")
	r.start()
	writer.Close()
	if _, err := bufio.NewReader(reader).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	worker := r.workerInZ3()
	reader.Close()
	r.ends("signal: broken pipe", `^$`, `^$`)
	awaitEnd(t, worker)
}

func TestAResultThatCannotBeWrittenIsNoVerdict(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	const saved = "testdata/saved/v0.1/"
	for _, args := range [][]string{
		{"check", sound}, {"info", sound}, {"doctor"}, throughSpot[:3], {"replay", sound, saved + "log.csv"},
		{"monitor", saved + "log.csv", "-p", "amount > 0"}, {"eval", saved + "results/loan.json", saved + "rows.csv"},
	} {
		r := ada(t, args...)
		r.Stdout = full
		r.start().ends("exit status 4", `^$`, `no space`)
	}
}

func TestWithoutZ3OnlyWhatNeedsItFails(t *testing.T) {
	r := ada(t, "check", endless, sound)
	r.Env = append(os.Environ(), "ADA_Z3="+filepath.Join(t.TempDir(), "libz3.so"))
	r.start().ends("exit status 4", `^\S+loan-mended.pnml is sound`, `collatz.json: .*Z3.*install`)
}

var throughSpot = []string{"hyper", "../../../examples/hyper/pin.smv", "../../../examples/hyper/pin.hq", "--engine", "spot"}

func TestWithoutSpotOnlyItsEngineFails(t *testing.T) {
	t.Setenv("ADA_SPOT", t.TempDir())
	ada(t, throughSpot...).start().ends("exit status 4", `^$`, `no Spot .* install it`)
	ada(t, throughSpot[:3]...).start().ends("exit status 1", `violated`, ``)
}

// inStuckSpot starts ada with a Spot that prints half an automaton and hangs, and returns the id of that.
func inStuckSpot(t *testing.T) (r *run, pid int) {
	folder := t.TempDir()
	for _, name := range []string{"ltl2tgba", "autfilt"} {
		script(t, filepath.Join(folder, name), `echo 'HOA: v1'; echo $$ > "$ADA_SPOT/pid"; exec sleep 600`)
	}
	t.Setenv("ADA_SPOT", folder)
	r = ada(t, throughSpot...).start()
	await(t, "Spot's start", func() bool {
		text, _ := os.ReadFile(filepath.Join(folder, "pid"))
		pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return pid != 0
	})
	return r, pid
}

func TestSpotKilledMidwayGivesNoVerdict(t *testing.T) {
	r, spot := inStuckSpot(t)
	if err := syscall.Kill(spot, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	r.ends("exit status 4", `^$`, `failed .*killed`)
}

func TestSpotDoesNotOutliveAda(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		r, spot := inStuckSpot(t)
		if err := r.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		r.diesOf(signal)
		awaitEnd(t, spot)
	}
}

// A script must not take the status of half a log for that of the whole.
func TestASignalMidwayThroughALogGivesNoStatus(t *testing.T) {
	for _, args := range [][]string{
		{"monitor", "-", "-p", "amount > 0"}, {"replay", sound, "-"}, {"eval", "testdata/saved/v0.1/results/loan.json", "-"},
	} {
		r := ada(t, args...)
		r.Stdout = nil
		log, err := r.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		r.start()
		// This is more than a pipe holds, so ada is reading once it is written.
		if _, err := io.WriteString(log, "case:concept:name,concept:name,state,amount\n"+strings.Repeat("a,File,[Filed],1\n", 20_000)); err != nil {
			t.Fatal(err, &r.stderr)
		}
		if err := r.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		r.diesOf(syscall.SIGTERM)
	}
}
