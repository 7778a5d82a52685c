package web

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/hyper/formats"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/source"
)

// recognition says where on the page a file belongs.
type recognition struct {
	Kind       string   `json:"kind"`
	Properties []string `json:"properties,omitempty"`
}

// kindsByEnding are the endings that settle what a file is.
var kindsByEnding = map[string]string{
	".hq": "formula", ".properties": "properties", ".rules": "rules", ".decl": "rules", ".smv": "system", ".bp": "system",
	".xes": "log", ".csv": "log", ".tsv": "log", ".jsonl": "log", ".ndjson": "log", ".gz": "log",
}

// kindsByStart tell the other files by how they start, after any comments. The first that matches counts.
var kindsByStart = []struct{ kind, pattern string }{
	{"log", `<(\w+:)?log[\s>]`},
	{"model", `<|\[|\{(?s:.*)"(states|transitions)"\s*:`},
	{"log", `\{.*\}[ \t]*\n\s*\{`},
	{"model", `\{`},
	{"formula", `(forall|exists)\s`},
	{"system", `(?i:module)\s|VAR\s`},
	{"rules", `[^\n]*:=|activity\s|[A-Z][\w -]*\[[^\]\n]*\]\s*\|`},
	{"log", `[^\n]*(?i:concept:name)`},
	{"properties", `[AE] ?[AEFGX(<\[!]+[ (]`},
}

const comments = `^(?:\s+|(?:#|--|//).*|<\?(?s:.*?)\?>|<!--(?s:.*?)-->|<!DOCTYPE[^>]*>)*`

// table is a header and a row, with the same separator.
const table = `^.*,.*\n.*,|^.*;.*\S.*\n.*;.*\S|^.*\t.*\n.*\t`

// startLength is as much of a file as tells its kind.
const startLength = 32 << 10

// kindOf compiles its patterns at each call, so that they don't slow the start of ada.
func kindOf(name string, data []byte) string {
	ending := strings.ToLower(path.Ext(name))
	if kind := kindsByEnding[ending]; kind != "" {
		return kind
	}
	data = data[:min(len(data), startLength)]
	if kind := map[read.Kind]string{read.BPMN: "bpmn", read.DMN: "dmn"}[read.KindOf(data)]; kind != "" {
		return kind
	}
	text := decoded(name, data)
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.Body)
	rest := lines[len(regexp.MustCompile(comments).FindString(lines)):]
	for _, start := range kindsByStart {
		if regexp.MustCompile(`^(?:` + start.pattern + `)`).MatchString(rest) {
			return start.kind
		}
	}
	switch {
	case formats.Detect(text) != "":
		return "system"
	case regexp.MustCompile(`^\.(a?pnmlx?|json|xml|bpmn|dmn)$`).MatchString(ending) && rest != "":
		return "model" // its reader will say what is wrong
	case regexp.MustCompile(table).MatchString(rest):
		return "log"
	}
	return "unknown"
}

func decoded(name string, data []byte) *source.Text {
	body, _ := io.ReadAll(source.Unicode(bytes.NewReader(data))) // memory can always be read
	return &source.Text{File: name, Line: 1, Body: string(body)}
}

// recognise needs no worker, so it takes no place in the queue.
func (s *Server) recognise(w http.ResponseWriter, r *http.Request) {
	in := &body{server: s}
	defer in.release()
	var file rawFile
	var found recognition
	err := s.receive(w, r, in, &file)
	if err == nil {
		found, err = file.recognise()
	}
	if err != nil {
		s.fail(plainAnswer{w}, r, err)
		return
	}
	reply(w, http.StatusOK, plainLine(found))
}

func (f *rawFile) recognise() (found recognition, err error) {
	data, err := f.data()
	if err != nil {
		return found, err
	}
	found.Kind = kindOf(f.Name, data)
	if found.Kind == "properties" {
		found.Properties, err = propertiesOf(decoded(f.Name, data))
	}
	return found, err
}

func propertiesOf(file *source.Text) (properties []string, err error) {
	formulas, err := check.Properties(file)
	for _, formula := range formulas {
		properties = append(properties, formula.Body)
	}
	return properties, err
}
