package feel

import (
	"errors"
	"slices"
	"strings"
)

// Language is what a condition was read as.
type Language uint8

// The languages.
const (
	Unknown Language = iota
	JUEL
	FEEL
	Guessed // FEEL, though nothing says so
)

// ParseCondition reads the condition of a sequence flow. Files often name the wrong language, so the text decides
// first. With ErrSyntax, the language is the one in which the text should have parsed.
func ParseCondition(text string, namedFEEL bool) (*Node, Language, error) {
	if (strings.HasPrefix(text, "${") || strings.HasPrefix(text, "#{")) && strings.HasSuffix(text, "}") {
		n, err := ParseJUEL(text[2 : len(text)-1])
		return n, JUEL, err
	}
	body, marked := strings.CutPrefix(text, "=")
	n, err := Parse(body)
	switch {
	case marked || namedFEEL:
		return n, FEEL, err
	case err == nil && plainComparisons(n):
		return n, Guessed, nil
	case err == nil || errors.Is(err, ErrSyntax):
		return nil, Unknown, ErrSyntax
	}
	return nil, Unknown, err
}

// plainComparisons reports whether n only compares variables, or their sums, with numbers and strings.
func plainComparisons(n *Node) bool {
	switch n.Op {
	case Not, And, Or:
		return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !plainComparisons(arg) })
	case Compare:
		constant := func(side *Node) bool { return side.Op == Number || side.Op == String }
		return constant(n.Args[0]) && plainSum(n.Args[1]) || plainSum(n.Args[0]) && constant(n.Args[1])
	default:
		return false
	}
}

func plainSum(n *Node) bool {
	if n.Op == Sum || n.Op == Scale {
		return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Op != Number && !plainSum(arg) })
	}
	return n.Op == Name
}
