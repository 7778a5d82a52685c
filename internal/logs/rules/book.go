// Package rules reads rule books and Declare models, and reduces their formulas to the few operators
// that the monitor and the check on a model both work with.
package rules

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// Rule is a formula about a case, as it was written.
type Rule struct {
	Name string
	Text *source.Text
	tree *syntax.Node
	// declare marks a constraint of Declare: values are not carried on, and each test gives its attribute a type of its own.
	declare bool
}

// Parse reads one formula.
func Parse(name string, text *source.Text) (*Rule, error) {
	tree, err := syntax.Parse(text, syntax.Streams)
	if err != nil {
		return nil, withoutQuantifier(text, err)
	}
	return &Rule{Name: name, Text: text, tree: tree}, nil
}

// withoutQuantifier explains the syntax error in a property that was written for a model.
func withoutQuantifier(text *source.Text, err error) error {
	tree, fault := syntax.Parse(text, syntax.Properties)
	if fault != nil || !is(tree, ltl.Exists) && !is(tree, ltl.Forall) {
		return err
	}
	quantifier := source.Span{From: tree.Span.From, To: tree.Span.From + 1}
	return text.Errorf(quantifier, "a stream is one run, so its formulas have no E or A; write %s", tree.Args[0])
}

func is(n *syntax.Node, op ltl.Op) bool { return n.Kind == syntax.Logic && n.Op == op }

const separator = ":="

// maxParts keeps the formulas of a book within a gigabyte.
const maxParts = 1_000_000

// ReadBook reads the lines NAME := FORMULA of a rule book, or else the constraints of a Declare model.
// It refuses a rule that could suit no log and no model.
func ReadBook(file *source.Text) (book []*Rule, err error) {
	defer source.Catch(&err)
	var lines []*source.Text
	read := readDeclare
	body := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Body)
	number := max(file.Line, 1) - 1
	for line := range strings.Lines(body) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		lines = append(lines, &source.Text{File: file.File, Line: number, Body: line})
		if strings.Contains(syntax.Uncommented(line), separator) {
			read = readFormulas
		}
	}
	parts := 0
	read(lines, func(rule *Rule) {
		rule.tree.Walk(func(*syntax.Node) bool {
			parts++
			return true
		})
		if parts > maxParts {
			source.Refuse(source.Errorf(file.File, rule.Text.Line, "the rules are longer than the limit of 1,000,000 operators and operands"))
		}
		if _, err := new(Program).Add(rule); err != nil {
			source.Refuse(err)
		}
		book = append(book, rule)
	})
	if len(book) == 0 {
		return nil, source.Errorf(file.File, 0, "it has no rule; give lines NAME := FORMULA, or the constraints of a Declare model")
	}
	return book, nil
}

func readFormulas(lines []*source.Text, add func(*Rule)) {
	firstLines := map[string]int{}
	for _, line := range lines {
		name, formula, found := strings.Cut(syntax.Uncommented(line.Body), separator)
		name = strings.TrimSpace(name)
		at := source.Span{To: len(name)}
		switch {
		case !found:
			source.Refuse(line.Errorf(at, "a rule is NAME := FORMULA, on one line, but this line has no :="))
		case name == "":
			source.Refuse(line.Errorf(at, "this rule has no name; write NAME := FORMULA"))
		case firstLines[name] > 0:
			source.Refuse(line.Errorf(at, "line %d has a rule %.80q already; give this one another name", firstLines[name], name))
		}
		firstLines[name] = line.Line
		text := &source.Text{File: line.File, Line: line.Line, Subject: fmt.Sprintf("rule %.80q", name), Label: "formula"}
		text.Body = strings.TrimSpace(formula)
		rule, err := Parse(name, text)
		if err != nil {
			source.Refuse(err)
		}
		add(rule)
	}
}

// Activation returns the rule that holds in the cases where r came into play: F p for G (p -> q),
// and either one for a conjunction of such rules. It is nil for a rule of another form.
func (r *Rule) Activation() *Rule {
	activation := *r
	activation.tree = activationOf(r.tree)
	if activation.tree == nil {
		return nil
	}
	return &activation
}

func activationOf(n *syntax.Node) *syntax.Node {
	switch {
	case is(n, ltl.Always) && is(n.Args[0], ltl.Implies):
		ever := *n
		ever.Op, ever.Args = ltl.Eventually, n.Args[0].Args[:1]
		return &ever
	case is(n, ltl.And):
		either := logic(ltl.Or)
		for _, arg := range n.Args {
			part := activationOf(arg)
			if part == nil {
				return nil
			}
			either.Args = append(either.Args, part)
		}
		return either
	default:
		return nil
	}
}

func logic(op ltl.Op, args ...*syntax.Node) *syntax.Node {
	return &syntax.Node{Op: op, Bound: ltl.Unbounded, Args: args}
}

// Beyond returns where r first looks beyond the values of one step: at a temporal operator or a let.
func (r *Rule) Beyond() (at source.Span) {
	r.tree.Walk(func(n *syntax.Node) bool {
		if at == (source.Span{}) && (n.Kind == syntax.Let || n.Kind == syntax.Logic && n.Op.Temporal()) {
			at = n.Span
		}
		return true
	})
	return at
}
