// Package read reads a model from PNML or DDSA JSON.
// Whatever in a file changes behaviour is honoured, refused by name, or named in one of the model's notes.
package read

import (
	"bufio"
	"bytes"
	"strings"
	"unicode"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/ddsa"
	"github.com/ada/ada/internal/read/pnml"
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
			return pnml.Read(name, data)
		case first == '{' || first == '[':
			return ddsa.Read(name, data)
		case first == '\n':
			line++
		case !unicode.IsSpace(first):
			rest, _ := text.ReadString('\n')
			return nil, source.Errorf(name, line, `unknown format: neither PNML, which starts with "<", nor DDSA JSON, which starts with "{"; this starts with %.30q`,
				strings.TrimSpace(string(first)+rest))
		}
	}
}
