// Package rewrite changes guards and removes transitions in the file of a model, and keeps every other byte.
package rewrite

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// File is the PNML or DDSA JSON from which a model was read.
type File struct {
	model   *model.Model
	text    string
	data    []byte
	format  format
	dialect dialect
}

// format knows where a kind of file has its transitions, each of which it takes by its index.
type format interface {
	guard(t int) string
	setGuard(t int, text string) splice
	remove(ts []int) []splice
}

// splice puts text in the place of a span.
type splice struct {
	source.Span
	text string
}

// Open returns the file that m was read from.
func Open(m *model.Model, data []byte) (f *File, err error) {
	defer source.Catch(&err)
	f = &File{model: m, data: data}
	text, err := io.ReadAll(source.Unicode(bytes.NewReader(data)))
	if err != nil {
		return nil, source.Unreadable(m.File, err)
	}
	f.text = string(text)
	if same, err := f.With(nil, nil); err != nil || !bytes.Equal(same, data) {
		return nil, source.Errorf(m.File, 0, "its encoding doesn't let ada write it back byte for byte; save it as UTF-8")
	}
	if m.Net {
		net := openPNML(m, data, f.text)
		f.format, f.dialect.writtenIsNew = net, net.hasInitialMarkings
	} else {
		f.format = openDDSA(f.text)
	}
	f.findDialect()
	return f, nil
}

// Guard returns t's guard as the file spells it, or "true" if it has none.
func (f *File) Guard(t *model.Transition) string {
	if text := f.format.guard(t.Index); strings.TrimSpace(text) != "" {
		return text
	}
	return expr.True.String()
}

// With returns the file with other guards for the transitions of some indexes, and without the removed ones.
func (f *File) With(guards map[int]string, removed []int) ([]byte, error) {
	var splices []splice
	for t, text := range guards {
		splices = append(splices, f.format.setGuard(t, text))
	}
	if len(removed) > 0 {
		splices = append(splices, f.format.remove(removed)...)
	}
	slices.SortFunc(splices, func(a, b splice) int { return a.From - b.From })
	var text bytes.Buffer
	done := 0
	for _, s := range splices {
		text.WriteString(f.text[done:max(done, s.From)] + s.text)
		done = s.To
	}
	text.WriteString(f.text[done:])
	return source.EncodeLike(f.data, text.Bytes())
}
