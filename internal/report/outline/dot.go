package outline

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// DOT draws m for Graphviz. Place i has the id "pi" and transition i the id "ti", also in the SVG made of it.
// Users' text appears only in labels.
func DOT(m *model.Model) string {
	var b strings.Builder
	b.WriteString(`digraph {
  graph [nodesep=0.3 ranksep=0.3 bgcolor=transparent]
  node [fontname="Helvetica" fontsize=11]
  edge [fontname="Helvetica" fontsize=10 arrowsize=0.7]
`)
	final := map[int]bool{}
	for _, k := range m.Finals {
		for place := range k.All() {
			final[place] = true
		}
	}
	if m.Net {
		drawNet(&b, m, final)
	} else {
		drawDDSA(&b, m, final)
	}
	return b.String() + "}\n"
}

func outlines(final bool) int {
	if final {
		return 2
	}
	return 1
}

func drawDDSA(b *strings.Builder, m *model.Model, final map[int]bool) {
	for i, p := range m.Places {
		fmt.Fprintf(b, "  p%d [id=p%[1]d shape=ellipse peripheries=%d label=%s]\n", i, outlines(final[i]), label(wrap(p.Name, 20)))
	}
	for place := range m.Start.All() {
		fmt.Fprintf(b, "  start [shape=point]\n  start -> p%d\n", place)
	}
	loops := map[int]int{}
	for _, t := range m.Transitions {
		if t.In[0].Place == t.Out[0].Place {
			loops[t.In[0].Place]++
		}
	}
	for i, t := range m.Transitions {
		// Graphviz draws a state's second loop through the label of its first.
		if p := t.In[0].Place; p == t.Out[0].Place && loops[p] > 1 {
			fmt.Fprintf(b, "  t%d [id=t%[1]d shape=box color=gray70 height=0.3 fontsize=10 label=%s]\n", i, label(caption(t)))
			fmt.Fprintf(b, "  p%d -> t%d [arrowhead=none]\n  t%[2]d -> p%[1]d\n", p, i)
			continue
		}
		lines := each(caption(t), func(line string) string { return "  " + line + "  " })
		fmt.Fprintf(b, "  p%d -> p%d [id=t%d label=%s]\n", t.In[0].Place, t.Out[0].Place, i, label(lines))
	}
}

func drawNet(b *strings.Builder, m *model.Model, final map[int]bool) {
	tokens := map[int]string{}
	for place, n := range m.Start.All() {
		tokens[place] = "●"
		if n > 1 {
			tokens[place] += strconv.Itoa(n)
		}
	}
	for i := range m.Places {
		lines := wrap(m.PlaceLabel(i), 16)
		if tokens[i] != "" {
			lines = append(lines, tokens[i])
		}
		fmt.Fprintf(b, "  p%d [id=p%[1]d shape=ellipse width=0.45 height=0.45 margin=0.02 peripheries=%d label=%s]\n", i, outlines(final[i]), label(lines))
	}
	weight := func(a model.Arc) string {
		if a.Weight == 1 {
			return ""
		}
		return fmt.Sprintf(` [label=" %d"]`, a.Weight)
	}
	for i, t := range m.Transitions {
		style := ""
		if t.Invisible {
			style = " style=filled fillcolor=gray88"
		}
		fmt.Fprintf(b, "  t%d [id=t%[1]d shape=box height=0.3%s label=%s]\n", i, style, label(caption(t)))
		for _, a := range t.In {
			fmt.Fprintf(b, "  p%d -> t%d%s\n", a.Place, i, weight(a))
		}
		for _, a := range t.Out {
			fmt.Fprintf(b, "  t%d -> p%d%s\n", i, a.Place, weight(a))
		}
		for _, place := range t.Inhibitors {
			fmt.Fprintf(b, "  p%d -> t%d [arrowhead=odot]\n", place, i)
		}
		for _, place := range t.Resets {
			fmt.Fprintf(b, "  p%d -> t%d [arrowhead=normalnormal style=dashed]\n", place, i)
		}
	}
}

// caption is a transition's name, its guard in square brackets, and what it writes without priming it.
func caption(t *model.Transition) []string {
	const width = 32
	lines := wrap(t.Name, width)
	if t.Guard != expr.True {
		lines = append(lines, wrap("["+t.Guard.String()+"]", width)...)
	}
	primed := map[*expr.Var]bool{}
	for _, v := range t.Guard.Vars() {
		primed[v] = true
	}
	var free []string
	for _, v := range t.Writes {
		if !primed[v.Next()] {
			free = append(free, v.String())
		}
	}
	if free != nil {
		lines = append(lines, wrap("writes "+strings.Join(free, ", "), width)...)
	}
	return lines
}

// wrap breaks text into lines, after && or || where it can, and ends a very long one with an ellipsis.
func wrap(text string, width int) (lines []string) {
	const most = 12
	rest := []rune(source.Printable(text[:min(len(text), 4*width*(most+1))]))
	for len(rest) > width {
		if len(lines) == most {
			return append(lines, "…")
		}
		cut := breakAt(string(rest[:width+1]))
		if cut == 0 {
			cut = width
		}
		lines, rest = append(lines, strings.TrimRight(string(rest[:cut]), " ")), rest[cut:]
	}
	return append(lines, string(rest))
}

// breakAt returns how many characters of line come before its best break, or 0.
func breakAt(line string) int {
	end := strings.LastIndexByte(line, ' ') + 1
	if connective := max(strings.LastIndex(line, "&& "), strings.LastIndex(line, "|| ")); connective > 0 {
		end = connective + len("&& ")
	}
	return len([]rune(line[:end]))
}

// label quotes lines. Graphviz gives a meaning to backslashes and to entities even inside quotes.
func label(lines []string) string {
	return `"` + strings.Join(each(lines, labelEscapes.Replace), `\n`) + `"`
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
