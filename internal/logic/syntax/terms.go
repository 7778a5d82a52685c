package syntax

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// piece is a linear term, and the condition under which it is the value of a term with abs, min or max.
// The conditions of a term's pieces exclude each other, and one of them always holds.
type piece struct {
	when *expr.Formula
	term expr.Term
}

// maxPieces bounds the split of one comparison, which doubles with each abs in a sum.
const maxPieces = 4096

func linear(t expr.Term) []piece { return []piece{{expr.True, t}} }

func (ty *typer) term(n *Node) []piece {
	ty.need(n, expr.RatType)
	switch {
	case n.IsName():
		return linear(expr.Variable(ty.variable(n)))
	case n.Kind == Call && n.Text == "tokens":
		return linear(ty.tokens(n))
	case n.IsTally() && ty.scope.Tally != nil:
		return linear(expr.Variable(ty.scope.Tally(n)))
	case len(n.Args) == 0:
		value, err := n.Value(ty.scope.Zone)
		if err != nil {
			ty.fail(n, "%v", err)
		}
		return linear(expr.Constant(value))
	default:
		return ty.combine(n, func(args []expr.Term) []piece { return ty.apply(n, args) })
	}
}

// combine applies an operation to each choice of one piece from every argument of n.
func (ty *typer) combine(n *Node, operation func(args []expr.Term) []piece) (pieces []piece) {
	args := make([][]piece, len(n.Args))
	choices := 1
	for i, arg := range n.Args {
		args[i] = ty.term(arg)
		choices *= len(args[i])
		ty.few(n, choices)
	}
	for choice := range choices {
		terms := make([]expr.Term, len(args))
		conditions := make([]*expr.Formula, len(args))
		for i, arg := range args {
			chosen := arg[choice%len(arg)]
			terms[i], conditions[i] = chosen.term, chosen.when
			choice /= len(arg)
		}
		chosen := expr.And(conditions...)
		for _, p := range operation(terms) {
			if p.when != expr.False {
				pieces = append(pieces, piece{expr.And(chosen, p.when), p.term})
			}
		}
		ty.few(n, len(pieces))
	}
	return pieces
}

func (ty *typer) few(n *Node, pieces int) {
	if pieces > maxPieces {
		ty.fail(n, "abs, min and max split this into more than the limit of 4,096 linear cases")
	}
}

func (ty *typer) apply(n *Node, args []expr.Term) []piece {
	switch {
	case n.Kind == Sum:
		return linear(ty.sum(n, args))
	case n.Kind == Minus:
		return linear(args[0].Neg())
	case n.Kind == Floor:
		return linear(expr.Floor(args[0]))
	case n.Kind == Product:
		return linear(ty.short(n, ty.product(n, args[0], args[1])))
	case n.Text == "abs":
		negative := expr.Compare(args[0], expr.Less, expr.Term{})
		return []piece{{expr.Not(negative), args[0]}, {negative, args[0].Neg()}}
	case n.Text == "min":
		return ty.extreme(n, args, expr.Less)
	case n.Text == "max":
		return ty.extreme(n, args, expr.Greater)
	default:
		ty.fail(n, "%s is for the rules of a stream", n.Text)
		return nil
	}
}

// extreme has a piece for each term: it beats those before it, and none after it beats it.
func (ty *typer) extreme(n *Node, terms []expr.Term, beats expr.Rel) []piece {
	ty.few(n, len(terms)*len(terms))
	pieces := make([]piece, len(terms))
	for i, t := range terms {
		var conditions []*expr.Formula
		for _, earlier := range terms[:i] {
			conditions = append(conditions, expr.Compare(t, beats, earlier))
		}
		for _, later := range terms[i+1:] {
			conditions = append(conditions, expr.Compare(t, beats.Mirror().Not(), later))
		}
		pieces[i] = piece{expr.And(conditions...), t}
	}
	return pieces
}

// compareNumbers is the linear form of a comparison of two numbers.
func (ty *typer) compareNumbers(n *Node) *expr.Formula {
	holding := ty.combine(n, func(sides []expr.Term) []piece {
		return []piece{{when: expr.Compare(sides[0], n.Rel, sides[1])}}
	})
	cases := make([]*expr.Formula, len(holding))
	for i, p := range holding {
		cases[i] = p.when
	}
	return expr.Or(cases...)
}

func (ty *typer) tokens(n *Node) expr.Term {
	scope, place := ty.scope, n.Args[0]
	if scope.Tokens == nil {
		ty.fail(n, "tokens counts those of a place, so it needs a property of a model")
	}
	if scope.IsPlace != nil && !scope.IsPlace(place.Text) {
		ty.fail(place, "unknown state or place %q%s", place.Text, source.Hint(place.Text, scope.Places()))
	}
	return scope.Tokens(place.Text)
}

// sum adds by halves, so that it refuses 1/2 + 1/3 + ... before the denominators have grown too long to compute with.
func (ty *typer) sum(n *Node, terms []expr.Term) expr.Term {
	if half := len(terms) / 2; half > 8 {
		terms = []expr.Term{ty.sum(n, terms[:half]), ty.sum(n, terms[half:])}
	}
	return ty.short(n, expr.Sum(terms...))
}

// short refuses a term whose numbers have grown far past the limit on digits, as 1e999 * 1e999 * ... would.
func (ty *typer) short(n *Node, t expr.Term) expr.Term {
	longest := t.Const.Bits()
	for _, p := range t.Parts {
		longest = max(longest, p.Coef.Bits())
	}
	if longest > 8*source.MaxDigits {
		ty.fail(n, "%v", expr.ErrLongNumber)
	}
	return t
}

func (ty *typer) product(n *Node, left, right expr.Term) expr.Term {
	if n.Text == "*" && left.IsConstant() {
		return right.Scale(left.Const)
	}
	if !right.IsConstant() {
		ty.fail(n, "%.60s is non-linear; %s needs a constant", n, n.Text)
	}
	k := right.Const
	switch {
	case n.Text == "*":
		return left.Scale(k)
	case n.Text == "/" && k.Sign() == 0:
		ty.fail(n, "division by zero")
	case n.Text == "/":
		return left.Scale(expr.One.Div(k))
	case !k.IsInt() || k.Sign() <= 0:
		ty.fail(n.Args[1], "%% needs a whole number above 0 on its right")
	case !left.Whole():
		ty.fail(n.Args[0], "type mismatch: %% needs an integer on its left; floor(...) gives one")
	}
	return expr.Mod(left, k)
}
