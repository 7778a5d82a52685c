// Package sarif writes the problems of models in SARIF 2.1.0, which code hosts show beside the lines of a change.
package sarif

import (
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/ada/ada/internal/source"
)

// Log gathers the findings of one call.
type Log struct {
	findings []Finding
	failures []Finding // of files that could not be checked
}

// Add lists findings.
func (l *Log) Add(findings ...Finding) { l.findings = append(l.findings, findings...) }

// Fail records that a file got no result. One that was refused is a finding too, so that it shows at its line.
func (l *Log) Fail(file string, err error, spell func(string) string) {
	f := Finding{Rule: refused, Level: errorLevel, File: file, Message: spell(err.Error())}
	if refusal, ok := errors.AsType[*source.Error](err); ok {
		f.Message = spell(refusal.Message)
		if refusal.File != "" {
			f.File, f.Line = refusal.File, refusal.Line
		}
		if slices.Contains(l.failures, f) {
			return
		}
		l.Add(f)
	}
	l.failures = append(l.failures, f)
}

type object = map[string]any

func text(message string) object { return object{"text": message} }

// Write writes the log as that of a version of ada.
func (l *Log) Write(w io.Writer, version string) error {
	var ids []string
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, f := range l.findings {
		if !slices.Contains(ids, f.Rule) {
			ids, rules = append(ids, f.Rule), append(rules, object{"id": f.Rule, "shortDescription": text(descriptions[f.Rule])})
		}
		results = append(results, object{
			"ruleId": f.Rule, "ruleIndex": slices.Index(ids, f.Rule), "level": f.Level, "message": text(escape(f.Message)), "locations": f.locations(),
		})
	}
	for _, f := range l.failures {
		notifications = append(notifications, object{"level": f.Level, "message": text(escape(f.Message)), "locations": f.locations()})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "ada", "version": version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": l.failures == nil, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	})
}

func (f Finding) locations() []object {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(f.File))}
	if filepath.IsAbs(f.File) {
		uri.Scheme = "file"
	}
	location := object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": object{"startLine": max(f.Line, 1)}}}
	if f.Element != "" {
		location["logicalLocations"] = []object{{"name": f.Element, "kind": "element"}}
	}
	return []object{location}
}
