package replay

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ada/ada/internal/testing/seeded"
)

func sharedLog(t testing.TB, name string) string {
	packed := must(os.ReadFile(seeded.Shared(t, "corpus/logs/"+name)))
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
}

func BenchmarkMinedNets(b *testing.B) {
	for net, log := range map[string]string{
		"receipt-im": "receipt", "receipt-imf": "receipt", "sepsis-im": "sepsis_variants", "sepsis-imf": "sepsis_variants",
	} {
		m, events := readModel(seeded.Shared(b, "corpus/nets/mined/"+net+".pnml")), sharedLog(b, log+".xes.gz")
		for mode, o := range map[string]Options{"plain": {}, "prefix": {Align: true}, "closed": {Align: true, Closed: true}} {
			o.ListStates = new(0)
			b.Run(net+"/"+mode, func(b *testing.B) {
				for b.Loop() {
					replayed(m, o, events)
				}
			})
		}
	}
}

// No two cases have the same amounts, so none shares its work with another.
func BenchmarkAlignWithData(b *testing.B) {
	m, serial := readModel(seeded.Shared(b, "corpus/nets/prom-dpn/RoadFines_WithData.pnml")), 0
	log := regexp.MustCompile(`:00,\d+\.\d+`).ReplaceAllStringFunc(sharedLog(b, "road_fines_4290.csv.gz"), func(amount string) string {
		serial++
		return fmt.Sprintf("%s0%05d", amount, serial)
	})
	for b.Loop() {
		replayed(m, Options{Align: true}, log)
	}
}

func BenchmarkEvents(b *testing.B) {
	const cases = 30_000
	m := readModel(seeded.Root(b) + "/examples/logs/fine.pnml")
	for name, amounts := range map[string]int{"common amounts": 20, "all amounts differ": cases} {
		var log strings.Builder
		log.WriteString("case:concept:name,concept:name,amount,fee,paid\n")
		for i := range cases {
			fmt.Fprintf(&log, "%d,Issue,1%d,,\n%[1]d,Remind,,11.62,\n%[1]d,Pay,,,2%[2]d\n", i, i%amounts)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				replayed(m, Options{}, log.String())
			}
			b.ReportMetric(float64(b.N*3*cases)/b.Elapsed().Seconds(), "events/s")
		})
	}
}
