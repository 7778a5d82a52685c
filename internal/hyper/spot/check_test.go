package spot_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/explicit"
	"github.com/ada/ada/internal/hyper/problem"
	spotengine "github.com/ada/ada/internal/hyper/spot"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/spot"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

func tools(t *testing.T) *spot.Tools {
	found, err := spot.Find()
	if errors.Is(err, spot.ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return found
}

func bind(t rapid.TB, formula string, systems ...string) *problem.Problem {
	t.Helper()
	t.Logf("%s\n%s", formula, strings.Join(systems, "\n"))
	r := hyper.Request{Formula: &source.Text{Body: formula}}
	for _, text := range systems {
		r.Systems = append(r.Systems, hyper.File{Data: []byte(text)})
	}
	p, err := r.Problem()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// draw returns a problem on one system, or on one for each trace.
func draw(d hyperrandom.Dice, prefixes ...string) *problem.Problem {
	prefix := d.Prefix(prefixes...)
	var systems []string
	for range max(1, d.Roll(2)*(strings.Count(prefix, "f")+strings.Count(prefix, "e"))) {
		if d.Roll(3) == 0 {
			systems = append(systems, d.NuSMV(true))
		} else {
			systems = append(systems, d.Explicit(5, false))
		}
	}
	return bind(d.T, d.Formula(prefix, 2+d.Roll(3)), systems...)
}

// agree sets the two engines against each other, and has the explicit one judge Spot's witness.
// It skips the few random problems that take either of them long.
func agree(t *rapid.T, p *problem.Problem, options spotengine.Options) {
	must := func(err error) {
		if errors.Is(err, system.ErrUndecided) || errors.Is(err, context.DeadlineExceeded) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	explicit := explicit.New(p)
	explicit.Budget = 1_000_000
	want, err := explicit.Check(ctx)
	must(err)
	got, err := spotengine.Check(ctx, p, options)
	must(err)
	if got.Holds != want.Holds {
		t.Fatalf("holds: %v with %+v, and %v on the fly", got.Holds, options, want.Holds)
	}
	if !p.Witnessed(got.Holds) || options.Mode != spotengine.Complement {
		return
	}
	if len(got.Witness) != p.Block() {
		t.Fatalf("the witness has %d traces", len(got.Witness))
	}
	runs := slices.Clone(got.Witness)
	for i, trace := range p.Traces[:len(runs)] {
		runs[i], err = trace.System.Extend(ctx, runs[i])
		must(err)
		must(trace.System.Replay(runs[i]))
	}
	holds, err := explicit.Given(ctx, runs)
	must(err)
	if holds != got.Holds {
		t.Fatal("the witness does not give the verdict")
	}
}

var alternating = []string{"fe", "ef", "fe", "ffe", "fee", "eef", "fef", "efe", "fefe", "Efe", "fAe", "feA", "eEf", "fEf", "AE"}

func TestComplementsAgreeWithTheExplicitEngine(t *testing.T) {
	found := tools(t)
	seeded.Check(t, 200, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		p := draw(d, append([]string{"f", "ee", "fA"}, alternating...)...)
		agree(t, p, spotengine.Options{Tools: found, Mode: spotengine.Complement, NoBisimulation: d.Roll(3) == 0, Simplify: d.Roll(4) == 0})
	})
}

func inclusionAgrees(t *testing.T, cases int, found *spot.Tools, mode spotengine.Mode) {
	seeded.Check(t, cases, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		agree(t, draw(d, alternating...), spotengine.Options{Tools: found, Mode: mode, NoBisimulation: d.Roll(3) == 0})
	})
}

func TestInclusionsAgreeWithTheExplicitEngine(t *testing.T) {
	for _, mode := range []spotengine.Mode{spotengine.InclusionSpot, spotengine.InclusionForq} {
		t.Run(string(mode), func(t *testing.T) { inclusionAgrees(t, 60, tools(t), mode) })
	}
}

// No package manager has the jars. ADA_JARS names a folder with rabit.jar, bait.jar and forklift.jar.
func TestJarsAgreeWithTheExplicitEngine(t *testing.T) {
	folder, found := os.Getenv("ADA_JARS"), tools(t)
	if folder == "" {
		t.Skip("ADA_JARS is not set")
	}
	for name, path := range map[string]*string{"rabit": &found.RABIT, "bait": &found.BAIT, "forklift": &found.Forklift} {
		*path = filepath.Join(folder, name+".jar")
		t.Run(name, func(t *testing.T) { inclusionAgrees(t, 100, found, spotengine.Mode("incl-"+name)) })
	}
}

func TestTooMuchToListIsUndecided(t *testing.T) {
	p := bind(t, `forall A. G {"x"_A >= 0}`, "MODULE main VAR x : 0..1000000000;")
	if _, err := spotengine.Check(context.Background(), p, spotengine.Options{}); !errors.Is(err, system.ErrUndecided) {
		t.Error(err)
	}
}
