package autohyper

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/formats"
)

// witnesses spells the lassos, in the order of their names. One that is only a prefix has an empty loop.
func (c *command) witnesses(w *hyper.Witness) (string, error) {
	if w == nil {
		return "", nil
	}
	p, err := c.request.Problem()
	if err != nil {
		return "", err
	}
	order := make([]int, len(w.Traces))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return strings.Compare(w.Traces[i].Name, w.Traces[j].Name) })
	text := "======= Witnesses =======\n"
	for _, i := range order {
		trace, defined := w.Traces[i], map[string]bool{}
		for _, v := range p.Traces[i].System.Vars() {
			defined[v.Name] = v.Derived
		}
		states := make([]string, len(trace.Steps))
		for n, step := range trace.Steps {
			switch {
			case trace.Proposition:
				states[n] = step.Values[0].Text[:1]
			case c.request.Format == formats.Explicit:
				states[n] = step.State
			case c.request.Format == formats.Program:
				states[n] = programState(step)
			default:
				states[n] = modelState(step, defined)
			}
		}
		loop := len(states)
		if w.Loop != nil {
			loop = *w.Loop
		}
		text += fmt.Sprintf("%s: (%s) (%s)\n", trace.Name, strings.Join(states[:loop], " "), strings.Join(states[loop:], " "))
	}
	return text + "=========================\n\n", nil
}

func modelState(step hyper.Step, defined map[string]bool) string {
	values := map[string]string{}
	for _, v := range step.Values {
		if !defined[v.Name] {
			values[v.Name] = v.Text
		}
	}
	return braces(values, `"%s":%s`)
}

func programState(step hyper.Step) string {
	vectors := map[string]string{}
	for _, bit := range step.Values {
		name, _, _ := strings.Cut(bit.Name, "@")
		if vectors[name] != "" {
			vectors[name] += ";"
		}
		vectors[name] += strings.ToUpper(bit.Text[:1]) + bit.Text[1:]
	}
	return braces(vectors, "%s:[%s]")
}

func braces(values map[string]string, format string) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, fmt.Sprintf(format, name, values[name]))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
