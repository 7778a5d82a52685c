// Package readable turns decision diagrams into short formulas for people.
package readable

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// Printer spells the sets of one engine, and remembers what it has spelt.
type Printer struct {
	e          *symbolic.Engine
	covers     map[coverKey]*shape
	conditions map[[2]*dd.Node]*result.Condition
}

// New returns a Printer for the sets of e.
func New(e *symbolic.Engine) *Printer {
	return &Printer{e: e, covers: map[coverKey]*shape{}, conditions: map[[2]*dd.Node]*result.Condition{}}
}

// maxTrimmed is the most literals in a formula from which those that can be dropped are.
// It is well above the 100 that are promised, since trimming may bring a formula below that.
const maxTrimmed = 400

// Between returns a short formula that holds in all of least and only in most, for values within their bounds.
func (p *Printer) Between(least, most *dd.Node) *expr.Formula {
	shape := p.spell(least, p.e.Not(most))
	if shape.literals > maxTrimmed || shape.set.Axis == nil || p.e.Late() {
		return shape.formula
	}
	var bounds []*expr.Formula
	for _, v := range shape.set.Vars() {
		bounds = append(bounds, v.Bounds())
	}
	admitted, f := p.e.From(expr.And(bounds...)), shape.formula
	p.e.WithinBudget(func() {
		on, off := p.e.And(least, admitted), p.e.Minus(admitted, most)
		f = p.trim(f, on, off)
		f = p.stretch(f, on, off)
		for factored := factor(f); literals(factored) < literals(f); factored = factor(f) {
			f = p.trim(factored, on, off)
		}
	})
	return f
}

// Formula is Between for one set.
func (p *Printer) Formula(f *dd.Node) *expr.Formula { return p.Between(f, f) }

// ConditionBetween is Between in the three forms of a result.
func (p *Printer) ConditionBetween(least, most *dd.Node) *result.Condition {
	key := [2]*dd.Node{least, most}
	if p.conditions[key] == nil {
		p.conditions[key] = result.ConditionOf(p.Between(least, most))
	}
	return p.conditions[key]
}

// Condition is ConditionBetween for one set.
func (p *Printer) Condition(f *dd.Node) *result.Condition { return p.ConditionBetween(f, f) }
