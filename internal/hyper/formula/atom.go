package formula

import (
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

func (p *parser) disjunction() *term.Expr { return p.Chain("|", term.Or, p.conjunction) }

func (p *parser) conjunction() *term.Expr { return p.Chain("&", term.And, p.comparison) }

func (p *parser) comparison() *term.Expr {
	start, left := p.Here(), p.sum()
	for op, ok := p.Comparison(); ok; op, ok = p.Comparison() {
		p.Next()
		left = p.Apply(start, op, left, p.sum())
	}
	return left
}

func (p *parser) sum() *term.Expr {
	start, left, subtracted := p.Here(), p.product(), false
	for {
		switch {
		case p.Take("-"):
			left, subtracted = p.Apply(start, term.Sub, left, p.product()), true
		case p.Take("+"):
			left = p.Apply(start, term.Add, left, p.product())
			if subtracted {
				p.note("a - b + c is computed as (a - b) + c; AutoHyper reads it as a - (b + c), and may answer differently")
			}
		default:
			return left
		}
	}
}

func (p *parser) product() *term.Expr {
	start, left := p.Here(), p.factor()
	for p.Take("*") {
		left = p.Apply(start, term.Mul, left, p.factor())
	}
	return left
}

func (p *parser) factor() *term.Expr {
	start := p.operand()
	switch {
	case p.Kind == scan.Number:
		return p.number()
	case p.Kind == scan.Quoted:
		return p.quoted()
	case p.Text == "true" || p.Text == "false":
		e := term.Bool(p.Next().Text == "true")
		e.Span = start
		return e
	case p.Kind == scan.Name:
		name := p.Next().Text
		at := p.bound(name, true)
		if at < 0 {
			p.Fail(start, `no quantifier binds the proposition %.40s; a variable is written as in "%.40s"_A`, name, name)
		}
		return &term.Expr{Op: term.Var, Name: name, Trace: at, Span: start}
	}
	p.Descend()
	defer p.Ascend()
	switch {
	case p.Take("-"):
		return p.Apply(start, term.Neg, p.factor())
	case p.Take("!"):
		return p.Apply(start, term.Not, p.comparison())
	case !p.Take("("):
		p.Unexpected(`a value, such as 1 or "x"_A`)
	}
	inner := p.disjunction()
	p.Expect(")")
	return inner
}

// number reads 7, 19.95 or 1/3.
func (p *parser) number() *term.Expr {
	start := p.Span
	text := p.Next().Text
	for _, sign := range []string{".", "/"} {
		if p.Take(sign) {
			text += sign + p.Need(scan.Number, "digits").Text
		}
	}
	n, err := expr.ParseNum(text)
	if err != nil {
		p.Fail(p.Since(start), "%v", err)
	}
	small, fits := n.Int64()
	e := term.Int(small)
	e.Span = p.Since(start)
	if !fits {
		e.Int, e.Exact = 0, &expr.Value{Num: n}
	}
	if !n.IsInt() {
		e.Type = expr.RatType
	}
	return e
}

// quoted reads a variable on a trace, or a string.
func (p *parser) quoted() *term.Expr {
	start := p.Span
	text := p.Next().Unquoted()
	if !p.Take("_") {
		return &term.Expr{Type: expr.StringType, Exact: &expr.Value{Str: text}, Span: start}
	}
	trace := p.Need(scan.Name, "the name of a trace")
	at := p.bound(trace.Text, false)
	if at < 0 {
		var names []string
		for _, q := range p.Prefix {
			if !q.Proposition {
				names = append(names, q.Name)
			}
		}
		p.Fail(trace.Span, "no quantifier binds the trace %.40q%s", trace.Text, source.Hint(trace.Text, names))
	}
	return &term.Expr{Op: term.Var, Name: text, Trace: at, Span: p.Since(start)}
}
