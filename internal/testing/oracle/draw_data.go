package oracle

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

var half = expr.Ratio(1, 2)

func steps(from, to, step expr.Num) []expr.Value {
	var values []expr.Value
	for x := from; x.Cmp(to) <= 0; x = x.Add(step) {
		values = append(values, expr.Value{Num: x})
	}
	return values
}

// newCase returns a model with from least to most variables and nothing else.
// Unless the case is Ordered, its rationals stay multiples of a half.
func (d dice) newCase(least, most int) *Case {
	c := &Case{Model: &model.Model{File: "drawn"}, Ordered: d.oneIn(3)}
	var types []expr.Type
	for range d.between(least, most) {
		t := pick(d, expr.IntType, expr.BoolType, expr.IntType, expr.RatType, expr.StringType)
		if c.Ordered && d.oneIn(2) {
			t = expr.RatType
		}
		if len(types) == 2 && t == types[0] && t == types[1] && t != expr.IntType {
			t = expr.BoolType // three of these take too long to list
		}
		types = append(types, t)
	}
	c.Model.Vars = Variables(types...)
	for _, v := range c.Model.Vars {
		domain := d.domain(c, v)
		c.Domains = append(c.Domains, domain)
		// A result may name an initial value, so it must be one that stands for no other.
		if v.Type == expr.StringType {
			domain = domain[:len(literals)]
		} else if c.Ordered && v.Type == expr.RatType {
			domain = numbers(landmarks[:2])
		}
		c.Model.Initial = append(c.Model.Initial, pick(d, domain...))
	}
	return c
}

// domain gives v its bounds, and returns its values.
func (d dice) domain(c *Case, v *expr.Var) []expr.Value {
	switch {
	case v.Type == expr.BoolType:
		return []expr.Value{{}, {Bool: true}}
	case v.Type == expr.StringType:
		var values []expr.Value
		for _, literal := range literals {
			values = append(values, expr.Value{Str: literal})
		}
		for i := range 2 * len(c.ofType(expr.StringType)) {
			values = append(values, expr.Value{Str: other(i)})
		}
		return values
	case c.Ordered && v.Type == expr.RatType:
		v.Min, v.Max = pick(d, &landmarks[0], nil), pick(d, &landmarks[1], &landmarks[2], nil)
		return slices.DeleteFunc(numbers(spread(landmarks, len(c.ofType(expr.RatType)))), func(x expr.Value) bool { return !v.Admits(x) })
	case c.Ordered:
		v.Min, v.Max = &landmarks[0], &landmarks[2]
		return numbers(landmarks)
	}
	step := expr.One
	if v.Type == expr.RatType {
		step = half
	}
	v.Min = new(expr.Int(int64(-d.below(3))).Mul(step))
	v.Max = new(v.Min.Add(expr.Int(int64(d.between(1, 4))).Mul(step)))
	return steps(*v.Min, *v.Max, step)
}

// guard gives t a guard and writes. In a net, a written variable need not be primed.
func (d dice) guard(c *Case, t *model.Transition) {
	vars := c.Model.Vars
	now, both := language{d, vars, c.Ordered}, language{d, slices.Clone(vars), c.Ordered}
	for _, v := range vars {
		if len(t.Writes) < 2 && d.oneIn(3) {
			t.Writes, both.vars = append(t.Writes, v), append(both.vars, v.Next())
		}
	}
	var parts []*expr.Formula
	if d.oneIn(2) {
		parts = append(parts, pick(d, now, now, both).formula(d.below(3)))
	}
	for _, v := range t.Writes {
		next, halves := expr.Variable(v.Next()), v.Type == expr.RatType && !c.Ordered
		switch kind := d.below(4); {
		case kind == 0 && (halves || v.Type == expr.IntType):
			parts = append(parts, expr.Compare(next, expr.Eq, expr.Variable(v).Plus(pick(d, expr.One, expr.Int(-1), expr.Int(2)))))
			continue
		case kind == 1:
			parts = append(parts, expr.Same(v.Next(), pick(d, now.where(func(w *expr.Var) bool { return w.Type == v.Type })...)))
			continue
		case kind == 2:
			parts = append(parts, both.atom(v.Next()))
		}
		if twice := next.Scale(expr.Int(2)); halves && d.oneIn(4) {
			parts = append(parts, expr.Compare(expr.Floor(twice), expr.Eq, twice))
		} else if halves {
			parts = append(parts, expr.Or(expr.Is(v.Next(), pick(d, c.Domains[v.Index]...)), expr.Compare(next, expr.Eq, expr.Variable(v).Plus(half))))
		}
	}
	t.Guard = expr.And(parts...)
}
