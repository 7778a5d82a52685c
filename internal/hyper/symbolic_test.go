package hyper

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/explicit"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

// smallBudget keeps the random tests quick. What the symbolic engine can't settle within it counts as undecided.
const smallBudget = 15_000

func bound(t rapid.TB, formula string, systems ...string) *problem.Problem {
	t.Logf("%s\n%s", formula, strings.Join(systems, "\n"))
	r := &Request{Formula: &source.Text{Body: formula}}
	for _, text := range systems {
		r.Systems = append(r.Systems, File{"system", []byte(text)})
	}
	p, err := r.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// newSymbolic has a machine's small variables as locations or as data, by chance, and lists no marking.
func newSymbolic(d hyperrandom.Dice, p *problem.Problem) *symbolic.Engine {
	e := symbolic.New(p)
	e.Log, e.MostMarkings, e.MostControl = d.Logf, 0, []int{1, 1, 4, 256}[d.Roll(4)]
	return e
}

// againstExplicit fails on a verdict that the explicit engine doesn't give, on a witness that it doesn't confirm,
// and if the symbolic engine decides less than a share of the cases.
func againstExplicit(t *testing.T, cases int, share float64, draw func(hyperrandom.Dice) *problem.Problem) {
	all, decided := 0.0, 0.0
	seeded.Check(t, cases, func(t *rapid.T) {
		d, ctx := hyperrandom.Dice{T: t}, context.Background()
		p := draw(d)
		c := &checking{problem: p, explicit: explicit.New(p), symbolic: newSymbolic(d, p), result: &Result{}}
		defer c.symbolic.Close()
		c.explicit.Budget = 2_000_000
		want, err := c.explicit.Check(ctx)
		if errors.Is(err, system.ErrUndecided) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		all++
		if d.Roll(2) == 0 { // else the first way would settle nearly all
			skips := rand.New(rand.NewPCG(uint64(d.Roll(64)), 0))
			c.symbolic.Skip = func(string) bool { return skips.IntN(5) < 3 }
		}
		answer, err := c.symbolic.Check(ctx, smallBudget)
		c.symbolic.Skip = nil
		if errors.Is(err, system.ErrUndecided) {
			return
		} else if err != nil || answer.Holds != want.Holds {
			t.Fatalf("got %+v, %v; want %v", answer, err, want.Holds)
		}
		decided++
		if !p.Witnessed(want.Holds) {
			return
		}
		c.explicit.Budget = 0
		if answer.Witness == nil || answer.Witness[0].Loop == system.NoLoop {
			t.Fatal("a small system must have a lasso as its witness")
		}
		for _, witnessed := range []*problem.Answer{answer, want} {
			if err := c.witness(ctx, witnessed); err != nil {
				t.Fatal(err)
			}
		}
	})
	t.Logf("decided %.0f of %.0f", decided, all)
	if decided < share*all {
		t.Errorf("that is less than %.0f%%", 100*share)
	}
}

var prefixes = []string{"f", "ff", "ee", "fe", "fe", "ef", "ef", "ffe", "eff", "fE", "Ae"}

func TestSymbolicAgreesOnMachines(t *testing.T) {
	againstExplicit(t, 40, 0.7, func(d hyperrandom.Dice) *problem.Problem {
		return bound(d.T, d.Formula(d.Prefix(prefixes...), 3), d.NuSMV(true))
	})
}

func TestSymbolicAgreesOnGraphs(t *testing.T) {
	againstExplicit(t, 200, 0.7, func(d hyperrandom.Dice) *problem.Problem {
		return bound(d.T, d.Formula(d.Prefix(prefixes...), 3), d.Explicit(5, false))
	})
}

func TestSymbolicAgreesOnProcesses(t *testing.T) {
	againstExplicit(t, 40, 0.7, func(d hyperrandom.Dice) *problem.Problem { return onProcess(d, prefixes...) })
}

func onProcess(d hyperrandom.Dice, prefixes ...string) *problem.Problem {
	flag := d.Prefix(`"b"`, `"b"`, `"final"`, `"deadlock"`, `"s1"`)
	return bound(d.T, strings.ReplaceAll(d.Formula(d.Prefix(prefixes...), 3), `"b"`, flag), randomProcess(d))
}

// The DDSA becomes a net with two tokens, an inhibitor arc and a reset arc. The symbolic engine counts its tokens.
func TestSymbolicAgreesOnNets(t *testing.T) {
	againstExplicit(t, 25, 0.7, func(d hyperrandom.Dice) *problem.Problem {
		p := onProcess(d, "f", "e", "e", "fe")
		m := p.Traces[0].System.(*process.Process).Model
		m.Net, m.Start = true, model.NewMarking(map[int]int{0: 2})
		m.Transitions[d.Roll(len(m.Transitions))].Inhibitors = []int{d.Roll(len(m.Places))}
		m.Transitions[d.Roll(len(m.Transitions))].Resets = []int{d.Roll(len(m.Places))}
		return p
	})
}

// The paths of a graph multiply with each step, and all their sets are true or false.
func TestUnrollingAGraphCountsAgainstTheBudget(t *testing.T) {
	p, err := (&Request{
		Systems: []File{{"system", []byte(`Variables: ("x" Int) ("b" Bool) Init: 0 2 --BODY--
			State: 0 {("x" 1) ("b" true)} 0 2  State: 1 {("x" 1) ("b" false)} 1 0 2  State: 2 {("x" 0) ("b" true)} 0 1 --END--`)}},
		Formula: &source.Text{Body: `forall A. forall B. exists C. G F {"x"_C = "x"_A} & G F {"b"_C = "b"_B}`},
	}).Problem()
	if err != nil {
		t.Fatal(err)
	}
	for only := range 12 {
		e, ways := symbolic.New(p), 0
		e.Skip = func(string) bool { ways++; return ways != only+1 }
		answer, err := e.Check(t.Context(), smallBudget)
		e.Close()
		if !errors.Is(err, system.ErrUndecided) && (err != nil || !answer.Holds) || e.Steps > 50*smallBudget {
			t.Errorf("way %d: %+v, %v after %d steps", only, answer, err, e.Steps)
		}
	}
}

// The inner trace must know the outer one's future, near or far, to choose its present step.
func TestSymbolicAgreesWhereForesightIsNeeded(t *testing.T) {
	againstExplicit(t, 20, 0.7, func(d hyperrandom.Dice) *problem.Problem {
		atom := func(trace string) string {
			return fmt.Sprintf(d.Prefix(`"b"_%s`, `{"x"_%s > 1}`, `{"y"_%s = 0}`, `{"x"_%[1]s = "y"_%[1]s}`), trace)
		}
		body := d.Prefix("", "X ", "G ", "X G ", "G F ", "F G ") + "(" + atom("B") + d.Prefix(" <-> ", " <-> ", " xor ") +
			d.Prefix("X ", "X ", "X X ", "F ", "G ", "X F ", "G F ") + atom("A") + ")"
		text := d.Prefix("MODULE main VAR x : 0..3; y : 0..1; b : boolean;", d.NuSMV(true),
			"MODULE main VAR x : 0..3; y : 0..3; b : boolean; ASSIGN init(y) := 0; next(y) := x;")
		return bound(d.T, d.Prefix("forall A. exists B. ", "forall A. exists B. ", "exists A. forall B. ")+body, text)
	})
}

// randomProcess draws a DDSA in which x and y stay small. No guard depends on z, which may grow without end.
func randomProcess(d hyperrandom.Dice) string {
	n := 2 + d.Roll(4)
	var states, transitions []string
	for s := range n {
		states = append(states, fmt.Sprintf(`{"id": %d, "name": "s%[1]d", "initial": %v, "final": %v}`, s, s == 0, d.Roll(4) == 0))
	}
	for i := range n + d.Roll(5) {
		guard := d.Prefix("true", "true", "b", "x > y", "x % 2 == 0", "y != 1", "x + y < 3") + " && " + d.Prefix("true", "b' != b", "z' == z + 1", "z' >= x",
			"x' == x + 1 && x' <= 3", "x' >= 0 && x' < x", "x' >= y && x' <= 2", "y' == x && (b' || !b')", "y' >= 0 && y' <= 1 && x' == 3 - y'")
		transitions = append(transitions, fmt.Sprintf(`{"source": %d, "target": %d, "name": "t%d", "guard": %q}`, min(i, d.Roll(2*n))%n, d.Roll(n), i, guard))
	}
	return fmt.Sprintf(`{"states": [%s], "transitions": [%s], "variables": [{"name": "x", "type": "int", "initial": %d},
		{"name": "y", "type": "int", "initial": 1}, {"name": "b", "type": "bool", "initial": true}, {"name": "z", "type": "int", "initial": 0}]}`,
		strings.Join(states, ", "), strings.Join(transitions, ",\n"), d.Roll(3))
}

func TestSymbolicFindsTheFaultsThatListingDoes(t *testing.T) {
	faults := 0
	seeded.Check(t, 150, func(t *rapid.T) {
		d, ctx := hyperrandom.Dice{T: t}, context.Background()
		p := bound(t, d.Formula("f", 1), d.NuSMV(false))
		m, observed, e := p.Traces[0].System.(*machine.Machine), p.Traces[0].Observed, newSymbolic(d, p)
		defer e.Close()
		if m.Doubtful(observed) == nil {
			t.Skip("intervals show that there is no fault")
		}
		want, got := m.Validate(ctx, observed), e.Validate(ctx, m, m.Doubtful(observed), 20*smallBudget)
		if _, refused := errors.AsType[*source.Error](got); refused && want != nil {
			faults++
		} else if errors.Is(got, system.ErrUndecided) {
			t.Skip(got)
		} else if got != nil || want != nil {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
	if faults == 0 {
		t.Error("no case had a fault")
	}
}
