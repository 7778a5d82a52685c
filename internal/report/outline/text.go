package outline

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/source"
)

// Text describes m for a person, without its notes.
func Text(m *model.Model, ends Termination) string {
	var b strings.Builder
	line := func(format string, args ...any) {
		b.WriteString(strings.TrimRight(source.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
	}
	kind, nodes := "DDSA", "state"
	if m.Net {
		kind, nodes = "net", "place"
	}
	if m.Name != "" {
		kind += " " + expr.Quote(m.Name, `"`)
	}
	line("%s: %s with %s, %s and %s", m.File, kind, report.Count(len(m.Places), nodes), report.Count(len(m.Transitions), "transition"), report.Count(len(m.Vars), "variable"))
	line("")
	head := strings.ToUpper(nodes[:1]) + nodes[1:] + "s:"
	for _, row := range rows(each(m.Places, placeWithID(m)), 90) {
		line("%-8s %s", head, row)
		head = ""
	}
	line("Initial: %s", m.StateName(m.Start))
	line("Final:   %s", cmp.Or(strings.Join(each(m.Finals, m.StateName), " or "), "none"))
	if len(m.Vars) > 0 {
		line("")
		line("Variables")
	}
	width := widest(each(m.Vars, (*expr.Var).String))
	for _, v := range m.Vars {
		line("  %-*s  %-6s  %s", width, v, v.Type, rangeOf(v, m.Initial[v.Index]))
	}
	if len(m.Transitions) > 0 {
		line("")
		line("Transitions")
	}
	width = widest(each(m.Transitions, func(t *model.Transition) string { return t.Name }))
	uses := map[string]int{}
	for _, t := range m.Transitions {
		uses[t.Name]++
	}
	for _, t := range m.Transitions {
		id := ""
		if m.Net && uses[t.Name] > 1 {
			id = "; id " + spelt(t.ID)
		}
		line("  %-*s  %s%s", width, t.Name, flow(m, t), id)
		if t.Guard != expr.True {
			line("  %*s    guard: %s", width, "", t.Guard)
		}
		if len(t.Writes) > 0 {
			line("  %*s    writes: %s", width, "", strings.Join(each(t.Writes, (*expr.Var).String), ", "))
		}
	}
	if len(m.Properties) > 0 {
		line("")
		line("Properties")
	}
	for _, p := range m.Properties {
		line("  %s", p.Text)
	}
	line("")
	if ends.Sure {
		line("Checking is sure to end: %s", ends.Reason)
	} else {
		line("Checking may not end: %s", ends.Reason)
	}
	return b.String()
}

// rows joins items with commas, and starts a new row before one would pass a width.
func rows(items []string, width int) []string {
	all := []string{items[0]}
	for _, item := range items[1:] {
		last := &all[len(all)-1]
		*last += ","
		if len(*last)+1+len(item) > width {
			all = append(all, item)
		} else {
			*last += " " + item
		}
	}
	return all
}

// widest is the width of a column, which one long name doesn't stretch.
func widest(names []string) (width int) {
	for _, name := range names {
		if n := len([]rune(name)); n <= 40 {
			width = max(width, n)
		}
	}
	return width
}

// placeWithID adds the id of a place where its name alone doesn't single it out.
func placeWithID(m *model.Model) func(model.Place) string {
	uses := map[string]int{}
	for _, p := range m.Places {
		uses[p.Name]++
	}
	return func(p model.Place) string {
		if uses[p.Name] > 1 {
			return spelt(p.Name) + " (id " + spelt(p.ID) + ")"
		}
		return spelt(p.Name)
	}
}

func spelt(name string) string {
	if expr.IsBare(name) {
		return name
	}
	return expr.Quote(name, `"`)
}

func rangeOf(v *expr.Var, start expr.Value) string {
	text := "starts at " + v.Spell(start)
	if v.Min != nil {
		text += ", at least " + v.Spell(expr.Value{Num: *v.Min})
	}
	if v.Max != nil {
		text += ", at most " + v.Spell(expr.Value{Num: *v.Max})
	}
	return text
}

func flow(m *model.Model, t *model.Transition) string {
	side := func(arcs []model.Arc) string {
		tokens := map[int]int{}
		for _, a := range arcs {
			tokens[a.Place] = a.Weight
		}
		return m.StateName(model.NewMarking(tokens))
	}
	places := func(list []int) string {
		return strings.Join(each(list, func(p int) string { return spelt(m.PlaceLabel(p)) }), ", ")
	}
	text := side(t.In) + " -> " + side(t.Out)
	if len(t.Inhibitors) > 0 {
		text += "; inhibited by " + places(t.Inhibitors)
	}
	if len(t.Resets) > 0 {
		text += "; resets " + places(t.Resets)
	}
	if t.Invisible {
		text += "; invisible"
	}
	return text
}
