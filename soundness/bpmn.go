package soundness

// Warnings returns what may well be meant in a BPMN diagram. They don't change the verdict.
func (r *Result) Warnings() (warnings []Problem) {
	for i := range r.r.Warnings {
		warnings = append(warnings, Problem{&r.r.Warnings[i]})
	}
	return warnings
}

// Element is the id of the node or sequence flow of a BPMN diagram at which the problem lies.
// A diagram also has the kinds "gap" and "lack-of-synchronisation", and the warnings "possible-gap" and "overlap".
func (p Problem) Element() string { return p.p.Element }
