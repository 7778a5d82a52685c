package scan

import (
	"strconv"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/source"
)

// Peek returns the token that comes n after the present one.
func (s *Scanner) Peek(n int) Token {
	token, previous := s.Token, s.Previous
	for range n {
		s.Next()
	}
	ahead := s.Token
	s.Token, s.Previous = token, previous
	return ahead
}

// Take moves past the name or sign text, if the scanner is on it.
func (s *Scanner) Take(text string) bool {
	if s.Text != text {
		return false
	}
	s.Next()
	return true
}

// Expect moves past each of texts, or fails.
func (s *Scanner) Expect(texts ...string) {
	for _, text := range texts {
		if !s.Take(text) {
			s.Unexpected(strconv.Quote(text))
		}
	}
}

// Need takes a token of the given kind, or fails for lack of what.
func (s *Scanner) Need(kind Kind, what string) Token {
	if s.Kind != kind {
		s.Unexpected(what)
	}
	return s.Next()
}

// Integer takes an integer of 64 bits with its sign, or fails for lack of what.
func (s *Scanner) Integer(what string) int64 {
	start, sign := s.Here(), ""
	if s.Take("-") {
		sign = "-"
	}
	n, err := strconv.ParseInt(sign+s.Need(Number, what).Text, 10, 64)
	if err != nil {
		s.Fail(s.Since(start), "this number is past the limit of 64 bits")
	}
	return n
}

// Here returns Span. In one statement with a call that moves on, Go may read the field after that call, but not this.
func (s *Scanner) Here() source.Span { return s.Span }

// Since returns the span from start to the last token taken.
func (s *Scanner) Since(start source.Span) source.Span { return start.Join(s.Previous) }

// Descend enters a level of nesting, and fails past the limit.
func (s *Scanner) Descend() {
	s.depth++
	if s.depth > source.MaxDepth {
		s.Check(term.TooDeep(s.Source, s.Span))
	}
}

// Ascend leaves the level that Descend entered.
func (s *Scanner) Ascend() { s.depth-- }

// Apply returns op applied to args, spanning from start to here. It fails on a chain that is too long to walk.
func (s *Scanner) Apply(start source.Span, op term.Op, args ...*term.Expr) *term.Expr {
	e := term.New(op, args...)
	e.Span = s.Since(start)
	if e.Height > source.MaxDepth {
		s.Check(term.TooDeep(s.Source, s.Previous))
	}
	return e
}

// Chain reads operands with sign between them. It returns a single one as it is, and several under op.
func (s *Scanner) Chain(sign string, op term.Op, operand func() *term.Expr) *term.Expr {
	start, first := s.Here(), operand()
	if s.Text != sign {
		return first
	}
	args := append(make([]*term.Expr, 0, 2), first)
	for s.Take(sign) {
		args = append(args, operand())
	}
	return s.Apply(start, op, args...)
}

// Comparison returns the operator of the comparison that the scanner is on, if it is on one.
func (s *Scanner) Comparison() (op term.Op, ok bool) {
	switch s.Text {
	case "=", "==":
		return term.Eq, true
	case "!=":
		return term.NotEq, true
	case "<":
		return term.Less, true
	case "<=":
		return term.LessEq, true
	case ">":
		return term.Greater, true
	case ">=":
		return term.GreaterEq, true
	}
	return 0, false
}
