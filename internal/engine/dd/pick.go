package dd

import (
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
)

// Pick adds to values a value for each variable along one path of f, which must be Canonical and not False.
// It takes values that are easy to read: near 0, and whole where it can.
func (s *Store) Pick(f *Node, values map[*expr.Var]expr.Value) {
	for f.Axis != nil {
		v := f.Axis.Vars[0]
		var x expr.Value
		if v.Type == expr.StringType {
			x.Str = s.pickString(f)
		} else if n := pickNumber(f); v.Type == expr.BoolType {
			x.Bool = n.Sign() != 0
		} else {
			x.Num = n
		}
		values[v] = x
		f = f.Kids[interval(f.Cuts, s.code(v, x))]
	}
}

func (s *Store) pickString(f *Node) string {
	for i := 1; i < len(f.Kids); i += 2 {
		if f.Kids[i] != False {
			code, _ := f.Cuts[i].At.Int64()
			return s.literals[code]
		}
	}
	text := "other"
	for n := 2; f.Kids[interval(f.Cuts, s.literal(text))] == False; n++ {
		text = "other" + strconv.Itoa(n)
	}
	return text
}

func pickNumber(f *Node) expr.Num {
	var best expr.Num
	found := false
	for i, kid := range f.Kids {
		if kid == False {
			continue
		}
		x := f.Interval(i).simplest()
		if !found || x.Sign() >= 0 && best.Sign() < 0 || x.Sign() < 0 && x.Cmp(best) > 0 {
			best, found = x, true
		}
	}
	return best
}

// simplest returns the interval's number with the fewest decimal places that is nearest to 0.
func (in Interval) simplest() expr.Num {
	if x, ok := in.Point(); ok {
		return x
	}
	for unit := expr.One; ; unit = unit.Div(expr.Int(10)) {
		var x expr.Num
		if !in.above(x) {
			x = in.From.At.Div(unit).Ceil().Mul(unit)
			if !in.above(x) {
				x = x.Add(unit)
			}
		} else if !in.below(x) {
			x = in.To.At.Div(unit).Floor().Mul(unit)
			if !in.below(x) {
				x = x.Sub(unit)
			}
		}
		if in.above(x) && in.below(x) {
			return x
		}
	}
}

func (in Interval) above(x expr.Num) bool { return in.From == nil || in.From.cmp(Cut{At: x}) <= 0 }

func (in Interval) below(x expr.Num) bool { return in.To == nil || in.To.cmp(Cut{At: x}) > 0 }
