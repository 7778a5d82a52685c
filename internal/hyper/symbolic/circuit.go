package symbolic

import (
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"
)

// circuit is an and-inverter graph with a SAT solver, which gets each gate when a question first depends on it.
type circuit struct {
	*task
	gates  *logic.C
	solver *gini.Gini
	sent   []int8 // by gate
}

func (t *task) newCircuit() *circuit {
	return &circuit{task: t, gates: logic.NewC(), solver: gini.New()}
}

func (c *circuit) constant(b bool) z.Lit {
	if b {
		return c.gates.T
	}
	return c.gates.F
}

func (c *circuit) send(roots ...z.Lit) {
	var gates int
	c.sent, gates = c.gates.CnfSince(c.solver, c.sent, roots...)
	c.Tick(gates)
}

// assert adds a clause.
func (c *circuit) assert(clause ...z.Lit) {
	c.send(clause...)
	for _, literal := range clause {
		c.solver.Add(literal)
	}
	c.solver.Add(z.LitNull)
}

// solveSlice is how long the SAT solver works before others may have a turn. It keeps what it has learnt.
const solveSlice = 100 * time.Millisecond

// satisfiable solves the clauses under some assumptions. The solver counts no work, so its steps are read off the clock.
func (c *circuit) satisfiable(assumptions ...z.Lit) (sat, decided bool) {
	c.send(assumptions...)
	c.pause()
	started := time.Now()
	c.solver.Assume(assumptions...)
	result := c.solver.Try(solveSlice)
	c.Tick(int(time.Since(started).Microseconds()))
	if err := c.ctx.Err(); err != nil {
		c.Fail(err)
	}
	return result > 0, result != 0
}

// isTrue reads the solver's model. An input on which no clause depends is false.
func (c *circuit) isTrue(literal z.Lit) bool {
	if literal.Var() > c.solver.MaxVar() {
		return !literal.IsPos()
	}
	return c.solver.Value(literal)
}
