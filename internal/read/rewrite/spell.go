package rewrite

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// Spell writes a guard of t in the file's dialect.
func (f *File) Spell(t *model.Transition, guard *expr.Formula) string {
	if f.dialect.suffixes {
		guard = disjunctive(guard)
	}
	if !f.model.Net {
		return guard.String()
	}
	// The stand-ins are no dates, so their constants are written as numbers, which other tools read.
	standIns := map[*expr.Var]*expr.Var{}
	for _, v := range guard.Vars() {
		name, primed := f.name(t, v)
		standIns[v] = expr.NewVar(name, v.Type, v.Index)
		if primed {
			standIns[v] = standIns[v].Next()
		}
	}
	return f.dialect.spell(guard.Rename(func(v *expr.Var) *expr.Var { return standIns[v] }))
}

// Join spells old && more or old || more, as op says, and keeps the spelling of old where the dialect lets it.
func (f *File) Join(t *model.Transition, old string, op expr.Op, more *expr.Formula) string {
	tree, err := syntax.Parse(&source.Text{Body: old}, syntax.Guards)
	if err != nil || tree.Op == ltl.True || tree.Op == ltl.False {
		return f.Spell(t, joined(op, t.Guard, more))
	}
	if f.dialect.suffixes && op == expr.OpAnd && (tree.Op == ltl.Or || disjunctive(more).Op == expr.OpOr) {
		return f.Spell(t, expr.And(t.Guard, more))
	}
	old = strings.TrimSpace(old)
	if !tree.Bracketed && (tree.Op == ltl.Implies || tree.Op == ltl.Or && op == expr.OpAnd) {
		old = "(" + old + ")"
	}
	return f.dialect.connect(old, op, f.dialect.operand(f.Spell(t, more), more, op))
}

func joined(op expr.Op, operands ...*expr.Formula) *expr.Formula {
	if op == expr.OpAnd {
		return expr.And(operands...)
	}
	return expr.Or(operands...)
}

func (d dialect) spell(f *expr.Formula) string {
	switch {
	case f.Op == expr.OpAnd || f.Op == expr.OpOr:
		text := d.operand(d.spell(f.Args[0]), f.Args[0], f.Op)
		for _, arg := range f.Args[1:] {
			text = d.connect(text, f.Op, d.operand(d.spell(arg), arg, f.Op))
		}
		return text
	case f.Op == expr.OpCompare:
		return d.compare(f.Left.String(), f.Rel, f.Right.String())
	case f.Op == expr.OpStrings:
		return d.compare(f.Strings[0].String(), f.Rel, f.Strings[1].String())
	case f.Op == expr.OpVar && (d.suffixes || d.brackets):
		return d.compare(f.Var.String(), expr.Eq, d.truth("True"))
	case f.Op == expr.OpNot && f.Args[0].Op == expr.OpVar && (d.suffixes || d.brackets):
		return d.compare(f.Args[0].Var.String(), expr.Eq, d.truth("False"))
	case f.Op == expr.OpIff:
		return d.bracket(f.String())
	}
	return f.String()
}

func (d dialect) truth(word string) string {
	if d.suffixes {
		return word
	}
	return strings.ToLower(word)
}

func (d dialect) bracket(text string) string {
	if d.brackets {
		return "(" + text + ")"
	}
	return text
}

func (d dialect) compare(left string, rel expr.Rel, right string) string {
	if d.tight {
		return d.bracket(left + rel.String() + right)
	}
	return d.bracket(left + " " + rel.String() + " " + right)
}

func (d dialect) connect(left string, op expr.Op, right string) string {
	if op == expr.OpAnd {
		return d.bracket(left + " && " + right)
	}
	return d.bracket(left + " || " + right)
}

// operand brackets the text of f where op binds tighter, and for the eye a conjunction among alternatives.
func (d dialect) operand(text string, f *expr.Formula, op expr.Op) string {
	if !d.brackets && (f.Op == expr.OpOr && op == expr.OpAnd || f.Op == expr.OpAnd && op == expr.OpOr && !d.suffixes) {
		return "(" + text + ")"
	}
	return text
}

// maxAlternatives bounds a disjunctive form. A larger one keeps its brackets.
const maxAlternatives = 64

// disjunctive multiplies out the conjunctions in f.
func disjunctive(f *expr.Formula) *expr.Formula {
	if f.Op != expr.OpAnd && f.Op != expr.OpOr {
		return f
	}
	args := slices.Clone(f.Args)
	for i, arg := range args {
		args[i] = disjunctive(arg)
	}
	if f.Op == expr.OpOr {
		return expr.Or(args...)
	}
	products := []*expr.Formula{expr.True}
	for _, arg := range args {
		var longer []*expr.Formula
		for _, product := range products {
			for _, alternative := range arg.Operands(expr.OpOr) {
				longer = append(longer, expr.And(product, alternative))
			}
		}
		if len(longer) > maxAlternatives {
			return f
		}
		products = longer
	}
	return expr.Or(products...)
}
