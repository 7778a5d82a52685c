// Package events reads an event log as a model sees it: cases of events, each with the transitions that it may take
// and the values that it gives.
package events

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
)

// Event is an event that is not skipped.
type Event struct {
	finding.Event
	Takes *Activity
	// Values are those of Takes.Gives, as a kleene.Row packs them.
	Values string
}

// Activity is the visible transitions of one name.
type Activity struct {
	Number      int
	Name        string
	Transitions []*model.Transition // none in the one activity that stands for all names which the model lacks
	Writes      []*expr.Var         // primed
	Gives       []*expr.Var         // the alphabet's Inputs, then Writes
}

// Alphabet is what a model can take from a log. It is read-only.
type Alphabet struct {
	Model *model.Model
	// Inputs are the variables that are read and never written. An event gives the latest value of each in its case.
	Inputs []*expr.Var

	noInputs   string
	activities []*Activity // by number; the first has no transition
	named      map[string]*Activity
	phased     map[string][]phase // by the name before the plus sign
}

// phase is an activity that is named Name+lifecycle, as ProM mines them.
type phase struct {
	lifecycle string
	*Activity
}

// NewAlphabet returns the alphabet of a model, of which guards and the property read some variables.
func NewAlphabet(m *model.Model, reads []*expr.Var) *Alphabet {
	a := &Alphabet{Model: m, Inputs: slices.Clone(reads), activities: []*Activity{{}}, named: map[string]*Activity{}, phased: map[string][]phase{}}
	for _, t := range m.Transitions {
		a.Inputs = slices.DeleteFunc(a.Inputs, func(v *expr.Var) bool { return slices.Contains(t.Writes, v) })
		if t.Invisible {
			continue
		}
		activity := a.add(Name(t.Name))
		activity.Transitions = append(activity.Transitions, t)
		for _, v := range t.Writes {
			activity.Writes = append(activity.Writes, v.Next())
		}
	}
	for _, activity := range a.activities {
		activity.Writes = expr.SortVars(activity.Writes)
		activity.Gives = slices.Concat(a.Inputs, activity.Writes)
	}
	a.noInputs = string(kleene.NewRow(len(m.Vars)).Pack(nil, a.Inputs))
	return a
}

func (a *Alphabet) add(name string) *Activity {
	if known := a.named[name]; known != nil {
		return known
	}
	activity := &Activity{Number: len(a.activities), Name: name}
	a.activities, a.named[name] = append(a.activities, activity), activity
	if plus := strings.LastIndexByte(name, '+'); plus > 0 {
		stem, in := strings.TrimSpace(name[:plus]), phase{strings.TrimSpace(name[plus+1:]), activity}
		a.phased[stem] = append(a.phased[stem], in)
		a.phased[name] = append(a.phased[name], in) // a log may have the lifecycle in its names too
	}
	return activity
}

// Name returns the name of an activity with its white space trimmed and collapsed. It shares no memory with text.
func Name(text string) string { return strings.Clone(strings.Join(strings.Fields(text), " ")) }

// Names lists the activities' names.
func (a *Alphabet) Names() (names []string) {
	for _, activity := range a.activities[1:] {
		names = append(names, activity.Name)
	}
	slices.Sort(names)
	return names
}

// inPhase returns the activity Name+lifecycle, or nil.
func (a *Alphabet) inPhase(name, lifecycle string) *Activity {
	for _, p := range a.phased[name] {
		if strings.EqualFold(p.lifecycle, lifecycle) {
			return p.Activity
		}
	}
	return nil
}

// Foreign returns the activity that stands for all the names which the model lacks.
func (a *Alphabet) Foreign() *Activity { return a.activities[0] }

// NoInputs returns the packed Inputs of a case that gives none.
func (a *Alphabet) NoInputs() string { return a.noInputs }
