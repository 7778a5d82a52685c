package read

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/bpmn"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// File is a file that has been loaded.
type File struct {
	Name string
	Data []byte
}

// Options say how a BPMN diagram is read. They change nothing for any other file.
type Options struct {
	Process        string // the id of a process whose model alone is wanted
	DeclaredWrites bool
	Tables         []File // DMN, for business rule tasks
}

// Document is a file with one part or more: a model, the models of a diagram, or decision tables.
type Document struct {
	Tables []*dmn.Table // nil unless it is DMN

	name    string
	models  []func() (*model.Model, error) // each is read once, when it is first wanted
	diagram *bpmn.File
}

// Open reads a file of any format. Messages call it name.
func (o Options) Open(name string, data []byte) (*Document, error) {
	d := &Document{name: name}
	err := source.CheckSize(name, len(data))
	if err != nil {
		return nil, err
	}
	switch KindOf(data) {
	case BPMN:
		err = d.readDiagram(data, o)
	case DMN:
		d.Tables, err = dmn.Read(name, data)
	default:
		d.models = append(d.models, sync.OnceValues(func() (*model.Model, error) { return netOrDDSA(name, data) }))
		_, err = d.Model(0)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Document) readDiagram(data []byte, o Options) (err error) {
	options := bpmn.Options{DeclaredWrites: o.DeclaredWrites}
	for _, file := range o.Tables {
		tables, _ := dmn.Read(file.Name, file.Data) // its own check tells its faults, and a note here says that a table is missing
		options.Tables = append(options.Tables, tables...)
	}
	d.diagram, err = bpmn.Read(d.name, data, options)
	if err != nil {
		return err
	}
	processes := d.diagram.Processes()
	for part, ids := range processes {
		if o.Process == "" || slices.Contains(ids, o.Process) {
			d.models = append(d.models, sync.OnceValues(func() (*model.Model, error) { return d.diagram.Model(part) }))
		}
	}
	if d.models == nil {
		return source.Errorf(d.name, 0, "%s unknown id %.80q; the file has %.300s", setting.InProcess, o.Process, strings.Join(slices.Concat(processes...), ", "))
	}
	return nil
}

// Parts counts the models or tables.
func (d *Document) Parts() int { return len(d.models) + len(d.Tables) }

// Model returns a part, counted from 0, as a model.
func (d *Document) Model(part int) (*model.Model, error) {
	switch {
	case d.Tables != nil:
		return nil, source.Errorf(d.name, 0, "this is DMN, and a decision table has no runs; it can only be checked for soundness")
	case part < 0 || part >= len(d.models):
		return nil, source.Errorf(d.name, 0, "the file has no model number %d", part+1)
	}
	return d.models[part]()
}

// Model reads the first model of a file. If there are more, a note says so.
func (o Options) Model(name string, data []byte) (*model.Model, error) {
	d, err := o.Open(name, data)
	if err != nil {
		return nil, err
	}
	m, err := d.Model(0)
	if err == nil && d.Parts() > 1 {
		var others []string
		for _, ids := range d.diagram.Processes()[1:] {
			others = append(others, ids[0])
		}
		m.Notes = append(m.Notes, fmt.Sprintf("only the first model, %s, is used, and not %.300s; %s", m.BPMN.Part, strings.Join(others, ", "), setting.ChooseProcess))
	}
	return m, err
}
