// Package spot is the hyper engine for any prefix and any body. It lists every state, and eliminates the
// quantifiers from the inside out: an existential one by a product, and an alternation by having Spot complement
// (Finkbeiner, Rabe and Sánchez, CAV 2015; with inclusion for the outermost block, Beutner and Finkbeiner, TACAS 2023).
package spot

import (
	"cmp"
	"context"
	"errors"

	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/spot"
)

// Mode says how the outermost alternation is decided. Those inside it are always complemented.
type Mode string

// The modes, after AutoHyper's flags. Only Complement gives a witness where there is an alternation.
const (
	Complement        Mode = "comp"
	InclusionSpot     Mode = "incl-spot"
	InclusionForq     Mode = "incl-forq"
	InclusionRABIT    Mode = "incl-rabit"
	InclusionBAIT     Mode = "incl-bait"
	InclusionForklift Mode = "incl-forklift"
)

var jars = map[Mode]*spot.Jar{InclusionRABIT: spot.RABIT, InclusionBAIT: spot.BAIT, InclusionForklift: spot.Forklift}

// Options change how the verdict is found, and never what it is.
type Options struct {
	Mode           Mode // if empty, Complement
	NoBisimulation bool
	Simplify       bool        // have Spot simplify each product that is not the last
	Tools          *spot.Tools // if nil, those that spot.Find gives
	Log            func(format string, args ...any)
}

// maxSize bounds the edges of a system or an automaton, and the cells of an alphabet's tables.
const maxSize = 1 << 24

type checker struct {
	Options
	ctx      context.Context
	problem  *problem.Problem
	systems  []*listing // by trace
	alphabet *alphabet
}

// Check decides p. It fails with a system.ErrUndecided if there is too much to list, or for Spot.
func Check(ctx context.Context, p *problem.Problem, options Options) (*problem.Answer, error) {
	answer, err := check(ctx, p, options)
	if errors.Is(err, spot.ErrTooLarge) {
		err = system.Undecidedf("%v", err)
	}
	return answer, err
}

func check(ctx context.Context, p *problem.Problem, options Options) (answer *problem.Answer, err error) {
	c := &checker{Options: options, ctx: ctx, problem: p}
	c.Mode = cmp.Or(c.Mode, Complement)
	if c.Log == nil {
		c.Log = func(string, ...any) {}
	}
	if err := c.listSystems(); err != nil {
		return nil, err
	}
	if c.Tools == nil {
		c.Tools, err = spot.Find()
		if err != nil {
			return nil, err
		}
	}
	if jar := jars[c.Mode]; jar != nil {
		if err := c.Tools.Has(jar); err != nil {
			return nil, err
		}
	}
	// At each level the automaton is that of the rest of the formula or, next to a `forall`, of its negation.
	last := len(p.Traces) - 1
	text, predicates := spell(p.Body, last >= 0 && !p.Traces[last].Exists)
	c.alphabet, err = newAlphabet(ctx, c.systems, predicates)
	if err != nil {
		return nil, err
	}
	a, err := c.Tools.Translate(ctx, text, len(c.alphabet.valuations), c.alphabet.holds(len(predicates)))
	if err != nil {
		return nil, err
	}
	c.Log("the body's automaton has %d states and %d letters", len(a.Edges), a.Letters)
	for k := last; k >= p.Block(); k-- {
		a, err = c.eliminate(a, k)
		if err != nil {
			return nil, err
		}
		if k == p.Block() && c.Mode != Complement {
			included, err := c.included(a)
			if err != nil {
				return nil, err
			}
			return &problem.Answer{Holds: included != p.Traces[0].Exists}, nil
		}
		if p.Traces[k].Exists != p.Traces[k-1].Exists {
			a, err = c.Tools.Complement(ctx, a)
			if err != nil {
				return nil, err
			}
			c.Log("its complement has %d states", len(a.Edges))
		}
	}
	return c.search(trim(a))
}

// eliminate returns the automaton of the words that some path of trace k completes to one of a's.
func (c *checker) eliminate(a *spot.Automaton, k int) (*spot.Automaton, error) {
	a, err := c.product(trim(a), k)
	if err != nil {
		return nil, err
	}
	a = trim(a)
	if !c.NoBisimulation {
		a = quotient(c.ctx, a)
	}
	if c.Simplify {
		a, err = c.Tools.Simplify(c.ctx, a)
		if err != nil {
			return nil, err
		}
	}
	c.Log("without %s the automaton has %d states and %d letters", c.problem.Traces[k].Name, len(a.Edges), a.Letters)
	return a, nil
}

// included reports whether a accepts all that the traces of the outermost block can do.
func (c *checker) included(a *spot.Automaton) (bool, error) {
	a = trim(a)
	if len(a.Edges[a.Start]) == 0 {
		return false, nil
	}
	all, err := c.composition(a.Letters)
	if err != nil {
		return false, err
	}
	c.Log("checking the inclusion of %d states in %d", len(all.Edges), len(a.Edges))
	switch c.Mode {
	case InclusionSpot:
		return c.Tools.Included(c.ctx, all, a)
	case InclusionForq:
		return c.Tools.IncludedByForq(c.ctx, all, a)
	default:
		return c.Tools.IncludedByJar(c.ctx, jars[c.Mode], all, a)
	}
}
