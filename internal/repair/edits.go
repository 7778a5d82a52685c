package repair

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// constants lists, for each variable's name, the literals that the model's guards compare it with, as they are spelt.
type constants map[string][]string

// maxEdits bounds the edits of one guard, and maxConstants the literals of one variable.
const (
	maxEdits     = 400
	maxConstants = 12
)

func (s *search) gatherConstants() constants {
	all := constants{}
	for _, t := range s.Model.Transitions {
		text := s.file.Guard(t)
		walkGuard(text, func(n *syntax.Node) {
			if n.Kind != syntax.Comparison {
				return
			}
			variables, literals := leaves(n)
			for _, name := range variables {
				for _, at := range literals {
					if literal := text[at.From:at.To]; len(all[name]) < maxConstants && !slices.Contains(all[name], literal) {
						all[name] = append(all[name], literal)
					}
				}
			}
		})
	}
	return all
}

func walkGuard(text string, visit func(*syntax.Node)) {
	if tree, err := syntax.Parse(&source.Text{Body: text}, syntax.Guards); err == nil {
		tree.Walk(func(n *syntax.Node) bool {
			visit(n)
			return true
		})
	}
}

// leaves returns the variables of a comparison, without DPN Verifier's suffixes, and where its literals are.
func leaves(comparison *syntax.Node) (variables []string, literals []source.Span) {
	comparison.Walk(func(n *syntax.Node) bool {
		switch n.Kind {
		case syntax.Name, syntax.Backquoted:
			variables = append(variables, strings.TrimSuffix(strings.TrimSuffix(n.Text, "_r"), "_w"))
		case syntax.Number, syntax.Quoted, syntax.Date, syntax.Duration:
			literals = append(literals, n.Span)
		}
		return true
	})
	return variables, literals
}

// likelyMeant lists the other comparisons, the likeliest slip first.
var likelyMeant = map[expr.Rel][]string{
	expr.Less:      {"<=", ">", ">=", "!=", "=="},
	expr.LessEq:    {"<", ">=", ">", "!=", "=="},
	expr.Greater:   {">=", "<", "<=", "!=", "=="},
	expr.GreaterEq: {">", "<=", "<", "!=", "=="},
	expr.Eq:        {"<=", ">=", "!=", "<", ">"},
	expr.NotEq:     {"==", "<=", ">=", "<", ">"},
}

// edits returns a guard's text with one sign or one literal changed, in every way: signs first.
func (all constants) edits(text string) []string {
	var signs, literals []string
	with := func(at source.Span, other string) string { return text[:at.From] + other + text[at.To:] }
	// Only brackets and white space lie beside the sign between two operands.
	signBetween := func(left, right *syntax.Node) source.Span {
		const around = "() \t\r\n"
		gap := text[left.Span.To:right.Span.From]
		from := right.Span.From - len(strings.TrimLeft(gap, around))
		return source.Span{From: from, To: from + len(strings.Trim(gap, around))}
	}
	walkGuard(text, func(n *syntax.Node) {
		switch {
		case len(signs)+len(literals) > maxEdits:
		case n.Kind == syntax.Comparison:
			for _, sign := range likelyMeant[n.Rel] {
				signs = append(signs, with(signBetween(n.Args[0], n.Args[1]), sign))
			}
			variables, spans := leaves(n)
			for _, at := range spans {
				for _, name := range variables {
					for _, other := range all[name] {
						literals = append(literals, with(at, other))
					}
				}
			}
		case n.Kind == syntax.Logic && (n.Op == ltl.And || n.Op == ltl.Or):
			other := map[ltl.Op]string{ltl.And: "||", ltl.Or: "&&"}[n.Op]
			for i, right := range n.Args[1:] {
				signs = append(signs, with(signBetween(n.Args[i], right), other))
			}
		}
	})
	return append(signs, literals...)
}
