package replay

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func findings(prepared *Replay, log string) (all []*finding.Case) {
	reader := rows.New(context.Background(), "log", strings.NewReader(log), rows.Options{Whole: true})
	must(prepared.Run(context.Background(), reader, nil, func(found *finding.Case) error {
		all = append(all, found)
		return nil
	}))
	return all
}

func replayed(m *model.Model, o Options, log string) []*finding.Case {
	if o.Property == "" {
		o.Property = finding.CanFinish
	}
	return findings(must(Prepare(context.Background(), m, o, nil)), log)
}

func readModel(path string) *model.Model { return must(read.Model(path, must(os.ReadFile(path)))) }

func TestRoadFines(t *testing.T) {
	m := readModel(seeded.Shared(t, "corpus/nets/prom-dpn/RoadFines_WithData.pnml"))
	for _, test := range []struct {
		log                string
		options            Options
		cases, fit, doomed int
	}{
		{"roadtraffic100traces.xes", Options{}, 100, 99, 0},
		{"roadtraffic100traces.csv", Options{}, 100, 99, 0},
		{"road_fines_doomed.xes", Options{}, 1, 1, 1},
		{"road_fines_27.xes", Options{}, 27, 6, 0},
		{"road_fines_27.xes", Options{KeepGoing: true}, 27, 26, 0},
		{"road_fines_4290.csv.gz", Options{}, 4290, 1851, 2},
		{"road_fines_4290.csv.gz", Options{Align: true}, 4290, 1851, 208},
	} {
		all, fit, doomed := replayed(m, test.options, string(must(os.ReadFile(seeded.Shared(t, "corpus/logs/"+test.log))))), 0, 0
		for _, found := range all {
			if found.Fits == verdict.Holds {
				fit++
			}
			if found.Verdict == verdict.Violated {
				doomed++
			}
		}
		if len(all) != test.cases || fit != test.fit || doomed != test.doomed {
			t.Errorf("%+v: %d cases, %d fit, %d doomed", test, len(all), fit, doomed)
		}
	}
}

// Cases stay open while the follower forgets its sets and its diagrams, several times over.
func TestForgettingChangesNothing(t *testing.T) {
	const cases = 12_000
	var log strings.Builder
	log.WriteString("case:concept:name,concept:name,amount,fee,paid\n")
	for _, row := range []string{"%d,Issue,1%[1]d,,\n", "%d,Remind,,,\n", "%d,Pay,,,1%[1]d\n"} {
		for i := range cases {
			fmt.Fprintf(&log, row, i)
		}
	}
	all := replayed(readModel(seeded.Root(t)+"/examples/logs/fine.pnml"), Options{Property: "E X final"}, log.String())
	if len(all) != cases {
		t.Fatalf("%d cases", len(all))
	}
	for i, found := range all {
		if found.Name != fmt.Sprint(i) || found.Verdict != verdict.Violated || found.MayBeFinished != verdict.Violated {
			t.Fatalf("the fee is unknown, but above 0, so the fine is not paid: %+v", found)
		}
	}
}
