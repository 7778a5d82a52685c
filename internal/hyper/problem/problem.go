// Package problem is what the hyper engines take and give: a formula bound to its systems, and an answer.
package problem

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Problem is a formula with a system for each quantifier. In its atoms, which are typed,
// a variable's Trace is an index in Traces, and its Int one in the Vars of that trace's system.
//
// A quantifier ranges over all infinite paths of its system: the Body says that only the fair ones count.
// That is right if each system has a fair path, and Before gives the problem that is left if one has none.
type Problem struct {
	Traces []Trace
	Body   *formula.Body
	Notes  []string // on how the formula was bound
}

// Trace is a quantifier with what it ranges over. A proposition ranges over a machine.Proposition.
type Trace struct {
	formula.Quantifier
	System   system.System // traces may share one
	Observed []int         // the variables that the body reads, in order; perhaps none
}

// Answer is an engine's definite verdict.
type Answer struct {
	Holds bool
	// Witness has a run for each trace of the outermost block, if that block is `exists` and the formula holds or
	// is `forall` and it fails. The runs have one length and one Loop, and need know only what Observed depends on.
	// An engine that finds none leaves it nil.
	Witness []*system.Run
	// Checked says that the engine came to its verdict by deciding the rest of the formula for just these lassos.
	Checked bool
	Notes   []string
}

// Bind types f over systems: one for all trace quantifiers, or one for each. It leaves f unchanged.
func Bind(f *formula.Formula, systems []system.System) (*Problem, error) {
	p, count := &Problem{}, 0
	for _, q := range f.Prefix {
		trace := Trace{Quantifier: q}
		if q.Proposition {
			trace.System = machine.Proposition(q.Name)
		} else {
			count++
		}
		if !q.Proposition && len(systems) > 0 {
			trace.System = systems[min(count, len(systems))-1]
		}
		p.Traces = append(p.Traces, trace)
	}
	if len(systems) != 1 && len(systems) != count {
		return nil, source.Errorf(f.Source.File, 0,
			"%d systems are given, and the formula quantifies over %d; give one system, or one for each trace quantifier", len(systems), count)
	}
	b := binder{p, f.Source, map[system.System]scope{}, map[*term.Expr]bool{}}
	body, err := ltl.Rewrite(f.Body, b.atom)
	if err != nil {
		return nil, err
	}
	p.Body = p.withFairness(body)
	return p, nil
}

// Block returns how many quantifiers the outermost block has.
func (p *Problem) Block() int {
	n := 0
	for n < len(p.Traces) && p.Traces[n].Exists == p.Traces[0].Exists {
		n++
	}
	return n
}

// Witnessed reports whether the outermost block can show the given verdict with traces.
func (p *Problem) Witnessed(holds bool) bool { return len(p.Traces) > 0 && p.Traces[0].Exists == holds }

// Use is a system with all that the body reads of it, on any trace.
type Use struct {
	System   system.System
	Observed []int
}

// Uses lists each system once.
func (p *Problem) Uses() []Use {
	var uses []Use
	for _, trace := range p.Traces {
		at := slices.IndexFunc(uses, func(u Use) bool { return u.System == trace.System })
		if at < 0 {
			at, uses = len(uses), append(uses, Use{System: trace.System})
		}
		uses[at].Observed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(uses[at].Observed, trace.Observed))))
	}
	return uses
}

type binder struct {
	*Problem
	text     *source.Text
	scopes   map[system.System]scope
	compared map[*term.Expr]bool // variables with symbols that stand where they may
}

// scope is the names of one system. Of two variables with one name, the first counts.
type scope struct {
	vars  []system.Var
	names []string
	index map[string]int
}

func (b binder) scope(s system.System) scope {
	sc, known := b.scopes[s]
	if !known {
		sc = scope{vars: s.Vars(), index: map[string]int{}}
		for i, v := range sc.vars {
			if _, taken := sc.index[v.Name]; !taken && !v.Hidden {
				sc.index[v.Name], sc.names = i, append(sc.names, v.Name)
			}
		}
		b.scopes[s] = sc
	}
	return sc
}

func (b binder) atom(leaf *formula.Body) (*formula.Body, error) {
	atom, err := b.withoutSymbols(clone(leaf.Atom))
	if err != nil {
		return nil, err
	}
	if err := term.Resolve(b.text, atom, b.operand); err != nil {
		return nil, err
	}
	return ltl.Leaf(atom), term.Expect(b.text, atom, expr.BoolType)
}

func clone(e *term.Expr) *term.Expr {
	twin := *e
	twin.Args = make([]*term.Expr, len(e.Args))
	for i, arg := range e.Args {
		twin.Args[i] = clone(arg)
	}
	return &twin
}

// operand is variable for one that has not been compared as a symbol.
func (b binder) operand(e *term.Expr) error {
	if err := b.variable(e); err != nil {
		return err
	} else if b.varOf(e).Symbol && !b.compared[e] {
		return b.text.Errorf(e.Span, "this may be a symbol, which has only = and !=")
	}
	return nil
}

func (b binder) varOf(e *term.Expr) system.Var { return b.scope(b.Traces[e.Trace].System).vars[e.Int] }

// variable looks up a variable, which its trace then observes.
func (b binder) variable(e *term.Expr) error {
	trace := &b.Traces[e.Trace]
	sc := b.scope(trace.System)
	v, known := sc.index[e.Name]
	if !known { // AutoHyper skips spaces within the quotes
		v, known = sc.index[strings.Join(strings.Fields(e.Name), "")]
	}
	if !known {
		hint := source.Hint(e.Name, sc.names)
		if _, vector := sc.index[e.Name+"@0"]; vector {
			hint = source.Hint(e.Name+"@0", sc.names)
		}
		return b.text.Errorf(e.Span, "%s has no variable %.80q%s", trace.System.Name(), e.Name, hint)
	}
	e.Int, e.Type = int64(v), sc.vars[v].Type
	trace.observe(v)
	return nil
}

func (t *Trace) observe(v int) {
	if at, found := slices.BinarySearch(t.Observed, v); !found {
		t.Observed = slices.Insert(t.Observed, at, v)
	}
}
