package spot

import (
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/spot"
)

var errTooLarge = system.Undecidedf("the product of the systems and the formula has more than %d edges", maxSize)

// product runs a, over the letters of level k+1, beside the system of trace k. The result reads those of level k.
func (c *checker) product(a *spot.Automaton, k int) (*spot.Automaton, error) {
	next := c.alphabet.next[k]
	b := &spot.Automaton{Letters: len(next)}
	labels := map[*big.Int][]*big.Int{} // by a's label and the view
	var pairs intern.Pairs
	pairs.Add(int32(a.Start), 0)
	for size := 0; len(b.Edges) < pairs.Len(); {
		q, node := pairs.Get(int32(len(b.Edges)))
		from := b.AddState(a.Accepting[q])
		for _, edge := range a.Edges[q] {
			if labels[edge.Label] == nil {
				labels[edge.Label] = make([]*big.Int, len(c.systems[k].views))
			}
			byView := labels[edge.Label]
			for _, step := range c.systems[k].arcs[node] {
				if byView[step.Label] == nil {
					byView[step.Label] = b.Share(spot.Where(len(next), func(letter int) bool { return edge.Label.Bit(int(next[letter][step.Label])) == 1 }))
				}
				if label := byView[step.Label]; label.Sign() != 0 {
					b.Edges[from] = append(b.Edges[from], spot.Edge{To: int(pairs.ID(int32(edge.To), step.To)), Label: label})
				}
			}
			if err := c.ctx.Err(); err != nil {
				return nil, err
			}
		}
		joinParallel(b, from)
		size += len(b.Edges[from])
		if size > maxSize {
			return nil, errTooLarge
		}
	}
	return b, nil
}

// joinParallel leaves q with one edge to each state.
func joinParallel(a *spot.Automaton, q int) {
	edges := a.Edges[q]
	slices.SortStableFunc(edges, func(e, f spot.Edge) int { return e.To - f.To })
	var joined []spot.Edge
	for len(edges) > 0 {
		first, n := edges[0], 1
		for ; n < len(edges) && edges[n].To == first.To; n++ {
			first.Label = new(big.Int).Or(first.Label, edges[n].Label)
		}
		if n > 1 {
			first.Label = a.Share(first.Label)
		}
		joined, edges = append(joined, first), edges[n:]
	}
	a.Edges[q] = joined
}

// eachJointStep calls visit on each way for the first traces to take an arc from their nodes together,
// with the letter that they show.
func (c *checker) eachJointStep(nodes []int32, visit func(letter int, views, targets []int32) error) error {
	views, targets := make([]int32, len(nodes)), make([]int32, len(nodes))
	var choose func(k int, letter int32) error
	choose = func(k int, letter int32) error {
		if k == len(nodes) {
			return visit(int(letter), views, targets)
		}
		for _, step := range c.systems[k].arcs[nodes[k]] {
			views[k], targets[k] = step.Label, step.To
			if err := choose(k+1, c.alphabet.next[k][letter][step.Label]); err != nil {
				return err
			}
		}
		return c.ctx.Err()
	}
	return choose(0, 0)
}

// composition returns the automaton of all that the traces of the outermost block can show.
func (c *checker) composition(letters int) (*spot.Automaton, error) {
	a, single := &spot.Automaton{Letters: letters}, make([]*big.Int, letters)
	var tuples intern.Lists[int32]
	tuples.Add(make([]int32, c.problem.Block()))
	for size := 0; len(a.Edges) < tuples.Len(); {
		from := a.AddState(true)
		err := c.eachJointStep(tuples.Get(int32(from)), func(letter int, _, targets []int32) error {
			if single[letter] == nil {
				single[letter] = a.Share(new(big.Int).SetBit(new(big.Int), letter, 1))
			}
			to, _ := tuples.Add(targets)
			a.Edges[from] = append(a.Edges[from], spot.Edge{To: int(to), Label: single[letter]})
			size++
			if size > maxSize {
				return errTooLarge
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		joinParallel(a, from)
	}
	if !c.NoBisimulation {
		a = quotient(c.ctx, a)
	}
	return a, nil
}

// trim drops the states from which no word is accepted. If none is accepted at all, one state with no edge is left.
func trim(a *spot.Automaton) *spot.Automaton {
	b := &spot.Automaton{Letters: a.Letters}
	numbers := map[int]int{}
	for _, component := range symbolic.Components(len(a.Edges), func(q, i int) int {
		if i < len(a.Edges[q]) {
			return a.Edges[q][i].To
		}
		return -1
	}) {
		live := slices.ContainsFunc(component, func(q int) bool {
			return slices.ContainsFunc(a.Edges[q], func(edge spot.Edge) bool {
				_, goesOn := numbers[edge.To]
				return goesOn || a.Accepting[q] && (len(component) > 1 || edge.To == q)
			})
		})
		for _, q := range component {
			if live {
				numbers[q] = b.AddState(a.Accepting[q])
			}
		}
	}
	var live bool
	b.Start, live = numbers[a.Start]
	if !live {
		return &spot.Automaton{Letters: a.Letters, Accepting: []bool{false}, Edges: make([][]spot.Edge, 1)}
	}
	for q, from := range numbers {
		for _, edge := range a.Edges[q] {
			if to, live := numbers[edge.To]; live {
				b.Edges[from] = append(b.Edges[from], spot.Edge{To: to, Label: edge.Label})
			}
		}
	}
	return b
}
