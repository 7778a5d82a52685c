// Command bpmnspeed times "ada check" on wide gateways, long tables and the shared corpus of diagrams,
// and prints a Markdown table.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada    = flag.String("ada", "bin/ada", "the program")
	shared = flag.String("shared", "../shared", "the folder with corpus/; without it, only generated files are timed")
	runs   = flag.Int("runs", 3, "runs of each case, of which the fastest counts")
	keep   = flag.String("write", "", "only write the generated files to this folder")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	generated := []struct{ name, file, text string }{
		{"inclusive gateway, 30 branches on 30 Booleans", "booleans.bpmn", inclusive(30, "=wanted%d")},
		{"inclusive gateway, 30 branches on one number", "number.bpmn", inclusive(30, "=amount &gt;= %d")},
		{"inclusive gateway, 30 branches on their own numbers and one string", "shared.bpmn", inclusive(30, `=x%d &gt; 0 or kind = "k%[1]d"`)},
		{"1,000 rules that partition 3 columns, UNIQUE", "grid.dmn", table("UNIQUE", 3, grid)},
		{"1,000 random rules over 8 columns, FIRST", "random.dmn", table("FIRST", 8, anywhere)},
	}
	dir := *keep
	if dir == "" {
		dir = stopwatch.Must(os.MkdirTemp("", "bpmnspeed"))
		defer os.RemoveAll(dir)
		fmt.Println("| input | ms | CPU ms | MB |\n|---|--:|--:|--:|")
		corpus()
	}
	for _, g := range generated {
		path := filepath.Join(dir, g.file)
		stopwatch.Must(0, os.WriteFile(path, []byte(g.text), 0o600))
		if *keep == "" {
			row(g.name, check(path))
		}
	}
}

func check(path string) stopwatch.Timing {
	return stopwatch.Best(*runs, func() *exec.Cmd { return exec.Command(*ada, "check", path) })
}

func row(name string, t stopwatch.Timing) {
	fmt.Printf("| %s | %.0f | %.0f | %.0f |\n", name, 1000*t.Seconds, 1000*t.CPUSeconds, t.Megabytes)
}

// corpus times the diagrams that get a verdict.
func corpus() {
	timings := map[string]stopwatch.Timing{}
	var names []string
	for _, path := range stopwatch.Must(filepath.Glob(filepath.Join(*shared, "corpus/bpmn/*/*.bpmn*"))) {
		if exec.Command(*ada, "info", "--dot", path).Run() == nil {
			names, timings[path] = append(names, path), check(path)
		}
	}
	if names == nil {
		return
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(timings[a].Seconds, timings[b].Seconds) })
	row(fmt.Sprintf("median of %d real diagrams", len(names)), timings[names[len(names)/2]])
	for _, path := range names[max(0, len(names)-3):] {
		row("among the slowest: "+filepath.Base(path), timings[path])
	}
}

// inclusive spells a split and a join with a task in each branch, and a default flow past them.
func inclusive(branches int, condition string) string {
	var b strings.Builder
	b.WriteString(`<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="wide">
<startEvent id="start"/><inclusiveGateway id="split" default="none"/><inclusiveGateway id="join"/><endEvent id="end"/>
<sequenceFlow id="in" sourceRef="start" targetRef="split"/><sequenceFlow id="none" sourceRef="split" targetRef="join"/>
<sequenceFlow id="out" sourceRef="join" targetRef="end"/>
`)
	for i := 1; i <= branches; i++ {
		fmt.Fprintf(&b, `<task id="task%d"/><sequenceFlow id="from%[1]d" sourceRef="task%[1]d" targetRef="join"/>
<sequenceFlow id="to%[1]d" sourceRef="split" targetRef="task%[1]d"><conditionExpression>%s</conditionExpression></sequenceFlow>
`, i, fmt.Sprintf(condition, i))
	}
	return b.String() + "</process></definitions>\n"
}

func table(policy string, columns int, entry func(rule, column int) string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/"><decision id="long"><decisionTable hitPolicy="%s">`, policy)
	for column := range columns {
		fmt.Fprintf(&b, `<input><inputExpression typeRef="number"><text>x%d</text></inputExpression></input>`, column)
	}
	b.WriteString("<output/>\n")
	for rule := range 1000 {
		b.WriteString("<rule>")
		for column := range columns {
			fmt.Fprintf(&b, "<inputEntry><text>%s</text></inputEntry>", entry(rule, column))
		}
		fmt.Fprintf(&b, "<outputEntry><text>%d</text></outputEntry></rule>\n", rule)
	}
	return b.String() + "</decisionTable></decision></definitions>\n"
}

func grid(rule, column int) string {
	switch digit := rule / []int{1, 10, 100}[column] % 10; digit {
	case 0:
		return "&lt; 10"
	case 9:
		return "&gt;= 90"
	default:
		return fmt.Sprintf("[%d..%d)", 10*digit, 10*digit+10)
	}
}

var random = rand.New(rand.NewPCG(1, 1))

func anywhere(int, int) string {
	if random.IntN(4) == 0 {
		return "-"
	}
	least := random.IntN(100)
	return fmt.Sprintf("[%d..%d]", least, least+random.IntN(50))
}
