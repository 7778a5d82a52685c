// Package formats reads AutoHyper's three formats of systems.
package formats

import (
	"bytes"
	"strings"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/nusmv"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/source"
)

// Format is a way to write a system.
type Format string

// The formats, named as their flags are.
const (
	Explicit Format = "explicit"
	NuSMV    Format = "nusmv"
	Program  Format = "bp"
)

// Decode is source.Decode, but leaves bytes that are not UTF-8 to the scanner, which takes them in comments.
func Decode(name string, data []byte) (*source.Text, error) {
	body, err := source.ReadAll(name, source.Unicode(bytes.NewReader(data)))
	return &source.Text{File: name, Line: 1, Body: string(body)}, err
}

// Detect returns the format that text starts in, or "".
func Detect(text *source.Text) (format Format) {
	// Text that can't be scanned is in no format.
	_ = scan.Run(text, scan.Language{Starts: "_", Comments: true}, func(s *scan.Scanner) {
		switch declares := s.Kind == scan.Name && s.Peek(1).Text == ":"; {
		case declares && s.Text == "Variables" && s.Peek(2).Kind != scan.Number:
			format = Explicit
		case declares:
			format = Program
		case strings.EqualFold(s.Text, "MODULE") || s.Text == "VAR":
			format = NuSMV
		}
	})
	return format
}

// Machine reads text in a format or, given "", in the one that it starts in.
func Machine(text *source.Text, format Format) (*machine.Machine, error) {
	found := Detect(text)
	if format == "" {
		format = found
	} else if found != "" && found != format {
		return nil, source.Errorf(text.File, 0, "this system is not in the format --%s; it looks like --%s", format, found)
	}
	m := &machine.Machine{Source: text}
	var err error
	switch format {
	case Explicit:
		err = readExplicit(m)
	case NuSMV:
		err = nusmv.Read(m)
	case Program:
		err = readProgram(m)
	default:
		err = source.Errorf(text.File, 0, `this is no system that ada knows: a NuSMV model starts with "MODULE main", `+
			`an explicit system with "Variables:", a Boolean program with a declaration such as "h : 1;", DDSA JSON with "{" and PNML or BPMN with "<"`)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// names finds the slots of a machine that is being read.
type names map[string]int

func (n names) hint(name string, m *machine.Machine) string {
	var known []string
	for _, slot := range m.Slots {
		if !slot.Hidden {
			known = append(known, slot.Name)
		}
	}
	return source.Hint(name, known)
}

// declare adds a slot to m.
func (n names) declare(s *scan.Scanner, m *machine.Machine, at source.Span, slot machine.Slot) {
	if _, taken := n[slot.Name]; taken {
		s.Fail(at, "%q is declared twice", slot.Name)
	}
	if len(m.Slots) == machine.MaxVariables {
		s.Fail(at, "more variables than the limit of 100,000")
	}
	n[slot.Name] = len(m.Slots)
	m.Slots = append(m.Slots, slot)
}
