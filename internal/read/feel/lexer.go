package feel

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// ErrSyntax says that a text is not an expression of the language. Any other error of a parser is a limit on the input.
var ErrSyntax = errors.New("it doesn't parse")

var (
	errTooDeep = errors.New("an expression is nested deeper than the limit of 10,000")
	errTooLong = errors.New("an expression is longer than the limit of 100,000 tokens")
)

const maxTokens = 100_000

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	quotedNameToken
	numberToken
	stringToken
	symbolToken
)

type token struct {
	kind     tokenKind
	text     string // of a string or a quoted name, without quotes and escapes
	from, to int
}

// scanner is what the two parsers share: the tokens, and the way out at the first fault.
type scanner struct {
	text  string
	juel  bool
	now   token
	taken int // where the last token that was taken ends
	count int
	depth int
}

func stop(err error) { abort.With[scanner](err) }

// whole parses all of the text by a rule.
func (s *scanner) whole(rule func() *Node) (n *Node, err error) {
	defer abort.Catch[scanner](&err)
	s.next()
	parsed := rule()
	if s.now.kind != endToken {
		return nil, ErrSyntax
	}
	return parsed, nil
}

// spanning parses by a rule, gives the node its text, and keeps the nesting within the limit.
func (s *scanner) spanning(rule func() *Node) *Node {
	from := s.now.from
	s.depth++
	if s.depth > source.MaxDepth {
		stop(errTooDeep)
	}
	n := rule()
	s.depth--
	return s.since(from, n)
}

// since gives a node that has no text yet all from an offset to the last token.
func (s *scanner) since(from int, n *Node) *Node {
	if n.depth > source.MaxDepth {
		stop(errTooDeep)
	}
	if n.size > 10*maxTokens {
		stop(errTooLong)
	}
	if n.text == "" {
		n.text = s.text[from:s.taken]
	}
	return n
}

// next takes the current token.
func (s *scanner) next() token {
	taken := s.now
	s.count++
	if s.count > maxTokens {
		stop(errTooLong)
	}
	s.taken, s.now = taken.to, s.scan(taken.to)
	return taken
}

func (s *scanner) peek() token { return s.scan(s.now.to) }

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text && (t.kind == wordToken || t.kind == symbolToken) {
			return true
		}
	}
	return false
}

// take passes a keyword or symbol, if one of texts comes next.
func (s *scanner) take(texts ...string) bool {
	found := s.now.is(texts...)
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(texts ...string) {
	if !s.take(texts...) {
		stop(ErrSyntax)
	}
}

// list parses items with commas between them, and then the symbol that closes the list.
func (s *scanner) list(closing string, item func() *Node) (items []*Node) {
	if s.take(closing) {
		return nil
	}
	for more := true; more; more = s.take(",") {
		items = append(items, item())
	}
	s.expect(closing)
	return items
}

var symbols = []string{"..", "**", "==", "!=", "<=", ">=", "&&", "||"}

func (s *scanner) scan(from int) token {
	from = s.skipSpace(from)
	rest := s.text[from:]
	first, width := utf8.DecodeRuneInString(rest)
	plain := func(kind tokenKind, length int) token { return token{kind, rest[:length], from, from + length} }
	switch {
	case rest == "":
		return plain(endToken, 0)
	case first == '"' || first == '\'' && s.juel:
		return s.quoted(stringToken, from)
	case first == '`' && !s.juel:
		return s.quoted(quotedNameToken, from)
	case digits(rest) > 0 || first == '.' && digits(rest[1:]) > 0:
		return plain(numberToken, numberLength(rest))
	case s.inWord(first):
		return plain(wordToken, len(rest)-len(strings.TrimLeftFunc(rest, s.inWord)))
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			return plain(symbolToken, len(symbol))
		}
	}
	return plain(symbolToken, width)
}

func (s *scanner) inWord(r rune) bool {
	return expr.StartsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '$' || r == '?' && !s.juel
}

// skipSpace passes white space, and the comments of FEEL.
func (s *scanner) skipSpace(from int) int {
	for {
		rest := strings.TrimLeftFunc(s.text[from:], unicode.IsSpace)
		switch {
		case !s.juel && strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case !s.juel && strings.HasPrefix(rest, "/*"):
			var closed bool
			_, rest, closed = strings.Cut(rest[2:], "*/")
			if !closed {
				stop(ErrSyntax)
			}
		default:
			return len(s.text) - len(rest)
		}
		from = len(s.text) - len(rest)
	}
}

func digits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }

func numberLength(text string) int {
	n := digits(text)
	if strings.HasPrefix(text[n:], ".") && digits(text[n+1:]) > 0 {
		n += 1 + digits(text[n+1:])
	}
	for _, mark := range []string{"e", "E", "e+", "E+", "e-", "E-"} {
		if exponent, ok := strings.CutPrefix(text[n:], mark); ok && digits(exponent) > 0 {
			return n + len(mark) + digits(exponent)
		}
	}
	return n
}

func (s *scanner) quoted(kind tokenKind, from int) token {
	var body strings.Builder
	quote := s.text[from]
	for rest := s.text[from+1:]; rest != ""; {
		switch {
		case rest[0] == quote:
			return token{kind, body.String(), from, len(s.text) - len(rest) + 1}
		case strings.HasPrefix(rest, `\'`) || strings.HasPrefix(rest, `\"`):
			body.WriteByte(rest[1])
			rest = rest[2:]
		default:
			r, _, tail, err := strconv.UnquoteChar(rest, 0)
			if err != nil { // an unknown escape, as in a pattern, stands for itself
				r, tail = '\\', rest[1:]
			}
			body.WriteRune(r)
			rest = tail
		}
	}
	stop(ErrSyntax)
	return token{}
}
