package decision

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
)

// ruleSets holds the inputs that each rule matches.
type ruleSets struct {
	*symbolic.Engine
	sets  []*dd.Node
	boxes []box  // around each set
	fills []bool // the set is all of its box
	vars  int
}

func newRuleSets(e *symbolic.Engine, sets []*dd.Node, vars int) *ruleSets {
	r := &ruleSets{Engine: e, sets: sets, vars: vars, boxes: make([]box, len(sets)), fills: make([]bool, len(sets))}
	for i, set := range sets {
		r.boxes[i] = r.boxAround(set)
		r.fills[i] = set.Canonical() && set == r.All(r.boxes[i]...)
	}
	return r
}

// box has a set of values for each variable. Two are compared from the store's cache, since a column has few distinct entries.
type box []*dd.Node

func (r *ruleSets) boxAround(set *dd.Node) box {
	around := slices.Repeat(box{dd.True}, r.vars)
	if set.Axis == nil {
		return around
	}
	for _, factor := range r.Factors(set) {
		if read := factor.Vars(); len(read) == 1 {
			around[read[0].Index] = factor
		}
	}
	return around
}

// compare reports whether two boxes meet, and if so returns the variables in which a reaches beyond b.
func (r *ruleSets) compare(a, b box) (beyond []int, meet bool) {
	for v, values := range a {
		switch r.And(values, b[v]) {
		case dd.False:
			return nil, false
		case values:
		default:
			beyond = append(beyond, v)
		}
	}
	return beyond, true
}

func (r *ruleSets) apart(a, b box) bool {
	for v, values := range a {
		if r.And(values, b[v]) == dd.False {
			return true
		}
	}
	return false
}

// meeting returns the rules that pass a test and share an input with rule i.
func (r *ruleSets) meeting(i int, test func(j int) bool) (rules []int) {
	for j, set := range r.sets {
		if !test(j) || r.apart(r.boxes[i], r.boxes[j]) {
			continue
		}
		if r.fills[i] && r.fills[j] || !r.Empty(r.And(r.sets[i], set)) {
			rules = append(rules, j)
		}
	}
	r.Tick(len(r.sets) / 10)
	return rules
}

// maxSteps is the work for each rule with which unmatched tries to get all inputs.
// Rules that overlap at random leave a set whose diagram is exponentially large.
const maxSteps = 200

// unmatched returns inputs that none of some rules matches: all of them if whole is true, and else at least one.
func (r *ruleSets) unmatched(inputs *dd.Node, rules []int) (rest *dd.Node, whole bool) {
	rest, limit := inputs, r.Steps()+maxSteps*(len(rules)+100)
	for _, i := range rules {
		rest = r.Minus(rest, r.sets[i])
		if r.Steps() > limit {
			rest = r.search(inputs, r.boxAround(inputs), rules)
			return rest, rest == dd.False
		}
	}
	return rest, true
}

// search returns some inputs within a box that no rule matches, or False. As a SAT solver would, it splits the box
// by the rule that is nearest to covering it, and looks outside that rule first.
func (r *ruleSets) search(inputs *dd.Node, within box, rules []int) *dd.Node {
	var meeting, fewest []int
	nearest := -1
	for _, i := range rules {
		beyond, meets := r.compare(within, r.boxes[i])
		if !meets || r.sets[i] == dd.False {
			continue
		}
		if beyond == nil { // but for entries that relate variables, it covers the box
			inputs = r.Minus(r.And(inputs, r.All(within...)), r.sets[i])
			if r.Empty(inputs) {
				return dd.False
			}
			continue
		}
		meeting = append(meeting, i)
		if nearest < 0 || len(beyond) < len(fewest) {
			nearest, fewest = i, beyond
		}
	}
	r.Tick(1 + len(rules)/10)
	if nearest < 0 {
		if rest := r.And(inputs, r.All(within...)); !r.Empty(rest) {
			return rest
		}
		return dd.False
	}
	v, part := fewest[0], slices.Clone(within)
	part[v] = r.Minus(within[v], r.boxes[nearest][v])
	if rest := r.search(inputs, part, meeting); rest != dd.False {
		return rest
	}
	part[v] = r.And(within[v], r.boxes[nearest][v])
	return r.search(inputs, part, meeting)
}
