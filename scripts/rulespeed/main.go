// Command rulespeed times "ada monitor --rules" on large logs, and prints a Markdown table.
package main

import (
	"bufio"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada    = flag.String("ada", "bin/ada", "the program")
	shared = flag.String("shared", "../shared", "the folder with corpus/; without it, the road fines are left out")
	runs   = flag.Int("runs", 3, "runs of each case, of which the least CPU time counts")
	only   = flag.String("only", "", "run the cases whose name has this text")
	keep   = flag.String("keep", "", "a folder in which the inputs stay, for a profiler")
)

const tenRules = `
sent in time   := G ("Create Fine" -> F[<=90d] ("Send Fine" || "Payment"))
late penalty   := G ("Add penalty" -> O[>=60d] "Insert Fine Notification")
settled        := G ("Insert Fine Notification" -> F[<=730d] ("Payment" || "Send for Credit Collection"))
notified       := G ("Send Fine" -> F[<=2400h] "Insert Fine Notification")
no overpayment := G !(totalPaymentAmount > amount + sum(expense))
one appeal     := G count("Appeal to Judge") <= 1
not dismissed  := G ("Payment" -> H dismissal != "#")
never lowered  := G ("Create Fine" -> let first = amount in G amount >= first)
paid is final  := G ("Send for Credit Collection" -> !F "Payment")
created first  := "Create Fine" && !X F "Create Fine"
`

type benchmark struct {
	name   string
	book   string
	write  func(w io.Writer, events int) int // returns how many it wrote
	events int
	flags  []string
}

func benchmarks() (all []benchmark) {
	const million = 1_000_000
	fines := filepath.Join(*shared, "corpus/logs/road_fines_4290.csv.gz")
	if _, err := os.Stat(fines); err == nil {
		closing := []string{"--closed-when", `"Close"`}
		all = []benchmark{
			{"ten rules, road fines, all cases open to the end", tenRules, roadFines(fines, false), million, []string{"--closed"}},
			{"the same, ten times the events", tenRules, roadFines(fines, false), 10 * million, []string{"--closed"}},
			{"ten rules, road fines, a row closes each case", tenRules, roadFines(fines, true), million, closing},
			{"the same, ten times the events", tenRules, roadFines(fines, true), 10 * million, closing},
		}
	}
	for _, c := range []struct {
		rule   string
		events []int
	}{
		{`G ("Ask" -> F[<=1h] "Pay")`, []int{million, 10 * million}},
		{`G ("Ask" -> F[<=100000h] "Pay")`, []int{million}},
		{`G ("Pay" -> let w = who in O ("Ask" && who == w) || count("Ask") < 2000)`, []int{million / 10, million}},
		{`G ("Pay" -> let i = id in !O ("Ask" && id == i))`, []int{million / 10, million}},
		{`G ("Ask" -> let i = id in G ("Pay" -> id > i))`, []int{million / 10, million}},
	} {
		for _, events := range c.events {
			all = append(all, benchmark{"one case, `" + c.rule + "`", "r := " + c.rule, oneCase, events, []string{"--closed"}})
		}
	}
	return all
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir := *keep
	if dir == "" {
		dir = stopwatch.Must(os.MkdirTemp("", "rulespeed"))
		defer os.RemoveAll(dir)
	}
	events, book := filepath.Join(dir, "log.csv"), filepath.Join(dir, "book.rules")
	fmt.Println("| case | events | CPU seconds | events a second | memory, MB |\n|---|--:|--:|--:|--:|")
	for _, b := range benchmarks() {
		if !strings.Contains(b.name, *only) {
			continue
		}
		stopwatch.Must(0, os.WriteFile(book, []byte(b.book), 0o600))
		file := stopwatch.Must(os.Create(events))
		w := bufio.NewWriter(file)
		written := float64(b.write(w, b.events))
		stopwatch.Must(0, errors.Join(w.Flush(), file.Close()))
		t := stopwatch.Best(*runs, func() *exec.Cmd {
			cmd := exec.Command(*ada, append([]string{"monitor", events, "--rules", book, "--csv"}, b.flags...)...)
			cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
			return cmd
		})
		fmt.Printf("| %s | %.1fM | %.2f | %.2fM | %.0f |\n", b.name, written/1e6, t.CPUSeconds, written/t.CPUSeconds/1e6, t.Megabytes)
	}
}

// roadFines repeats 4,290 real cases under new names. With closing, the last row of each has the activity Close.
func roadFines(path string, closing bool) func(io.Writer, int) int {
	return func(w io.Writer, events int) (written int) {
		file := stopwatch.Must(os.Open(path))
		defer file.Close()
		text := stopwatch.Must(io.ReadAll(stopwatch.Must(gzip.NewReader(file))))
		lines := strings.Split(strings.TrimSpace(string(text)), "\n")
		fmt.Fprintln(w, lines[0])
		for round := 0; written < events; round++ {
			for i := 1; i < len(lines); i++ {
				cells := strings.SplitN(lines[i], ",", 3)
				if closing && (i == len(lines)-1 || !strings.HasPrefix(lines[i+1], cells[0]+",")) {
					cells[1] = "Close"
				}
				fmt.Fprintf(w, "%s-%d,%s,%s\n", cells[0], round, cells[1], cells[2])
				written++
			}
		}
		return written
	}
}

// oneCase has a row a second, each with an id of its own and one of 50 clerks.
func oneCase(w io.Writer, events int) int {
	random := rand.New(rand.NewPCG(1, 2))
	fmt.Fprintln(w, "case:concept:name,concept:name,time:timestamp,id,who")
	for i := range events {
		activity := [...]string{"Ask", "Check", "Pay"}[random.IntN(3)]
		fmt.Fprintf(w, "c,%s,%s,%d,clerk %d\n", activity, time.Unix(1.7e9+int64(i), 0).UTC().Format(time.RFC3339), i, random.IntN(50))
	}
	return events
}
