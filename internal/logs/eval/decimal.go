package eval

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// sum is a term in the only arithmetic that every SQL engine does exactly on decimals:
// addition, multiplication by an integer, and the remainder. It has no division, which DuckDB does in doubles.
type sum struct {
	parts    []summand
	constant expr.Num
}

type summand struct {
	coef   expr.Num
	text   string
	growth int // how many more digits than a column its type has, by Spark's rules, which are the widest
}

func (s *sum) add(t sum, times expr.Num) {
	s.constant = s.constant.Add(t.constant.Mul(times))
	for _, p := range t.parts {
		p.coef = p.coef.Mul(times)
		if i := slices.IndexFunc(s.parts, func(q summand) bool { return q.text == p.text }); i >= 0 {
			s.parts[i].coef = s.parts[i].coef.Add(p.coef)
		} else {
			s.parts = append(s.parts, p)
		}
	}
}

// sumOf writes floor(t) as t less its remainder by 1.
func sumOf(t expr.Term, column func(*expr.Var) string) sum {
	s := sum{constant: t.Const}
	for _, p := range t.Parts {
		switch {
		case p.Var != nil:
			s.add(sum{parts: []summand{{expr.One, column(p.Var), 0}}}, p.Coef)
		case p.Modulus.Sign() != 0:
			s.add(sumOf(*p.Inner, column).remainder(p.Modulus), p.Coef)
		default:
			inner := sumOf(*p.Inner, column)
			s.add(inner, p.Coef)
			s.add(inner.remainder(expr.One), p.Coef.Neg())
		}
	}
	return s
}

// unit returns the largest number of which n and every coefficient are whole multiples.
func (s sum) unit(n expr.Num) expr.Num {
	for _, p := range s.parts {
		n = n.GCD(p.coef)
	}
	return n
}

// remainder is never negative, whereas SQL's % has the sign of its left side.
func (s sum) remainder(k expr.Num) sum {
	offset := s.constant.Mod(k)
	unit := s.unit(k.GCD(offset).GCD(expr.One))
	text, growth := s.spell(unit)
	modulus := k.Div(unit).String()
	if offset.Sign() != 0 {
		text += " + " + offset.Div(unit).String()
	}
	if len(s.parts) > 1 || text != s.parts[0].text {
		text = "(" + text + ")"
	}
	text = fmt.Sprintf("(%s %% %s + %[2]s) %% %[2]s", text, modulus)
	return sum{parts: []summand{{unit, "(" + text + ")", max(growth, len(modulus)) + 2}}}
}

// spell writes the parts, without the constant, in multiples of unit.
func (s sum) spell(unit expr.Num) (text string, growth int) {
	var b strings.Builder
	for i, p := range s.parts {
		coef := p.coef.Div(unit)
		switch {
		case coef.Sign() < 0 && i == 0:
			b.WriteString("-")
		case coef.Sign() < 0:
			b.WriteString(" - ")
		case i > 0:
			b.WriteString(" + ")
		}
		coef = coef.Abs()
		if coef != expr.One {
			b.WriteString(coef.String() + " * ")
			p.growth += len(coef.String()) + 1
		}
		b.WriteString(p.text)
		growth = max(growth, p.growth) + min(i, 1)
	}
	return b.String(), growth
}

// comparison is left rel limit, with whole coefficients on the left.
type comparison struct {
	left   string
	rel    expr.Rel
	limit  expr.Num
	growth int
}

func comparisonOf(atom *expr.Formula, column func(*expr.Var) string) comparison {
	s := sumOf(atom.Left, column)
	s.add(sumOf(atom.Right, column), expr.Int(-1))
	c, unit := comparison{rel: atom.Rel}, s.unit(expr.Num{})
	if unit.Sign() == 0 {
		unit = expr.One
	} else if s.parts[0].coef.Sign() < 0 {
		unit, c.rel = unit.Neg(), c.rel.Mirror()
	}
	c.left, c.growth = s.spell(unit)
	c.limit = s.constant.Neg().Div(unit)
	return c
}

func powerOfTen(n int) expr.Num {
	return expr.FromRat(new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)))
}

// maxPrecision is the most digits that a DECIMAL has in DuckDB and Spark.
const maxPrecision = 38

// spell writes c for a left side that is a DECIMAL with so many places. A limit that no such number equals,
// like 1/3 or 1e308, gives way to its neighbour among them, which leaves every answer as it is.
func (c comparison) spell(places int) string {
	step := expr.One.Div(powerOfTen(places))
	most := powerOfTen(maxPrecision - places).Sub(step)
	limit, rel := c.limit, c.rel
	if limit.Abs().Cmp(most) > 0 || limit.Mod(step).Sign() != 0 {
		constant, always := rel <= expr.NotEq, rel == expr.NotEq
		if limit.Abs().Cmp(most) > 0 {
			constant, always = true, rel.Holds(-limit.Sign())
		}
		if constant { // but NULL where a value is missing
			return c.left + map[bool]string{true: " = ", false: " <> "}[always] + c.left
		}
		limit, rel = limit.Sub(limit.Mod(step)), expr.Greater
		if c.rel.Holds(-1) {
			rel = expr.LessEq
		}
	}
	text := limit.String()
	if !limit.IsInt() {
		text = strings.TrimRight(limit.Rat().FloatString(places), "0")
	}
	return c.left + " " + sqlRelation(rel) + " " + text
}

func sqlRelation(rel expr.Rel) string { return [...]string{"=", "<>", "<", ">=", ">", "<="}[rel] }
