package hyper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/spot"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// briefly checks a formula on texts. The symbolic engine may go on forever, so its time is short.
func briefly(engine Engine, formula string, systems ...string) (*Result, error) {
	r := Request{Formula: &source.Text{Body: formula}, Options: Options{Engine: engine}}
	for i, text := range systems {
		r.Systems = append(r.Systems, File{fmt.Sprint("system", i), []byte(text)})
	}
	limit := time.Minute
	if engine == Symbolic {
		limit = time.Second / 4
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return r.Check(ctx)
}

// plainVerdict decides a formula over traces on the plain listings, which have no dead end, with fairness spelt out.
func plainVerdict(t *rapid.T, prefix, formula string, plain []*hyperrandom.Plain) verdict.Verdict {
	var systems []string
	for i, p := range plain {
		systems = append(systems, p.Explicit())
		if systems[i] == "" {
			return verdict.Of(prefix[i] == 'f')
		}
	}
	at := strings.LastIndex(formula, ". ") + 2
	body := "(" + formula[at:] + ")"
	for i, p := range slices.Backward(plain) {
		body = "(" + p.Fair(fmt.Sprint("T", i)) + map[byte]string{'f': " -> ", 'e': " & "}[prefix[i]] + body + ")"
	}
	result, err := briefly(Explicit, formula[:at]+body, systems...)
	if err != nil {
		t.Fatal(err)
	}
	return result.Verdict
}

func statesOf(trace Trace) []hyperrandom.State {
	states := make([]hyperrandom.State, len(trace.Steps))
	for i, step := range trace.Steps {
		for _, value := range step.Values {
			if v := strings.Index("xyb", value.Name); v >= 0 {
				states[i][v], _ = strconv.Atoi(strings.NewReplacer("true", "1").Replace(value.Text))
			}
		}
	}
	return states
}

// agreesWithPlain sets an engine against the plain listing, and its witnesses against the model's own meaning.
func agreesWithPlain(t *testing.T, engine Engine, count int, prefixes ...string) (decided int) {
	seeded.Check(t, count, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		prefix := d.Prefix(prefixes...)
		models, formula := []*hyperrandom.Constrained{d.Constrained(false)}, d.Formula(prefix, 2)
		for range prefix[1:] {
			models = append(models, models[0])
			if d.Roll(2) == 0 {
				models[len(models)-1] = d.Constrained(false)
			}
		}
		var texts []string
		var plain []*hyperrandom.Plain
		for _, m := range models {
			texts, plain = append(texts, m.Text), append(plain, m.Plain())
		}
		t.Logf("%s\n%s", formula, strings.Join(texts, "\n\n"))
		got, err := briefly(engine, formula, texts...)
		if err != nil {
			t.Fatal(err)
		}
		want := plainVerdict(t, prefix, formula, plain)
		if got.Verdict == verdict.Unknown || want == verdict.Unknown {
			return
		}
		decided++
		noted := strings.Contains(fmt.Sprint(got.Notes), "no trace")
		if got.Verdict != want || noted != slices.ContainsFunc(plain, func(p *hyperrandom.Plain) bool { return p.Explicit() == "" }) {
			t.Fatalf("%v with the notes %q, want %v", got.Verdict, got.Notes, want)
		}
		for i := 0; got.Witness != nil && got.Witness.Loop != nil && i < len(got.Witness.Traces); i++ {
			if !models[i].IsTrace(statesOf(got.Witness.Traces[i]), *got.Witness.Loop) {
				t.Fatalf("the witness for T%d is no trace: %+v", i, got.Witness)
			}
		}
	})
	return decided
}

func TestEnginesRangeOverFairInfinitePaths(t *testing.T) {
	prefixes := []string{"f", "e", "ff", "ee", "fe", "ef", "fe", "ef"}
	for engine, count := range map[Engine]int{Explicit: 400, Spot: 25, Symbolic: 20} {
		t.Run(string(engine), func(t *testing.T) {
			if _, err := spot.Find(); engine == Spot && err != nil {
				t.Skip(err)
			}
			decided := agreesWithPlain(t, engine, count, prefixes...)
			t.Logf("%d decided", decided)
			if decided < count && engine != Symbolic {
				t.Error("an engine that lists states must decide all")
			}
		})
	}
}

func TestFaultsAreThoseOfStepsThatNoConstraintRulesOut(t *testing.T) {
	faulty, deadEnds := 0, 0
	seeded.Check(t, 600, func(t *rapid.T) {
		m := hyperrandom.Dice{T: t}.Constrained(true)
		t.Log(m.Text)
		plain := m.Plain()
		result, err := briefly(Explicit, `forall A. {"x"_A = "y"_A | "b"_A}`, m.Text)
		if _, refused := errors.AsType[*source.Error](err); refused != plain.Faulty && (err != nil || result.Verdict != verdict.Unknown) {
			t.Fatalf("got %v, though a fault can be reached: %v", err, plain.Faulty)
		}
		if plain.Faulty {
			faulty++
		} else if plain.HasDeadEnd() && plain.Explicit() != "" {
			deadEnds++
		}
	})
	if faulty < 30 || deadEnds < 30 {
		t.Errorf("only %d models had a fault, and %d both a trace and a dead end", faulty, deadEnds)
	}
}
