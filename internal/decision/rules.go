package decision

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
)

// ruleSets holds the inputs that each rule matches.
type ruleSets struct {
	*symbolic.Engine
	sets []*dd.Node
	// columns has, by rule and variable, a set of that variable's values outside which the rule doesn't match.
	columns [][]*dd.Node
}

func newRuleSets(e *symbolic.Engine, sets []*dd.Node, vars int) *ruleSets {
	r := &ruleSets{Engine: e, sets: sets, columns: make([][]*dd.Node, len(sets))}
	for i, set := range sets {
		r.columns[i] = slices.Repeat([]*dd.Node{dd.True}, vars)
		if set.Axis == nil {
			continue
		}
		for _, factor := range e.Factors(set) {
			if read := factor.Vars(); len(read) == 1 {
				r.columns[i][read[0].Index] = factor
			}
		}
	}
	return r
}

// meeting returns the rules that pass a test and share an input with rule i.
func (r *ruleSets) meeting(i int, test func(j int) bool) (rules []int) {
	for j, set := range r.sets {
		if test(j) && !r.apartInSomeColumn(i, j) && !r.Empty(r.And(r.sets[i], set)) {
			rules = append(rules, j)
		}
	}
	r.Tick(len(r.sets) / 10)
	return rules
}

// apartInSomeColumn settles most pairs from the store's cache, since a column has few distinct entries.
func (r *ruleSets) apartInSomeColumn(i, j int) bool {
	for v, values := range r.columns[i] {
		if r.And(values, r.columns[j][v]) == dd.False {
			return true
		}
	}
	return false
}

// A set of inputs whose diagram outgrows maxSize is searched part by part. It is measured once in so many rules.
const (
	maxSize      = 2_000
	measureEvery = 8
)

// unmatched returns inputs that none of some rules matches: all of them if whole is true, and else at least one.
// Rules that overlap at random leave a set whose diagram is exponentially large.
func (r *ruleSets) unmatched(inputs *dd.Node, rules []int) (rest *dd.Node, whole bool) {
	for k, i := range rules {
		inputs = r.Minus(inputs, r.sets[i])
		if inputs == dd.False || k%measureEvery != measureEvery-1 || inputs.Size() <= maxSize {
			continue
		}
		for _, part := range r.parts(inputs) {
			if rest, _ := r.unmatched(part, rules[k+1:]); !r.Empty(rest) {
				return rest, false
			}
		}
		return dd.False, true
	}
	return inputs, true
}

// parts splits a set at the first axis on which it branches.
func (r *ruleSets) parts(f *dd.Node) (parts []*dd.Node) {
	for above := dd.True; f.Axis != nil; {
		kids := slices.DeleteFunc(slices.Clone(f.DistinctKids()), func(kid *dd.Node) bool { return kid == dd.False })
		if len(kids) == 1 && kids[0] != dd.True {
			above, f = r.And(above, r.Toward(f, kids[0])), kids[0]
			continue
		}
		for _, kid := range kids {
			parts = append(parts, r.All(above, r.Toward(f, kid), kid))
		}
		break
	}
	return parts
}
