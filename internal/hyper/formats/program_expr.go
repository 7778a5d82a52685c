package formats

import (
	"slices"

	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/source"
)

// maxBitWork bounds the bits of all of a program's expressions together.
const maxBitWork = 5_000_000

// vector is an expression of a Boolean program, bit by bit from the left.
type vector []*term.Expr

// value reads a whole expression.
func (r *programReader) value() vector {
	bits := r.indexed()
	if r.Text == "&" || r.Text == "|" || r.Text == "@" || r.Text == "[" {
		r.Fail(r.Span, "an index applies to the whole expression before it, and ends it; use brackets, as in (a[0]) & (b[1])")
	}
	return bits
}

func (r *programReader) indexed() vector {
	bits := slices.Clip(r.pointwise("|"))
	for r.Take("@") {
		more := r.pointwise("|")
		bits = append(bits, more...)
		r.spend(r.Previous, int64(len(more)))
	}
	start := r.Span
	if !r.Take("[") {
		return bits
	}
	from := r.natural("an index")
	to := from
	if r.Take(",") {
		to = r.natural("an index")
	}
	r.Expect("]")
	if from > to || to >= int64(len(bits)) {
		r.Fail(r.Since(start), "this index is out of range: the expression before it has %d bits, counted from 0", len(bits))
	}
	return bits[from : to+1]
}

// pointwise reads a chain of "|" or of "&".
func (r *programReader) pointwise(sign string) vector {
	op, operand := term.And, r.operand
	if sign == "|" {
		op, operand = term.Or, func() vector { return r.pointwise("&") }
	}
	start, operands := r.Here(), []vector{operand()}
	for r.Take(sign) {
		next := operand()
		operands = append(operands, next)
		if len(next) != len(operands[0]) {
			r.Fail(r.Since(start), "the widths differ: %d bits before %s, and %d after it", len(operands[0]), sign, len(next))
		}
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return r.apply(start, op, operands...)
}

func (r *programReader) apply(start source.Span, op term.Op, operands ...vector) vector {
	bits := make(vector, len(operands[0]))
	for i := range bits {
		args := make([]*term.Expr, len(operands))
		for j, operand := range operands {
			args[j] = operand[i]
		}
		bits[i] = r.Apply(start, op, args...)
	}
	r.spend(start, int64(len(bits)))
	return bits
}

func (r *programReader) operand() vector {
	start := r.Span
	if r.Kind == scan.Name {
		name := r.Next()
		_, declared := r.vectors[name.Text]
		if !declared && slices.Contains([]string{"true", "t", "false", "f"}, name.Text) {
			return vector{term.Bool(name.Text[0] == 't')}
		}
		bits := r.variable(name)
		r.spend(start, int64(len(bits)))
		return bits
	}
	r.Descend()
	defer r.Ascend()
	switch {
	case r.Kind == scan.Number:
		times := r.Integer("")
		r.Expect("*")
		return r.repeat(start, r.indexed(), times)
	case r.Take("!"):
		return r.apply(start, term.Not, r.operand())
	case !r.Take("("):
		r.Unexpected("an expression")
	}
	inner := r.value()
	r.Expect(")")
	return inner
}

// repeat counts each copy at its full size, since a later walk takes shared parts as a tree.
func (r *programReader) repeat(start source.Span, bits vector, times int64) vector {
	times = min(times, maxBitWork+1)
	for _, b := range bits {
		r.spend(start, times)
		b.EachVar(func(*term.Expr) { r.spend(start, times) })
	}
	return slices.Repeat(bits, int(times))
}

func (r *programReader) spend(start source.Span, bits int64) {
	r.work += int(bits)
	if r.work > maxBitWork {
		r.Fail(r.Since(start), "the program's expressions have more bits than the limit of 5,000,000")
	}
}
