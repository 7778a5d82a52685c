package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// diagram is a map in the form of a result's "diagram". A row has the tokens of each place after the variables.
type diagram struct {
	tests               []*kleene.Condition
	nodes               []result.Node
	states, least, most result.Branch

	net    *model.Model   // has only the places, and spells the states
	tokens []*expr.Var    // by place
	labels map[string]int // a place by its label in a state
}

func (r *treeReader) diagram(saved *result.Result) (*diagram, error) {
	given := saved.Diagram
	d := &diagram{nodes: given.Nodes, states: given.States}
	switch {
	case given.Holds != nil:
		d.least, d.most = *given.Holds, *given.Holds
	case given.AtLeast != nil && given.AtMost != nil:
		d.least, d.most = *given.AtLeast, *given.AtMost
	default:
		return nil, errors.New(`it has neither "holds" nor "at_least" and "at_most"`)
	}
	if err := r.declarePlaces(d, saved); err != nil {
		return nil, err
	}
	for i, tree := range given.Tests {
		test, err := r.condition(tree)
		if err != nil {
			return nil, fmt.Errorf("test %d: %w", i, err)
		}
		d.tests = append(d.tests, test)
	}
	for i, n := range d.nodes {
		if n.If < 0 || n.If >= len(d.tests) || int(max(n.Then, n.Else)) >= i {
			return nil, fmt.Errorf("node %d must have one of the tests, and lead only to nodes before it", i)
		}
	}
	if last := max(d.states, d.least, d.most); int(last) >= len(d.nodes) {
		return nil, fmt.Errorf("there is no node %d", last)
	}
	return d, nil
}

// declarePlaces makes a variable for the tokens on each place, with a name that no other has.
func (r *treeReader) declarePlaces(d *diagram, saved *result.Result) error {
	d.net = &model.Model{Net: saved.Diagram.StateNames == nil}
	for _, p := range saved.Places {
		d.net.Places = append(d.net.Places, model.Place{ID: p.ID, Name: p.Name})
	}
	for _, name := range saved.Diagram.StateNames {
		d.net.Places = append(d.net.Places, model.Place{ID: name, Name: name})
	}
	if len(d.net.Places) == 0 || !d.net.Net && saved.Places != nil {
		return errors.New(`it needs either "state_names" or the result's "places"`)
	}
	d.net.Link()
	r.tokens, d.labels = map[string]*expr.Var{}, map[string]int{}
	for i, p := range d.net.Places {
		if r.tokens[p.ID] != nil {
			return fmt.Errorf("the place %.40q is listed twice", p.ID)
		}
		name := "tokens(" + p.ID + ")"
		for r.vars[name] != nil {
			name = "_" + name
		}
		r.tokens[p.ID] = expr.NewVar(name, expr.IntType, len(r.vars)+i)
		d.tokens = append(d.tokens, r.tokens[p.ID])
		d.labels[d.net.PlaceLabel(i)] = i
	}
	return nil
}

// judge follows a row, whose tokens are all known, from the roots.
func (d *diagram) judge(row *kleene.Row) (v verdict.Verdict, reason string) {
	negative := func(v *expr.Var) bool { return row.Values[v.Index].Num.Sign() < 0 }
	if slices.ContainsFunc(d.tokens, negative) || d.follow(d.states, row, nil) != verdict.Holds {
		return verdict.Unknown, noSuchMarking
	}
	var missing []string
	least := d.follow(d.least, row, &missing)
	most := least
	if d.most != d.least && least != verdict.Holds {
		most = d.follow(d.most, row, &missing)
	}
	return between(least, most, missing)
}

// follow returns the truth of a branch. Past a test of a missing value it goes both ways, and is unknown unless all
// ways agree. It then adds the names of those values to missing.
func (d *diagram) follow(at result.Branch, row *kleene.Row, missing *[]string) verdict.Verdict {
	for at >= 0 {
		switch n := d.nodes[at]; d.tests[n.If].Judge(row) {
		case verdict.Holds:
			at = n.Then
		case verdict.Violated:
			at = n.Else
		default:
			return d.followAll(at, row, missing)
		}
	}
	return verdict.Of(at == result.True)
}

func (d *diagram) followAll(from result.Branch, row *kleene.Row, missing *[]string) verdict.Verdict {
	reached := map[result.Branch]bool{from: true}
	var undecided []*kleene.Condition
	for queue := []result.Branch{from}; len(queue) > 0; queue = queue[1:] {
		n := d.nodes[queue[0]]
		ways := []result.Branch{n.Then, n.Else}
		switch d.tests[n.If].Judge(row) {
		case verdict.Holds:
			ways = ways[:1]
		case verdict.Violated:
			ways = ways[1:]
		default:
			undecided = append(undecided, d.tests[n.If])
		}
		for _, way := range ways {
			if way >= 0 && !reached[way] {
				queue = append(queue, way)
			}
			reached[way] = true
		}
	}
	if reached[result.True] != reached[result.False] {
		return verdict.Of(reached[result.True])
	}
	if missing != nil {
		for _, test := range undecided {
			*missing = test.Missing(row, *missing)
		}
	}
	return verdict.Unknown
}

// depth is the most nodes on one way through the diagram.
func (d *diagram) depth() (deepest int) {
	depths := make([]int, len(d.nodes))
	for i, n := range d.nodes {
		for _, way := range [2]result.Branch{n.Then, n.Else} {
			if way >= 0 {
				depths[i] = max(depths[i], depths[way])
			}
		}
		depths[i]++
		deepest = max(deepest, depths[i])
	}
	return deepest
}
