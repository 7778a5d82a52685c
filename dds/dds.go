// Package dds is the model that every checker takes: a data-aware dynamic system with arithmetic (DDSA).
// It reads DDSA JSON; package pnml reads a data Petri net as the same type.
package dds

import (
	"io"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/ddsa"
	"github.com/ada/ada/internal/source"
)

// Model is a process with data. It never changes, so goroutines may share it.
type Model model.Handle

// Read reads DDSA JSON. Errors and results call it name, and an error gives the line and the cause.
func Read(name string, r io.Reader) (*Model, error) {
	data, err := source.ReadAll(name, r)
	if err != nil {
		return nil, err
	}
	return wrap(ddsa.Read(name, data))
}

func wrap(m *model.Model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return (*Model)(model.Wrap(m)), nil
}

func (m *Model) working() *model.Model { return model.Unwrap((*model.Handle)(m)) }

// Name returns the name that the file gives the model, which may be empty.
func (m *Model) Name() string { return m.working().Name }

// Notes returns what the reader assumed or left out. Show them to whoever relies on a verdict.
func (m *Model) Notes() []string { return build.ReadingNotes(m.working()) }

// Properties returns the formulas that a DDSA file carries.
func (m *Model) Properties() []string {
	var texts []string
	for _, p := range m.working().Properties {
		texts = append(texts, p.Text)
	}
	return texts
}

// WithInit returns a copy of m with other initial values, given as in `x=3,status="open"`.
func (m *Model) WithInit(values string) (*Model, error) {
	return wrap(read.WithInit(m.working(), values))
}

// WithValues returns a copy of m in which string variables take only the listed values, given as in
// `result=positive,negative,size=S,M,L`. One with no initial value starts at its first.
func (m *Model) WithValues(lists string) (*Model, error) {
	return wrap(read.WithValues(m.working(), lists))
}

// WithFinal returns a copy of m with another final marking, given as in `packed,billed=2`.
// For a DDSA the list names the final states.
func (m *Model) WithFinal(marking string) (*Model, error) {
	return wrap(read.WithFinal(m.working(), marking))
}
