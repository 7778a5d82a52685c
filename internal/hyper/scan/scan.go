// Package scan splits hyper formulas and systems into tokens, one at a time.
package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ada/ada/internal/source"
)

// Kind is the kind of a Token.
type Kind uint8

// The kinds.
const (
	End Kind = iota
	Name
	Number // digits
	Quoted
	Sign
)

// Token is a piece of the text. That of a Quoted one has its quotes.
type Token struct {
	Kind Kind
	Text string
	Span source.Span
}

// Language says what differs between the readers.
type Language struct {
	Starts, Continues string   // what a name may start and go on with, besides letters (and, later, digits)
	Signs             []string // those longer than one character, longest first
	Comments          bool     // -- starts one
}

// Scanner stands on one token. A parser stops with Fail, under Run.
type Scanner struct {
	Token
	Source   *source.Text
	Previous source.Span
	// Indexing makes a name end at a "]" that it did not open.
	Indexing bool

	language          Language
	starts, continues [utf8.RuneSelf]bool
	depth             int
}

// Run calls parse with a scanner on text's first token, and returns the error with which it failed.
func Run(text *source.Text, language Language, parse func(*Scanner)) (err error) {
	if err := source.CheckSize(text.File, len(text.Body)); err != nil {
		return err
	}
	defer source.Catch(&err)
	s := &Scanner{Source: text, language: language}
	for c := range rune(utf8.RuneSelf) {
		s.starts[c] = unicode.IsLetter(c) || strings.ContainsRune(language.Starts, c)
		s.continues[c] = s.starts[c] || unicode.IsDigit(c) || strings.ContainsRune(language.Continues, c)
	}
	s.Next()
	parse(s)
	return nil
}

// Fail ends the parse with an error at a span.
func (s *Scanner) Fail(at source.Span, format string, args ...any) {
	s.Check(s.Source.Errorf(at, format, args...))
}

// Check ends the parse with err, unless it is nil.
func (s *Scanner) Check(err error) {
	if err != nil {
		source.Refuse(err)
	}
}

// Unexpected fails on the present token.
func (s *Scanner) Unexpected(wanted string) {
	if s.Kind == End {
		s.Fail(source.Span{From: s.Previous.To, To: s.Previous.To}, "expected %s, but the text ends", wanted)
	}
	s.Fail(s.Span, "expected %s, found %.40q", wanted, s.Text)
}

// Next moves on, and returns the token that it leaves.
func (s *Scanner) Next() Token {
	left, body := s.Token, s.Source.Body
	from := s.skipSpace(s.Span.To)
	kind, to := End, from
	if from < len(body) {
		kind, to = s.measure(from)
	}
	s.Previous, s.Token = left.Span, Token{kind, body[from:to], source.Span{From: from, To: to}}
	if kind >= Quoted && !utf8.ValidString(s.Text) {
		s.Fail(s.Span, "this is not UTF-8 text; save the file as UTF-8")
	}
	return left
}

// SkipLetter moves past the first byte of the token, and takes what follows as if a space came between.
func (s *Scanner) SkipLetter() {
	letter := source.Span{From: s.Span.From, To: s.Span.From + 1}
	if s.Kind == Name && len(s.Text) > 1 && s.Text[1] < utf8.RuneSelf && s.starts[s.Text[1]] {
		s.Previous, s.Text, s.Span.From = letter, s.Text[1:], letter.To // to measure a long name again would be quadratic
		return
	}
	s.Skip(1)
}

// Skip moves past the first n bytes of the token, and scans the rest of it anew.
func (s *Scanner) Skip(n int) {
	s.Span.To = s.Span.From + n
	s.Next()
}

// NextWord is Next for a pass that looks only for names and separators. It goes past numbers and the most common signs.
func (s *Scanner) NextWord() {
	to, body := s.Span.To, s.Source.Body
	for to < len(body) && unremarkable[body[to]] {
		to++
	}
	s.Span.To = to
	s.Next()
}

var unremarkable = func() (is [256]bool) {
	for _, c := range []byte(" \t\r\n0123456789(){},=&|!+*") {
		is[c] = true
	}
	return is
}()

func (s *Scanner) skipSpace(at int) int {
	for body := s.Source.Body; at < len(body); {
		switch c := body[at]; {
		case c == ' ' || c >= '\t' && c <= '\r':
			at++
		case s.comment(at):
			for at < len(body) && body[at] != '\n' && body[at] != '\r' {
				at++
			}
		case c < utf8.RuneSelf:
			return at
		default:
			r, size := utf8.DecodeRuneInString(body[at:])
			if !unicode.IsSpace(r) {
				return at
			}
			at += size
		}
	}
	return at
}

func (s *Scanner) comment(at int) bool {
	return s.language.Comments && strings.HasPrefix(s.Source.Body[at:], "--")
}

// measure returns the kind and the end of the token at from.
func (s *Scanner) measure(from int) (Kind, int) {
	body, to := s.Source.Body, from
	first, size := utf8.DecodeRuneInString(body[from:])
	switch {
	case first >= '0' && first <= '9':
		for to < len(body) && body[to] >= '0' && body[to] <= '9' {
			to++
		}
		return Number, to
	case first == '"':
		for to++; to < len(body) && body[to] != '\n'; to++ {
			if body[to] == '"' {
				return Quoted, to + 1
			} else if strings.HasPrefix(body[to:], `\"`) || strings.HasPrefix(body[to:], `\\`) {
				to++
			}
		}
		s.Fail(source.Span{From: from, To: to}, "this quote is never closed")
	case first < utf8.RuneSelf && s.starts[first] || unicode.IsLetter(first):
		return Name, s.nameEnd(from + size)
	}
	for _, sign := range s.language.Signs {
		if sign[0] == body[from] && strings.HasPrefix(body[from:], sign) {
			return Sign, from + len(sign)
		}
	}
	return Sign, from + size
}

// nameEnd lets a name hold hyphens, but not the start of an arrow or of a comment.
func (s *Scanner) nameEnd(at int) int {
	open := 0
	for body := s.Source.Body; at < len(body); {
		if c := body[at]; c < utf8.RuneSelf {
			if !s.continues[c] || c == '-' && (s.comment(at) || strings.HasPrefix(body[at:], "->")) || c == ']' && open == 0 && s.Indexing {
				break
			} else if c == '[' {
				open++
			} else if c == ']' {
				open--
			}
			at++
		} else if r, size := utf8.DecodeRuneInString(body[at:]); unicode.IsLetter(r) {
			at += size
		} else {
			break
		}
	}
	return at
}

// Unquoted returns what a Quoted token says. A backslash counts only before a quote or another backslash.
func (t Token) Unquoted() string {
	inner := t.Text[1 : len(t.Text)-1]
	if !strings.Contains(inner, `\`) {
		return inner
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inner)
}
