package machine

import (
	"slices"

	"github.com/ada/ada/internal/hyper/term"
)

// Generated models spell tables as long cases and conjunctions: (x = 3 & y = 7) | (x = 3 & y = 9) | ...
// Such a list is indexed by the variable that most of its tests fix, and each part of it again by the next.

const (
	minIndexed = 6    // tests in a list that is worth an index
	maxIndexed = 4096 // values of a variable that can serve as one, however short the list
)

// test is one member of a list that is searched for the first with a wanted value.
type test struct {
	place int
	e     *term.Expr
	code  code // compiled when it is first needed
}

// first returns code for the place of the first among every stride-th of args to have the value want, or -1.
func (c *compiler) first(args []*term.Expr, stride int, want int64) func() int {
	tests, list := make([]test, len(args)/stride), make([]*test, len(args)/stride)
	for i := range tests {
		tests[i], list[i] = test{place: i, e: args[i*stride]}, &tests[i]
	}
	return c.search(list, want, nil)
}

// search compiles a list. The variables in used have indexed it already.
func (c *compiler) search(tests []*test, want int64, used []int64) func() int {
	v := c.bestIndex(tests, want, used)
	if v < 0 {
		return func() int {
			for _, t := range tests {
				if t.code == nil {
					t.code = c.guard(t.e)
				}
				if t.code() == want {
					return t.place
				}
			}
			return -1
		}
	}
	domain, cell := c.m.Slots[v].Domain, &c.cells[v]
	keyed := make([][]*test, domain.Max-domain.Min+1)
	var unkeyed []*test
	for _, t := range tests {
		var key int64
		fixed := false
		c.eachFixed(t.e, want, func(u, n int64) {
			if u == v {
				key, fixed = n, true
			}
		})
		if !fixed {
			unkeyed = append(unkeyed, t)
		} else if domain.Has(key) {
			keyed[key-domain.Min] = append(keyed[key-domain.Min], t)
		}
	}
	parts, used := make([]func() int, len(keyed)), append(slices.Clip(used), v)
	return func() int {
		i := *cell - domain.Min
		if parts[i] == nil {
			part := slices.Concat(keyed[i], unkeyed)
			slices.SortFunc(part, func(a, b *test) int { return a.place - b.place })
			parts[i] = c.search(part, want, used)
		}
		return parts[i]()
	}
}

// bestIndex returns the variable that most tests fix, or -1 if none is worth it.
func (c *compiler) bestIndex(tests []*test, want int64, used []int64) int64 {
	if len(tests) < minIndexed || len(used) == 3 {
		return -1
	}
	counts, values := map[int64]int{}, uint64(max(maxIndexed, 16*len(tests)))
	best, most := int64(-1), max(minIndexed-2, len(tests)/4)
	for _, t := range tests {
		c.eachFixed(t.e, want, func(v, _ int64) {
			if domain := c.m.Slots[v].Domain; uint64(domain.Max-domain.Min) < values && !slices.Contains(used, v) {
				counts[v]++
				if counts[v] > most {
					best, most = v, counts[v]
				}
			}
		})
	}
	return best
}

// eachFixed calls visit on variables with the value that each must have for e to be want.
// It names none where skipping e could hide a fault.
func (c *compiler) eachFixed(e *term.Expr, want int64, visit func(v, n int64)) {
	switch {
	case e.Partial || e.Many:
	case e.Op == term.Not:
		c.eachFixed(e.Args[0], 1-want, visit)
	case e.Op == term.And && want == 1 || e.Op == term.Or && want == 0:
		for _, arg := range e.Args {
			c.eachFixed(arg, want, visit)
		}
	case (e.Op == term.Eq && want == 1 || e.Op == term.NotEq && want == 0) && c.isState(e.Args[0]) && e.Args[1].Op == term.Const:
		visit(e.Args[0].Int, e.Args[1].Int)
	}
}
