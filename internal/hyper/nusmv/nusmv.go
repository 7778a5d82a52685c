// Package nusmv reads NuSMV's synchronous models with finite types, and flattens them into a machine.
//
// What a word means depends on what is declared, anywhere in the file: `a[i]` may be one name, or an element of an
// array. So the text is read in three passes. The first finds the modules and where their parts start (modules.go).
// The second unfolds the instances, and declares their names (declare.go). The third reads the expressions of each
// instance in its own scope, straight into typed terms.
package nusmv

import (
	"fmt"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/source"
)

type reader struct {
	*scan.Scanner
	setting
	m         *machine.Machine
	modules   map[string]*module
	instances []*instance
	fullNames map[string]bool
	symbols   map[string]int64

	symbolic      map[*term.Expr]bool       // those that may be a symbol
	besideSymbols []*term.Expr              // integers that are compared with such, or mixed with them
	shared        map[*term.Expr]*term.Expr // hidden definitions, by what they stand for
	size, added   int                       // see unfold and grow
}

// setting is what the meaning of an expression depends on, besides its text.
type setting struct {
	scope  *instance
	next   bool // it stands within next(...)
	inType bool // ".." ends it
}

// Read fills m from its Source.
func Read(m *machine.Machine) error {
	language := scan.Language{
		Starts: "_", Continues: "$#-[].", Comments: true,
		Signs: []string{"<->", "->", "<=", ">=", "!=", ":=", ".."},
	}
	return scan.Run(m.Source, language, func(s *scan.Scanner) {
		r := &reader{
			Scanner: s, m: m, modules: map[string]*module{}, fullNames: map[string]bool{}, symbols: map[string]int64{},
			symbolic: map[*term.Expr]bool{}, shared: map[*term.Expr]*term.Expr{},
		}
		main := r.readModules()
		r.instantiate(main, main.name, "", nil)
		for _, in := range r.instances {
			r.readInstance(in)
		}
		r.refuseCircles()
		if e := m.NotBelow(machine.FirstSymbol, r.besideSymbols); e != nil {
			r.Fail(e.Span, "this may be past the limit of 60 bits for an integer that meets a symbol")
		}
	})
}

// visit has read go through the text from start on, and then comes back.
func (r *reader) visit(start scan.Token, there setting, read func()) {
	token, previous, indexing, here := r.Token, r.Previous, r.Indexing, r.setting
	r.Token, r.Indexing, r.setting = start, false, there
	r.Descend()
	read()
	r.Ascend()
	r.Token, r.Previous, r.Indexing, r.setting = token, previous, indexing, here
}

// unfold counts bytes of the model as it would be written without modules and arrays.
func (r *reader) unfold(at source.Span, bytes int) {
	r.size += bytes
	if r.size > source.MaxBytes {
		r.Fail(at, "with its modules and arrays unfolded, the model is past the limit of 64 MB")
	}
}

// maxAdded bounds the terms that stand for no text of their own.
const maxAdded = 1_000_000

// grow counts such terms.
func (r *reader) grow(at source.Span, terms int) {
	r.added += terms
	if r.added > maxAdded {
		r.Fail(at, "indices and operations on sets unfold into more cases than the limit of 1,000,000")
	}
}

func (r *reader) note(format string, args ...any) {
	r.m.Notes = append(r.m.Notes, fmt.Sprintf(format, args...))
}
