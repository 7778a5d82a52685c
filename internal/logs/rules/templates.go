package rules

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// template is a form of constraint in Declare.
type template struct {
	activities int
	targeted   bool
	formula    func(*constraint) *syntax.Node
}

// demand is what a template asks of the other steps, given an activation a and its target t.
type demand func(c *constraint, a, t *syntax.Node) *syntax.Node

// half says which activity is the activation, and what it demands.
type half struct {
	activation int
	demand     demand
}

func respondedExistence(c *constraint, _, t *syntax.Node) *syntax.Node {
	return logic(ltl.Or, c.timed(ltl.Once, t), c.timed(ltl.Eventually, t))
}

func response(c *constraint, _, t *syntax.Node) *syntax.Node { return c.timed(ltl.Eventually, t) }

func precedence(c *constraint, _, t *syntax.Node) *syntax.Node { return c.timed(ltl.Once, t) }

func alternateResponse(c *constraint, a, t *syntax.Node) *syntax.Node {
	return c.strictly(ltl.Until, logic(ltl.Not, a), t)
}

func alternatePrecedence(c *constraint, a, t *syntax.Node) *syntax.Node {
	return c.strictly(ltl.Since, logic(ltl.Not, a), t)
}

func chainResponse(c *constraint, a, t *syntax.Node) *syntax.Node {
	if c.window == nil {
		return logic(ltl.Next, t)
	}
	return logic(ltl.Next, logic(ltl.And, t, chainPrecedence(c, a, logic(ltl.True))))
}

func chainPrecedence(c *constraint, _, t *syntax.Node) *syntax.Node {
	if c.window == nil {
		return logic(ltl.Yesterday, t)
	}
	return c.strictly(ltl.Since, logic(ltl.False), t)
}

func not(d demand) demand {
	return func(c *constraint, a, t *syntax.Node) *syntax.Node { return logic(ltl.Not, d(c, a, t)) }
}

var relations = map[string][]half{
	"Responded Existence":     {{0, respondedExistence}},
	"Response":                {{0, response}},
	"Alternate Response":      {{0, alternateResponse}},
	"Chain Response":          {{0, chainResponse}},
	"Precedence":              {{1, precedence}},
	"Alternate Precedence":    {{1, alternatePrecedence}},
	"Chain Precedence":        {{1, chainPrecedence}},
	"Co-Existence":            {{0, respondedExistence}, {1, respondedExistence}},
	"Succession":              {{0, response}, {1, precedence}},
	"Alternate Succession":    {{0, alternateResponse}, {1, alternatePrecedence}},
	"Chain Succession":        {{0, chainResponse}, {1, chainPrecedence}},
	"Not Responded Existence": {{0, not(respondedExistence)}},
	"Not Response":            {{0, not(response)}},
	"Not Chain Response":      {{0, not(chainResponse)}},
	"Not Precedence":          {{1, not(precedence)}},
	"Not Chain Precedence":    {{1, not(chainPrecedence)}},
	"Not Co-Existence":        {{0, not(respondedExistence)}, {1, not(respondedExistence)}},
	"Not Succession":          {{0, not(response)}, {1, not(precedence)}},
	"Not Chain Succession":    {{0, not(chainResponse)}, {1, not(chainPrecedence)}},
}

// templates returns every template by name. The three that count take n.
func templates(n int) map[string]template {
	all := map[string]template{
		"Existence": {1, false, func(c *constraint) *syntax.Node { return c.atLeast(n) }},
		"Absence":   {1, false, func(c *constraint) *syntax.Node { return logic(ltl.Not, c.atLeast(n)) }},
		"Exactly": {1, false, func(c *constraint) *syntax.Node {
			return logic(ltl.And, c.atLeast(n), logic(ltl.Not, c.atLeast(n+1)))
		}},
		"Init": {1, false, func(c *constraint) *syntax.Node { return c.inTime(c.activated(0)) }},
		"End": {1, false, func(c *constraint) *syntax.Node {
			last := logic(ltl.Not, logic(ltl.Next, logic(ltl.True)))
			return c.timed(ltl.Eventually, logic(ltl.And, c.activated(0), last))
		}},
		"Choice": {2, false, func(c *constraint) *syntax.Node { return logic(ltl.Or, c.occurs(0), c.occurs(1)) }},
		"Exclusive Choice": {2, false, func(c *constraint) *syntax.Node {
			return logic(ltl.Not, logic(ltl.Iff, c.occurs(0), c.occurs(1)))
		}},
	}
	for name, halves := range relations {
		all[name] = template{2, true, func(c *constraint) *syntax.Node { return c.relation(halves) }}
	}
	return all
}

