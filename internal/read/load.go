// Package read reads a model from PNML or DDSA JSON.
// Whatever in a file changes behaviour is honoured, refused by name, or named in one of the model's notes.
package read

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// Model reads PNML or DDSA JSON, which it tells apart by the first character. Messages call the file name.
func Model(name string, data []byte) (*model.Model, error) {
	if err := source.CheckSize(name, len(data)); err != nil {
		return nil, err
	}
	text, line := bufio.NewReader(source.Unicode(bytes.NewReader(data))), 1
	for {
		first, _, err := text.ReadRune()
		switch {
		case err != nil:
			return nil, source.Errorf(name, 1, "the file is empty; expected PNML or DDSA JSON")
		case first == '<':
			return PNML(name, data)
		case first == '{' || first == '[':
			return DDSA(name, data)
		case first == '\n':
			line++
		case !unicode.IsSpace(first):
			rest, _ := text.ReadString('\n')
			return nil, source.Errorf(name, line, `unknown format: neither PNML, which starts with "<", nor DDSA JSON, which starts with "{"; this starts with %.30q`,
				strings.TrimSpace(string(first)+rest))
		}
	}
}

// builder is what both readers share: the model so far, and the way out at the first fault.
type builder struct {
	*model.Model
	declared
	ignored listing
}

func newBuilder(file string) builder { return builder{Model: &model.Model{File: file}} }

func (b *builder) fail(line int, format string, args ...any) {
	source.Refuse(source.Errorf(b.File, line, format, args...))
}

func (b *builder) note(format string, args ...any) {
	b.Notes = append(b.Notes, fmt.Sprintf(format, args...))
}

// ignore records something unknown that is taken to have no effect.
func (b *builder) ignore(line int, what string) {
	b.ignored.add(what, fmt.Sprintf("%s (line %d)", what, line))
}

func (b *builder) finish() *model.Model {
	if len(b.ignored.items) > 0 {
		b.note("ignored, because ada doesn't know them: %s", &b.ignored)
	}
	b.Notes = append(b.Notes, assumedNote(b.Model)...)
	b.Link()
	return b.Model
}

// listing is a list for a note, with each key once.
type listing struct {
	seen  map[string]bool
	items []string
}

func (l *listing) add(key, item string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if !l.seen[key] {
		l.seen[key] = true
		l.items = append(l.items, item)
	}
}

func (l *listing) String() string {
	const shown = 12
	if len(l.items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(l.items[:shown], ", "), len(l.items)-shown)
	}
	return strings.Join(l.items, ", ")
}

// maxParts bounds the elements or values of a file, so that its tree stays within a few hundred megabytes.
const maxParts = 2_000_000

// quoted spells a user's text for a message, cut to a length that fits one.
// Every node has its name quoted before any fault is known, so plain text is spared the formatter.
func quoted(text string) string {
	if len(text) <= 80 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	return fmt.Sprintf("%.80q", text)
}
