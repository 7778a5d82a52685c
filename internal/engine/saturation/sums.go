package saturation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// someTokens is how many tokens are told apart on a place that may hold any number.
const someTokens = 16

// byCases rids set of the axes that add up tokens, which a transition could not shift, by a case for each number
// of tokens on each counted place. Where a place has more than the most it should, the result is beyond.
func (n *Net) byCases(set *dd.Node, counted, most []int, beyond *dd.Node) *dd.Node {
	counted = slices.SortedFunc(slices.Values(counted), func(p, q int) int { return cmp.Compare(n.axes[p].Level(), n.axes[q].Level()) })
	counted = slices.Compact(counted)
	done := make([]dd.Cache, len(counted))
	var split func(i int, f *dd.Node) *dd.Node
	split = func(i int, f *dd.Node) *dd.Node {
		if i == len(counted) || f.Axis == nil {
			return f
		}
		if known := done[i].Get(f, dd.False); known != nil {
			return known
		}
		place := counted[i]
		last := most[place]
		if last < 0 {
			last = someTokens
		}
		var cuts []dd.Cut
		var kids []*dd.Node
		for tokens := range int64(last + 1) {
			fixed := n.Substitute(f, map[*expr.Var]expr.Term{n.Tokens[place]: expr.Constant(expr.Int(tokens))})
			cuts, kids = append(cuts, dd.Cut{At: expr.Int(tokens + 1)}), append(kids, split(i+1, fixed))
		}
		cases := n.Branch(n.axes[place], cuts, append(kids, beyond))
		done[i].Put(f, dd.False, cases)
		return cases
	}
	return split(0, set)
}
