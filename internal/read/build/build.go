// Package build puts a model together for the readers of its formats: variables, guards, notes and refusals.
package build

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// Builder is what the readers share: the model so far, and the way out at the first fault.
type Builder struct {
	*model.Model
	declared
	ignored Listing
}

// New starts the model of a file.
func New(file string) Builder { return Builder{Model: &model.Model{File: file}} }

// Fail refuses the file. The reader defers source.Catch.
func (b *Builder) Fail(line int, format string, args ...any) {
	source.Refuse(source.Errorf(b.File, line, format, args...))
}

// Note adds a note to the model.
func (b *Builder) Note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

// Ignore records something unknown that is taken to have no effect.
func (b *Builder) Ignore(line int, what string) {
	b.ignored.Add(what, fmt.Sprintf("%s (line %d)", what, line))
}

// Finish returns the model, linked and with its last notes.
func (b *Builder) Finish() *model.Model {
	if b.ignored.Len() > 0 {
		b.Note("ignored, because ada doesn't know them: %s", &b.ignored)
	}
	b.noteUnwritten()
	b.Notes = append(b.Notes, AssumedNote(b.Model)...)
	b.Link()
	return b.Model
}

// Listing is a list for a note, with each key once.
type Listing struct {
	seen  map[string]bool
	items []string
}

// Len counts the items.
func (l *Listing) Len() int { return len(l.items) }

// Add lists an item, unless its key has one.
func (l *Listing) Add(key, item string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if !l.seen[key] {
		l.seen[key] = true
		l.items = append(l.items, item)
	}
}

func (l *Listing) String() string {
	const shown = 12
	if len(l.items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(l.items[:shown], ", "), len(l.items)-shown)
	}
	return strings.Join(l.items, ", ")
}

// Quoted spells a user's text for a message, cut to a length that fits one.
// Every node has its name quoted before any fault is known, so plain text is spared the formatter.
func Quoted(text string) string {
	if len(text) <= 80 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	return fmt.Sprintf("%.80q", text)
}
