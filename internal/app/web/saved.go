package web

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/digest"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

const reportFrame = "page/report.html"

// Report gathers results for one HTML file that needs no server and no network.
type Report struct {
	Models   []json.RawMessage `json:"models"`
	Sections []section         `json:"sections"`

	// A report on a log has one of these in place of sections.
	Replay *digest.Replay `json:"replay,omitempty"`
	Rules  *digest.Rules  `json:"rules,omitempty"`
}

type section struct {
	File   string         `json:"file"`
	Model  int            `json:"model"` // in Models
	Result *result.Result `json:"result,omitempty"`
	Error  *source.Error  `json:"error,omitempty"`
	text   string
}

// AddModel takes what Describe returned for the model of the results that follow; nil if it returned an error.
func (r *Report) AddModel(description []byte) { r.Models = append(r.Models, description) }

// Add takes a result, or the error that stands in its place.
func (r *Report) Add(file string, answer *digest.Check, err error) {
	s := section{File: file, Model: len(r.Models) - 1}
	if err == nil {
		s.Result, s.text = answer.Result, answer.Text
		r.Sections = append(r.Sections, s)
		return
	}
	fault := source.Error{File: file, Message: err.Error()}
	if placed, ok := errors.AsType[*source.Error](err); ok {
		fault = *placed
	}
	fault.Message = flagtext.Spell(fault.Message)
	s.Error, s.text = &fault, report.Error(&fault)
	if n := len(r.Sections); n == 0 || r.Sections[n-1].text != s.text {
		r.Sections = append(r.Sections, s)
	}
}

// HTML returns the file. Where scripts don't run, as in a mail program's preview, it shows the results as text.
func (r *Report) HTML() ([]byte, error) {
	saved, err := json.Marshal(r) // it escapes <, so no name can end the script element
	if err != nil {
		return nil, err
	}
	style, script := asset("page/view.css")+asset("page/picture.css"), joinModules("report.js", map[string]bool{})
	policy := basePolicy + "; style-src " + hash(style) + "; script-src 'wasm-unsafe-eval' " + hash(script)
	libraries := ""
	for _, l := range r.libraries() {
		code := asset("page/third_party/" + l.script)
		libraries += "<template>" + html.EscapeString(asset("page/third_party/"+l.licence)) + "</template>\n<script>" + code + "</script>\n"
		policy += " " + hash(code)
	}
	return []byte(strings.NewReplacer(
		"{{.Policy}}", policy, "{{.Title}}", html.EscapeString(source.Printable(r.title()))+" · ada", "{{.Version}}", html.EscapeString(version.String()),
		"{{.Style}}", style, "{{.Text}}", html.EscapeString(r.text()), "{{.Saved}}", string(saved), "{{.Libraries}}", libraries, "{{.Script}}", script,
	).Replace(asset(reportFrame))), nil
}

// library draws the models whose description has a certain field. Its licence goes wherever it does.
type library struct{ field, script, licence string }

// libraries returns those that the report's pictures need.
func (r *Report) libraries() (needed []library) {
	for _, l := range []library{{"dot", "viz-global.js", "LICENSE-viz"}, {"bpmn", "bpmn-js.js", "LICENSE"}} {
		if slices.ContainsFunc(r.Models, func(model json.RawMessage) bool { return gjson.GetBytes(model, l.field).Exists() }) {
			needed = append(needed, l)
		}
	}
	return needed
}

func (r *Report) title() string {
	switch {
	case r.Replay != nil:
		return r.Replay.Log
	case r.Rules != nil:
		return r.Rules.Log
	case slices.ContainsFunc(r.Sections, func(s section) bool { return s.File != r.Sections[0].File }):
		return report.Count(len(r.Sections), "result")
	}
	return r.Sections[0].File
}

func (r *Report) text() string {
	switch {
	case r.Replay != nil:
		return r.Replay.String()
	case r.Rules != nil:
		return r.Rules.String()
	}
	var texts []string
	for _, s := range r.Sections {
		texts = append(texts, flagtext.Spell(s.text))
	}
	return strings.Join(texts, "\n")
}

// asset returns an embedded file as a browser reads it inline, which is what its hash must be of.
func asset(name string) string {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// joinModules puts a module and all that it imports into one, since an inline script can import nothing.
// So an import takes one line, and no two modules have the same name at their top level.
func joinModules(name string, joined map[string]bool) string {
	if joined[name] {
		return ""
	}
	joined[name] = true
	var script strings.Builder
	for line := range strings.Lines(asset("page/" + name)) {
		if _, path, found := strings.Cut(line, ` from "./`); found && strings.HasPrefix(line, "import ") {
			line = joinModules(strings.TrimSuffix(path, "\";\n"), joined)
		}
		script.WriteString(line)
	}
	return script.String()
}
