package hyper

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

const (
	shownAtEachEnd = 100 // steps of a long witness
	shownOfFormula = 400 // characters
)

// Text returns r for people, without its notes. It has paint colour the verdict.
func (r *Result) Text(paint func(verdict.Verdict, string) string) string {
	var b strings.Builder
	names := slices.Compact(slices.Clone(r.Systems))
	if len(names) > 0 {
		b.WriteString(source.Printable(strings.Join(names, ", ")) + ": ")
	}
	b.WriteString(paint(r.Verdict, r.Verdict.String()))
	if r.Verdict == verdict.Unknown {
		b.WriteString(", since " + source.Printable(r.Reason))
	} else {
		fmt.Fprintf(&b, " (%s engine)", r.Engine)
	}
	formula := []rune(source.Printable(r.Formula))
	if len(formula) > shownOfFormula {
		formula = append(formula[:shownOfFormula], []rune("...")...)
	}
	b.WriteString("\n  " + string(formula) + "\n")
	if r.Witness != nil {
		b.WriteString("\n" + map[bool]string{true: "Example", false: "Counterexample"}[r.Verdict == verdict.Holds])
		r.Witness.write(&b)
	}
	return b.String()
}

// row is one variable, or the state's name, across the traces.
type row struct {
	name   string
	places []int // in each trace's values; or absent, label or activity
}

const (
	absent   = -1
	label    = -2
	activity = -3
)

// rows lists the activity and the state first, then what the formula reads, then the rest.
func (w *Witness) rows() []row {
	var rows []row
	index := map[string]int{}
	if slices.ContainsFunc(w.Traces, Trace.hasActivity) {
		rows = append(rows, row{"(activity)", slices.Repeat([]int{activity}, len(w.Traces))})
	}
	if slices.ContainsFunc(w.Traces, func(t Trace) bool { return t.Steps[0].State != "" }) {
		rows = append(rows, row{"(state)", slices.Repeat([]int{label}, len(w.Traces))})
	}
	add := func(name string) *row {
		if _, known := index[name]; !known {
			index[name], rows = len(rows), append(rows, row{name, slices.Repeat([]int{absent}, len(w.Traces))})
		}
		return &rows[index[name]]
	}
	for _, t := range w.Traces {
		for _, name := range t.Reads {
			add(name)
		}
	}
	for i, t := range w.Traces {
		for place, value := range t.Steps[0].Values {
			add(value.Name).places[i] = place
		}
	}
	return slices.DeleteFunc(rows, w.repeatsActivity)
}

func (t Trace) hasActivity() bool {
	return slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Action != "" })
}

// repeatsActivity reports whether r is the action or an activity, and so says nothing that the first row doesn't.
func (w *Witness) repeatsActivity(r row) bool {
	occurs := false
	for i, t := range w.Traces {
		if r.places[i] == absent {
			continue
		} else if r.places[i] < 0 || !t.hasActivity() {
			return false
		}
		for _, s := range t.Steps {
			value := s.Values[r.places[i]]
			if value.Boolean && value.Text != strconv.FormatBool(s.Action == r.name) || !value.Boolean && value.Text != s.Action {
				return false
			}
			occurs = occurs || !value.Boolean || s.Action == r.name
		}
	}
	return occurs
}

// cells returns a row at a step, and whether the traces that have it differ.
func (w *Witness) cells(r row, step int) (cells []string, differ bool) {
	var given []string
	for i, t := range w.Traces {
		cell := ""
		if place := r.places[i]; place == label {
			cell = t.Steps[step].State
		} else if place == activity && t.hasActivity() {
			cell = cmp.Or(t.Steps[step].Action, "-")
		} else if place >= 0 {
			cell = t.Steps[step].Values[place].Text
			if cell == "" {
				cell = `""`
			}
		}
		cells = append(cells, source.Printable(cell))
		if cell != "" {
			given = append(given, cell)
		}
	}
	return cells, len(slices.Compact(given)) > 1
}

// write puts the traces in columns. After the first step, it shows only the rows that change.
func (w *Witness) write(b *strings.Builder) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.DiscardEmptyColumns)
	line := func(step, name string, cells []string, mark string) {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\n", step, source.Printable(name), strings.Join(cells, "\t"), mark)
	}
	var names []string
	for _, t := range w.Traces {
		names = append(names, t.Name)
	}
	line("step", "variable", names, "")
	rows, length, blank := w.rows(), len(w.Traces[0].Steps), make([]string, len(names))
	for step, whole := 0, true; step < length; step, whole = step+1, false {
		if skipped := length - 2*shownAtEachEnd; step == shownAtEachEnd && skipped > 1 {
			line("...", "", blank, fmt.Sprintf("(%s these %d steps too)", setting.JSONHas, skipped))
			step, whole = step+skipped, true
		}
		heading := strconv.Itoa(step)
		if w.Loop != nil && *w.Loop == step {
			heading += " (loop)"
		}
		for _, r := range rows {
			cells, differ := w.cells(r, step)
			before, _ := w.cells(r, max(step-1, 0))
			shown := whole || !slices.Equal(before, cells)
			if r.places[0] == activity {
				shown = step > 0 && (shown || slices.ContainsFunc(w.Traces, func(t Trace) bool { return t.Steps[step].Action != "" }))
			}
			if shown {
				line(heading, r.name, cells, map[bool]string{true: "<- differ"}[differ])
				heading = ""
			}
		}
		if heading != "" {
			line(heading, "(no change)", blank, "")
		}
	}
	table.Flush()
	b.WriteString(", with the values that change at each step:\n")
	for line := range strings.Lines(text.String()) {
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	switch {
	case w.Loop == nil:
		b.WriteString("  This is only a prefix.\n")
	case *w.Loop == length-1:
		fmt.Fprintf(b, "  Step %d repeats forever.\n", *w.Loop)
	default:
		fmt.Fprintf(b, "  Steps %d to %d repeat forever.\n", *w.Loop, length-1)
	}
}
