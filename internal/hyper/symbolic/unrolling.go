package symbolic

import (
	"slices"

	"github.com/go-air/gini/z"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// unrolling is a lasso of the machines of a composition, with a fixed number of steps, as a circuit
// (Biere, Heljanko, Junttila, Latvala and Schuppan, "Linear encodings of bounded LTL model checking", 2006).
// The machines have no control.
type unrolling struct {
	*circuit
	*composition
	frames [][]word     // by step and the Index of a variable; the last is the step that closes the loop
	loops  []z.Lit      // by step: the loop goes back to it. At most one is true.
	steps  []*valuation // for the formula
	truths map[*buchi.Node][]z.Lit
}

func (c *circuit) newUnrolling(s *composition, loops []z.Lit) *unrolling {
	u := &unrolling{circuit: c, composition: s, loops: loops, truths: map[*buchi.Node][]z.Lit{}}
	for range len(loops) + 1 {
		u.frames = append(u.frames, make([]word, len(s.vars)))
	}
	for step := range loops {
		at := &valuation{circuit: c, words: map[*term.Expr]word{}}
		for _, i := range s.of {
			m := s.components[i].(*machineComponent)
			at.traces = append(at.traces, &valuation{circuit: c, now: u.frames[step], next: u.frames[step+1], words: map[*term.Expr]word{}, machine: m})
		}
		u.steps = append(u.steps, at)
	}
	return u
}

// chooser gives a variable one of several values at a step.
type chooser func(step int, v *expr.Var, values []expr.Num) word

func (u *unrolling) anyValue(_ int, _ *expr.Var, values []expr.Num) word { return u.input(values) }

// run fills in the frames of the components from first up to end, and returns the condition that they are lassos.
func (u *unrolling) run(first, end int, choose chooser) z.Lit {
	var conditions []z.Lit
	for _, trace := range u.traces[first:end] {
		m := u.steps[0].traces[trace].machine
		for _, v := range m.data {
			conditions = append(conditions, u.assign(u.steps[0].traces[trace], v, m.m.Slots[v].Init, 0, choose))
		}
		for _, constraint := range m.m.Init {
			conditions = append(conditions, u.steps[0].traces[trace].holds(constraint))
		}
		order := slices.DeleteFunc(m.m.NextOrder(m.m.Cone(m.data)), func(v int) bool { return m.m.Slots[v].Def != nil })
		for step, at := range u.steps {
			for _, v := range order {
				conditions = append(conditions, u.assign(at.traces[trace], v, m.m.Slots[v].Next, step+1, choose))
			}
			for _, constraint := range m.m.Trans {
				conditions = append(conditions, at.traces[trace].holds(constraint))
			}
		}
	}
	last := u.frames[len(u.loops)]
	for step, loop := range u.loops {
		for _, v := range varsOf(u.components[first:end]) {
			if loop != u.gates.F {
				conditions = append(conditions, u.gates.Implies(loop, u.among(last[v.Index], u.frames[step][v.Index])))
			}
		}
	}
	return u.gates.Ands(conditions...)
}

// assign gives the slot v its value at a step, from e or, if that is nil, from its domain.
// It returns the condition that the value is allowed.
func (u *unrolling) assign(at *valuation, v int, e *term.Expr, step int, choose chooser) z.Lit {
	domain, x := at.machine.m.Slots[v].Domain, at.machine.copies[slices.Index(at.machine.data, v)]
	var allowed word
	if e != nil {
		allowed = at.word(e).within(domain)
	} else {
		for _, n := range sample(domain) {
			allowed = append(allowed, wordCase{u.gates.T, expr.Int(n)})
		}
	}
	value := allowed
	if e == nil || e.Many {
		values := make([]expr.Num, len(allowed))
		for i, k := range allowed {
			values[i] = k.value
		}
		value = choose(step, x, values)
	}
	u.frames[step][x.Index] = value
	if e != nil && !e.Many && !e.Partial && len(allowed) == len(at.word(e)) {
		return u.gates.T
	}
	return u.among(value, allowed)
}

// truth returns, for each step, the condition that n holds there.
func (u *unrolling) truth(n *buchi.Node) []z.Lit {
	return memo(u.truths, n, func() []z.Lit {
		args := make([][]z.Lit, len(n.Args))
		for i, arg := range n.Args {
			args[i] = u.truth(arg)
		}
		if n.Op == ltl.Until || n.Op == ltl.Release {
			return u.fixpoint(n.Op, args[0], args[1])
		}
		values := make([]z.Lit, len(u.steps))
		for step := range values {
			u.Tick(1 + len(args))
			values[step] = u.truthAt(n, args, step)
		}
		return values
	})
}

func (u *unrolling) truthAt(n *buchi.Node, args [][]z.Lit, step int) z.Lit {
	now := make([]z.Lit, len(args))
	for i, arg := range args {
		now[i] = arg[step]
	}
	switch n.Op {
	case ltl.Atom:
		return u.steps[step].holds(n.Atom)
	case ltl.Not:
		return now[0].Not()
	case ltl.And:
		return u.gates.Ands(now...)
	case ltl.Or:
		return u.gates.Ors(now...)
	case ltl.Next:
		if step+1 < len(u.steps) {
			return args[0][step+1]
		}
		return u.atLoop(args[0])
	}
	return u.constant(n.Op == ltl.True)
}

// atLoop returns the value at the step to which the loop goes back.
func (u *unrolling) atLoop(values []z.Lit) z.Lit {
	value := u.gates.F
	for step, loop := range u.loops {
		value = u.gates.Or(value, u.gates.And(loop, values[step]))
	}
	return value
}

// fixpoint unfolds an Until or a Release. Two passes backwards settle either on a lasso.
func (u *unrolling) fixpoint(op ltl.Op, left, right []z.Lit) []z.Lit {
	values, later := make([]z.Lit, len(left)), u.constant(op == ltl.Release)
	for range 2 {
		for step := len(values) - 1; step >= 0; step-- {
			if op == ltl.Until {
				later = u.gates.Or(right[step], u.gates.And(left[step], later))
			} else {
				later = u.gates.And(right[step], u.gates.Or(left[step], later))
			}
			values[step] = later
		}
		later = u.atLoop(values)
	}
	return values
}

// solve returns the values of vars on a lasso that meets the clauses and some assumptions, or nil.
// It may leave that undecided.
func (u *unrolling) solve(vars []*expr.Var, assumptions ...z.Lit) (l *lasso, decided bool) {
	u.send(u.loops...)
	for _, frame := range u.frames {
		for _, v := range vars {
			u.sendWord(frame[v.Index])
		}
	}
	sat, decided := u.satisfiable(assumptions...)
	if !sat {
		return nil, decided
	}
	l = &lasso{loop: slices.IndexFunc(u.loops, u.isTrue)}
	for _, frame := range u.frames[:len(u.loops)] {
		step := make([]expr.Num, len(frame))
		for _, v := range vars {
			step[v.Index] = u.trueCase(frame[v.Index]).value
		}
		l.steps = append(l.steps, step)
	}
	return l, true
}
