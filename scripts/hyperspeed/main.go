// Command hyperspeed times "ada hyper" on benchmarks, and prints a Markdown table against AutoHyper's times.
// With -engines it sets the default choice of engine against each engine alone instead.
// It fails on a verdict that is not the known one.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada     = flag.String("ada", "bin/ada", "the program")
	shared  = flag.String("shared", "../shared", "the folder with cases/, corpus/ and peers.tsv")
	engines = flag.Bool("engines", false, "compare the engines on every case")
	runs    = flag.Int("runs", 5, "runs of each case, of which the fastest counts")
)

type benchmark struct {
	ID, Kind, Verdict string
	Systems           []string `json:"system_files"`
	Formula           string   `json:"formula_file"`
	SystemTexts       []string `json:"systems"`
	FormulaText       string   `json:"formula"`
	Args              []string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *engines {
		compareEngines()
		return
	}
	peer := map[string]string{}
	for _, p := range stopwatch.Peers(*shared) {
		if p.Tool == "AutoHyper" {
			peer[p.Case] = p.Seconds
		}
	}
	fmt.Println("| case | verdict | AutoHyper, s | ada, ms | CPU, ms | MB | times as fast |\n|---|---|--:|--:|--:|--:|--:|")
	var logRatios, logCPURatios, logSeconds, count, peak float64
	least := math.Inf(1)
	for _, b := range append(cases("hyper-benchmarks"), cases("hyper-open")...) {
		verdict, timing := b.measure(*runs, b.arguments("")...)
		if verdict == "unknown" {
			log.Fatalf("%s: unknown", b.ID)
		}
		seconds, megabytes, ratio := timing.Seconds, timing.Megabytes, ""
		if theirs, err := strconv.ParseFloat(peer[b.ID], 64); err == nil {
			ratio = fmt.Sprintf("%.0f", theirs/seconds)
			logRatios, logSeconds, count = logRatios+math.Log(theirs/seconds), logSeconds+math.Log(seconds), count+1
			logCPURatios, least = logCPURatios+math.Log(theirs/timing.CPUSeconds), min(least, theirs/seconds)
		}
		peak = max(peak, megabytes)
		fmt.Printf("| %s | %s | %s | %.1f | %.1f | %.0f | %s |\n", b.ID, verdict, peer[b.ID], 1000*seconds, 1000*timing.CPUSeconds, megabytes, ratio)
	}
	fmt.Printf("\nOn the %.0f cases that AutoHyper finishes, ada takes %.1f ms and is %.0f times as fast by geometric mean "+
		"(%.0f times by its CPU time), and at least %.0f times as fast on each. No case takes more than %.0f MB.\n",
		count, 1000*math.Exp(logSeconds/count), math.Exp(logRatios/count), math.Exp(logCPURatios/count), least, peak)
}

func cases(name string) (all []benchmark) {
	data := stopwatch.Must(os.ReadFile(filepath.Join(*shared, "cases", name+".jsonl")))
	for line := range bytes.Lines(data) {
		var b benchmark
		if err := json.Unmarshal(line, &b); err != nil {
			log.Fatal(err)
		}
		all = append(all, b)
	}
	return all
}

// arguments returns b's command line. It writes the texts of b into a folder.
func (b benchmark) arguments(folder string) []string {
	args := append([]string{"hyper", "--json"}, b.Args...)
	if b.Kind != "" {
		args = append(args, "--"+b.Kind)
	}
	for _, file := range b.Systems {
		args = append(args, filepath.Join(*shared, file))
	}
	for _, text := range b.SystemTexts {
		path := filepath.Join(folder, strconv.Itoa(slices.Index(b.SystemTexts, text)))
		stopwatch.Must(0, os.WriteFile(path, []byte(text), 0o644))
		args = append(args, path)
	}
	if b.Formula == "" {
		path := filepath.Join(folder, "formula")
		stopwatch.Must(0, os.WriteFile(path, []byte(b.FormulaText), 0o644))
		return append(args, path)
	}
	return append(args, filepath.Join(*shared, b.Formula))
}

// measure times the whole program. Its memory is that of the largest of its processes.
func (b benchmark) measure(runs int, args ...string) (verdict string, timing stopwatch.Timing) {
	var output bytes.Buffer
	timing = stopwatch.Best(runs, func() *exec.Cmd {
		cmd := exec.Command(*ada, args...)
		output.Reset()
		cmd.Stdout = &output
		return cmd
	})
	var result struct{ Verdict string }
	if json.Unmarshal(output.Bytes(), &result) != nil || result.Verdict != "unknown" && b.Verdict != "" && result.Verdict != b.Verdict {
		log.Fatalf("%s: %.300s", b.ID, &output)
	}
	return result.Verdict, timing
}
