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

// ReadBook reads the lines NAME := FORMULA of a rule book, or else the constraints of a Declare model.
// It refuses a rule that could suit no log and no model.
func ReadBook(file *source.Text) ([]*Rule, error) {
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
	book, err := read(lines)
	if err != nil {
		return nil, err
	}
	if len(book) == 0 {
		return nil, source.Errorf(file.File, 0, "it has no rule; give lines NAME := FORMULA, or the constraints of a Declare model")
	}
	for _, rule := range book {
		if _, err := new(Program).Add(rule); err != nil {
			return nil, err
		}
	}
	return book, nil
}

func readFormulas(lines []*source.Text) ([]*Rule, error) {
	var book []*Rule
	firstLines := map[string]int{}
	for _, line := range lines {
		name, formula, found := strings.Cut(syntax.Uncommented(line.Body), separator)
		name = strings.TrimSpace(name)
		at := source.Span{To: len(name)}
		switch {
		case !found:
			return nil, line.Errorf(at, "a rule is NAME := FORMULA, on one line, but this line has no :=")
		case name == "":
			return nil, line.Errorf(at, "this rule has no name; write NAME := FORMULA")
		case firstLines[name] > 0:
			return nil, line.Errorf(at, "line %d has a rule %.80q already; give this one another name", firstLines[name], name)
		}
		firstLines[name] = line.Line
		text := &source.Text{File: line.File, Line: line.Line, Subject: fmt.Sprintf("rule %.80q", name), Label: "formula"}
		text.Body = strings.TrimSpace(formula)
		rule, err := Parse(name, text)
		if err != nil {
			return nil, err
		}
		book = append(book, rule)
	}
	return book, nil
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
