// Command alignspeed times "ada replay" on mined nets beside pm4py, and on a million events with data.
// It prints Markdown tables.
package main

import (
	"bufio"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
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
	shared = flag.String("shared", "../shared", "the folder with corpus/ and align-times.tsv")
	python = flag.String("python", "", "a Python that can import pm4py; without one, pm4py's recorded times stand in")
	runs   = flag.Int("runs", 3, "runs of ada on each log, of which the least CPU time counts")
	only   = flag.String("only", "", "one table: align, replay or million")
	keep   = flag.String("keep", "", "a folder in which the large logs stay, for a profiler")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *only == "" || *only == "align" {
		besidePm4py("align", "--align", "--closed")
	}
	if *only == "" || *only == "replay" {
		besidePm4py("replay")
	}
	if *only == "" || *only == "million" {
		million()
	}
}

// onOneCore times the whole of ada, with its worker, its reading and its text.
func onOneCore(runs int, args ...string) stopwatch.Timing {
	return stopwatch.Best(runs, func() *exec.Cmd {
		cmd := exec.Command(*ada, append([]string{"replay"}, args...)...)
		cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
		return cmd
	})
}

func besidePm4py(suite string, flags ...string) {
	file := stopwatch.Must(os.Open(filepath.Join(*shared, "align-times.tsv")))
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	fmt.Printf("| %s: net | cases | pm4py's method | pm4py, s | ada, s | times as fast |\n|---|--:|---|--:|--:|--:|\n", suite)
	var logSum, count float64
	for _, row := range stopwatch.Must(table.ReadAll()) {
		if row[0] != suite {
			continue
		}
		net, events := filepath.Join(*shared, "corpus/nets", row[1]), filepath.Join(*shared, "corpus/logs", row[2])
		_, method, _ := strings.Cut(row[4], ", ")
		spelt := row[5]
		if *python != "" {
			spelt = string(stopwatch.Must(exec.Command(*python, "scripts/alignspeed/peer.py", method, net, events).Output()))
		}
		peer := stopwatch.Must(strconv.ParseFloat(strings.TrimSpace(spelt), 64))
		own := onOneCore(*runs, append([]string{net, events}, flags...)...).CPUSeconds
		fmt.Printf("| %s | %s | %s | %.2f | %.3f | %.1f |\n", filepath.Base(net), row[3], method, peer, own, peer/own)
		logSum += math.Log(peer / own)
		count++
	}
	fmt.Printf("| geometric mean | | | | | %.1f |\n\n", math.Exp(logSum/count))
}

func million() {
	dir := *keep
	if dir == "" {
		dir = stopwatch.Must(os.MkdirTemp("", "alignspeed"))
		defer os.RemoveAll(dir)
	}
	fmt.Println("| a million events of road fines, aligned | CPU seconds | memory, MB |\n|---|--:|--:|")
	for i, name := range []string{"4,290 real cases, repeated", "no two cases with the same amounts"} {
		path := filepath.Join(dir, fmt.Sprintf("fines%d.csv", i))
		writeFines(path, i == 1)
		t := onOneCore(1, filepath.Join(*shared, "corpus/nets/prom-dpn/RoadFines_WithData.pnml"), path, "--align", "--json")
		fmt.Printf("| %s | %.1f | %.0f |\n", name, t.CPUSeconds, t.Megabytes)
	}
}

// writeFines repeats the real cases under new names. With distinct, each case adds digits of its own to its amounts
// and payments, so that what was paid in full still is.
func writeFines(path string, distinct bool) {
	source := stopwatch.Must(os.Open(filepath.Join(*shared, "corpus/logs/road_fines_4290.csv.gz")))
	defer source.Close()
	rows := stopwatch.Must(csv.NewReader(stopwatch.Must(gzip.NewReader(source))).ReadAll())
	header, rows := rows[0], rows[1:]
	file := stopwatch.Must(os.Create(path))
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, strings.Join(header, ","))
	cases := 0
	for i := range 1_000_000 {
		at := i % len(rows)
		if at == 0 || rows[at][0] != rows[at-1][0] {
			cases++
		}
		row := slices.Clone(rows[at])
		row[0] += "-" + strconv.Itoa(i/len(rows))
		for column, name := range header {
			if distinct && (name == "amount" || name == "totalPaymentAmount") && row[column] != "" && row[column] != "0.0" {
				row[column] = fmt.Sprintf("%.2f%06d", stopwatch.Must(strconv.ParseFloat(row[column], 64)), cases)
			}
		}
		fmt.Fprintln(w, strings.Join(row, ","))
	}
	stopwatch.Must(0, errors.Join(w.Flush(), file.Close()))
}
