package symbolic

import (
	"slices"

	"github.com/go-air/gini/z"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/logic/expr"
)

// word is the value of a variable or a term, in the one-hot encoding: its cases exclude each other.
type word []wordCase

type wordCase struct {
	when  z.Lit
	value expr.Num // a Boolean is 0 or 1
}

func (c *circuit) constantWord(value expr.Num) word { return word{{c.gates.T, value}} }

// oneOf returns n literals of which exactly one is true, whichever.
func (c *circuit) oneOf(n int) []z.Lit {
	literals := []z.Lit{c.gates.T}
	for len(literals) < n {
		bit := c.gates.Lit()
		for i := range min(len(literals), n-len(literals)) {
			literals = append(literals, c.gates.And(literals[i], bit))
			literals[i] = c.gates.And(literals[i], bit.Not())
		}
	}
	return literals
}

// Of a domain with more than maxListedValues, an input takes only so many at each end, and as many next to 0.
const maxListedValues, sampledValues = 64, 3

// sample returns all values of a small domain, and some of a large one.
func sample(domain machine.Domain) (values []int64) {
	for i := range min(domain.Size(), maxListedValues) {
		values = append(values, domain.At(i))
	}
	if domain.Size() <= maxListedValues {
		return values
	}
	values = values[:sampledValues]
	for i := range int64(sampledValues) {
		values = append(values, domain.Max-i, i-1)
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(values))), func(n int64) bool { return !domain.Has(n) })
}

// input returns a word that can take any of some values.
func (c *circuit) input(values []expr.Num) (w word) {
	if len(values) == 0 {
		return nil
	}
	for i, when := range c.oneOf(len(values)) {
		w = append(w, wordCase{when, values[i]})
	}
	return w
}

func flagWord(set z.Lit) word { return word{{set.Not(), expr.Num{}}, {set, expr.One}} }

// within returns the cases of w that lie in a domain.
func (w word) within(domain machine.Domain) word {
	return slices.DeleteFunc(slices.Clone(w), func(k wordCase) bool {
		n, fits := k.value.Int64()
		return !fits || !domain.Has(n)
	})
}

// is returns the condition that w has a value.
func (c *circuit) is(w word, value expr.Num) z.Lit {
	if i := slices.IndexFunc(w, func(k wordCase) bool { return k.value.Equal(value) }); i >= 0 {
		return w[i].when
	}
	return c.gates.F
}

// among returns the condition that w has a value, and that it is one of those of set.
func (c *circuit) among(w, set word) z.Lit {
	some, only := c.gates.F, c.gates.T
	for _, k := range w {
		some = c.gates.Or(some, k.when)
		only = c.gates.And(only, c.gates.Implies(k.when, c.is(set, k.value)))
	}
	return c.gates.And(some, only)
}

// with returns w and one more case.
func (c *circuit) with(w word, when z.Lit, value expr.Num) word {
	if when == c.gates.F {
		return w
	}
	c.Tick(1 + len(w)/16)
	if i := slices.IndexFunc(w, func(k wordCase) bool { return k.value.Equal(value) }); i >= 0 {
		w[i].when = c.gates.Or(w[i].when, when)
		return w
	}
	return append(w, wordCase{when, value})
}

// sendWord makes the next model have a value for w.
func (c *circuit) sendWord(w word) {
	for _, k := range w {
		c.send(k.when)
	}
}

// trueCase returns the case of w in the solver's model.
func (c *circuit) trueCase(w word) wordCase {
	return w[slices.IndexFunc(w, func(k wordCase) bool { return c.isTrue(k.when) })]
}
