package oracle

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"pgregory.net/rapid"
)

// Counters draws automata whose cycles add constants, or ranges of them, to one or two counters, under guards
// with limits, holes and strides, and at times beside another variable. A counter without bounds is kept finite by
// its guards, but starts from values on both sides of them.
func Counters() *rapid.Generator[*Case] {
	return generator(func(d dice) *Case {
		c := &Case{Model: &model.Model{File: "drawn"}, Stride: expr.One}
		types := pick(d, []expr.Type{expr.IntType}, []expr.Type{expr.IntType, expr.IntType}, []expr.Type{expr.RatType},
			[]expr.Type{expr.IntType, expr.IntType}, []expr.Type{expr.IntType, expr.RatType})
		size := pick(d, 12, 24, 40)/len(types)/len(types) + 4
		c.Model.Vars = Variables(append(types, pick(d, nil, nil, []expr.Type{expr.BoolType})...)...)
		counters := c.Model.Vars[:len(types)]
		for _, v := range counters {
			from, to := expr.Int(-2), expr.Int(int64(size+2))
			if !d.oneIn(2) {
				v.Min, v.Max = &from, &to
			}
			domain := steps(from, to, expr.One)
			if v.Type == expr.RatType {
				c.Stride = half
				domain = append(domain, expr.Value{Num: expr.Ratio(1, 3)}, expr.Value{Num: half})
			}
			c.Domains, c.Model.Initial = append(c.Domains, domain), append(c.Model.Initial, pick(d, expr.Value{}, pick(d, domain...)))
		}
		if len(counters) < len(c.Model.Vars) {
			c.Domains, c.Model.Initial = append(c.Domains, []expr.Value{{}, {Bool: true}}), append(c.Model.Initial, expr.Value{})
		}
		d.automaton(c, d.between(1, 4), d.between(1, 3))
		for _, t := range c.Model.Transitions {
			d.count(c, t, counters, size)
		}
		c.Model.Link()
		return c
	})
}

// count gives t a guard that tests counters and changes them.
func (d dice) count(c *Case, t *model.Transition, counters []*expr.Var, size int) {
	var parts []*expr.Formula
	for range pick(d, 0, 0, 1, 1, 2) {
		parts = append(parts, d.counterTest(c, size))
	}
	for _, v := range c.Model.Vars {
		if d.below(5) >= 2 == (t.Out[0].Place > t.In[0].Place) {
			continue // mostly it is the transitions that close a cycle that write
		}
		t.Writes = append(t.Writes, v)
		if v.Index >= len(counters) {
			parts = append(parts, pick(d, expr.True, expr.Flag(v.Next()), expr.Not(expr.Same(v, v.Next()))))
			continue
		}
		now, next := expr.Variable(v), expr.Variable(v.Next())
		step := expr.Int(pick[int64](d, 1, 1, 2, 3, -1, -2, 4))
		if v.Type == expr.RatType && d.oneIn(2) {
			step = step.Mul(half)
		}
		change := expr.Compare(next, expr.Eq, now.Plus(step))
		switch kind := d.below(10); {
		case kind >= 8 && v.Type == expr.IntType:
			change = expr.And(expr.Compare(next, expr.GreaterEq, now.Plus(step)), expr.Compare(next, expr.LessEq, now.Plus(step).Plus(pick(d, expr.One, expr.Int(2)))))
		case kind == 7:
			change = expr.Is(v.Next(), expr.Value{Num: expr.Int(int64(d.below(3)))})
		case kind == 6:
			change = expr.Or(change, expr.Compare(next, expr.Eq, now.Plus(step).Plus(expr.Int(2*int64(step.Sign())))))
		}
		parts = append(parts, change)
		if limited := pick(d, now, next); v.Min == nil && step.Sign() > 0 {
			parts = append(parts, expr.Compare(limited, pick(d, expr.Less, expr.LessEq), expr.Constant(expr.Int(int64(size-d.below(3))))))
		} else if v.Min == nil {
			parts = append(parts, expr.Compare(limited, pick(d, expr.Greater, expr.GreaterEq), expr.Constant(expr.Int(int64(d.below(3))))))
		}
	}
	t.Guard = expr.And(parts...)
}

// counterTest returns a limit, a hole, a stride, or a relation between two counters.
func (d dice) counterTest(c *Case, size int) *expr.Formula {
	v, w := pick(d, c.Model.Vars...), c.Model.Vars[0]
	x, limit := expr.Variable(v), expr.Constant(expr.Int(int64(d.below(size))))
	switch kind := d.below(8); {
	case v.Type == expr.BoolType:
		return expr.Iff(expr.Flag(v), expr.Bool(kind < 4))
	case kind == 7:
		return expr.Or(expr.Compare(x, expr.Less, limit), expr.Compare(x, expr.Greater, limit.Plus(expr.Int(2))))
	case kind == 6:
		return expr.Compare(expr.Mod(expr.Floor(x), expr.Int(int64(d.between(2, 4)))), expr.Rel(d.below(2)), expr.Constant(expr.Int(int64(d.below(2)))))
	case kind == 5 && v != w:
		return expr.Compare(x.Add(expr.Variable(w)), d.relation(), limit)
	case kind >= 3 && v != w:
		return expr.Compare(x, d.relation(), expr.Variable(w).Scale(pick(d, expr.One, expr.One, expr.Int(2))).Plus(d.small(2)))
	}
	return expr.Compare(x, d.relation(), limit)
}
