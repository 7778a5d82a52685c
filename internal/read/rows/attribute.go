package rows

import (
	"cmp"
	"strings"
)

// Attribute is a variable's place in an event log: a column of the events, and one of their trace.
type Attribute struct{ Event, Trace Column }

// WantAttribute asks for the column name and for "case:name". A trace's name never stands in for an activity.
func (r *Reader) WantAttribute(name string) Attribute {
	if name == Activity || strings.HasPrefix(name, TracePrefix) {
		return Attribute{r.Want(name), r.Want(name)}
	}
	return Attribute{r.Want(name), r.Want(TracePrefix + name)}
}

// HasAttribute reports whether the file has shown either column.
func (r *Reader) HasAttribute(a Attribute) bool { return r.seen[a.Event] || r.seen[a.Trace] }

// AppendKept appends the current row's text in columns that are carried into the output.
func (r *Reader) AppendKept(kept []string, columns []Attribute) []string {
	for _, a := range columns {
		kept = append(kept, strings.Clone(cmp.Or(r.cells[a.Event].Text, r.cells[a.Trace].Text)))
	}
	return kept
}

// AbsentKept returns an error if the file has not shown one of the columns that are carried into the output.
func (r *Reader) AbsentKept(columns []Attribute) error {
	for _, a := range columns {
		if !r.HasAttribute(a) {
			return r.Absent(a.Event, " to keep")
		}
	}
	return nil
}
