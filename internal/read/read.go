// Package read reads models from PNML, DDSA JSON or BPMN, and decision tables from DMN.
// Whatever in a file changes behaviour is honoured, refused by name, or named in one of the model's notes.
package read

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
	"strings"
	"unicode"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/ddsa"
	"github.com/ada/ada/internal/read/pnml"
	"github.com/ada/ada/internal/source"
)

// Model reads PNML, DDSA JSON, or the first model of a BPMN diagram. Messages call the file name.
func Model(name string, data []byte) (*model.Model, error) { return Options{}.Model(name, data) }

// Kind is the format of a file.
type Kind uint8

// The formats.
const (
	NetOrDDSA Kind = iota // or none that ada knows
	BPMN
	DMN
)

// KindOf tells a format by the file's root element. BPMN and DMN share its name, and differ in its namespace.
func KindOf(data []byte) Kind {
	decoder := xml.NewDecoder(source.Unicode(bytes.NewReader(data)))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		root, isRoot := token.(xml.StartElement)
		text, _ := token.(xml.CharData)
		switch space := strings.ToLower(root.Name.Space); {
		case err != nil || len(bytes.TrimSpace(text)) > 0 || isRoot && root.Name.Local != "definitions":
			return NetOrDDSA
		case !isRoot:
		case strings.Contains(space, "dmn") || !strings.Contains(space, "bpmn") && bytes.Contains(data, []byte("decisionTable")):
			return DMN
		default:
			return BPMN
		}
	}
}

// netOrDDSA tells the two apart by the first character.
func netOrDDSA(name string, data []byte) (*model.Model, error) {
	text, line := bufio.NewReader(source.Unicode(bytes.NewReader(data))), 1
	for previous := ' '; ; {
		first, _, err := text.ReadRune()
		switch {
		case err != nil:
			return nil, source.Errorf(name, 1, "the file is empty; expected PNML, DDSA JSON, BPMN or DMN")
		case first == '<':
			return pnml.Read(name, data)
		case first == '{' || first == '[':
			return ddsa.Read(name, data)
		case first == '\r' || first == '\n' && previous != '\r':
			line++
		case !unicode.IsSpace(first):
			rest, _ := text.ReadString('\n')
			return nil, source.Errorf(name, line, `unknown format: neither PNML, BPMN or DMN, which start with "<", nor DDSA JSON, which starts with "{"; this starts with %.30q`,
				strings.TrimSpace(string(first)+rest))
		}
		previous = first
	}
}
