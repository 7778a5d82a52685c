package formula

import (
	"slices"

	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// maxQuantifiers lets a set of traces be one word.
const maxQuantifiers = 64

// maxOperands keeps a formula within a few hundred megabytes.
const maxOperands = 1_000_000

type parser struct {
	*scan.Scanner
	*Formula
	heights  map[*Body]int
	operands int
}

// Parse reads a formula.
func Parse(text *source.Text) (*Formula, error) {
	f := &Formula{Source: text}
	language := scan.Language{Signs: []string{"<->", "->", "<=", ">=", "!=", "=="}}
	err := scan.Run(text, language, func(s *scan.Scanner) {
		p := &parser{Scanner: s, Formula: f, heights: map[*Body]int{}}
		for p.quantifier() {
		}
		f.Body = p.binary(0)
		if s.Kind != scan.End {
			s.Unexpected("an operator or the end of the formula")
		}
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (p *parser) onQuantifier() bool {
	return slices.Contains([]string{"forall", "exists", "A", "E"}, p.Text)
}

func (p *parser) quantifier() bool {
	if !p.onQuantifier() {
		return false
	}
	word := p.Next().Text
	name := p.Need(scan.Name, "a name after "+word)
	q := Quantifier{Name: name.Text, Exists: word == "exists" || word == "E", Proposition: len(word) == 1}
	switch {
	case p.bound(q.Name, q.Proposition) >= 0:
		p.Fail(name.Span, "%s is quantified twice", q.Name)
	case len(p.Prefix) == maxQuantifiers:
		p.Fail(name.Span, "more quantifiers than the limit of %d", maxQuantifiers)
	}
	p.Expect(".")
	p.Prefix = append(p.Prefix, q)
	return true
}

// bound returns the index of a name's quantifier, or -1.
func (p *parser) bound(name string, proposition bool) int {
	return slices.IndexFunc(p.Prefix, func(q Quantifier) bool { return q.Name == name && q.Proposition == proposition })
}

func (p *parser) note(text string) {
	if !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

// infix returns the binary operator that the scanner is on and its level, the loosest being 0; or the level -1.
func (p *parser) infix() (ltl.Op, int) {
	switch p.Text {
	case "<->":
		return ltl.Iff, 0
	case "xor":
		return ltl.Xor, 0
	case "->":
		return ltl.Implies, 1
	case "|":
		return ltl.Or, 2
	case "&":
		return ltl.And, 3
	case "U":
		return ltl.Until, 4
	case "W":
		return ltl.WeakUntil, 4
	case "R":
		return ltl.Release, 4
	case "M":
		return ltl.StrongRelease, 4
	}
	return 0, -1
}

// binary reads operators of the given level and tighter ones. All group to the left.
func (p *parser) binary(least int) *Body {
	start, left, last := p.Here(), p.unary(), -1
	for {
		op, level := p.infix()
		if level < least {
			return left
		}
		if level == last && op == ltl.Implies {
			p.note("a chain of -> groups to the left, as in AutoHyper: a -> b -> c is (a -> b) -> c")
		} else if level == last && op.Temporal() {
			p.note("a chain of U, W, R and M groups to the left, as in AutoHyper: a U b U c is (a U b) U c")
		}
		sign := p.Next().Text
		args := []*Body{left, p.binary(level + 1)}
		for (op == ltl.And || op == ltl.Or) && p.Take(sign) {
			args = append(args, p.binary(level+1))
		}
		left, last = p.node(start, op, args...), level
	}
}

func (p *parser) node(start source.Span, op ltl.Op, args ...*Body) *Body {
	f, height := ltl.New(op, args...), 0
	for _, arg := range args {
		height = max(height, p.heights[arg]+1)
	}
	if height > source.MaxDepth {
		p.Check(term.TooDeep(p.Scanner.Source, p.Previous))
	}
	f.Span, p.heights[f] = p.Since(start), height
	return f
}

// operand counts the one that starts here, and returns its first token's span.
func (p *parser) operand() source.Span {
	p.operands++
	if p.operands > maxOperands {
		p.Fail(p.Span, "more operands than the limit of 1,000,000")
	}
	return p.Span
}

func (p *parser) unary() *Body {
	start := p.operand()
	switch {
	case p.Take("1") || p.Take("true"):
		return p.node(start, ltl.True)
	case p.Take("0") || p.Take("false"):
		return p.node(start, ltl.False)
	case p.Kind == scan.Quoted:
		return p.leaf(start, p.quoted())
	case p.Take("{"):
		atom := p.disjunction()
		p.Expect("}")
		return p.leaf(start, atom)
	case p.onQuantifier():
		p.Fail(start, "a quantifier must stand at the start of the formula")
	}
	p.Descend()
	defer p.Ascend()
	if p.Take("(") {
		inner := p.binary(0)
		p.Expect(")")
		return inner
	}
	return p.node(start, p.prefixOperator(), p.unary())
}

// prefixOperator takes one character, since GF and G1 need no space.
func (p *parser) prefixOperator() ltl.Op {
	if p.Kind != scan.End {
		if at := slices.Index([]byte("!XFG"), p.Text[0]); at >= 0 {
			p.SkipLetter()
			return [...]ltl.Op{ltl.Not, ltl.Next, ltl.Eventually, ltl.Always}[at]
		}
	}
	p.Unexpected(`a formula, such as {"x"_A = "x"_B}`)
	return 0
}

func (p *parser) leaf(start source.Span, atom *term.Expr) *Body {
	f := ltl.Leaf(atom)
	f.Span = p.Since(start)
	return f
}
