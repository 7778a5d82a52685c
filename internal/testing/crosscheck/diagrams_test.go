package crosscheck

import (
	"context"
	"slices"
	"testing"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"pgregory.net/rapid"
)

// free has unbounded variables of every type.
var free = &model.Model{Vars: oracle.Variables(
	expr.IntType, expr.RatType, expr.IntType, expr.RatType, expr.StringType, expr.BoolType, expr.StringType, expr.IntType, expr.StringType,
)}

// fewVars draws some variables, so that the atoms of a formula meet.
func fewVars(t *rapid.T) []*expr.Var {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(free.Vars), 2, 4, rapid.ID).Draw(t, "variables")
}

func formula(t *rapid.T, vars []*expr.Var, depth int) (f *expr.Formula) {
	rapid.Map(oracle.Formulas(vars, depth), func(drawn *expr.Formula) string { f = drawn; return f.String() }).Draw(t, "formula")
	return f
}

func points(t *rapid.T, n int) []expr.Values {
	var all []expr.Values
	rapid.Map(rapid.SliceOfN(oracle.Points(free.Vars), n, n), func(drawn []expr.Values) int { all = drawn; return n }).Draw(t, "points")
	return all
}

func TestDiagramsAgainstEvaluation(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		vars, s := fewVars(t), dd.NewStore()
		f, g := formula(t, vars, 3), formula(t, vars, 2)
		a, b, all := s.From(f), s.From(g), points(t, 20)
		v, fixed := vars[0], all[0][vars[0].Index]
		var paths []*dd.Node
		for path := range b.Paths {
			paths = append(paths, s.All(mapped(path, s.Within)...))
		}
		for _, point := range all {
			env, moved := point.Env(), slices.Clone(point)
			moved[v.Index] = fixed
			p, q := f.Eval(env), g.Eval(env)
			for name, right := range map[string]bool{
				"From":    s.Holds(a, env) == p,
				"Formula": s.Formula(a).Eval(env) == p,
				"Not":     s.Holds(s.Not(a), env) != p,
				"And":     s.Holds(s.And(a, b), env) == (p && q),
				"Or":      s.Holds(s.Or(a, b), env) == (p || q),
				"Minus":   s.Holds(s.Minus(a, b), env) == (p && !q),
				"Paths":   s.Holds(s.Any(paths...), env) == q,
				"Fix":     s.Holds(s.Fix(a, func(w *expr.Var) (expr.Value, bool) { return fixed, w == v }), env) == f.Eval(moved.Env()),
			} {
				if !right {
					t.Fatalf("%s is wrong at %v", name, point)
				}
			}
		}
		if a != dd.False && s.All(s.Factors(a)...) != a || s.Not(s.Not(a)) != a || s.Or(a, b) != s.Not(s.And(s.Not(b), s.Not(a))) {
			t.Fatal("equal diagrams are not one node")
		}
	})
}

// engine runs work, and leaves the trial open if time is up.
func (x *trial) engine(work func(*symbolic.Engine)) {
	ctx, cancel := context.WithTimeout(context.Background(), x.patience)
	defer cancel()
	e := symbolic.New(ctx, x.solver, false)
	defer e.Close()
	if err := symbolic.Try(func() { work(e) }); err != nil && ctx.Err() == nil {
		x.Fatal(err)
	} else if err != nil {
		x.open = true
	}
}

func TestExistsAgainstZ3(t *testing.T) {
	trials(t, 200, 0.1, func(x *trial) {
		vars := fewVars(x.T)
		f, all := expr.And(formula(x.T, vars, 2), formula(x.T, vars, 2)), points(x.T, 8)
		bound := vars[:rapid.IntRange(1, 2).Draw(x.T, "bound")]
		x.engine(func(e *symbolic.Engine) {
			g := e.Formula(e.Exists(e.From(f), slices.Clone(bound)...))
			if slices.ContainsFunc(g.Vars(), func(v *expr.Var) bool { return slices.Contains(bound, v) }) {
				x.Fatalf("%s is left", g)
			}
			if lacks, _ := x.satisfiable(free, expr.And(f, expr.Not(g))); lacks {
				x.Fatalf("%s is too small", g)
			}
			for _, point := range all {
				fixed := mapped(vars[len(bound):], func(v *expr.Var) *expr.Formula { return expr.Is(v, point[v.Index]) })
				if sat, known := x.satisfiable(free, expr.And(append(fixed, f)...)); known && sat != g.Eval(point.Env()) {
					x.Fatalf("%s is wrong at %s", g, expr.And(fixed...))
				}
			}
		})
	})
}

