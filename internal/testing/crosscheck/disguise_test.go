package crosscheck

import (
	"maps"
	"slices"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"pgregory.net/rapid"
)

// disguise is a model with everything renamed and in another order, and with each number v as scale*v + offset.
type disguise struct {
	*model.Model
	vars map[*expr.Var]*expr.Var
	back map[*expr.Var]expr.Term // of each new number, the old one
}

func shuffled[T any](x *trial, items []T, label string) []T {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	var all []T
	for _, i := range rapid.Permutation(order).Draw(x.T, label) {
		all = append(all, items[i])
	}
	return all
}

func alias(name string) string { return "E " + name + `'"` }

func (x *trial) disguise(m *model.Model) *disguise {
	d := &disguise{Model: &model.Model{Net: m.Net}, vars: map[*expr.Var]*expr.Var{}, back: map[*expr.Var]expr.Term{}}
	for _, old := range shuffled(x, m.Vars, "variables") {
		v, initial := expr.NewVar(alias(old.Name), old.Type, len(d.Vars)), m.Initial[old.Index]
		d.vars[old], d.vars[old.Next()] = v, v.Next()
		if v.Type.Numeric() {
			scale := expr.Int(rapid.SampledFrom([]int64{1, -1}).Draw(x.T, "sign"))
			offset := expr.Int(rapid.SampledFrom([]int64{0, 7, 1<<63 - 2}).Draw(x.T, "offset"))
			if v.Type == expr.RatType {
				scale = scale.Mul(expr.Ratio(rapid.SampledFrom([]int64{3, 1, 3000}).Draw(x.T, "thirds"), 3))
			}
			to := func(n *expr.Num) *expr.Num {
				if n == nil {
					return nil
				}
				return new(n.Mul(scale).Add(offset))
			}
			v.Min, v.Max, initial.Num = to(old.Min), to(old.Max), *to(&initial.Num)
			if scale.Sign() < 0 {
				v.Min, v.Max = v.Max, v.Min
			}
			for _, w := range []*expr.Var{v, v.Next()} {
				d.back[w] = expr.Variable(w).Plus(offset.Neg()).Scale(expr.One.Div(scale))
			}
		}
		d.Vars, d.Initial = append(d.Vars, v), append(d.Initial, initial)
	}
	places := shuffled(x, m.Places, "places")
	for _, p := range places {
		d.Places = append(d.Places, model.Place{ID: p.ID, Name: alias(p.Name)})
	}
	place := func(old int) int { return slices.Index(places, m.Places[old]) }
	arc := func(old model.Arc) model.Arc { return model.Arc{Place: place(old.Place), Weight: old.Weight} }
	marking := func(old model.Marking) model.Marking {
		tokens := map[int]int{}
		for p, n := range old.All() {
			tokens[place(p)] = n
		}
		return model.NewMarking(tokens)
	}
	d.Start, d.Finals = marking(m.Start), mapped(m.Finals, marking)
	for _, t := range shuffled(x, m.Transitions, "transitions") {
		d.Transitions = append(d.Transitions, &model.Transition{
			ID: t.ID, Name: alias(t.Name), In: mapped(t.In, arc), Out: mapped(t.Out, arc), Inhibitors: mapped(t.Inhibitors, place), Resets: mapped(t.Resets, place),
			Guard: d.formula(t.Guard), Writes: mapped(t.Writes, func(v *expr.Var) *expr.Var { return d.vars[v] }),
		})
	}
	d.Link()
	return d
}

func mapped[T, U any](items []T, change func(T) U) (changed []U) {
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

func (d *disguise) formula(f *expr.Formula) *expr.Formula {
	back := func(v *expr.Var) (expr.Term, bool) { return d.back[v], true }
	return f.Rename(func(v *expr.Var) *expr.Var { return d.vars[v] }).MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if atom.Op != expr.OpCompare {
			return atom
		}
		return expr.Compare(atom.Left.Substitute(back), atom.Rel, atom.Right.Substitute(back))
	})
}

func (d *disguise) property(f *syntax.Formula) *syntax.Formula {
	g := *f
	g.Args, g.Action, g.Atom.Place = mapped(f.Args, d.property), alias(f.Action), alias(f.Atom.Place)
	if f.Atom.Data != nil {
		g.Atom.Data = d.formula(f.Atom.Data)
	}
	return &g
}

func TestRenamingReorderingAndScalingChangeNoVerdict(t *testing.T) {
	each(t, 20, 0.5, everyFamily, func(x *trial, c *oracle.Case) {
		f, m := x.property(c), x.unbind(c)
		d := x.disguise(m)
		x.agree(x.check(m, f, lawOptions), x.check(d.Model, d.property(f), lawOptions))
		a, b := x.diagnose(m, lawOptions), x.diagnose(d.Model, lawOptions)
		x.agree(a, b)
		if a.Complete && b.Complete && !maps.Equal(kinds(a), kinds(b)) {
			x.Fatalf("the problems were %v, and are now %v", kinds(a), kinds(b))
		}
	})
}

func kinds(r *result.Result) map[string]bool {
	found := map[string]bool{}
	for _, p := range r.Problems {
		found[p.Kind+p.Transition] = true
	}
	return found
}
