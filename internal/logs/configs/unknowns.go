package configs

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// constraint is what is known of the values that a log doesn't give. Some values meet it.
// It is a formula and no diagram, so that it outlives the engine that made it.
type constraint struct {
	number  int
	formula *expr.Formula
	tree    *kleene.Condition // nil until it is needed
}

func (c *constraint) condition() *kleene.Condition {
	if c.tree == nil {
		c.tree = kleene.New(c.formula)
	}
	return c.tree
}

var unconstrained = &constraint{formula: expr.True, tree: kleene.New(expr.True)}

// outcome is a set of values: those that it pins down, and a constraint on the rest. With no constraint it is empty.
type outcome struct {
	pinned []pin
	rest   *constraint
}

type pin struct {
	variable *expr.Var
	value    expr.Value
}

// unknowns computes with constraints, and remembers its answers.
type unknowns struct {
	*symbolic.Engine
	solver   *smt.Solver
	numbered int
	key      []byte

	constraints map[*dd.Node]*constraint
	nodes       map[*constraint]*dd.Node
	outcomes    map[string]outcome
	samples     map[string]map[*expr.Var]expr.Value // nil for an empty set
	decided     map[question]verdict.Verdict
	unions      map[[2]*constraint]*constraint
}

type question struct {
	condition *kleene.Condition
	within    *constraint
	sign      string
}

func newUnknowns(ctx context.Context, solver *smt.Solver) *unknowns {
	u := &unknowns{solver: solver}
	u.begin(ctx)
	return u
}

// begin starts over with a new engine.
func (u *unknowns) begin(ctx context.Context) {
	if u.Engine != nil {
		u.Close()
	}
	u.Engine = symbolic.New(ctx, u.solver, false)
	u.constraints, u.nodes = map[*dd.Node]*constraint{dd.True: unconstrained}, map[*constraint]*dd.Node{}
	u.outcomes, u.samples = map[string]outcome{}, map[string]map[*expr.Var]expr.Value{}
	u.decided, u.unions = map[question]verdict.Verdict{}, map[[2]*constraint]*constraint{}
}

// crowded reports whether it is time to begin again, because an engine keeps all that it has computed.
func (u *unknowns) crowded() bool {
	return u.Size() > 30_000 || len(u.outcomes)+len(u.samples)+len(u.decided) > 10_000
}

// holds reports whether some values meet a constraint.
func (u *unknowns) holds(c *constraint, values expr.Values) bool {
	return c == unconstrained || u.Holds(u.node(c), values.Env())
}

func (u *unknowns) node(c *constraint) *dd.Node {
	if u.nodes[c] == nil {
		u.nodes[c] = u.From(c.formula)
		if u.constraints[u.nodes[c]] == nil {
			u.constraints[u.nodes[c]] = c
		}
	}
	return u.nodes[c]
}

func (u *unknowns) constraint(values *dd.Node) *constraint {
	c := u.constraints[values]
	if c == nil {
		u.numbered++
		c = &constraint{number: u.numbered, formula: u.Formula(values)}
		u.constraints[values], u.nodes[c] = c, values
	}
	return c
}

// given returns what a condition says of the values that row lacks.
func (u *unknowns) given(c *kleene.Condition, row *kleene.Row) *dd.Node {
	return u.Fix(u.From(c.Residue(row)), row.Value)
}

// decide returns the truth of c if it is the same for all the missing values that are within a constraint.
func (u *unknowns) decide(c *kleene.Condition, row *kleene.Row, within *constraint) verdict.Verdict {
	v := c.Judge(row)
	if v != verdict.Unknown {
		return v
	}
	u.key = c.Sign(u.key[:0], row)
	v, known := u.decided[question{c, within, string(u.key)}]
	if !known {
		if possible, wanted := u.node(within), u.given(c, row); u.Implies(possible, wanted) {
			v = verdict.Holds
		} else if u.Empty(u.And(possible, wanted)) {
			v = verdict.Violated
		}
		u.decided[question{c, within, string(u.key)}] = v
	}
	return v
}

// union returns old itself if added has nothing new.
func (u *unknowns) union(old, added *constraint) *constraint {
	if old == added {
		return old
	}
	both := u.unions[[2]*constraint{old, added}]
	if both == nil {
		both = old
		if !u.Implies(u.node(added), u.node(old)) {
			both = u.constraint(u.Or(u.node(old), u.node(added)))
		}
		u.unions[[2]*constraint{old, added}] = both
	}
	return both
}

// settle takes out of a set the variables that it leaves just one value, so that they are plain values again.
func (u *unknowns) settle(values *dd.Node) outcome {
	if u.Empty(values) {
		return outcome{}
	}
	pinned := map[*expr.Var]expr.Value{}
	for before := -1; len(pinned) > before; {
		before = len(pinned)
		for _, factor := range u.Factors(values) {
			if vars := factor.Vars(); len(vars) == 1 && factor.Canonical() {
				one := map[*expr.Var]expr.Value{}
				u.Pick(factor, one)
				if u.From(expr.Is(vars[0], one[vars[0]])) == factor {
					pinned[vars[0]] = one[vars[0]]
				}
			}
		}
		values = u.Fix(values, func(v *expr.Var) (expr.Value, bool) { value, ok := pinned[v]; return value, ok })
	}
	settled := outcome{rest: u.constraint(values)}
	for v, value := range pinned {
		settled.pinned = append(settled.pinned, pin{v, value})
	}
	return settled
}

// write returns the unknown values after a step. allowed is its guard on those that it doesn't know,
// and of the variables that it writes, only the live ones are kept.
func (u *unknowns) write(before *constraint, allowed *dd.Node, writes, live []*expr.Var) outcome {
	gone, renamed := slices.Clone(writes), map[*expr.Var]expr.Term{}
	for _, v := range writes {
		if slices.Contains(live, v) {
			renamed[v.Next()] = expr.Variable(v)
		} else {
			gone = append(gone, v.Next())
		}
	}
	return u.settle(u.Prune(u.Substitute(u.Exists(u.And(u.node(before), allowed), gone...), renamed)))
}
