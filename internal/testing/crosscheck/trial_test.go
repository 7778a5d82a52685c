package crosscheck

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// trial is the test of one random case.
type trial struct {
	*rapid.T
	solver *smt.Solver
	// patience is the time limit of each check. One that meets it must still be right in what it does say.
	patience time.Duration
	// fuse, unless it is 0, is after how many looks at the clock time is up.
	fuse int
	open bool // a check left its verdict or its map open
}

// trials runs test on n cases. An engine that always says unknown is never wrong, so it also fails if the checks of
// more than a share of the cases stay open. With ADA_SHOW_OPEN set, any such case fails, and is shrunk and shown.
func trials(t *testing.T, n int, openShare float64, test func(*trial)) {
	t.Helper()
	solver := smt.New()
	defer solver.Close()
	var all, open float64
	seeded.Check(t, n, func(t *rapid.T) {
		x := &trial{T: t, solver: solver, patience: time.Second}
		test(x)
		all++
		if x.open {
			open++
			if os.Getenv("ADA_SHOW_OPEN") != "" {
				t.Fatal("a check stayed open")
			}
		}
	})
	t.Logf("%v of %v cases stayed open", open, all)
	if open > 3+openShare*all {
		t.Fail()
	}
}

// burning is a context whose deadline passes at a set call of Err, which is the same point in every run.
type burning struct {
	context.Context
	left atomic.Int64
	done chan struct{}
	end  func()
}

func (b *burning) Done() <-chan struct{} { return b.done }

func (b *burning) Err() error {
	if b.left.Add(-1) > 0 && b.Context.Err() == nil {
		return nil
	}
	b.end()
	return context.DeadlineExceeded
}

func (x *trial) run(what string, o analysis.Options, check func(context.Context, analysis.Options) (*result.Result, error)) *result.Result {
	ctx, cancel := context.WithTimeout(context.Background(), x.patience)
	defer cancel()
	if x.fuse > 0 {
		b := &burning{Context: ctx, done: make(chan struct{})}
		b.end = sync.OnceFunc(func() { close(b.done) })
		b.left.Store(int64(x.fuse))
		defer context.AfterFunc(ctx, b.end)()
		ctx = b
	}
	x.Logf("checking %s with %+v", what, o)
	o.Solver = x.solver
	r, err := check(ctx, o)
	if err != nil {
		x.Fatal(err)
	}
	x.Logf("%s %s %q", r.Verdict, r.Reason, r.Notes)
	if r.Verdict == verdict.Unknown && r.Reason == "" {
		x.Fatal("unknown without a reason")
	}
	x.open = x.open || r.Verdict == verdict.Unknown || (r.Map != nil || r.Diagram != nil) && !r.Exact
	return r
}

func (x *trial) check(m *model.Model, f *syntax.Formula, o analysis.Options) *result.Result {
	return x.checkText(m, oracle.Spell(f), o)
}

func (x *trial) checkText(m *model.Model, property string, o analysis.Options) *result.Result {
	p, err := ctlstar.Parse(m, &source.Text{Body: property})
	if err != nil {
		x.Fatal(err)
	}
	return x.run(p.String(), o, func(ctx context.Context, o analysis.Options) (*result.Result, error) {
		return ctlstar.Check(ctx, m, p, o)
	})
}

func (x *trial) diagnose(m *model.Model, o analysis.Options) *result.Result {
	return x.run(result.Sound, o, func(ctx context.Context, o analysis.Options) (*result.Result, error) {
		return soundness.Check(ctx, m, o)
	})
}

func (x *trial) property(c *oracle.Case) *syntax.Formula {
	var f *syntax.Formula
	rapid.Map(oracle.Properties(c, 3), func(drawn *syntax.Formula) string { f = drawn; return oracle.Spell(f) }).Draw(x.T, "property")
	return f
}

// condition reads a condition's text as a guard.
func (x *trial) condition(m *model.Model, c *result.Condition) *expr.Formula {
	f, primed, err := syntax.ParseGuard(&source.Text{Body: c.Text}, syntax.ScopeOf(m.Vars))
	if err != nil || len(primed) > 0 || c.Text == "" {
		x.Fatalf("%q is no condition: %v", c.Text, err)
	}
	return f
}

// bounds reads an entry of a map.
func (x *trial) bounds(m *model.Model, r *result.Result, entry result.Entry) (atLeast, atMost *expr.Formula) {
	if r.Exact {
		return x.condition(m, &entry.Condition), x.condition(m, &entry.Condition)
	}
	return x.condition(m, entry.AtLeast), x.condition(m, entry.AtMost)
}

type family struct {
	name  string
	cases *rapid.Generator[*oracle.Case]
}

var (
	ddsas     = family{"DDSAs", oracle.DDSAs()}
	nets      = family{"nets", oracle.Nets()}
	workflows = family{"workflows", oracle.Workflows()}
	counters  = family{"counters", oracle.Counters()}
)

// each runs trials on the cases of every family.
func each(t *testing.T, n int, openShare float64, families []family, test func(*trial, *oracle.Case)) {
	for _, f := range families {
		t.Run(f.name, func(t *testing.T) {
			trials(t, n, openShare, func(x *trial) { test(x, f.cases.Draw(x.T, "model")) })
		})
	}
}

var everyFamily = []family{ddsas, nets, workflows, counters}
