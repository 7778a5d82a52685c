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
	// refuted says that the clauses have no model. Gini forgets that at the next call, and then ends the program.
	refuted bool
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

const (
	// solveSlice is how long the SAT solver works before others may have a turn. It keeps what it has learnt.
	solveSlice = 200 * time.Millisecond
	// The solver counts no work. A call is charged by its size, and by the clock only in whole units of clockGrain,
	// so that a search of quick calls takes the same course each time.
	clockGrain = 20 * time.Millisecond
)

// satisfiable solves the clauses under some assumptions.
func (c *circuit) satisfiable(assumptions ...z.Lit) (sat, decided bool) {
	if c.refuted {
		return false, true
	}
	c.send(assumptions...)
	c.assert(c.gates.T) // a new clause makes the solver drop its last conflict
	c.pause()
	started := time.Now()
	c.solver.Assume(assumptions...)
	result := c.solver.Try(solveSlice)
	c.refuted = result < 0 && len(c.solver.Why(nil)) == 0
	c.Tick(int(c.solver.MaxVar())/8 + int(time.Since(started).Truncate(clockGrain).Microseconds()))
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
