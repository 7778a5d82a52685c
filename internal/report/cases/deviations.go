package cases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ada/ada/internal/logs/finding"
)

// Deviation is the moves of a log's alignments that have a cost for the same reason.
type Deviation struct {
	Text         string // in the model's own words
	Cases, Times int
	Example      string // the first case with it, and where

	lastCase int
}

type deviationKey struct {
	kind                      finding.Kind
	foreign                   bool
	activity, variable, needs string
}

func (k deviationKey) text() string {
	name := quoted(k.activity)
	switch {
	case k.kind == finding.ModelMove:
		return name + " is missing from the log"
	case k.foreign:
		return name + " is not in the model"
	case k.kind == finding.LogMove:
		return name + " doesn't fit where it is"
	case k.needs != "":
		return name + " needs " + k.needs
	default:
		return name + " writes a value of " + k.variable + " that a later guard rules out"
	}
}

func (s *Summary) addAlignment(found *finding.Case) {
	a := found.Alignment
	s.Aligned++
	s.Cost += a.Cost
	s.worst += a.Worst
	if a.Worst == finding.NoCost {
		s.worst = finding.NoCost
	}
	for _, move := range a.Moves {
		key := deviationKey{kind: move.Kind, foreign: move.Foreign, activity: move.Activity}
		if move.Kind != finding.Sync {
			s.addDeviation(key, found, move, "")
		}
		for _, d := range move.Values {
			key.variable, key.needs = d.Variable, d.Needs
			s.addDeviation(key, found, move, d.Was)
		}
	}
}

func (s *Summary) addDeviation(key deviationKey, found *finding.Case, move finding.Move, was string) {
	d := s.deviations[key]
	if d == nil {
		d = &Deviation{Text: key.text(), Example: found.Name}
		if move.Kind != finding.ModelMove {
			d.Example += fmt.Sprintf(", line %d", move.Line)
		}
		if was != "" {
			d.Example += ", " + key.variable + " was " + was
		}
		s.deviations[key] = d
	}
	d.Times++
	if d.lastCase != s.Aligned {
		d.lastCase = s.Aligned
		d.Cases++
	}
}

// Deviations returns them all, the one in most cases first.
func (s *Summary) Deviations() []*Deviation {
	return slices.SortedFunc(maps.Values(s.deviations), func(x, y *Deviation) int {
		return cmp.Or(y.Cases-x.Cases, y.Times-x.Times, cmp.Compare(x.Text, y.Text), cmp.Compare(x.Example, y.Example))
	})
}
