package main

import (
	"fmt"
	"os"

	"github.com/ada/ada/scripts/internal/stopwatch"
)

const (
	limit = "10s"
	// quick is the time up to which the default can't be far behind, since starting Z3 or Spot takes a good part of it.
	quick = 0.1
)

// compareEngines prints the cases on which one engine alone needs less than half the time of the default.
func compareEngines() {
	folder := stopwatch.Must(os.MkdirTemp("", "hyperspeed"))
	defer os.RemoveAll(folder)
	fmt.Println("| case | default, s | best engine | alone, s |\n|---|--:|---|--:|")
	count, slow := 0, 0
	for _, file := range []string{"inputs", "random", "benchmarks", "open", "symbolic", "frontier"} {
		for _, b := range cases("hyper-" + file) {
			if b.Verdict == "" && file != "open" {
				continue // it is refused
			}
			count++
			args := b.arguments(folder)
			verdict, own := b.measure(1, append(args, "--timeout", limit)...)
			if own.Seconds <= quick {
				continue
			}
			slow++
			best, least := "", own.Seconds/2
			for _, engine := range []string{"explicit", "spot", "symbolic"} {
				alone, timing := b.measure(1, append(args, "--engine", engine, "--timeout", fmt.Sprintf("%.3fs", least))...)
				if alone != "unknown" && timing.Seconds < least {
					best, least = engine, timing.Seconds
				}
			}
			if best != "" {
				fmt.Printf("| %s | %.2f (%s) | %s | %.2f |\n", b.ID, own.Seconds, verdict, best, least)
			}
		}
	}
	fmt.Printf("\nOf %d cases, the default takes more than %v s on %d.\n", count, quick, slow)
}
