package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func follower(ctx context.Context, m *model.Model, property string, solver *smt.Solver, keepGoing bool) *Follower {
	p := must(ctlstar.Parse(m, &source.Text{Body: property}))
	limited, cancel := context.WithTimeout(ctx, 5*time.Second) // the map of a few random counters never converges
	defer cancel()
	return must(New(ctx, m, p, must(ctlstar.CheckMap(limited, m, p, analysis.Options{Solver: solver})), solver, keepGoing))
}

func findings(f *Follower, log []byte) (all []*finding.Case) {
	l := must(f.Open(rows.New(context.Background(), "log", bytes.NewReader(log), rows.Options{}), Columns{}))
	must(0, l.Run(func(found *finding.Case) error { all = append(all, found); return nil }))
	return all
}

func (f *Follower) contains(s *set, c oracle.Config) bool {
	return slices.ContainsFunc(s.configurations, func(d configuration) bool {
		f.row.Unpack(d.values, f.live)
		return d.at.marking == c.Marking && d.rest.formula.Eval(c.Values.Env()) && !slices.ContainsFunc(f.live, func(v *expr.Var) bool {
			value, known := f.row.Value(v)
			return known && !value.Equal(c.Values[v.Index])
		})
	})
}

// listed follows events through a list of all configurations.
type listed struct {
	*oracle.Space
	at map[int]bool
}

func (l listed) closure() map[int]bool {
	reached := maps.Clone(l.at)
	for work := slices.Collect(maps.Keys(reached)); len(work) > 0; work = work[1:] {
		for _, e := range l.Out[work[0]] {
			if e.Transition.Invisible && !reached[e.To] {
				reached[e.To], work = true, append(work, e.To)
			}
		}
	}
	return reached
}

func (l listed) after(name string, given map[*expr.Var]expr.Value) listed {
	next := map[int]bool{}
	for n := range l.closure() {
		for _, e := range l.Out[n] {
			if t := e.Transition; !t.Invisible && t.Name == name && !slices.ContainsFunc(t.Writes, func(v *expr.Var) bool {
				value, ok := given[v]
				return ok && !value.Equal(l.Configs[e.To].Values[v.Index])
			}) {
				next[e.To] = true
			}
		}
	}
	return listed{l.Space, next}
}

// A random run, with some transitions made invisible, some names shared and some values left out, fits its model.
// The case's set holds the true configuration, and it agrees with a plain list of the possible ones.
// A run that goes astray fits just as long as that list isn't empty.
func TestRandomRuns(t *testing.T) {
	solver := smt.New()
	defer solver.Close()
	counts, misfits := map[verdict.Verdict]int{}, 0
	seeded.Check(t, 600, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Workflows(), oracle.Nets(), oracle.DDSAs(), oracle.Counters()).Draw(t, "model")
		m := c.Model
		for _, step := range m.Transitions {
			step.Invisible = rapid.IntRange(0, 3).Draw(t, "invisible") == 3
			step.Name = rapid.SampledFrom([]string{step.Name, step.Name, "shared"}).Draw(t, "name")
		}
		space := oracle.Explore(c, 1500)
		if !space.Closed || len(m.Finals) == 0 || oracle.Markings(m, 200) == nil {
			return
		}
		// The list lets one value stand for those that behave alike, so such a value can't go into the log.
		alike := func(v *expr.Var) bool { return v.Type == expr.StringType || v.Type == expr.RatType && c.Ordered }
		property := rapid.SampledFrom([]string{finding.CanFinish, "A G E F final", "E X E X true"}).Draw(t, "property")
		tree, _, err := syntax.ParseProperty(&source.Text{Body: property}, syntax.Scope{IsPlace: func(string) bool { return false }})
		truth := oracle.NewChecker(space, false).Truth(must(tree, err))
		f := follower(t.Context(), m, property, solver, false)
		defer f.Close()

		var log bytes.Buffer
		list, now, followed, astray := listed{space, map[int]bool{0: true}}, 0, &openCase{at: f.start}, false
		for number := 0; number < 10 && len(space.Out[now]) > 0; number++ {
			from := now
			if rapid.IntRange(0, 11).Draw(t, "astray") == 11 {
				from = rapid.IntRange(0, len(space.Out)-1).Draw(t, "elsewhere")
			}
			astray = astray || from != now
			if len(space.Out[from]) == 0 {
				break
			}
			e := rapid.SampledFrom(space.Out[from]).Draw(t, "step")
			now = e.To
			if e.Transition.Invisible {
				continue
			}
			name, given := e.Transition.Name, map[*expr.Var]expr.Value{}
			row := map[string]string{rows.CaseName: "c", rows.Activity: name}
			for _, v := range m.Vars {
				value, known := space.Configs[now].Values[v.Index], rapid.IntRange(0, 2).Draw(t, "given") < 2 && !alike(v)
				f.event.Set(v.Next(), value, known)
				if known {
					given[v], row[v.Name] = value, value.Format(v.Type)
				}
			}
			must(0, json.NewEncoder(&log).Encode(row))
			list = list.after(name, given)
			f.advance(followed, f.activities[name], finding.Event{})
			if astray && len(list.at) == 0 {
				if got := findings(f, log.Bytes())[0]; got.Fits == verdict.Holds || got.Verdict != verdict.Unknown || got.Reason != finding.Limit && got.Event.Number != bytes.Count(log.Bytes(), []byte("\n"))-1 {
					t.Fatalf("the last event doesn't fit:\n%s got %+v", &log, got)
				}
				misfits++
				return
			} else if followed.at == nil || !astray && !list.at[now] {
				t.Fatalf("the run doesn't fit:\n%s", &log)
			}
			for n := range list.at {
				if !followed.at.partial && !slices.ContainsFunc(m.Vars, alike) && !f.contains(followed.at, space.Configs[n]) {
					t.Fatalf("the set lacks %s after\n%s", space.Describe(n), &log)
				}
			}
		}
		if log.Len() == 0 {
			return
		}
		want := finding.Case{Verdict: verdict.Of(truth[slices.Min(slices.Collect(maps.Keys(list.at)))]), MayBeFinished: verdict.Violated}
		for n := range list.at {
			want.States = append(want.States, m.StateName(space.Configs[n].Marking))
			if verdict.Of(truth[n]) != want.Verdict {
				want.Verdict = verdict.Unknown
			}
		}
		for n := range list.closure() {
			want.MayBeFinished = want.MayBeFinished.Or(verdict.Of(space.Final(n)))
		}
		slices.Sort(want.States)
		got := findings(f, log.Bytes())[0]
		if got.Reason == finding.Limit || got.Reason == finding.Unmapped {
			return
		}
		if got.Fits != verdict.Holds || got.Verdict != want.Verdict || got.MayBeFinished != want.MayBeFinished || !slices.Equal(got.States, slices.Compact(want.States)) {
			t.Fatalf("%s after\n%s got %+v\nwant %+v", property, &log, got, want)
		}
		counts[got.Verdict]++
	})
	t.Log(counts, misfits)
	if min(misfits, counts[verdict.Holds], counts[verdict.Violated], counts[verdict.Unknown]) < 5 {
		t.Errorf("too few of some verdict: %v", counts)
	}
}

