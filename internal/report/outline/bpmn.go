package outline

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// The values of Kind in a Diagram and a Decision.
const (
	BPMN = "bpmn"
	DMN  = "dmn"
)

// Diagram is the outline of a model of a BPMN file: that of its net, and its elements.
type Diagram struct {
	*Outline
	Process string `json:"process"`
	Nodes   []Node `json:"nodes"`
	Flows   []Flow `json:"flows"`
}

// Node is an activity, an event or a gateway.
type Node struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Line    int      `json:"line"`
	Process string   `json:"process"`
	Writes  []string `json:"writes"`
}

// Flow is a sequence flow.
type Flow struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Line      int    `json:"line"`
	Source    string `json:"source"`
	Target    string `json:"target"`
	Condition string `json:"condition,omitempty"`
	Default   bool   `json:"default,omitempty"`
	Free      bool   `json:"free,omitempty"`
}

// OfDiagram describes a model that is a diagram.
func OfDiagram(m *model.Model) *Diagram {
	d := &Diagram{Outline: Of(m), Process: m.BPMN.Process}
	d.Kind = BPMN
	d.Nodes = each(m.BPMN.Nodes, func(n *model.Node) Node {
		return Node{ID: n.ID, Name: n.Label(), Kind: n.Kind, Line: n.Line, Process: n.Process, Writes: each(n.Writes, func(v *expr.Var) string { return v.Name })}
	})
	d.Flows = each(m.BPMN.Flows, func(f *model.Flow) Flow {
		described := Flow{ID: f.ID, Name: f.Name, Line: f.Line, Source: f.Source.ID, Target: f.Target.ID, Default: f.Default, Free: f.Free}
		if f.Condition != nil {
			described.Condition = f.Condition.String()
		}
		return described
	})
	return d
}

type lines struct{ strings.Builder }

func (b *lines) add(format string, args ...any) {
	b.WriteString(strings.TrimRight(source.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (b *lines) variables(vars []result.Variable) {
	if len(vars) > 0 {
		b.add("")
		b.add("Variables")
	}
	width := widest(each(vars, func(v result.Variable) string { return v.Name }))
	for _, v := range vars {
		b.add("  %-*s  %s", width, v.Name, v.Type)
	}
}

// DiagramText describes a diagram for a person, without its notes.
func DiagramText(m *model.Model, ends Termination) string {
	var b lines
	b.add("%s: BPMN process %s with %s, %s and %s", m.File, spelt(m.BPMN.Process),
		report.Count(len(m.BPMN.Nodes), "node"), report.Count(len(m.BPMN.Flows), "flow"), report.Count(len(m.Vars), "variable"))
	b.variables(result.VariablesOf(m.Vars))
	process := ""
	for _, n := range m.BPMN.Nodes {
		if n.Process != process {
			process = n.Process
			b.add("")
			b.add("Nodes of %s", spelt(process))
		}
		b.node(n, len(m.Vars))
	}
	b.add("")
	if ends.Sure {
		b.add("Checking is sure to end: %s", ends.Reason)
	} else {
		b.add("Checking may not end: %s", ends.Reason)
	}
	return b.String()
}

func (b *lines) node(n *model.Node, allVars int) {
	indent := "  "
	for around := n.Scope; around != nil && len(indent) < 40; around = around.Scope {
		indent += "  "
	}
	b.add("%s%s (%s, line %d)", indent, spelt(n.Label()), n.Kind, n.Line)
	if len(n.Writes) == allVars && allVars > 3 {
		b.add("%s  writes every variable", indent)
	} else if len(n.Writes) > 0 {
		b.add("%s  writes %s", indent, strings.Join(each(n.Writes, (*expr.Var).String), ", "))
	}
	for _, sender := range n.Awaits {
		b.add("%s  waits for a message from %s", indent, spelt(sender.Label()))
	}
	for _, f := range n.Out {
		b.add("%s  to %s %s", indent, spelt(f.Target.Label()), taken(f))
	}
}

// taken says when a flow is taken, unless it always is.
func taken(f *model.Flow) string {
	switch {
	case f.Default:
		return "by default"
	case f.Condition != nil:
		return "if " + f.Condition.String()
	case f.Free && len(f.Source.Out) > 1:
		return "by free choice"
	}
	return ""
}

// DiagramDOT draws the nodes and flows of a diagram for Graphviz. Users' text appears only in labels.
func DiagramDOT(m *model.Model) string {
	var b strings.Builder
	b.WriteString("digraph {\n  graph [rankdir=LR bgcolor=transparent]\n  node [fontname=\"Helvetica\" fontsize=11]\n  edge [fontname=\"Helvetica\" fontsize=10]\n")
	index := map[*model.Node]int{}
	for i, n := range m.BPMN.Nodes {
		index[n] = i
		shape := "box style=rounded"
		if strings.HasSuffix(n.Kind, "Gateway") {
			shape = "diamond"
		} else if strings.HasSuffix(n.Kind, "Event") {
			shape = "ellipse"
		}
		fmt.Fprintf(&b, "  n%d [shape=%s label=%s]\n", i, shape, label(append(wrap(n.Label(), 20), "("+n.Kind+")")))
	}
	for i, n := range m.BPMN.Nodes {
		for _, f := range n.Out {
			fmt.Fprintf(&b, "  n%d -> n%d [label=%s]\n", i, index[f.Target], label(wrap(strings.TrimSpace(f.Name+" "+taken(f)), 32)))
		}
		for _, leader := range n.Leaders {
			fmt.Fprintf(&b, "  n%d -> n%d [style=dotted]\n", index[leader], i)
		}
		for _, sender := range n.Awaits {
			fmt.Fprintf(&b, "  n%d -> n%d [style=dashed]\n", index[sender], i)
		}
	}
	return b.String() + "}\n"
}
