// Package pnml reads data Petri nets as ProM, pm4py, WoPeD, PIPE, DPN Verifier and dpn-repair write them.
package pnml

import (
	"io"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/pnml"
	"github.com/ada/ada/internal/source"
)

// Read reads a net as a model whose control states are its markings. Errors and results call it name.
// What changes behaviour and can't be honoured is refused, with its line; see also the model's Notes.
func Read(name string, r io.Reader) (*dds.Model, error) {
	data, err := source.ReadAll(name, r)
	if err != nil {
		return nil, err
	}
	m, err := pnml.Read(name, data)
	if err != nil {
		return nil, err
	}
	return (*dds.Model)(model.Wrap(m)), nil
}
