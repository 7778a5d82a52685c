package hyper

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/explicit"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

// withOnly returns a symbolic engine that tries a single method for an alternation, and all for the searches within it.
func withOnly(p *problem.Problem, method string) *symbolic.Engine {
	e := symbolic.New(p)
	e.MostControl = 1
	e.Skip = func(name string) bool {
		forAlternation := strings.Contains(name, "game") || strings.Contains(name, "outer") || strings.Contains(name, "alternation")
		return forAlternation && !strings.HasSuffix(name, method)
	}
	return e
}

// loop is a DDSA on x that takes one step by a guard, and then any number by another.
func loop(first, later string) string {
	return fmt.Sprintf(`{"states": [{"id": 0, "name": "new", "initial": true}, {"id": 1, "name": "on"}],
		"transitions": [{"source": 0, "target": 1, "name": "begin", "guard": %q}, {"source": 1, "target": 1, "name": "go", "guard": %q}],
		"variables": [{"name": "x", "type": "int", "initial": 0}]}`, first, later)
}

// guessing draws a problem in which an inner trace commits itself early to values that are compared with an outer one's.
func guessing(d hyperrandom.Dice) *problem.Problem {
	const small = "x' >= 0 && x' <= 3"
	outer := d.Prefix("MODULE main VAR x : 0..3;", "MODULE main VAR x : 0..3; i : 0..3; ASSIGN next(x) := max(x, i);",
		"MODULE main VAR x : 0..3; TRANS next(x) != x & x != 2", loop(small, small), loop(small, "x' <= x && x' >= 0"))
	inner := d.Prefix("MODULE main FROZENVAR x : 0..3;", "MODULE main FROZENVAR x : 0..3;", "MODULE main FROZENVAR x : 1..3;",
		"MODULE main FROZENVAR x : 0..3; INIT x != 1", "MODULE main VAR x : 0..3; i : 0..3; ASSIGN next(x) := min(x, i);",
		"MODULE main VAR x : 0..3; i : 0..3; ASSIGN next(x) := i;", loop(small, "true"))
	part := func() string {
		return d.Prefix("G ", "F ", "X G ", "G F ", "F G ") + `{"x"_A ` + d.Prefix("=", "=", "<=", ">=", "!=", "<") + ` "x"_B}`
	}
	return bound(d.T, "forall A. exists B. "+part()+d.Prefix(" & ", " & ", " | ")+part(), outer, inner)
}

// Each method is tried alone, since an earlier one would settle most cases.
func TestEachProphecyAgreesWithExplicit(t *testing.T) {
	cases := map[string]int{"parameters": 150, "jumps": 10, "recurring values": 15, "of extrema": 15, "next values": 25, "a trend": 15, "from an invariant": 15}
	for method, count := range cases {
		t.Run(method, func(t *testing.T) {
			decided := 0
			seeded.Check(t, count, func(t *rapid.T) {
				p := guessing(hyperrandom.Dice{T: t})
				want, err := explicit.New(p).Check(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				e := withOnly(p, method)
				defer e.Close()
				got, err := e.Check(t.Context(), smallBudget)
				if errors.Is(err, system.ErrUndecided) {
					return
				} else if err != nil || got.Holds != want.Holds {
					t.Fatalf("got %+v, %v; want %v", got, err, want.Holds)
				}
				decided++
			})
			t.Logf("decided %d", decided)
			if decided == 0 {
				t.Error("it decided nothing")
			}
		})
	}
}

// Small ranges can't show a prophecy that exists only for finitely many values, or jumps that never end.
func TestNoProphecyProvesWhatFailsOnUnboundedValues(t *testing.T) {
	for _, c := range readArchive(t, "testdata/foresight.txtar") {
		if !strings.HasPrefix(c.outcome, "violated") || !isProcess(c.Systems[0].Data) {
			continue
		}
		p, err := c.Problem()
		if err != nil {
			t.Fatal(err)
		}
		for _, method := range []string{"jumps", "recurring values", "of extrema", "next values"} {
			e := withOnly(p, method)
			answer, err := e.Check(t.Context(), smallBudget)
			e.Close()
			if !errors.Is(err, system.ErrUndecided) {
				t.Errorf("%s by %s: %+v, %v; want no answer", c.name, method, answer, err)
			}
		}
	}
}

// The invariant allows an odd x, beside which no inner trace can go on. But x stays even.
func TestABadPrefixFromAnInvariantMustBeReached(t *testing.T) {
	p := bound(t, `forall A. exists B. G (!"odd"_A & {"x"_A = "x"_B})`,
		`{"states": [{"id": 0, "name": "on", "initial": true}, {"id": 1, "name": "odd"}], "variables": [{"name": "x", "type": "int", "initial": 0}],
		"transitions": [{"source": 0, "target": 0, "name": "add", "guard": "x' == x + 2"}, {"source": 0, "target": 1, "name": "stop", "guard": "x == 1001"}]}`)
	e := withOnly(p, "from an invariant")
	defer e.Close()
	if answer, err := e.Check(t.Context(), smallBudget); !errors.Is(err, system.ErrUndecided) {
		t.Errorf("got %+v, %v; want no answer", answer, err)
	}
}
