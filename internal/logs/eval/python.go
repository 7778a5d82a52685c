package eval

import (
	"cmp"
	_ "embed" // for the part of the Python export that is the same for every map
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
)

//go:embed export.py
var pythonRuntime string

// pythonString works because Python reads every escape that Go writes for UTF-8 text in the same way.
func pythonString(text string) string { return strconv.QuoteToASCII(text) }

func pythonBool(b bool) string { return map[bool]string{true: "True", false: "False"}[b] }

func pythonNumber(n *expr.Num) string {
	switch {
	case n == nil:
		return "None"
	case n.IsInt():
		return n.String()
	default:
		return fmt.Sprintf("Fraction(%s, %s)", n.Rat().Num(), n.Rat().Denom())
	}
}

// Python returns a module that needs only the standard library.
func (m *Map) Python(layout *Layout) string {
	var b strings.Builder
	b.WriteString(m.preface("#") + pythonRuntime)
	names := map[*kleene.Condition]string{}
	for i, c := range m.conditions() {
		names[c] = "_condition_" + strconv.Itoa(i)
		fmt.Fprintf(&b, "\n\ndef %s(v: Mapping[str, Any]) -> _Truth:\n    return %s\n", names[c], pythonCondition(c, "    "))
	}
	fmt.Fprintf(&b, "\n\n_STATE_COLUMN = %s\n_VARIABLES = [\n", pythonString(cmp.Or(layout.state, "state")))
	for i, v := range m.Vars {
		if layout.vars[i] != "" {
			fmt.Fprintf(&b, "    (%s, %s, %q, %s, %s, %s, %s),\n", pythonString(v.Name), pythonString(layout.vars[i]), v.Type,
				pythonNumber(v.Min), pythonNumber(v.Max), pythonStrings(v.Domain), pythonBool(m.read[i]))
		}
	}
	b.WriteString("]\n_PLACES = [\n")
	for _, p := range m.places {
		fmt.Fprintf(&b, "    (%s, %s, %s, %s),\n", pythonString(p.id), pythonString(p.label), pythonBool(p.marked), pythonBool(p.loneID))
	}
	b.WriteString("]\n_MARKINGS = {\n")
	for _, e := range m.entries {
		var tokens []string
		for _, id := range slices.Sorted(maps.Keys(e.tokens)) {
			tokens = append(tokens, fmt.Sprintf("(%s, %d)", pythonString(id), e.tokens[id]))
		}
		if e.tokens != nil {
			fmt.Fprintf(&b, "    frozenset([%s]): %s,\n", strings.Join(tokens, ", "), pythonString(e.state))
		}
	}
	b.WriteString("}\n_STATES = {\n")
	for _, e := range m.entries {
		fmt.Fprintf(&b, "    %s: (%s, %s),\n", pythonString(e.state), names[e.least], names[e.most])
	}
	return b.String() + "}\n" + pythonDiagram(m.diagram, names)
}

func pythonStrings(texts []string) string {
	if texts == nil {
		return "None"
	}
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = pythonString(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func pythonDiagram(d *diagram, names map[*kleene.Condition]string) string {
	if d == nil {
		return "_DIAGRAM = None\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "_DIAGRAM = _Diagram(\n    states=%d,\n    at_least=%d,\n    at_most=%d,\n    net=%s,\n    places=[\n",
		d.states, d.least, d.most, pythonBool(d.net.Net))
	for place, v := range d.tokens {
		fmt.Fprintf(&b, "        (%s, %s),\n", pythonString(v.Name), pythonString(d.spelling(place)))
	}
	b.WriteString("    ],\n    nodes=[\n")
	for _, n := range d.nodes {
		fmt.Fprintf(&b, "        (%s, %d, %d),\n", names[d.tests[n.If]], n.Then, n.Else)
	}
	return b.String() + "    ],\n)\n"
}

func pythonVar(v *expr.Var) string { return "v[" + pythonString(v.Name) + "]" }

func pythonCondition(c *kleene.Condition, indent string) string {
	var test string
	switch c.Op {
	case expr.OpTrue, expr.OpFalse:
		return pythonBool(c.Op == expr.OpTrue)
	case expr.OpVar:
		test = pythonVar(c.Var)
	case expr.OpCompare:
		test = pythonTerm(c.Left) + " " + c.Rel.String() + " " + pythonTerm(c.Right)
	case expr.OpStrings:
		var sides [2]string
		for i, side := range c.Strings {
			sides[i] = pythonString(side.Literal)
			if side.Var != nil {
				sides[i] = pythonVar(side.Var)
			}
		}
		test = sides[0] + " " + c.Rel.String() + " " + sides[1]
	default:
		call := map[expr.Op]string{expr.OpNot: "_not", expr.OpAnd: "_all", expr.OpOr: "_any", expr.OpIff: "_same"}[c.Op] + "(\n"
		for _, part := range c.Parts {
			call += indent + "    " + pythonCondition(part, indent+"    ") + ",\n"
		}
		return call + indent + ")"
	}
	missing := make([]string, len(c.Reads))
	for i, v := range c.Reads {
		missing[i] = pythonVar(v) + " is None"
	}
	return "None if " + strings.Join(missing, " or ") + " else bool(" + test + ")"
}

func pythonTerm(t expr.Term) string {
	var parts []string
	for _, p := range t.Parts {
		var part string
		switch {
		case p.Var != nil:
			part = pythonVar(p.Var)
		case p.Modulus.Sign() == 0:
			part = "_floor(" + pythonTerm(*p.Inner) + ")"
		default:
			part = "((" + pythonTerm(*p.Inner) + ") % " + p.Modulus.String() + ")"
		}
		if p.Coef != expr.One {
			part = pythonNumber(&p.Coef) + " * " + part
		}
		parts = append(parts, part)
	}
	if t.Const.Sign() != 0 || len(parts) == 0 {
		parts = append(parts, pythonNumber(&t.Const))
	}
	return strings.Join(parts, " + ")
}
