// Package bpmn reads BPMN 2.0 diagrams as Camunda, Flowable, Activiti, Kogito, Signavio and bpmn.io save them.
// The other packages take their models as they take a net, and speak of the diagram's own elements.
package bpmn

import (
	"io"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/dmn"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/bpmn"
	tables "github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/source"
)

// Options say what the nodes of a diagram write. With the zero Options, a task may write any value to any variable.
type Options struct {
	// DeclaredWrites limits a task to the variables that its output parameters, form fields and result variable name.
	DeclaredWrites bool
	// Tables are those that business rule tasks may call.
	Tables []*dmn.Table
}

// Read returns a model for each group of processes that message flows join, in the file's order.
// Errors and results call the file name. No script in it is run. What ada assumes is in each model's Notes.
func Read(name string, r io.Reader, o Options) ([]*dds.Model, error) {
	data, err := source.ReadAll(name, r)
	if err != nil {
		return nil, err
	}
	options := bpmn.Options{DeclaredWrites: o.DeclaredWrites}
	for _, t := range o.Tables {
		options.Tables = append(options.Tables, tables.Unwrap((*tables.Handle)(t)))
	}
	file, err := bpmn.Read(name, data, options)
	if err != nil {
		return nil, err
	}
	var models []*dds.Model
	for part := range file.Processes() {
		m, err := file.Model(part)
		if err != nil {
			return nil, err
		}
		models = append(models, (*dds.Model)(model.Wrap(m)))
	}
	return models, nil
}