var withoutGaps = strings.NewReplacer(" ", "", "\t", "", "\u00a0", "", "-", "")

func (c *constraint) template(at source.Span) template {
	written := withoutGaps.Replace(c.text(at))
	name := strings.TrimRight(written, "0123456789")
	n, err := strconv.ParseInt(written[len(name):], 10, 32)
	if name == written {
		n, err = 1, nil
	}
	all := templates(int(n))
	for known, t := range all {
		counts := known == "Existence" || known == "Absence" || known == "Exactly"
		if strings.EqualFold(withoutGaps.Replace(known), name) && err == nil && (counts || name == written) {
			return t
		}
	}
	c.fail(at, "unknown template %.60q%s", c.text(at), source.Hint(c.text(at), slices.Sorted(maps.Keys(all))))
	return template{}
}

// timed applies an operator with the time condition as its bound.
func (c *constraint) timed(op ltl.Op, args ...*syntax.Node) *syntax.Node {
	n := logic(op, args...)
	n.Window = c.window
	return n
}

// strictly is X (p U q) or Y (p S q), with the time measured from the present step.
func (c *constraint) strictly(op ltl.Op, p, q *syntax.Node) *syntax.Node {
	n := logic(op, p, q)
	switch {
	case c.window != nil:
		strict := *c.window
		strict.Strict = true
		n.Window = &strict
		return n
	case op == ltl.Until:
		return logic(ltl.Next, n)
	default:
		return logic(ltl.Yesterday, n)
	}
}

// inTime adds to p that the time since the case's first step meets the time condition.
func (c *constraint) inTime(p *syntax.Node) *syntax.Node {
	if c.window == nil {
		return p
	}
	first := logic(ltl.Not, logic(ltl.Yesterday, logic(ltl.True)))
	return logic(ltl.And, p, c.timed(ltl.Once, first))
}

func (c *constraint) activated(activity int) *syntax.Node {
	if isEmpty(c.activation) {
		return c.activities[activity]
	}
	return logic(ltl.And, c.activities[activity], newCondition(c, c.activation, false).read())
}

func (c *constraint) occurs(activity int) *syntax.Node {
	return c.timed(ltl.Eventually, c.activated(activity))
}

func (c *constraint) atLeast(n int) *syntax.Node {
	if n == 1 {
		return c.occurs(0)
	}
	count := &syntax.Node{Kind: syntax.Call, Text: "count", Args: []*syntax.Node{c.inTime(c.activated(0))}}
	enough := []*syntax.Node{count, {Kind: syntax.Number, Text: strconv.Itoa(n)}}
	return c.timed(ltl.Eventually, &syntax.Node{Kind: syntax.Comparison, Rel: expr.GreaterEq, Args: enough})
}

func (c *constraint) relation(halves []half) *syntax.Node {
	both := logic(ltl.And)
	for _, h := range halves {
		a, t := c.activated(h.activation), c.activities[1-h.activation]
		correlation := newCondition(c, c.correlation, true)
		if !isEmpty(c.correlation) {
			t = logic(ltl.And, t, correlation.read())
		}
		demanded := h.demand(c, a, t)
		for _, let := range correlation.lets {
			let.Args[1] = demanded
			demanded = let
		}
		both.Args = append(both.Args, logic(ltl.Always, logic(ltl.Implies, a, demanded)))
	}
	return both
}
