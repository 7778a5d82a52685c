package dd

import (
	"github.com/ada/ada/internal/logic/expr"
)

// Interval is a stretch of an axis. An end that is nil is open.
type Interval struct {
	Axis     *Axis
	From, To *Cut
}

// Interval returns the stretch of f's axis that leads to its i-th kid.
func (f *Node) Interval(i int) Interval {
	in := Interval{Axis: f.Axis}
	if i > 0 {
		in.From = &f.Cuts[i-1]
	}
	if i < len(f.Cuts) {
		in.To = &f.Cuts[i]
	}
	return in
}

// Point returns the interval's only value, if it has just one.
func (in Interval) Point() (x expr.Num, ok bool) {
	from, to := in.From, in.To
	if in.Axis.limit.Sign() != 0 {
		if from == nil {
			from = &Cut{}
		}
		if to == nil {
			to = &Cut{At: in.Axis.limit}
		}
	}
	if from == nil || to == nil {
		return x, false
	}
	return from.At, from.At.Equal(to.At) || in.Axis.Whole && from.At.Add(expr.One).Equal(to.At)
}

// Values lists the interval's values, or returns nil if it has more than most.
func (in Interval) Values(most int64) (values []expr.Num) {
	if x, ok := in.Point(); ok {
		return []expr.Num{x}
	}
	if !in.Axis.Whole || in.From == nil || in.To == nil || in.To.At.Sub(in.From.At).Cmp(expr.Int(most)) > 0 {
		return nil
	}
	for x := in.From.At; x.Cmp(in.To.At) < 0; x = x.Add(expr.One) {
		values = append(values, x)
	}
	return values
}

// Within returns the set in which the axis lies in the interval.
func (s *Store) Within(in Interval) *Node {
	cuts, kids := []Cut{}, []*Node{True}
	if in.From != nil {
		cuts, kids = append(cuts, *in.From), []*Node{False, True}
	}
	if in.To != nil {
		cuts, kids = append(cuts, *in.To), append(kids, False)
	}
	return s.node(in.Axis, cuts, kids)
}