// Z3's answer to such a case can have thousands of floors, and no diagram of it fits in memory.
func TestExistsUnderFloorsWhereEachCaseHasAnEquality(t *testing.T) {
	seeded.Check(t, 200, func(t *rapid.T) {
		number := func() expr.Num {
			return expr.Int(rapid.Int64Range(-4, 4).Draw(t, "numerator")).Div(expr.Int(rapid.Int64Range(1, 3).Draw(t, "denominator")))
		}
		v, w := free.Vars[rapid.IntRange(0, 1).Draw(t, "bound")], free.Vars[rapid.IntRange(2, 3).Draw(t, "free")]
		line := func(v *expr.Var) expr.Term { return expr.Variable(v).Scale(number()).Plus(number()) }
		roots, f := []expr.Term{line(w), line(w), expr.Constant(number())}, expr.False
		for _, root := range roots {
			enclosed := expr.Floor(expr.Sum(line(v), line(w), expr.Floor(line(v)).Scale(number())))
			f = expr.Or(f, expr.And(expr.Compare(expr.Variable(v), expr.Eq, root), expr.Compare(enclosed, expr.Less, line(w))))
		}
		s := dd.NewStore()
		g, ok := s.Exists(s.From(f), v)
		if !ok {
			t.Fatalf("%s is left to the solver", f)
		}
		for _, point := range points(t, 20) {
			want := slices.ContainsFunc(roots, func(root expr.Term) bool {
				moved, x := slices.Clone(point), root.Eval(point.Env())
				moved[v.Index].Num = x
				return (v.Type == expr.RatType || x.IsInt()) && f.Eval(moved.Env())
			})
			if s.Holds(g, point.Env()) != want {
				t.Fatalf("%s, from %s, is wrong at %v", s.Formula(g), f, point)
			}
		}
	})
}

func TestEmptinessMembersAndPrintingAgainstZ3(t *testing.T) {
	trials(t, 200, 0.1, func(x *trial) {
		vars := fewVars(x.T)
		f := expr.And(formula(x.T, vars, 2), formula(x.T, vars, 2), formula(x.T, vars, 1))
		x.engine(func(e *symbolic.Engine) {
			set := e.From(f)
			empty := e.Empty(set)
			if sat, known := x.satisfiable(free, f); known && sat == empty {
				x.Fatalf("Empty says %v", empty)
			}
			if !empty && !f.Eval(e.Member(set, len(free.Vars)).Env()) {
				x.Fatalf("%v is no member", e.Member(set, len(free.Vars)))
			}
			for _, g := range []*expr.Formula{e.Formula(e.Prune(set)), readable.New(e).Formula(set)} {
				if differs, _ := x.satisfiable(free, expr.Not(expr.Iff(f, g))); differs {
					x.Fatalf("%s is another set", g)
				}
			}
		})
	})
}

func TestPeriodicFormAgainstEvaluation(t *testing.T) {
	seeded.Check(t, 400, func(t *rapid.T) {
		x, s := free.Vars[0], dd.NewStore()
		// The second formula is moved far off, which leaves long stretches between the turns of the two.
		shift := map[*expr.Var]expr.Term{x: expr.Variable(x).Plus(expr.Int(rapid.Int64Range(0, 90).Draw(t, "shift")))}
		near, far := s.From(formula(t, free.Vars[:1], 3)), s.Substitute(s.From(formula(t, free.Vars[:1], 3)), shift)
		f := s.Or(s.Minus(near, far), s.Minus(far, near))
		g, plain := s.Periodic(f)
		inhabited := false
		for n := range int64(600) {
			env := expr.Values{{Num: expr.Int(n - 350)}}.Env()
			inhabited = inhabited || s.Holds(f, env)
			if s.Holds(g, env) != s.Holds(f, env) {
				t.Fatalf("%s is wrong at %d", s.Formula(g), n-350)
			}
		}
		if !plain || inhabited != (g != dd.False) {
			t.Fatalf("%s is plain: %v, and has a member: %v", s.Formula(g), plain, inhabited)
		}
	})
}
