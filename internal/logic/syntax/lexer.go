package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	backquotedToken
	quotedToken
	numberToken
	dateToken
	durationToken
	signToken
)

type token struct {
	kind   tokenKind
	text   string // without quotes or prime
	primed bool
	span   source.Span
}

// signs lists the longer of two that start alike first.
var signs = []string{"<->", "->", "&&", "||", "==", "!=", "<=", ">=", "=", "<", ">", "!", "+", "-", "*", "/", "%", "(", ")", "[", "]", ","}

var mistypedSigns = map[rune]string{
	'&': "; write && for and", '|': "; write || for or", '~': "; write ! for not", '¬': "; write ! for not",
	'∧': "; write && for and", '∨': "; write || for or", '≤': "; write <=", '≥': "; write >=", '≠': "; write !=", '−': "; write -",
	'“': `; use straight quotes (")`, '”': `; use straight quotes (")`, '„': `; use straight quotes (")`, '’': "; a prime is a straight '",
	'\'': `; a prime follows its variable directly, and a string takes double quotes`,
	'^':  "; powers are non-linear",
}

// foreignSigns start like signs, and are never two of them in a row.
var foreignSigns = [][2]string{{"<=>", "<->"}, {"=>", "-> for implies, or >="}, {"=<", "<="}, {"<>", "!="}, {"===", "=="}, {"!==", "!="}}

// advance reads the next token.
func (p *parser) advance() {
	p.last = p.token.span
	body := p.text.Body
	rest := strings.TrimLeftFunc(body[p.last.To:], unicode.IsSpace)
	from := len(body) - len(rest)
	first, size := utf8.DecodeRuneInString(rest)
	t, length := token{}, 0
	switch {
	case rest == "":
	case expr.StartsName(first):
		length = nameLength(rest)
		t = token{kind: nameToken, text: rest[:length]}
	case first == '"':
		t.kind = quotedToken
		t.text, length = p.quoted(from)
	case first == '`':
		t.kind = backquotedToken
		t.text, length = p.quoted(from)
	case isDigit(rest, 0) || first == '.' && isDigit(rest, 1):
		t.kind, length = p.literal(rest)
		t.text = rest[:length]
	default:
		for _, sign := range foreignSigns {
			if strings.HasPrefix(rest, sign[0]) {
				p.fail(source.Span{From: from, To: from + len(sign[0])}, "%s is no operator; write %s", sign[0], sign[1])
			}
		}
		for _, sign := range signs {
			if strings.HasPrefix(rest, sign) {
				t, length = token{kind: signToken, text: sign}, len(sign)
				break
			}
		}
		if length == 0 {
			p.fail(source.Span{From: from, To: from + size}, "unexpected character %q%s", first, mistypedSigns[first])
		}
	}
	if (t.kind == nameToken || t.kind == backquotedToken) && strings.HasPrefix(rest[length:], "'") {
		t.primed = true
		length++
	}
	t.span = source.Span{From: from, To: from + length}
	p.token = t
}

// nameLength admits a # after the start of a name. Names are still printed with quotes around one.
func nameLength(text string) int {
	continues := func(r rune) bool { return expr.ContinuesName(r) || r == '#' }
	return len(text) - len(strings.TrimLeftFunc(text, continues))
}

// literal measures the number, date or duration with which text starts.
func (p *parser) literal(text string) (tokenKind, int) {
	if length := dateLength(text); length > 0 {
		return dateToken, length
	}
	length := numberLength(text)
	suffix := text[length:][:nameLength(text[length:])]
	if _, isUnit := units[suffix]; isUnit && !p.plain {
		return durationToken, length + len(suffix)
	}
	return numberToken, length
}

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

func numberLength(text string) int {
	n := len(text) - len(strings.TrimLeft(text, "0123456789."))
	if n < len(text) && (text[n] == 'e' || text[n] == 'E') {
		end := n + 1
		if end < len(text) && (text[end] == '+' || text[end] == '-') {
			end++
		}
		for ; isDigit(text, end); end++ {
			n = end + 1
		}
	}
	return n
}

// quoted reads from an opening mark to its closing one. A backslash escapes only the mark and itself.
func (p *parser) quoted(from int) (text string, length int) {
	body, mark := p.text.Body, p.text.Body[from]
	var b strings.Builder
	for at := from + 1; at < len(body); at++ {
		if body[at] == mark {
			return b.String(), at + 1 - from
		}
		if body[at] == '\\' && at+1 < len(body) && (body[at+1] == mark || body[at+1] == '\\') {
			at++
		}
		b.WriteByte(body[at])
	}
	p.fail(source.Span{From: from, To: len(body)}, "the closing %c is missing", mark)
	return "", 0
}

// Uncommented returns a line of a file of formulas up to the first # outside quotes.
func Uncommented(line string) string {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote == 0 && c == '#':
			return line[:i]
		case quote == 0 && (c == '"' || c == '`'):
			quote = c
		case quote != 0 && c == '\\':
			i++
		case c == quote:
			quote = 0
		}
	}
	return line
}
