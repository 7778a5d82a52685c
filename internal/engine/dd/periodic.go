package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Tests of one integer alone, whatever their floors and divisors, cut its line into stretches that are each periodic.
// Cycles with different strides make many such tests, which hide from each other that a path is empty.

// The caps on the period of an integer, and on the values that are tried for it at one node.
const (
	maxPeriod = 1 << 13
	maxTried  = 1 << 16
)

// Periodic returns the same set as f, with each integer first split into intervals and then by one divisor.
// If plain is true, that left no path that no values take: the set is empty only if it is False.
func (s *Store) Periodic(f *Node) (g *Node, plain bool) {
	if f.Canonical() {
		return f, true
	}
	if known, ok := s.periodic[f]; ok {
		return known.set, known.plain
	}
	plain = true
	below := func(kid *Node) *Node {
		kid, kidPlain := s.Periodic(kid)
		plain = plain && kidPlain
		return kid
	}
	if l := lineOf(f); l != nil && l.tangled {
		if stretches, ok := s.stretches(l, below); ok {
			g = s.join(l.v, stretches)
		}
	}
	if g == nil {
		plain = f.Axis.Single() && !slices.ContainsFunc(f.Kids, func(kid *Node) bool { return kid.Axis.onlyReads(f.Axis.Vars[0]) })
		g = s.Branch(f.Axis, f.Cuts, each(f.Kids, below))
	}
	s.periodic[f], s.periodic[g] = periodicForm{g, plain}, periodicForm{g, plain}
	return g, plain
}

type periodicForm struct {
	set   *Node
	plain bool
}

func (a *Axis) onlyReads(v *expr.Var) bool { return a != nil && len(a.Vars) == 1 && a.Vars[0] == v }

// line is the nodes at the top of a diagram that test one integer alone. The order of axes keeps them together.
type line struct {
	v       *expr.Var
	nodes   []*Node // the top one first
	period  expr.Num
	tangled bool // some axis isn't the integer itself
}

func lineOf(f *Node) *line {
	l := &line{v: f.Axis.Vars[0], period: expr.One}
	if l.v.Type != expr.IntType || len(f.Axis.Vars) > 1 {
		return nil
	}
	f.Walk(func(g *Node) bool {
		if !g.Axis.onlyReads(l.v) {
			return false
		}
		_, period := slopeAndPeriod(g.Axis.Term)
		l.nodes, l.period, l.tangled = append(l.nodes, g), lcm(l.period, period), l.tangled || !g.Axis.Single()
		return true
	})
	return l
}

// slopeAndPeriod is for a term over one integer: where that grows by the period, the term grows by slope times it.
func slopeAndPeriod(t expr.Term) (slope, period expr.Num) {
	period = expr.One
	for _, p := range t.Parts {
		if p.Var != nil {
			slope = slope.Add(p.Coef)
			continue
		}
		innerSlope, innerPeriod := slopeAndPeriod(*p.Inner)
		gain := innerSlope.Mul(innerPeriod)
		if p.Modulus.Sign() == 0 {
			slope = slope.Add(p.Coef.Mul(innerSlope))
		} else {
			gain = gain.Div(p.Modulus)
		}
		period = lcm(period, innerPeriod.Mul(gain.Denominator()))
	}
	return slope, period
}

func lcm(a, b expr.Num) expr.Num { return a.Mul(b).Div(a.GCD(b)) }

// turns returns, in order, the values below which the outcome of some test changes from that of a period before.
func (l *line) turns() (turns []expr.Num) {
	for _, f := range l.nodes {
		slope, own := slopeAndPeriod(f.Axis.Term)
		n, _ := own.Int64()
		for r := int64(0); r < n && slope.Sign() != 0 && len(turns) <= maxTried; r++ {
			start := f.Axis.Term.Eval(valueIs(expr.Int(r)))
			for _, cut := range f.Cuts {
				at := cut.At.Sub(start).Div(slope.Mul(own))
				rounds := at.Ceil()
				if cut.Above == (slope.Sign() > 0) {
					rounds = at.Floor().Add(expr.One)
				}
				turns = append(turns, rounds.Mul(own).Add(expr.Int(r)))
			}
		}
	}
	slices.SortFunc(turns, expr.Num.Cmp)
	if len(turns) > maxTried {
		return turns // not all, which their number shows
	}
	return slices.CompactFunc(turns, expr.Num.Equal)
}

func valueIs(x expr.Num) expr.Env { return func(*expr.Var) expr.Value { return expr.Value{Num: x} } }

// at returns what is left of the diagram where the integer is x.
func (l *line) at(x expr.Num) *Node {
	f, env := l.nodes[0], valueIs(x)
	for f.Axis.onlyReads(l.v) {
		f = f.Kids[interval(f.Cuts, f.Axis.Term.Eval(env))]
	}
	return f
}

