package eval

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ada/ada/internal/read/rows"
)

func BenchmarkRows(b *testing.B) {
	const length = 100_000
	m, err := Read("map", strings.NewReader(`{"format": "ada-result/1",
		"variables": [{"name": "x", "type": "rat", "min": "0", "max": "100000"}, {"name": "y", "type": "rat"}],
		"map": [{"state": "s", "condition": {"op": "<", "args": [{"op": "+", "args": [{"var": "x"}, {"var": "y"}]}, {"number": "74.21"}]}}]}`))
	if err != nil {
		b.Fatal(err)
	}
	layout, _ := m.NewLayout("", nil)
	for name, format := range map[string]string{"cents": "s,%.2f,%.2f\n", "doubles": "s,%v,%v\n"} {
		var text strings.Builder
		random := rand.New(rand.NewPCG(1, 2))
		text.WriteString("state,x,y\n")
		for range length {
			fmt.Fprintf(&text, format, 100*random.Float64(), 20*random.Float64())
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				table, err := m.Open(rows.New(b.Context(), "rows", strings.NewReader(text.String()), rows.Options{}), layout, nil)
				if err != nil || table.Run(func(Finding) error { return nil }) != nil {
					b.Fatal("the rows were refused")
				}
			}
			b.ReportMetric(float64(b.N*length)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