func readModel(path string) *model.Model { return must(read.Model(path, must(os.ReadFile(path)))) }

func TestRoadFines(t *testing.T) {
	m, solver := readModel(seeded.Shared(t, "corpus/nets/prom-dpn/RoadFines_WithData.pnml")), smt.New()
	defer solver.Close()
	for _, test := range []struct {
		log                string
		keepGoing          bool
		cases, fit, doomed int
	}{
		{"roadtraffic100traces.xes", false, 100, 99, 0}, {"roadtraffic100traces.csv", false, 100, 99, 0},
		{"road_fines_doomed.xes", false, 1, 1, 1}, {"road_fines_27.xes", false, 27, 6, 0}, {"road_fines_27.xes", true, 27, 26, 0},
	} {
		f := follower(t.Context(), m, finding.CanFinish, solver, test.keepGoing)
		checks, eliminations := solver.Calls()
		all, fit, doomed := findings(f, must(os.ReadFile(seeded.Shared(t, "corpus/logs/"+test.log)))), 0, 0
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
		if after, afterEliminations := solver.Calls(); after != checks || afterEliminations != eliminations {
			t.Errorf("%s: the cases called the solver", test.log)
		}
		f.Close()
	}
}

// Cases stay open while the follower forgets its sets and its diagrams, several times over.
func TestForgettingChangesNothing(t *testing.T) {
	solver := smt.New()
	defer solver.Close()
	f := follower(t.Context(), readModel(seeded.Root(t)+"/examples/logs/fine.pnml"), "E X final", solver, false)
	defer f.Close()
	const cases = 12_000
	var log strings.Builder
	log.WriteString("case:concept:name,concept:name,amount,fee,paid\n")
	for _, row := range []string{"%d,Issue,1%[1]d,,\n", "%d,Remind,,,\n", "%d,Pay,,,1%[1]d\n"} {
		for i := range cases {
			fmt.Fprintf(&log, row, i)
		}
	}
	all := findings(f, []byte(log.String()))
	if len(all) != cases {
		t.Fatalf("%d cases", len(all))
	}
	for i, found := range all {
		if found.Name != fmt.Sprint(i) || found.Verdict != verdict.Violated || found.MayBeFinished != verdict.Violated {
			t.Fatalf("the fee is unknown, but above 0, so the fine is not paid: %+v", found)
		}
	}
	if len(f.moves) >= 3*cases || len(f.unknowns.outcomes) >= cases {
		t.Error("nothing was forgotten")
	}
}

func BenchmarkEvents(b *testing.B) {
	const cases = 30_000
	solver := smt.New()
	defer solver.Close()
	for name, amounts := range map[string]int{"common amounts": 20, "all amounts differ": cases} {
		var log bytes.Buffer
		log.WriteString("case:concept:name,concept:name,amount,fee,paid\n")
		for i := range cases {
			fmt.Fprintf(&log, "%d,Issue,1%d,,\n%[1]d,Remind,,11.62,\n%[1]d,Pay,,,2%[2]d\n", i, i%amounts)
		}
		b.Run(name, func(b *testing.B) {
			m := readModel(seeded.Root(b) + "/examples/logs/fine.pnml")
			for b.Loop() {
				f := follower(b.Context(), m, finding.CanFinish, solver, false)
				findings(f, log.Bytes())
				f.Close()
			}
			b.ReportMetric(float64(b.N*3*cases)/b.Elapsed().Seconds(), "events/s")
		})
	}
}
