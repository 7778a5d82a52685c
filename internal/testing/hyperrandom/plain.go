package hyperrandom

import (
	"fmt"
	"slices"
	"strings"
)

// Plain is the states of a Constrained model, found by trying every pair of them.
type Plain struct {
	Faulty bool // a fault can be reached

	model   *Constrained
	states  []State
	initial []int
	after   [][]int
	live    []bool // a fair infinite path starts here
}

// step judges a candidate for a first state or a step. A part with a fault doesn't rule it out.
type step struct{ impossible, faulty bool }

func (s *step) assigns(v int, value *part, now, next State, chosen int) {
	if value == nil {
		return
	}
	values := value.values(now, next)
	if values == nil || slices.ContainsFunc(values, func(n int) bool { return !slices.Contains(domains[v], n) }) {
		s.faulty = true
	} else if !slices.Contains(values, chosen) {
		s.impossible = true
	}
}

func (s *step) meets(constraints []part, now, next State) {
	for _, c := range constraints {
		holds := c.values(now, next)
		s.faulty, s.impossible = s.faulty || holds == nil, s.impossible || holds != nil && holds[0] == 0
	}
}

func (c *Constrained) start(first State) (s step) {
	for v := range names {
		s.assigns(v, c.init[v], first, first, first[v])
	}
	s.meets(slices.Concat(c.first, c.invar), first, first)
	return s
}

func (c *Constrained) step(now, next State) (s step) {
	for v := range names {
		s.assigns(v, c.next[v], now, next, next[v])
		if c.always[v] {
			s.assigns(v, c.init[v], next, next, next[v])
		}
	}
	s.meets(c.trans, now, next)
	s.meets(c.invar, next, next)
	return s
}

// Plain lists c's states.
func (c *Constrained) Plain() *Plain {
	p := &Plain{model: c}
	successors := func(judge func(State) step) (found []int) {
		for _, x := range domains[0] {
			for _, y := range domains[1] {
				for _, b := range domains[2] {
					state := State{x, y, b}
					if s := judge(state); !s.impossible {
						if !slices.Contains(p.states, state) {
							p.states = append(p.states, state)
						}
						found, p.Faulty = append(found, slices.Index(p.states, state)), p.Faulty || s.faulty
					}
				}
			}
		}
		return found
	}
	p.initial = successors(c.start)
	for i := 0; i < len(p.states); i++ {
		p.after = append(p.after, successors(func(next State) step { return c.step(p.states[i], next) }))
	}
	p.findLive()
	return p
}

// findLive keeps the states that lead to one whose cycles together meet every fairness constraint.
func (p *Plain) findLive() {
	n := len(p.states)
	leads := make([][]bool, n) // in one step or more
	for i := range leads {
		leads[i] = make([]bool, n)
		for _, j := range p.after[i] {
			leads[i][j] = true
		}
	}
	for k := range n {
		for i := range n {
			for j := range n {
				leads[i][j] = leads[i][j] || leads[i][k] && leads[k][j]
			}
		}
	}
	p.live = make([]bool, n)
	for k := range n {
		var cycle []State
		for j, state := range p.states {
			if leads[k][j] && leads[j][k] {
				cycle = append(cycle, state)
			}
		}
		for i := 0; i < n && cycle != nil && p.model.isFair(cycle); i++ {
			p.live[i] = p.live[i] || leads[i][k]
		}
	}
}

func (c *Constrained) isFair(cycle []State) bool {
	return !slices.ContainsFunc(c.fair, func(e part) bool {
		return !slices.ContainsFunc(cycle, func(s State) bool { return e.values(s, s)[0] == 1 })
	})
}

// IsTrace reports whether a lasso meets all of c's assignments and constraints.
func (c *Constrained) IsTrace(lasso []State, loop int) bool {
	for i, next := range append(slices.Clone(lasso[1:]), lasso[loop]) {
		if c.step(lasso[i], next).impossible {
			return false
		}
	}
	return !c.start(lasso[0]).impossible && c.isFair(lasso[loop:])
}

// HasDeadEnd reports whether some state that can be reached is on no trace.
func (p *Plain) HasDeadEnd() bool { return slices.Contains(p.live, false) }

// Explicit spells the states that are on traces, with the Booleans f0, f1... for fairness; or "" if there is none.
func (p *Plain) Explicit() string {
	list := func(states []int) (text string) {
		for _, s := range states {
			if p.live[s] {
				text += fmt.Sprint(" ", s)
			}
		}
		return text
	}
	if list(p.initial) == "" {
		return ""
	}
	var b strings.Builder
	b.WriteString(`Variables: ("x" Int) ("y" Int) ("b" Bool)`)
	for i := range p.model.fair {
		fmt.Fprintf(&b, ` ("f%d" Bool)`, i)
	}
	fmt.Fprintf(&b, "\nInit:%s\n--BODY--\n", list(p.initial))
	for i, s := range p.states {
		if !p.live[i] {
			continue
		}
		fmt.Fprintf(&b, `State: %d {("x" %d) ("y" %d) ("b" %t)`, i, s[0], s[1], s[2] == 1)
		for i, e := range p.model.fair {
			fmt.Fprintf(&b, ` ("f%d" %t)`, i, e.values(s, s)[0] == 1)
		}
		fmt.Fprintf(&b, "}\n%s\n", list(p.after[i]))
	}
	return b.String() + "--END--\n"
}

// Fair says that a trace of Explicit is fair.
func (p *Plain) Fair(trace string) string {
	text := "true"
	for i := range p.model.fair {
		text += fmt.Sprintf(` & G F "f%d"_%s`, i, trace)
	}
	return "(" + text + ")"
}
