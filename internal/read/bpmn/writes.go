package bpmn

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/read/xmltree"
)

// effect is what a node writes when it completes.
type effect struct {
	everything  bool
	targets     []string     // these variables and the paths below them get any value
	assignments []assignment // but for what these say
	decision    *decision    // and this

	guard *expr.Formula // once the variables are declared
}

type assignment struct {
	target string
	value  *feel.Node
}

func covers(target, name string) bool { return name == target || strings.HasPrefix(name, target+".") }

// write adds a target, which gets any value unless one is given that fits it.
func (e *effect) write(data *feel.Scope, target string, value *feel.Node) {
	target = feel.OneLine(strings.ReplaceAll(target, "`", ""))
	if target == "" {
		return
	}
	e.targets = append(e.targets, target)
	e.assignments = slices.DeleteFunc(e.assignments, func(earlier assignment) bool { return covers(target, earlier.target) })
	if value != nil && data.Assignment(target, value) {
		e.assignments = append(e.assignments, assignment{target, value})
	}
}

func (n *node) extensions(path ...string) []*xmltree.Element {
	return grandchildren(n.xml, append([]string{"extensionElements"}, path...)...)
}

func (x *translation) readEffect(n *node) (e effect) {
	data := &n.scope.process.data
	if mappings := n.extensions("ioMapping", "output"); mappings != nil {
		for _, mapping := range mappings {
			value := x.zeebeExpression(mapping, "source")
			if value != nil && !value.IsConstant() {
				value = nil
			}
			e.write(data, mapping.Attr("target"), value)
		}
		return e
	}
	for _, script := range n.extensions("script") {
		if target := script.Attr("resultVariable"); target != "" && n.class == task {
			e.write(data, target, x.zeebeExpression(script, "expression"))
			return e
		}
	}
	if table, result := x.tableOf(n); table != nil {
		e.write(data, result, nil)
		e.decision = n.readDecision(table, result)
		return e
	}
	if !n.receivesData() {
		return e
	}
	e.everything = !x.options.DeclaredWrites || slices.ContainsFunc(n.extensions("out"), func(out *xmltree.Element) bool { return out.Attr("variables") == "all" })
	for _, name := range x.declaredWrites(n) {
		e.write(data, name, nil)
	}
	return e
}

// zeebeExpression reads an attribute that is FEEL if it starts with "=", or returns nil.
func (x *translation) zeebeExpression(e *xmltree.Element, attribute string) *feel.Node {
	text, isFEEL := strings.CutPrefix(strings.TrimSpace(e.Attr(attribute)), "=")
	if !isFEEL {
		return nil
	}
	n, err := feel.Parse(text)
	if err != nil && !errors.Is(err, feel.ErrSyntax) {
		x.fail(e.Line, "the %s of <%s>: %v", attribute, e.Name, err)
	}
	return n
}

// receivesData reports whether code, a person or a message may set variables in n.
func (n *node) receivesData() bool {
	return n.class == task || n.isHandler() || n.class == catchEvent && !n.has("link") || n.class == throwEvent && n.has("message")
}

// declaredWrites returns the variables that n's output parameters, form fields and result variable name.
func (x *translation) declaredWrites(n *node) []string {
	names := []string{n.resultVariable()}
	for _, e := range n.extensions("inputOutput", "outputParameter") {
		names = append(names, e.Attr("name"))
	}
	for _, e := range n.extensions("connector", "inputOutput", "outputParameter") {
		names = append(names, e.Attr("name"))
	}
	for _, e := range slices.Concat(n.extensions("formData", "formField"), n.extensions("formProperty")) {
		names = append(names, cmp.Or(e.Attr("variable"), e.Attr("id")))
	}
	for _, e := range n.extensions("out") {
		names = append(names, e.Attr("target"))
	}
	for _, e := range grandchildren(n.xml, "dataOutputAssociation", "targetRef") {
		names = append(names, find(x.properties, e.Text))
	}
	return names
}

func (n *node) resultVariable() string {
	holders := slices.Concat([]*xmltree.Element{n.xml}, n.extensions("calledDecision"), children(n.xml, "messageEventDefinition"))
	for _, e := range holders {
		if name := cmp.Or(e.Attr("resultVariable"), e.Attr("resultVariableName")); name != "" {
			return strings.TrimSpace(name)
		}
	}
	for _, header := range n.extensions("taskHeaders", "header") {
		if header.Attr("key") == "resultVariable" {
			return header.Attr("value")
		}
	}
	return ""
}

// variables returns those of the process whose names pass a test. A form outside the logic is none.
func (p *process) variables(test func(name string) bool) (vars []*expr.Var) {
	for _, symbol := range p.data.Symbols {
		if !symbol.Outside && test(symbol.Name) {
			vars = append(vars, symbol.Vars()...)
		}
	}
	return vars
}

// resolveEffect gives n its variables and its guard.
func (x *translation) resolveEffect(n *node) {
	p, e := n.scope.process, &n.effect
	if e.everything || e.targets != nil {
		n.Writes = p.variables(func(name string) bool {
			return e.everything || slices.ContainsFunc(e.targets, func(target string) bool { return covers(target, name) })
		})
		x.spend(n.Line, len(n.Writes))
	}
	e.guard = assignAll(&p.data, e.assignments)
	if e.decision != nil {
		e.guard = e.decision.guard(&p.data)
	}
	switch {
	case e.everything && n.Writes != nil:
		p.notes.add(anyWritesNote, n.mention())
	case x.options.DeclaredWrites && n.receivesData() && len(p.data.Symbols) > 0:
		p.notes.add(declaredWritesNote, n.mention())
	}
}

func assignAll(data *feel.Scope, assignments []assignment) *expr.Formula {
	guards := make([]*expr.Formula, len(assignments))
	for i, a := range assignments {
		guards[i] = data.Assign(a.target, a.value)
	}
	return expr.And(guards...)
}

// inputTargets returns the variables that n's input mappings set.
func (n *node) inputTargets() (targets []string) {
	for _, e := range slices.Concat(n.extensions("ioMapping", "input"), n.extensions("inputOutput", "inputParameter")) {
		targets = append(targets, cmp.Or(e.Attr("target"), e.Attr("name")))
	}
	return targets
}

// writesOnStart returns what a subprocess may write when it starts: its own variables can hide those of the process.
func (n *node) writesOnStart() []*expr.Var {
	if n.body == nil || n.inputTargets() == nil && !n.isMultiInstance() {
		return nil
	}
	return n.scope.process.variables(func(string) bool { return true })
}
