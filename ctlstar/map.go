package ctlstar

import (
	"io"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/logs/eval"
)

// Map is a configuration map that judges running cases with no solver. Goroutines may share it.
type Map struct{ saved *eval.Map }

// ReadMap reads the map of a result that "ada check --json" printed, or that a Result marshalled. Errors call it name.
func ReadMap(name string, r io.Reader) (*Map, error) {
	m, err := eval.Read(name, r)
	if err != nil {
		return nil, err
	}
	return &Map{m}, nil
}

// Eval judges a configuration, as "ada eval" does a row. It is Unknown in a state that the map lacks,
// for a value out of bounds, and where a missing value or an inexact map leaves it open.
//
// A value is a bool, a string, a time.Time, a json.Number, or a number of a built-in type or of math/big;
// a float counts as the shortest decimal that gives it. nil and NaN are missing.
// It is an error to leave out a variable that the map reads.
func (m *Map) Eval(state string, values map[string]any) (dds.Verdict, error) {
	v, err := m.saved.At(state, values)
	return dds.Verdict(v), err
}

// Map returns the result's configuration map. It fails if the result has none.
func (r *Result) Map() (*Map, error) {
	m, err := eval.New(r.r)
	if err != nil {
		return nil, err
	}
	return &Map{m}, nil
}