// stretch is the integers up to below an end, from that of the one before. Each leads to the kid of its residue.
type stretch struct {
	end  *expr.Num // nil in the last
	kids []*Node
}

func (st stretch) at(x expr.Num) *Node {
	r, _ := x.Mod(expr.Int(int64(len(st.kids)))).Int64()
	return st.kids[r]
}

// minRepeats is how often a pattern must come in a row to be told by a divisor, and not value by value.
const minRepeats = 4

// stretches cuts the line at its turns. A stretch with a divisor has each residue, and the others have one kid.
func (s *Store) stretches(l *line, below func(*Node) *Node) (all []stretch, ok bool) {
	period, small := l.period.Int64()
	if !small || period > maxPeriod {
		return nil, false
	}
	turns, tried := l.turns(), int64(0)
	if len(turns) > maxTried {
		return nil, false
	}
	for i := 0; i <= len(turns); i++ {
		var from expr.Num
		var end *expr.Num
		width := minRepeats * period
		if i < len(turns) {
			from, end = turns[i].Sub(l.period), &turns[i]
		}
		if i > 0 {
			from = turns[i-1]
			if end != nil && end.Sub(from).Cmp(expr.Int(width)) < 0 {
				width, _ = end.Sub(from).Int64()
			}
		}
		tried += width
		if tried > minRepeats*maxTried {
			return nil, false
		}
		kids := make([]*Node, min(width, period))
		for j := range kids {
			s.Tick(1)
			kids[j] = below(l.at(from.Add(expr.Int(int64(j)))))
		}
		if d := leastPeriod(kids, period); d == 1 || minRepeats*d <= width {
			shift, _ := from.Neg().Mod(expr.Int(d)).Int64()
			all = append(all, stretch{end, slices.Concat(kids[shift:d], kids[:shift])})
			continue
		}
		for j := range width {
			next := from.Add(expr.Int(j + 1))
			all = append(all, stretch{&next, []*Node{kids[j%period]}})
		}
	}
	return all, true
}

// leastPeriod returns the least divisor of period after which kids repeat.
func leastPeriod(kids []*Node, period int64) int64 {
	for d := int64(1); d < int64(len(kids)); d++ {
		if period%d == 0 && slices.Equal(kids[d:], kids[:int64(len(kids))-d]) {
			return d
		}
	}
	if len(kids) == 1 {
		return 1
	}
	return period
}

// join returns the diagram of the stretches of v.
func (s *Store) join(v *expr.Var, stretches []stretch) *Node {
	stretches = absorb(stretches)
	cuts, kids := make([]Cut, len(stretches)-1), make([]*Node, len(stretches))
	for i, st := range stretches {
		kids[i] = st.kids[0]
		if len(st.kids) > 1 {
			residues := make([]Cut, len(st.kids)-1)
			for r := range residues {
				residues[r] = Cut{At: expr.Int(int64(r + 1))}
			}
			kids[i] = s.Branch(s.axis(expr.Mod(expr.Variable(v), expr.Int(int64(len(st.kids))))), residues, st.kids)
		}
		if st.end != nil {
			cuts[i] = Cut{At: *st.end}
		}
	}
	return s.Branch(s.axis(expr.Variable(v)), cuts, kids)
}

// absorb lets each stretch with a divisor take in the short ones beside it that follow its pattern,
// and then leaves to a stretch with one kid what that would tell as well.
func absorb(stretches []stretch) (kept []stretch) {
	follows := func(short stretch, from *expr.Num, pattern stretch) bool {
		if slices.Equal(short.kids, pattern.kids) {
			return true
		}
		if len(short.kids) > 1 || len(pattern.kids) == 1 || from == nil || short.end == nil {
			return false
		}
		for x := *from; x.Cmp(*short.end) < 0; x = x.Add(expr.One) { // a pattern has two kids, so this ends within it
			if pattern.at(x) != short.kids[0] {
				return false
			}
		}
		return true
	}
	endOf := func(i int) *expr.Num {
		if i < 0 {
			return nil
		}
		return kept[i].end
	}
	for _, st := range stretches {
		if n := len(kept) - 1; n >= 0 && follows(st, kept[n].end, kept[n]) {
			st.kids, kept = kept[n].kids, kept[:n]
		}
		for n := len(kept) - 1; n >= 0 && follows(kept[n], endOf(n-1), st); n-- {
			kept = kept[:n]
		}
		kept = append(kept, st)
	}
	for i := 0; i+1 < len(kept); i++ {
		left, right, end := kept[i], kept[i+1], *kept[i].end
		for len(left.kids) > 1 && len(right.kids) == 1 && left.at(end.Sub(expr.One)) == right.kids[0] {
			end = end.Sub(expr.One)
		}
		for len(left.kids) == 1 && len(right.kids) > 1 && right.at(end) == left.kids[0] {
			end = end.Add(expr.One)
		}
		kept[i].end = &end
	}
	return kept
}
