package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
)

// product is a graph of pairs of a control state and obligations. Its first nodes are the control states,
// in order, each owing the whole path formula. Its targets are where a run can end with nothing owed.
type product struct {
	*evaluation
	*tableau
	graph  *symbolic.Graph
	pairs  []pair
	nodeAt map[pair]int

	profiles []*profile // by control state
	unfolded map[unfoldKey][]option
}

type pair struct {
	state int
	owed  *obligations
}

// profile is the values of the state tests at some control states. The markings of a concurrent net share few.
type profile struct {
	values []symbolic.Bounds
	longer map[symbolic.Bounds]*profile
}

type unfoldKey struct {
	owed    *obligations
	profile *profile
	next    outlook
}

func (v *evaluation) product(ps *paths, whole *path) *product {
	p := &product{
		evaluation: v, tableau: newTableau(v.Engine, ps), graph: &symbolic.Graph{Vars: v.Model.Vars},
		nodeAt: map[pair]int{}, unfolded: map[unfoldKey][]option{},
	}
	p.findProfiles()
	owed := p.owe(whole)
	for state := range v.Markings {
		p.node(pair{state, owed})
	}
	for n := 0; n < len(p.pairs); n++ {
		if v.Late() {
			p.graph.Targets[n] = symbolic.Anything
		} else {
			p.expand(n)
		}
	}
	return p
}

func (p *product) findProfiles() {
	p.profiles = slices.Repeat([]*profile{{longer: map[symbolic.Bounds]*profile{}}}, len(p.Markings))
	for _, test := range p.tests {
		for state, value := range p.sets(test.formula) {
			if test.negated {
				value = p.Complement(value)
			}
			shorter := p.profiles[state]
			if shorter.longer[value] == nil {
				shorter.longer[value] = &profile{append(slices.Clip(shorter.values), value), map[symbolic.Bounds]*profile{}}
			}
			p.profiles[state] = shorter.longer[value]
		}
	}
}

func (p *product) node(at pair) int {
	n, ok := p.nodeAt[at]
	if !ok {
		n, p.pairs = p.graph.AddNode(symbolic.Nothing), append(p.pairs, at)
		p.nodeAt[at] = n
	}
	return n
}

func (p *product) unfold(at pair, next outlook) []option {
	key := unfoldKey{at.owed, p.profiles[at.state], next}
	options, ok := p.unfolded[key]
	if !ok {
		options = p.options(at.owed, key.profile.values, next)
		p.unfolded[key] = options
	}
	return options
}

// expand gives node n its target and its edges.
func (p *product) expand(n int) {
	at := p.pairs[n]
	unfold := func(next outlook) []option { return p.unfold(at, next) }
	target := p.target(unfold, p.finalRuns, func() symbolic.Bounds { return p.runEnds()[at.state] })
	if p.IsOpen(at.state) {
		target.Upper = dd.True
	}
	within := p.within.At(at.state)
	p.graph.Targets[n] = p.Both(target, within)
	if target.Lower == dd.True {
		return
	}
	edges := make([]symbolic.Edge, 0, len(p.Arcs[at.state]))
	for _, arc := range p.Arcs[at.state] {
		for _, o := range unfold(p.outlookOf(arc.Transition)) {
			if test := p.Both(o.test, within); p.Minus(test.Upper, target.Lower) != dd.False {
				edges = append(edges, p.Edge(arc.Transition, p.node(pair{arc.To, o.rest}), test))
			}
		}
	}
	p.graph.Edges[n] = edges
}
