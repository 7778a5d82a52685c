// Package hyper checks HyperLTL and HyperQPTL, from texts in memory to a result. It opens no file of the user's.
package hyper

import (
	"bufio"
	"bytes"
	"slices"
	"unicode"

	"github.com/ada/ada/internal/hyper/formats"
	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Request is a whole check as plain data, which can travel to a worker.
type Request struct {
	Systems   []File         // one, or one for each trace quantifier
	Format    formats.Format // of all systems; if it is empty, each is recognised by its content
	Formula   *source.Text
	Reading   read.Options   // of the BPMN diagrams
	Overrides read.Overrides // of the DDSAs and nets
	Options
}

// File is a system as it was saved.
type File struct {
	Name string
	Data []byte
}

// Engine names a way to decide a problem.
type Engine string

// The engines.
const (
	Symbolic Engine = "symbolic"
	Explicit Engine = "explicit"
	Spot     Engine = "spot"
)

// Options steer a check. The zero Options let ada choose.
type Options struct {
	Engine    Engine
	NoWitness bool

	// These are for the engine Spot.
	Mode     string // an AutoHyper flag without its dashes: "comp", "incl-spot", "incl-rabit"...
	NoBisim  bool
	Simplify bool

	brief       bool // see CheckBriefly
	reduceAbove int  // so many markings, if it is set

	Log      func(line string)              `json:"-"`
	Progress func(phase string, states int) `json:"-"`
}

// Read reads the formula and the systems of r.
func (r *Request) Read() (*formula.Formula, []system.System, error) {
	f, err := formula.Parse(r.Formula)
	if err != nil {
		return nil, nil, err
	}
	systems := make([]system.System, len(r.Systems))
	for i, file := range r.Systems {
		for j, earlier := range r.Systems[:i] {
			if earlier.Name == file.Name && string(earlier.Data) == string(file.Data) {
				systems[i] = systems[j]
			}
		}
		if systems[i] == nil {
			systems[i], err = readSystem(file, r.Format, r.Reading)
			if err != nil {
				return nil, nil, err
			}
		}
	}
	return f, systems, override(systems, r.Overrides)
}

// override replaces each process among systems by one with the overrides.
func override(systems []system.System, o read.Overrides) error {
	if o == (read.Overrides{}) {
		return nil
	}
	var models []*model.Model
	for _, s := range systems {
		if p, ok := s.(*process.Process); ok && !slices.Contains(models, p.Model) {
			models = append(models, p.Model)
		}
	}
	if models == nil {
		where, given := setting.InFinal, o.Final
		if o.Init != "" {
			where, given = setting.InInitial, o.Init
		} else if o.Values != "" {
			where, given = setting.InValues, o.Values
		}
		return source.Errorf(systems[0].Name(), 0, "%s %.80q is for a DDSA or a net, and no system is one", where, given)
	}
	changed, err := o.ApplyToAll(models)
	for i, m := range changed {
		replacement := process.New(m)
		for j, s := range systems {
			if p, ok := s.(*process.Process); ok && p.Model == models[i] {
				systems[j] = replacement
			}
		}
	}
	return err
}

// ReadSystem reads a file in a format or, given "", in the one that its content shows.
func ReadSystem(file File, format formats.Format) (system.System, error) {
	return readSystem(file, format, read.Options{})
}

func readSystem(file File, format formats.Format, reading read.Options) (system.System, error) {
	if isProcess(file.Data) {
		if format != "" {
			return nil, source.Errorf(file.Name, 0, "this system is not in the format --%s; it looks like BPMN, PNML or DDSA JSON, which need no flag", format)
		}
		m, err := reading.Model(file.Name, file.Data)
		if err != nil {
			return nil, err
		}
		return process.New(m), nil
	}
	text, err := formats.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	m, err := formats.Machine(text, format)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// isProcess reports whether data starts as XML or JSON does. No other format can.
func isProcess(data []byte) bool {
	for text := bufio.NewReader(source.Unicode(bytes.NewReader(data))); ; {
		if first, _, err := text.ReadRune(); err != nil || !unicode.IsSpace(first) {
			return first == '<' || first == '{' || first == '['
		}
	}
}

// Problem reads r, and binds its formula to its systems.
func (r *Request) Problem() (*problem.Problem, error) {
	f, systems, err := r.Read()
	if err != nil {
		return nil, err
	}
	return problem.Bind(f, systems)
}
