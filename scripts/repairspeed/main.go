// Command repairspeed times "ada repair" on the unsound nets of other repair tools, and prints a Markdown table.
package main

import (
	"flag"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

var (
	ada    = flag.String("ada", "bin/ada", "the program")
	shared = flag.String("shared", "../shared", "the folder with corpus/")
	runs   = flag.Int("runs", 5, "runs of each case, of which the fastest counts")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	fmt.Println("| nets | fastest, ms | slowest, ms |\n|---|--:|--:|")
	row("dpnverifier/Casino.*", "dpnverifier/Livelock.*", "dpnverifier/SimpleAuction.*", "dpnverifier/Unbounded.*", "dpnverifier/BpmnExample.*")
	row("dpnverifier/PackageHandling.*", "dpnverifier-old/VOC.*")
	row("dpnverifier/RoadFines.*")
	row("dpn-repair/*")
}

// row times the nets that match some patterns.
func row(patterns ...string) {
	var names []string
	var milliseconds []float64
	for _, pattern := range patterns {
		for _, path := range stopwatch.Must(filepath.Glob(filepath.Join(*shared, "corpus/nets", pattern))) {
			timing := stopwatch.Best(*runs, func() *exec.Cmd { return exec.Command(*ada, "repair", path) })
			names = append(names, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
			milliseconds = append(milliseconds, 1000*timing.Seconds)
		}
	}
	if names != nil {
		fmt.Printf("| %s | %.0f | %.0f |\n", strings.Join(names, ", "), slices.Min(milliseconds), slices.Max(milliseconds))
	}
}
