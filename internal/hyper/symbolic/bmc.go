package symbolic

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// frame is the variables of one step of an unrolling.
type frame struct {
	node *expr.Var
	vars []*expr.Var // by Index
}

func (g *graph) newFrame() frame {
	f := frame{node: expr.NewVar("node", expr.IntType, -1)}
	for _, v := range g.vars {
		f.vars = append(f.vars, expr.NewVar(v.Name, v.Type, -1))
	}
	return f
}

func is(v *expr.Var, n int) *expr.Formula { return expr.Is(v, expr.Value{Num: expr.Int(int64(n))}) }

// unroll asks Z3 for an accepting lasso of up to depth steps, or a run to a full node, from a node with the given
// values, or with any (Biere, Cimatti, Clarke and Zhu, "Symbolic model checking without BDDs"). It may return nil.
func (g *graph) unroll(from int, values expr.Values, depth int) *path {
	frames, loop := []frame{g.newFrame()}, expr.NewVar("loop", expr.IntType, -1)
	all := []*expr.Formula{is(frames[0].node, from)}
	for i, x := range values {
		all = append(all, expr.Is(frames[0].vars[i], x))
	}
	var accepts, closes []*expr.Formula
	size, layer := 0, map[int]bool{from: true}
	for i := range depth {
		frames = append(frames, g.newFrame())
		var steps, accepting []*expr.Formula
		next := map[int]bool{}
		for _, n := range slices.Sorted(maps.Keys(layer)) {
			edges := g.edges[n]
			if n != g.root && g.nodes[n].full {
				edges = []edge{{n, true, g.test(dd.True)}}
			}
			for _, e := range edges {
				step := g.leads(frames[i], frames[i+1], n, e)
				steps, next[e.to], size = append(steps, step), true, size+e.step.size()+len(g.vars)
				if e.accepting {
					accepting = append(accepting, step)
				}
				g.Tick(len(g.vars))
			}
		}
		all, layer = append(all, expr.Or(steps...)), next
		accepts = append(accepts, expr.And(expr.Compare(expr.Variable(loop), expr.LessEq, number(int64(i))), expr.Or(accepting...)))
	}
	for i, f := range frames[:depth] {
		same := []*expr.Formula{is(loop, i), expr.Same(f.node, frames[depth].node)}
		for j, v := range f.vars {
			same = append(same, expr.Same(v, frames[depth].vars[j]))
		}
		closes = append(closes, expr.And(same...))
	}
	model, ok := g.model(expr.And(append(all, expr.Or(accepts...), expr.Or(closes...))...), size/2)
	if !ok {
		return nil
	}
	return g.decode(frames[:depth], model, loop)
}

// leads says that the edge e leads from the node n in one frame to the next.
func (g *graph) leads(before, after frame, n int, e edge) *expr.Formula {
	parts := []*expr.Formula{is(before.node, n), is(after.node, e.to), g.formula(e.step).Rename(func(v *expr.Var) *expr.Var {
		if v.Primed {
			return after.vars[v.Index]
		}
		return before.vars[v.Index]
	})}
	for i, v := range g.vars {
		if !slices.Contains(e.step.writes, v) {
			parts = append(parts, expr.Same(before.vars[i], after.vars[i]))
		}
	}
	return expr.And(parts...)
}

func (g *graph) decode(frames []frame, model map[*expr.Var]expr.Value, loop *expr.Var) *path {
	p := &path{graph: g, loop: system.NoLoop}
	for _, f := range frames {
		n, _ := model[f.node].Num.Int64()
		values := make(expr.Values, len(f.vars))
		for j, v := range f.vars {
			values[j] = model[v]
		}
		p.add(int(n), values)
		if int(n) != g.root && g.nodes[n].full {
			return p
		}
	}
	back, _ := model[loop].Num.Int64()
	p.loop = int(back) + len(p.points) - len(frames)
	return p
}
