package history

import (
	"slices"

	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
)

// Question is a formula whose verdict is still wanted: at the step From, or with Onwards at every later one too.
type Question struct {
	Formula *rules.Formula
	From    int
	Onwards bool
}

// demand is where the truth of a formula can still matter.
type demand struct {
	at    []int // positions
	later bool  // at steps yet to come
}

// collector works out the demands from the questions down to the atoms.
//
// It evaluates with every let's variable standing for all values. What is settled then is so whatever they are,
// and stays in the memos, so it no longer depends on the steps around it.
type collector struct {
	*Evaluator
	demands []demand
	// idleFrom caches, for a p U q, the first position from which p has held and q has failed ever since.
	idleFrom map[*rules.Formula]int
}

// Forget returns a history with only the steps that the questions can still depend on.
// With any further steps, it gives them the same outcomes as the whole case would.
func (e *Evaluator) Forget(questions []Question) *History {
	e.count()
	e.begin(false, nil)
	e.anyValue = true
	defer func() { e.anyValue = false }()
	c := &collector{e, make([]demand, len(e.program.Formulas)), map[*rules.Formula]int{}}
	for _, q := range questions {
		for i := e.position(q.From); i < e.Len() && (q.Onwards || i == e.position(q.From)); i++ {
			c.ask(q.Formula, false, i)
		}
		c.ask(q.Formula, q.Onwards)
	}
	for _, v := range e.program.Variables {
		if v.Origin == rules.Count {
			c.ask(v.Counted, true)
		}
	}
	keep := make([]bool, e.Len())
	keep[e.Len()-1] = true
	for _, f := range slices.Backward(e.program.Formulas) {
		d := c.demands[f.Index]
		for _, i := range d.at {
			keep[i] = true
		}
		slices.Sort(d.at)
		d.at = slices.DeleteFunc(slices.Compact(d.at), func(i int) bool { return e.settled(e.at(f, i)) })
		if len(d.at) > 0 || d.later {
			c.passOn(f, d)
		}
	}
	return e.only(keep)
}

func (e *Evaluator) only(keep []bool) *History {
	h, memos := &History{}, len(e.caches)
	for i, kept := range keep {
		if !kept {
			continue
		}
		for clock := range h.clocks {
			h.clocks[clock] = append(h.clocks[clock], e.clocks[clock][i])
		}
		h.cells = append(h.cells, e.frame(i)...)
		h.memos = append(h.memos, e.memos[i*memos:(i+1)*memos]...)
	}
	return h
}

func (c *collector) ask(f *rules.Formula, later bool, at ...int) {
	d := &c.demands[f.Index]
	d.at = append(d.at, at...)
	d.later = d.later || later
}

func (c *collector) askOperands(f *rules.Formula, later bool, at ...int) {
	for _, arg := range f.Args {
		c.ask(arg, later, at...)
	}
}

// passOn asks of f's operands what f needs where it is not settled.
func (c *collector) passOn(f *rules.Formula, d demand) {
	last := c.Len() - 1
	c.askOperands(f, d.later)
	switch f.Op {
	case rules.Next:
		for _, i := range d.at {
			c.askOperands(f, i == last, min(i+1, last))
		}
	case rules.Yesterday:
		for _, i := range d.at {
			c.askOperands(f, false, i-1)
		}
		if d.later {
			c.askOperands(f, true, last)
		}
	case rules.Until:
		c.passForward(f, d)
	case rules.Since:
		c.passBack(f, d)
	default:
		c.askOperands(f, false, d.at...)
	}
}

func (c *collector) passForward(f *rules.Formula, d demand) {
	if len(d.at) == 0 {
		return
	}
	latest := d.at[len(d.at)-1]
	r := c.ray(f, latest)
	_, _, beyond := r.offsets(f.Window)
	c.askOperands(f, beyond == r.length)
	met := map[string]bool{}
	for j := d.at[0]; j < latest+beyond; j++ {
		if !c.idle(f, j) && (j <= latest || !c.repeats(f, j, met)) {
			c.askOperands(f, false, j)
		}
	}
}

// passBack goes back from the latest position that asks, until one that ends the walk of the earliest.
func (c *collector) passBack(f *rules.Formula, d demand) {
	earliest, latest := c.Len(), c.Len()-1
	if len(d.at) > 0 {
		earliest = d.at[0]
	}
	if !d.later {
		latest = d.at[len(d.at)-1]
	}
	for j := latest; j >= earliest; j-- {
		if !c.idle(f, j) {
			c.askOperands(f, false, j)
		}
	}
	clock, met := c.clocks[f.Window.Clock], map[string]bool{}
	for j := earliest - 1; j >= 0; j-- {
		distance := clock[min(earliest, c.Len()-1)] - clock[j]
		if distance > f.Window.To {
			return
		}
		if c.idle(f, j) || c.repeats(f, j, met) {
			continue
		}
		c.askOperands(f, false, j)
		if c.is(f.Args[0], j, false) || c.is(f.Args[1], j, true) && distance >= f.Window.From {
			return
		}
	}
}

func (c *collector) is(f *rules.Formula, i int, wanted bool) bool {
	t := c.at(f, i)
	return c.settled(t) && t > 0 == wanted
}

// idle reports whether a walk for p U q or p S q goes through a position unchanged: p holds there and q fails.
func (c *collector) idle(f *rules.Formula, j int) bool {
	return c.is(f.Args[1], j, false) && c.is(f.Args[0], j, true)
}

// repeats reports whether p and q will have the same truths at j as at a position that every walk meets before it.
func (c *collector) repeats(f *rules.Formula, j int, met map[string]bool) bool {
	if f.Window.From > 0 {
		return false
	}
	signature, ok := c.sign(nil, f.Args, j)
	if !ok {
		return false
	}
	repeated := met[string(signature)]
	met[string(signature)] = true
	return repeated
}

// sign appends bytes that are the same at two positions only if the formulas will have the same truths there.
// It fails on a formula that waits for something of its own.
func (c *collector) sign(b []byte, formulas []*rules.Formula, j int) (signature []byte, ok bool) {
	for _, f := range formulas {
		switch t := c.at(f, j); {
		case c.settled(t) && t > 0:
			b = append(b, 't')
		case c.settled(t):
			b = append(b, 'f')
		case f.Op == rules.Atom:
			b = append(b, 'a')
			for _, v := range f.Reads {
				if !rules.IsBound(v) {
					b = c.frame(j).Pack(b, v)
				}
			}
		case f.Op < rules.Let:
			b, ok = c.sign(append(b, '('), f.Args, j)
			if !ok {
				return nil, false
			}
		case f.Op == rules.Until && f.Window == (syntax.Window{To: syntax.Endless}) && j >= c.idleSince(f):
			b = append(b, 'u')
		default:
			return nil, false
		}
	}
	return b, true
}

func (c *collector) idleSince(f *rules.Formula) int {
	from, ok := c.idleFrom[f]
	if !ok {
		from = c.Len()
		for from > 0 && c.idle(f, from-1) {
			from--
		}
		c.idleFrom[f] = from
	}
	return from
}
