package monitor

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ada/ada/internal/source"
)

// The time for a row doesn't follow the bound.
func BenchmarkResponse(b *testing.B) {
	const length = 200_000
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	text.WriteString("id,pressure,valve\n")
	for range length {
		fmt.Fprintf(&text, "%d,%.2f,%t\n", random.IntN(1000), 10*random.Float64(), random.IntN(20) == 0)
	}
	for _, cases := range []string{"", "id"} {
		for _, bound := range []int{10, 100_000} {
			b.Run(fmt.Sprintf("case=%s/bound=%d", cases, bound), func(b *testing.B) {
				formula := &source.Text{Body: fmt.Sprintf("pressure > 9 -> F[<=%d] valve", bound)}
				for b.Loop() {
					log, err := OpenFormula(b.Context(), formula, "pump", strings.NewReader(text.String()), Options{Case: cases})
					if err != nil || log.Run(func(Finding) error { return nil }) != nil {
						b.Fatal("the stream was refused")
					}
				}
				b.ReportMetric(float64(b.N*length)/b.Elapsed().Seconds(), "rows/s")
			})
		}
	}
}
