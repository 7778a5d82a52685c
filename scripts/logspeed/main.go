// Command logspeed times "ada eval", "ada monitor" and "ada replay" on large files, and prints a Markdown table.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada    = flag.String("ada", "bin/ada", "the program")
	shared = flag.String("shared", "../shared", "the folder with corpus/; without it, replay is left out")
	runs   = flag.Int("runs", 3, "runs of each case, of which the least CPU time counts")
	only   = flag.String("only", "", "run the cases whose name has this text")
	keep   = flag.String("keep", "", "a folder in which the inputs stay, for a profiler")
)

// generator writes about so many rows, and returns their number.
type generator func(w io.Writer, rows int) int

type benchmark struct {
	name  string
	file  string
	write generator
	rows  int
	args  []string // the file comes after them
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir := *keep
	if dir == "" {
		dir = stopwatch.Must(os.MkdirTemp("", "logspeed"))
		defer os.RemoveAll(dir)
	}
	fmt.Println("| case | rows | MB | CPU seconds | rows a second | MB a second | memory, MB |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, b := range benchmarks(dir) {
		if !strings.Contains(b.name, *only) {
			continue
		}
		path := filepath.Join(dir, b.file)
		file := stopwatch.Must(os.Create(path))
		w := bufio.NewWriter(file)
		rows := b.write(w, b.rows)
		stopwatch.Must(0, errors.Join(w.Flush(), file.Close()))
		size := float64(stopwatch.Must(os.Stat(path)).Size()) / 1e6
		t := stopwatch.Best(*runs, func() *exec.Cmd { return exec.Command(*ada, append(b.args, path, "--csv")...) })
		fmt.Printf("| %s | %.1fM | %.0f | %.2f | %.2fM | %.0f | %.0f |\n",
			b.name, float64(rows)/1e6, size, t.CPUSeconds, float64(rows)/t.CPUSeconds/1e6, size/t.CPUSeconds, t.Megabytes)
	}
}

func benchmarks(dir string) []benchmark {
	const million, response = 1_000_000, "pressure > 9 -> F[<=%d] valve"
	result := filepath.Join(dir, "map.json")
	saved, _ := exec.Command(*ada, "check", "examples/logs/fine.pnml", "-p", "E X final", "--json").Output() // its status is a verdict
	stopwatch.Must(0, os.WriteFile(result, saved, 0o600))
	monitor := func(bound int, more ...string) []string {
		return append([]string{"monitor", "-p", fmt.Sprintf(response, bound)}, more...)
	}
	readings := pump("time,pressure,valve\n", "%[1]d,%.2f,%t\n", 20)
	all := []benchmark{
		{"eval", "rows.csv", openFines("%.2f"), million, []string{"eval", result}},
		{"eval, doubles with 17 digits", "doubles.csv", openFines("%v"), million, []string{"eval", result}},
		{"eval, ten times the rows", "rows.csv", openFines("%.2f"), 10 * million, []string{"eval", result}},
		{"monitor `F[<=10]`", "pump.csv", readings, million, monitor(10)},
		{"monitor `F[<=10]`, ten times the rows", "pump.csv", readings, 10 * million, monitor(10)},
		{"monitor `F[<=100000]`", "pump.csv", readings, million, monitor(100_000)},
		{"monitor `F[<=100000]`, most answers too late", "late.csv", pump("time,pressure,valve\n", "%[1]d,%.2f,%t\n", 300_000), million, monitor(100_000)},
		{"monitor, 500 cases at a time", "cases.csv", pump("id,pressure,valve\n", "c%[4]d,%.2[2]f,%t\n", 20), million, monitor(10, "--case", "id")},
		{"monitor, 10,000 cases at a time", "cases.csv", pump("id,pressure,valve\n", "c%[5]d,%.2[2]f,%t\n", 20), million, monitor(10, "--case", "id")},
		{"monitor, JSON Lines", "pump.jsonl", pump("", `{"time": %[1]d, "pressure": %.2f, "valve": %t}`+"\n", 20), million, monitor(10)},
	}
	net := filepath.Join(*shared, "corpus/nets/prom-dpn/RoadFines_WithData.pnml")
	if _, err := os.Stat(net); err != nil {
		return all
	}
	replay := []string{"replay", net}
	return append(all,
		benchmark{"replay, CSV", "fines.csv", roadFines("csv", false), 585_000, replay},
		benchmark{"replay, CSV, ten times the rows", "many-fines.csv", roadFines("csv", false), 5_850_000, replay},
		benchmark{"replay, CSV, no two cases with the same amounts", "odd-fines.csv", roadFines("csv", true), 585_000, replay},
		benchmark{"replay, XES", "fines.xes", roadFines("xes", false), 585_000, replay},
		benchmark{"monitor, XES", "fines.xes", roadFines("xes", false), 585_000,
			[]string{"monitor", "-p", `concept:name == "Send Fine" -> F[<=3] totalPaymentAmount >= amount`}},
	)
}

func openFines(number string) generator {
	return func(w io.Writer, rows int) int {
		random, format := rand.New(rand.NewPCG(1, 2)), "F%d,%s,"+strings.Repeat(number+",", 3)+"%s\n"
		fmt.Fprintln(w, "id,state,amount,fee,paid,ruling")
		for i := range rows {
			fmt.Fprintf(w, format, i, [...]string{"[Issued]", "[Issued]", "[Decided]", "[Appealed]"}[random.IntN(4)],
				100*random.Float64(), 20*random.Float64(), 120*random.Float64(), [...]string{"upheld", "rejected", "none", ""}[random.IntN(4)])
		}
		return rows
	}
}

// pump has a high pressure in one row of ten, and an open valve in one of rarity.
// The format gets the row's number, these two, a case of 500 and one of 10,000.
func pump(header, format string, rarity int) generator {
	return func(w io.Writer, rows int) int {
		random := rand.New(rand.NewPCG(1, 2))
		fmt.Fprint(w, header)
		for i := range rows {
			fmt.Fprintf(w, format, i, 10*random.Float64(), random.IntN(rarity) == 0, random.IntN(500), random.IntN(10_000))
		}
		return rows
	}
}

// roadFines repeats 100 real cases under new names. With odd, each copy adds digits of its own to the amounts of the CSV.
func roadFines(format string, odd bool) generator {
	const events = 390
	return func(w io.Writer, rows int) int {
		text := string(stopwatch.Must(os.ReadFile(filepath.Join(*shared, "corpus/logs/roadtraffic100traces."+format))))
		from, to := strings.Index(text, "\n")+1, len(text)
		if format == "xes" {
			from, to = strings.Index(text, "<trace>"), strings.LastIndex(text, "</log>")
		}
		body := regexp.MustCompile(`\b[A-Z]\d{3,}\b`).ReplaceAllString(text[from:to], "$0-\x00")
		if odd {
			body = regexp.MustCompile(`(?m)^\d+\.\d+`).ReplaceAllString(body, "$0\x01")
		}
		fmt.Fprint(w, text[:from])
		serial := 0
		for i := range rows / events {
			for part := range strings.SplitSeq(strings.ReplaceAll(body, "\x00", fmt.Sprint(i)), "\x01") {
				fmt.Fprint(w, part)
				if !strings.HasSuffix(part, "\n") && odd {
					serial++
					fmt.Fprintf(w, "%07d", serial)
				}
			}
		}
		fmt.Fprint(w, text[to:])
		return rows / events * events
	}
}
