package oracle

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Case is a model whose data can be listed, with how to list it.
type Case struct {
	Model *model.Model
	// Domains has, by Index, the values from which a variable starts and to which a step may set it.
	// A string's are its literals, and two more for each string variable, all named "other...".
	Domains [][]expr.Value
	// Stride, if it is not 0, says that a step may also add to a number any multiple of it up to maxStep.
	Stride expr.Num
	// Ordered says that rationals are only compared, with each other and with whole numbers from 0 to 2.
	// Values in the same order then behave alike, and one stands for all.
	Ordered bool
}

const maxStep = 6

// landmarks are the numbers with which the rationals of an Ordered case may be compared.
var landmarks = []expr.Num{expr.Int(0), expr.Int(1), expr.Int(2)}

// product yields base with every choice of values for vars. It reuses the slice.
func product(base expr.Values, vars []*expr.Var, choices func(*expr.Var) []expr.Value) iter.Seq[expr.Values] {
	return func(yield func(expr.Values) bool) {
		values := slices.Clone(base)
		lists := make([][]expr.Value, len(vars))
		for i, v := range vars {
			lists[i] = choices(v)
		}
		var fill func(i int) bool
		fill = func(i int) bool {
			if i == len(vars) {
				return yield(values)
			}
			for _, values[vars[i].Index] = range lists[i] {
				if !fill(i + 1) {
					return false
				}
			}
			return true
		}
		fill(0)
	}
}

// Valuations lists every choice of values from Domains.
func (c *Case) Valuations() []expr.Values {
	var all []expr.Values
	for values := range product(c.Model.Initial, c.Model.Vars, func(v *expr.Var) []expr.Value { return c.Domains[v.Index] }) {
		all = append(all, slices.Clone(values))
	}
	return all
}

// choices returns values for v' among which is, for every step from before, one that behaves like it.
func (c *Case) choices(v *expr.Var, before expr.Values) []expr.Value {
	if c.Ordered && v.Type == expr.RatType {
		return numbers(spread(c.rationals(before), len(c.ofType(expr.RatType))))
	}
	choices := slices.Clone(c.Domains[v.Index])
	if c.Stride.Sign() != 0 && v.Type.Numeric() {
		for step := expr.Int(-maxStep); step.Cmp(expr.Int(maxStep)) <= 0; step = step.Add(c.Stride) {
			choices = append(choices, expr.Value{Num: before[v.Index].Num.Add(step)})
		}
	}
	return choices
}

func (c *Case) ofType(t expr.Type) []*expr.Var {
	return slices.DeleteFunc(slices.Clone(c.Model.Vars), func(v *expr.Var) bool { return v.Type != t })
}

// rationals returns the landmarks and the rational values, in order and without repeats.
func (c *Case) rationals(values expr.Values) []expr.Num {
	points := slices.Clone(landmarks)
	for _, v := range c.ofType(expr.RatType) {
		points = append(points, values[v.Index].Num)
	}
	slices.SortFunc(points, expr.Num.Cmp)
	return slices.CompactFunc(points, expr.Num.Equal)
}

// spread returns sorted points, with n more in each gap between them and on both sides.
func spread(points []expr.Num, n int) []expr.Num {
	var all []expr.Num
	from := points[0].Sub(expr.One)
	for _, to := range append(slices.Clone(points), points[len(points)-1].Add(expr.One)) {
		for i := range int64(n + 1) {
			all = append(all, from.Add(to.Sub(from).Mul(expr.Ratio(i+1, int64(n+1)))))
		}
		from = to
	}
	return all[:len(all)-1]
}

func numbers(nums []expr.Num) []expr.Value {
	values := make([]expr.Value, len(nums))
	for i, n := range nums {
		values[i].Num = n
	}
	return values
}

// representative returns the one valuation that stands for all that no guard or property can tell from values.
func (c *Case) representative(values expr.Values) expr.Values {
	values = slices.Clone(values)
	var others []string
	for _, v := range c.ofType(expr.StringType) {
		if x := &values[v.Index].Str; !slices.Contains(literals, *x) {
			if !slices.Contains(others, *x) {
				others = append(others, *x)
			}
			*x = other(slices.Index(others, *x))
		}
	}
	if c.Ordered {
		points, rationals := c.rationals(values), c.ofType(expr.RatType)
		moved := make([]expr.Num, len(points))
		last, step := landmarks[0].Sub(expr.One), expr.Ratio(1, int64(len(rationals)+1))
		for i, x := range points {
			last = last.Add(step)
			if slices.Contains(landmarks, x) {
				last = x
			}
			moved[i] = last
		}
		for _, v := range rationals {
			values[v.Index].Num = moved[slices.IndexFunc(points, values[v.Index].Num.Equal)]
		}
	}
	return values
}

// String spells the model, for the report of a failed test.
func (c *Case) String() string {
	var b strings.Builder
	m := c.Model
	for i, v := range m.Vars {
		fmt.Fprintf(&b, "\n%s %s = %q with %s", v.Type, v, m.Initial[i].Format(v.Type), v.Bounds())
	}
	fmt.Fprintf(&b, "\nstart %s", m.StateName(m.Start))
	for _, k := range m.Finals {
		fmt.Fprintf(&b, "\nfinal %s", m.StateName(k))
	}
	for _, t := range m.Transitions {
		fmt.Fprintf(&b, "\n%s (%s): %s -> %s if %s", t.Name, t.ID, m.StateName(marking(t.In)), m.StateName(marking(t.Out)), t.Guard)
		if len(t.Writes) > 0 {
			fmt.Fprintf(&b, ", writes %v", t.Writes)
		}
		if len(t.Inhibitors)+len(t.Resets) > 0 {
			fmt.Fprintf(&b, ", inhibited by %v, resets %v", t.Inhibitors, t.Resets)
		}
	}
	return b.String()
}

// GoString is String, which rapid then prints as what it drew.
func (c *Case) GoString() string { return c.String() }

func marking(arcs []model.Arc) model.Marking {
	tokens := map[int]int{}
	for _, arc := range arcs {
		tokens[arc.Place] += arc.Weight
	}
	return model.NewMarking(tokens)
}
