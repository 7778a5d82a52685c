package explicit

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/formats"
	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

func bind(t rapid.TB, formulaText, systemText string) *problem.Problem {
	t.Helper()
	t.Logf("%s\n%s", formulaText, systemText)
	f, err := formula.Parse(&source.Text{Body: formulaText})
	if err != nil {
		t.Fatal(err)
	}
	m, err := formats.Machine(&source.Text{Body: systemText}, "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := problem.Bind(f, []system.System{m})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// decide skips the few random problems that take long.
func decide(t *rapid.T, p *problem.Problem) *problem.Answer {
	e := New(p)
	e.Budget = 1_000_000
	answer, err := e.Check(context.Background())
	if errors.Is(err, system.ErrUndecided) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return answer
}

// lassos lists a trace's lassos of up to most steps. With simple set, none repeats a state.
func lassos(trace problem.Trace, most int, simple bool) []*system.Run {
	g := must(trace.System.Unfold(trace.Observed))
	var all []*system.Run
	var walk func(path []system.State, c system.Choice)
	walk = func(path []system.State, c system.Choice) {
		for _, s := range must(g.Members(c)) {
			for loop, earlier := range path {
				if earlier == s {
					all = append(all, must(trace.System.Extend(context.Background(), must(g.Run(path, loop)))))
				}
			}
			if len(path) < most && (!simple || !slices.Contains(path, s)) {
				walk(append(path, s), must(g.After(s)))
			}
		}
	}
	walk(nil, must(g.Start(system.Until(context.Background()))))
	return all
}

// byDefinition lets each quantifier after those chosen range over a list of lassos.
func byDefinition(p *problem.Problem, candidates [][]*system.Run, chosen []*system.Run) bool {
	if len(chosen) == len(p.Traces) {
		return p.HoldsOn(system.Align(chosen))
	}
	exists := p.Traces[len(chosen)].Exists
	return exists == slices.ContainsFunc(candidates[len(chosen)], func(run *system.Run) bool {
		return byDefinition(p, candidates, append(slices.Clip(chosen), run)) == exists
	})
}

func extended(p *problem.Problem, witness []*system.Run) []*system.Run {
	var runs []*system.Run
	for i, run := range witness {
		runs = append(runs, must(p.Traces[i].System.Extend(context.Background(), run)))
		must(0, p.Traces[i].System.Replay(runs[i]))
	}
	return system.Align(runs)
}

func TestAgreesWithTheDefinitionOnFinitelyManyTraces(t *testing.T) {
	seeded.Check(t, 1500, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		p := bind(t, d.Formula(d.Prefix("f", "ee", "fe", "ef", "fe", "ffe", "eff", "fef", "efe", "fefe"), 3), d.Explicit(6, true))
		var candidates [][]*system.Run
		for _, trace := range p.Traces {
			candidates = append(candidates, lassos(trace, 6, true))
		}
		answer := decide(t, p)
		if want := byDefinition(p, candidates, nil); answer.Holds != want {
			t.Fatalf("holds: %v, want %v", answer.Holds, want)
		}
		if p.Witnessed(answer.Holds) && byDefinition(p, candidates, extended(p, answer.Witness)) != answer.Holds {
			t.Fatal("the witness does not give the verdict")
		}
	})
}

// With infinitely many traces, lassos can confirm a witness, and refute the claim that there is none.
// The inner traces of an alternation are left to Given, which complements nothing there.
func TestNoLassoContradictsAVerdict(t *testing.T) {
	seeded.Check(t, 1200, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		p := bind(t, d.Formula(d.Prefix("f", "e", "E", "fe", "ef", "fe", "Ae", "fE", "fee", "efe"), 3), d.Explicit(4, false))
		holdsWith := func(runs []*system.Run) bool {
			if len(p.Traces) == 1 {
				return p.HoldsOn(runs)
			}
			return must(New(p).Given(context.Background(), runs))
		}
		answer := decide(t, p)
		if p.Witnessed(answer.Holds) {
			if holdsWith(extended(p, answer.Witness)) != answer.Holds {
				t.Fatal("the witness does not give the verdict")
			}
			return
		}
		for _, run := range lassos(p.Traces[0], 4, false) {
			if holdsWith([]*system.Run{run}) != answer.Holds {
				t.Fatalf("holds: %v, but not with %v", answer.Holds, run)
			}
		}
	})
}

// An automaton and its complement share no trace, and their complements share none either.
func TestComplementsArePartitions(t *testing.T) {
	seeded.Check(t, 600, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		p := bind(t, d.Formula("Ee", 3), d.Explicit(4, false))
		e := New(p)
		e.Budget = 1_000_000
		for _, both := range []bool{false, true} {
			err := abort.Try[halt](func() {
				c := e.newCheck(context.Background(), p)
				some := func() automaton { return c.newProjection(c.traces[1], c.newBody(c.formulas.Convert(p.Body)), 1) }
				left, right := some(), automaton(c.newSafra(some(), 1))
				if both {
					left, right = c.complement(left, 1), c.complement(right, 1)
				}
				if c.newSearch(c.traces[:1], newIntersection(left, right), 1).run() != nil {
					t.Fatalf("they share a trace; weak: %v, complemented again: %v", some().class().Is(buchi.Weak), both)
				}
			})
			if err != nil && !errors.Is(err, system.ErrUndecided) {
				t.Fatal(err)
			}
		}
	})
}

const counter = "MODULE main VAR x : 0..1000000000; ASSIGN init(x) := 0; next(x) := (x + 1) mod 1000000000;"

func TestLimitsEndASearch(t *testing.T) {
	e := New(bind(t, `forall A. G {"x"_A >= 0}`, counter))
	e.Budget = 10_000
	if _, err := e.Check(context.Background()); !errors.Is(err, system.ErrUndecided) {
		t.Errorf("past the budget: %v", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	e.Budget, e.Progress = 0, func(int) { cancel() }
	if _, err := e.Check(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestAWitnessWithNoShortLoopIsAShortestPrefix(t *testing.T) {
	answer, err := New(bind(t, `forall A. G {"x"_A < 5}`, counter)).Check(context.Background())
	if err != nil || answer.Holds || answer.Witness[0].Loop != system.NoLoop || len(answer.Witness[0].Steps) != 6 {
		t.Errorf("%+v, %v", answer, err)
	}
}

func TestGivenKeepsInnerTracesOutOfPartsThatDontReadThem(t *testing.T) {
	p := bind(t, `forall A. exists B. F {"x"_A = 1} | G {"x"_A = "x"_B}`, counter)
	zeros := &system.Run{Known: []bool{true}, Steps: []expr.Values{make(expr.Values, 1)}}
	e := New(p)
	e.Budget = 10_000
	if holds, err := e.Given(context.Background(), []*system.Run{zeros}); holds || err != nil {
		t.Errorf("holds: %v, %v", holds, err)
	}
}
