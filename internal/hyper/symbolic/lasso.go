package symbolic

import (
	"context"
	"slices"

	"github.com/go-air/gini/z"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

// lassoSearch looks for outer lassos of machines that no inner traces answer, by counterexample-guided synthesis
// (Solar-Lezama et al., "Combinatorial sketching for finite programs", 2006). The solver proposes outer lassos, and then
// looks for inner lassos that answer them. Each answer, made a function of the outer lassos, rules out the proposals
// that it answers too. A proposal for which no answer is found is checked against all inner traces.
// Only that check is trusted.
type lassoSearch struct {
	*alternation
	greatestBudget int                // of a check
	answerers      map[int]*unrolling // by their length
}

const (
	maxLasso   = 32 // the steps of the longest outer lasso
	usualLasso = 8  // a longer one gets a smaller share of the work
	// The search as a whole gets so many budgets, and each check against all inner traces so many at first.
	lassoBudgets, checkBudgets = 400, 8
	headStart                  = 10_000
)

// SearchLasso decides the problem if its outermost block has lassos that show the verdict. It never shows that there
// are none. It takes machines only, and suits those whose states are too many to list, but whose lassos are short.
func (e *Engine) SearchLasso(ctx context.Context, budget int) (answer *problem.Answer, err error) {
	p := e.problem
	if len(p.Traces) == 0 || slices.ContainsFunc(p.Traces, func(trace problem.Trace) bool { return !isMachine(trace.System) }) {
		return nil, system.Undecidedf("the search for a lasso takes no processes")
	}
	exists := p.Traces[0].Exists
	err = e.take(ctx, checkBudgets*budget, func(t *task) {
		t.mostControl = 0
		outer, inner := t.blocks(0, exists)
		s := t.composePartial(outer, inner, nil)
		x := &lassoSearch{t.newAlternation(s, t.body(exists)), checkBudgets * t.budget, map[int]*unrolling{}}
		found := x.run(lassoBudgets * budget)
		answer = &problem.Answer{Holds: exists, Checked: len(inner) > 0}
		answer.Witness, answer.Notes = s.witness(found, p.Block())
	})
	return answer, err
}

// HasSmallDomains reports whether p's systems are machines for whose variables SearchLasso tries every value.
func HasSmallDomains(p *problem.Problem) bool {
	for _, use := range p.Uses() {
		m, ok := use.System.(*machine.Machine)
		if !ok {
			return false
		}
		for v, kept := range m.Cone(use.Observed) {
			if slot := &m.Slots[v]; kept && slot.Def == nil && !slot.Hidden && slot.Domain.Size() > maxListedValues {
				return false
			}
		}
	}
	return true
}

func isMachine(s system.System) bool {
	_, ok := s.(*machine.Machine)
	return ok
}

// run gives a round to the length that has had least work, until one has a lasso.
func (x *lassoSearch) run(steps int) *path {
	var open []*proposer
	for length := 1; length <= maxLasso && (length == 1 || x.outerMoves()); length *= 2 {
		open = append(open, &proposer{lassoSearch: x, length: length, longest: max(2*length, usualLasso), stutters: true, spent: headStart * (length - 1)})
	}
	for len(open) > 0 && x.Steps() < steps {
		p := slices.MinFunc(open, func(a, b *proposer) int { return a.spent - b.spent })
		before := x.Steps()
		found, exhausted := p.round()
		p.spent += (x.Steps() - before) * max(p.length/usualLasso, 1)
		if found != nil {
			x.owner.Log("a lasso of %d steps, after %d proposals of that length and %d steps", p.length, p.proposals, x.Steps())
			return found
		}
		if exhausted {
			x.owner.Log("no lasso of %d steps, after %d proposals", p.length, p.proposals)
			open = slices.DeleteFunc(open, func(other *proposer) bool { return other == p })
		}
	}
	x.cut = x.cut || len(open) > 0
	x.pass("no short lasso shows a verdict")
	return nil
}

// outerMoves reports whether a step may change an outer variable.
func (x *lassoSearch) outerMoves() bool {
	return slices.ContainsFunc(x.components[:x.outer], func(c component) bool {
		m := c.(*machineComponent)
		return slices.ContainsFunc(m.data, func(v int) bool {
			next := m.m.Slots[v].Next
			return next == nil || next.Op != term.Var || int(next.Int) != v
		})
	})
}

// proposer is the search for outer lassos of one length.
type proposer struct {
	*lassoSearch
	length    int
	longest   int        // of the inner lassos that are tried
	lassos    *unrolling // nil before the first round
	pending   *lasso     // a proposal that is being answered
	stutters  bool       // lassos that repeat only their last step are still to be proposed
	questions int
	spent     int
	proposals int
}

// round makes a proposal and deals with it, as far as the solver gets.
func (p *proposer) round() (found *path, exhausted bool) {
	if p.lassos == nil && !p.try(p.unroll) {
		return nil, true
	}
	if p.pending == nil {
		proposal, decided := p.propose()
		if proposal == nil {
			return nil, decided
		}
		p.pending = proposal
		p.proposals++
	}
	proposal := p.pending
	if len(p.components) == p.outer {
		return proposal.path(p.composition), false
	}
	for length := p.length; length <= p.longest; length += max(p.length, length/4) {
		answer, decided := p.answerTo(proposal, length)
		if !decided {
			return nil, false
		}
		if answer != nil {
			p.pending = nil
			return nil, !p.try(func() { p.ruleOutAnswered(proposal, answer) })
		}
	}
	return p.check(proposal), false
}

// propose returns lassos that are not ruled out, or nil. It mostly asks for those that repeat only their last step:
// they are the commonest, and an answer rules out only proposals with the same loop.
func (p *proposer) propose() (proposal *lasso, decided bool) {
	p.questions++
	if !p.stutters || p.questions%4 == 0 {
		return p.lassos.solve(p.outerVars())
	}
	proposal, decided = p.lassos.solve(p.outerVars(), p.lassos.loops[p.length-1])
	p.stutters = proposal != nil || !decided
	return proposal, proposal != nil
}

// unroll states that the outer traces are lassos, and that they don't satisfy the answer whatever the inner ones do.
func (p *proposer) unroll() {
	c := p.newCircuit()
	u := c.newUnrolling(p.composition, c.oneOf(p.length))
	c.assert(u.run(0, p.outer, u.anyValue))
	c.assert(u.truth(p.outerPart(p.formulas.Not(p.answer), map[*buchi.Node]*buchi.Node{}))[0])
	p.lassos = u
}

// outerPart returns n with each literal that reads an inner trace made true.
func (x *lassoSearch) outerPart(n *buchi.Node, known map[*buchi.Node]*buchi.Node) *buchi.Node {
	if n.Traces&x.innerTraces() == 0 {
		return n
	}
	if n.Op == ltl.Atom || n.Op == ltl.Not {
		return x.formulas.True
	}
	return memo(known, n, func() *buchi.Node {
		args := make([]*buchi.Node, len(n.Args))
		for i, arg := range n.Args {
			args[i] = x.outerPart(arg, known)
		}
		return x.formulas.Make(n.Op, args...)
	})
}

// check returns a proposal as a path once no inner traces answer it. If longer ones may, it will be answered again.
func (p *proposer) check(proposal *lasso) *path {
	whole := proposal.path(p.composition)
	answered, settled := p.answers(whole)
	switch {
	case settled && !answered:
		return whole
	case settled && p.longest < 4*maxLasso:
		p.longest *= 2
	case !settled && p.budget < p.greatestBudget:
		p.budget *= 2
	default:
		p.pending = nil
		p.ruleOut(proposal)
	}
	return nil
}

// ruleOut forbids just one proposal.
func (p *proposer) ruleOut(proposal *lasso) {
	differs := []z.Lit{p.lassos.loops[proposal.loop].Not()}
	for step := range proposal.steps {
		for _, v := range p.outerVars() {
			differs = append(differs, p.lassos.is(p.lassos.frames[step][v.Index], proposal.at(step, v)).Not())
		}
	}
	p.lassos.assert(differs...)
}
