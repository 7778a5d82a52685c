package bpmn

// Stepwise returns options under which even the narrowest split and join take a step for each flow.
func Stepwise() Options { return Options{stepwise: true} }
