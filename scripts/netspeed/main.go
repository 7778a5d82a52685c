// Command netspeed times "ada check" on generated nets and on the shared corpus, and prints Markdown tables.
// It fails on a verdict that is unknown, or that differs from a published one.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada    = flag.String("ada", "bin/ada", "the program")
	shared = flag.String("shared", "../shared", "the folder with corpus/ and peers.tsv; without it, only generated nets are timed")
	runs   = flag.Int("runs", 5, "runs of each case, of which the fastest counts")
	corpus = flag.Bool("industrial", false, "check and time the SAP and IBM nets instead")
	lola   = flag.String("lola", "", "the `program` LoLA, to race it on the IBM nets instead")
	only   = flag.String("only", "", "a `pattern` for the names of the SAP and IBM nets to take")
	dir    string
)

const alwaysFinishes = "A G E F final"

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir = stopwatch.Must(os.MkdirTemp("", "netspeed"))
	defer os.RemoveAll(dir)
	switch {
	case *lola != "":
		againstLoLA()
	case *corpus:
		industrial()
	default:
		tables()
	}
}

func tables() {
	if _, err := os.Stat(*shared); err == nil {
		againstPeers()
		fmt.Println("\n| net | question | verdict | ms | MB |\n|---|---|---|--:|--:|")
		for _, name := range []string{"prom-dpn/RoadFines_WithData", "prom-dpn/HospitalBilling_Figure15_6", "prom-dpn/Sepsis_Figure13_3", "prom-dpn/Melanoma_Treatment", "cocomot-scaled/sepsis_states_100"} {
			row(name, corpusFile(name), alwaysFinishes)
		}
	} else {
		fmt.Println("| net | question | verdict | ms | MB |\n|---|---|---|--:|--:|")
	}
	row("parallel 8", reviews{n: 8}.file(), alwaysFinishes)
	for _, r := range []reviews{{n: 100}, {n: 300}, {n: 1000}} {
		row(r.String(), r.file(), "A G (done3 -> score3 >= 0)")
		row(r.String(), r.file(), "A G (due2 -> F done2)")
	}
	for _, r := range []reviews{{n: 10}, {n: 100}, {n: 1000}, {n: 100, gap: 70}, {n: 300, chained: true}, {n: 1000, chained: true}, {n: 3000, chained: true}, {n: 1000, chained: true, gap: 700}} {
		row(r.String(), r.file(), "sound")
	}
	version := stopwatch.Best(4**runs, func() *exec.Cmd { return exec.Command(*ada, "--version") })
	batch := slices.Repeat([]string{reviews{n: 100, chained: true}.file()}, 100)
	one, alone := check(append(batch, "--jobs=1")...)
	two, together := check(append(batch, "--jobs=2")...)
	if !bytes.Equal(alone, together) {
		log.Fatal("--jobs changes the output")
	}
	fmt.Printf("\n`ada --version` takes %.1f ms. 100 copies of chain 100 in one call take %.2f s with `--jobs 1` and %.2f s with `--jobs 2`: %.2f times as fast.\n",
		1000*version.Seconds, one.Seconds, two.Seconds, one.Seconds/two.Seconds)
}

func (r reviews) String() string {
	name := fmt.Sprint(map[bool]string{false: "parallel ", true: "chain "}[r.chained], r.n)
	if r.gap > 0 {
		name += fmt.Sprint(", gap at ", r.gap)
	}
	return name
}

func (r reviews) file() string {
	path := filepath.Join(dir, "reviews.pnml")
	stopwatch.Must(0, os.WriteFile(path, r.pnml(), 0o600))
	return path
}

func corpusFile(name string) string {
	if !strings.Contains(name, "/") {
		name = "*/" + name
	}
	return stopwatch.Must(filepath.Glob(filepath.Join(*shared, "corpus/nets", name+".*")))[0]
}

func check(args ...string) (stopwatch.Timing, []byte) {
	var output bytes.Buffer
	timing := stopwatch.Best(*runs, func() *exec.Cmd {
		cmd := exec.Command(*ada, append([]string{"check", "--json"}, args...)...)
		output.Reset()
		cmd.Stdout = &output
		return cmd
	})
	return timing, output.Bytes()
}

func decide(file, property string) (stopwatch.Timing, string) {
	timing, output := check(file, "-p", property)
	var result struct{ Verdict string }
	if json.Unmarshal(output, &result) != nil || result.Verdict == "unknown" {
		log.Fatalf("%s: %.300s", file, output)
	}
	return timing, result.Verdict
}

func row(name, file, property string) {
	timing, verdict := decide(file, property)
	fmt.Printf("| %s | `%s` | %s | %.0f | %.0f |\n", name, property, verdict, 1000*timing.Seconds, timing.Megabytes)
}

// againstPeers times soundness on each net for which another tool's time is recorded.
func againstPeers() {
	fmt.Println("| net | peer | peer, s | ada, ms | times as fast |\n|---|---|--:|--:|--:|")
	for _, peer := range stopwatch.Peers(*shared) {
		var file string
		switch size, generated := strings.CutPrefix(peer.Case, "parallel-"); {
		case peer.Tool == "AutoHyper":
			continue
		case generated:
			file = reviews{n: stopwatch.Must(strconv.Atoi(size)), dataFree: peer.Suite == "plain-nets"}.file()
		default:
			file = corpusFile(peer.Case)
		}
		timing, _ := decide(file, "sound")
		ratio := ""
		if theirs, err := strconv.ParseFloat(peer.Seconds, 64); err == nil {
			ratio = fmt.Sprintf("%.0f", theirs/timing.Seconds)
		}
		fmt.Printf("| %s | %s | %s | %.0f | %s |\n", peer.Case, peer.Tool, peer.Seconds, 1000*timing.Seconds, ratio)
	}
}
