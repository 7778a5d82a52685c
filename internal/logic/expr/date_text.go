package expr

import "strconv"

// Spell writes a value of v as a guard would: a string in quotes, and a date as a date.
func (v *Var) Spell(x Value) string {
	if v.Type == StringType {
		return Quote(x.Str, `"`)
	}
	if v.Now().Date {
		if text, ok := FormatDate(x.Num); ok {
			return text
		}
	}
	return x.Format(v.Type)
}

// dateText spells a comparison of a date variable with a date, or of two of them with a duration between.
func (f *Formula) dateText() (text string, ok bool) {
	dates, weight := 0, Num{}
	for side, t := range [2]Term{f.Left, f.Right} {
		for _, p := range t.Parts {
			if p.Var == nil || !p.Var.Now().Date || p.Coef.Abs() != One {
				return "", false
			}
			dates++
			weight = weight.Add(p.Coef.Mul(Int(int64(1 - 2*side))))
		}
	}
	left, rel, right := f.Left, f.Rel, f.Right
	mirrored := left.Const.Sign() != 0 || left.IsConstant()
	if mirrored {
		left, rel, right, weight = right, rel.Mirror(), left, weight.Neg()
	}
	if left.Const.Sign() != 0 {
		return "", false
	}
	rel, right.Const = wholeSeconds(rel, right.Const)
	switch {
	case dates == 1 && weight == One && right.IsConstant():
		text, ok = FormatDate(right.Const)
	case dates == 2 && weight.Sign() == 0:
		text, ok = withDuration(right)
	}
	if mirrored {
		return text + " " + rel.Mirror().String() + " " + left.String(), ok
	}
	return left.String() + " " + rel.String() + " " + text, ok
}

// wholeSeconds says "< midnight" for "<= the millisecond before", and the like. That is the same for integers.
func wholeSeconds(rel Rel, limit Num) (Rel, Num) {
	other := [...]struct {
		rel   Rel
		shift int64
	}{Eq: {Eq, 0}, NotEq: {NotEq, 0}, Less: {LessEq, -1}, GreaterEq: {Greater, -1}, Greater: {GreaterEq, 1}, LessEq: {Less, 1}}[rel]
	if moved := limit.Add(Int(other.shift)); moved.Mod(Int(1000)).Sign() == 0 {
		return other.rel, moved
	}
	return rel, limit
}

// withDuration spells t with its constant in the largest unit that divides it.
func withDuration(t Term) (text string, ok bool) {
	millis, ok := t.Const.Abs().Int64()
	if !ok || millis == 0 {
		return t.String(), ok
	}
	for _, unit := range []struct {
		millis int64
		suffix string
	}{{millisPerDay, "d"}, {3_600_000, "h"}, {60_000, "min"}, {1000, "s"}, {1, "ms"}} {
		if millis%unit.millis == 0 {
			text = strconv.FormatInt(millis/unit.millis, 10) + unit.suffix
			break
		}
	}
	switch negative := t.Const.Sign() < 0; {
	case t.IsConstant() && negative:
		return "-" + text, true
	case t.IsConstant():
		return text, true
	case negative:
		return Term{Parts: t.Parts}.String() + " - " + text, true
	default:
		return Term{Parts: t.Parts}.String() + " + " + text, true
	}
}
