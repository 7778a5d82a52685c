package saturation

import (
	"iter"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// project frees the places of set, or else keeps them, and frees every variable but those in kept.
func (n *Net) project(set *dd.Node, keepPlaces bool, kept []*expr.Var) *dd.Node {
	return memoized(func(f *dd.Node, projected func(*dd.Node) *dd.Node) *dd.Node {
		b := n.blockAt(f.Level())
		switch {
		case f.Axis == nil:
			return f
		case b == nil && keepPlaces:
			return n.MapKids(f, projected)
		}
		union := dd.False
		if b == nil {
			for _, kid := range f.Kids {
				union = n.Or(union, projected(kid))
			}
			return union
		}
		free := slices.DeleteFunc(slices.Clone(b.vars), func(v *expr.Var) bool { return slices.Contains(kept, v) })
		whole := len(free) == len(b.vars) && (!keepPlaces || len(b.places) == 0)
		if !keepPlaces {
			free = append(free, b.places...)
		}
		for _, x := range n.exitsOf(f, b) {
			values := dd.Bool(!n.Engine.Empty(x.values))
			if !whole && values == dd.True {
				values = n.checked(b, n.Exists(x.values, free...))
			}
			union = n.Or(union, n.And(values, projected(x.rest)))
		}
		return union
	})(set)
}

// MarkingsOf returns the markings that set has with some data, each with any data.
func (n *Net) MarkingsOf(set *dd.Node) *dd.Node {
	if len(n.blocks) == 0 {
		return set
	}
	return n.project(set, true, nil)
}

// Values returns the values that some variables have in set.
func (n *Net) Values(set *dd.Node, vars []*expr.Var) *dd.Node { return n.project(set, false, vars) }

// At returns the values that set has at a marking.
func (n *Net) At(set *dd.Node, k model.Marking) *dd.Node {
	tokens := n.tokensOf(k)
	skip := func(f *dd.Node) *dd.Node {
		for f.Counting() && f.Axis.IsCounter() {
			f = f.KidAt(f.Axis, tokens[n.placeOf[f.Axis]])
		}
		return f
	}
	return memoized(func(f *dd.Node, at func(*dd.Node) *dd.Node) *dd.Node {
		if !f.Counting() {
			return f
		}
		return n.MapKids(f, func(kid *dd.Node) *dd.Node { return at(skip(kid)) })
	})(skip(set))
}

// Has reports whether a set of markings has k.
func (n *Net) Has(markings *dd.Node, k model.Marking) bool { return n.At(markings, k) != dd.False }

// Count returns the number of markings in set, or nil if they are infinitely many.
func (n *Net) Count(set *dd.Node) *big.Int {
	position := make(map[*dd.Axis]int, len(n.inOrder)+1)
	for i, p := range n.inOrder {
		position[n.axes[p]] = i
	}
	position[nil] = len(n.inOrder)
	count := memoized(func(f *dd.Node, count func(*dd.Node) *big.Int) *big.Int {
		if f.Axis == nil {
			return big.NewInt(1)
		}
		total, ranges := new(big.Int), f.Ranges(f.Axis, nil)
		for i, r := range ranges {
			if r.Kid == dd.False {
				continue
			}
			if i+1 == len(ranges) || position[r.Kid.Axis] != position[f.Axis]+1 || count(r.Kid) == nil {
				return nil
			}
			width := big.NewInt(int64(ranges[i+1].From - r.From))
			total.Add(total, width.Mul(width, count(r.Kid)))
		}
		return total
	})
	switch markings := n.MarkingsOf(set); {
	case markings == dd.False:
		return new(big.Int)
	case position[markings.Axis] != 0:
		return nil
	default:
		return count(markings)
	}
}

// Markings yields the markings of set. Of a place that may hold any number of tokens it takes the fewest.
func (n *Net) Markings(set *dd.Node) iter.Seq[model.Marking] {
	return func(yield func(model.Marking) bool) {
		tokens := map[int]int{}
		var walk func(f *dd.Node) bool
		walk = func(f *dd.Node) bool {
			if f.Axis == nil {
				return f == dd.False || yield(model.NewMarking(tokens))
			}
			place, ranges := n.placeOf[f.Axis], f.Ranges(f.Axis, nil)
			defer delete(tokens, place)
			for i, r := range ranges {
				end := r.From + 1
				if i+1 < len(ranges) {
					end = ranges[i+1].From
				}
				for count := r.From; count < end && r.Kid != dd.False; count++ {
					if count > 0 {
						tokens[place] = count
					}
					if !walk(r.Kid) {
						return false
					}
				}
			}
			return true
		}
		walk(n.MarkingsOf(set))
	}
}

// Smallest returns a marking of set with the fewest tokens. The set must have one.
func (n *Net) Smallest(set *dd.Node) model.Marking {
	type choice struct {
		dd.Range
		total int
	}
	best := memoized(func(f *dd.Node, best func(*dd.Node) choice) (least choice) {
		if f.Axis == nil {
			return least
		}
		for _, r := range f.Ranges(f.Axis, nil) {
			if total := r.From + best(r.Kid).total; r.Kid != dd.False && (least.Kid == nil || total < least.total) {
				least = choice{r, total}
			}
		}
		return least
	})
	tokens := map[int]int{}
	for f := n.MarkingsOf(set); f.Axis != nil; f = best(f).Kid {
		tokens[n.placeOf[f.Axis]] = best(f).From
	}
	return model.NewMarking(tokens)
}

// MostTokens returns the most tokens that each place has in set, or -1 for any number. The set must test every place.
func (n *Net) MostTokens(set *dd.Node) []int {
	most := make([]int, len(n.axes))
	n.MarkingsOf(set).Walk(func(f *dd.Node) bool {
		p, ranges := n.placeOf[f.Axis], f.Ranges(f.Axis, nil)
		switch last := ranges[len(ranges)-1]; {
		case last.Kid != dd.False:
			most[p] = -1
		case most[p] >= 0:
			most[p] = max(most[p], last.From-1)
		}
		return true
	})
	return most
}

// Classes yields each set of values that set has at some markings, with those markings, which must be in among.
// They may be exponentially many.
func (n *Net) Classes(set, among *dd.Node) iter.Seq2[*dd.Node, *dd.Node] {
	return func(yield func(values, markings *dd.Node) bool) {
		for among != dd.False {
			values := n.At(set, n.Smallest(among))
			inSet := n.And(set, among)
			others := n.MarkingsOf(n.Or(n.Minus(inSet, values), n.Minus(n.And(among, values), inSet)))
			if !yield(values, n.Minus(among, others)) {
				return
			}
			among = others
		}
	}
}
