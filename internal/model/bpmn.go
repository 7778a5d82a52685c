package model

import (
	"cmp"

	"github.com/ada/ada/internal/logic/expr"
)

// BPMN is the diagram that a net was translated from. No place of such a net ever holds two tokens.
type BPMN struct {
	Process string // the id of its first process
	Part    string // tells it from the file's other models, as in `process "Billing"`; empty if there is none
	Nodes   []*Node
	Flows   []*Flow

	Places []PlaceOrigin               // by index
	Steps  map[string]TransitionOrigin // by id

	// Marks and Completes have the places and the transitions for which an element's name, or its id, stands in a property.
	Marks     map[string][]int
	Completes map[string][]int

	logged map[int]int // the visible twin of a transition; see ForLogs
}

// Node is an activity, an event or a gateway.
type Node struct {
	ID      string
	Name    string // with its white space collapsed; may be empty
	Kind    string // its XML element, as in "userTask"
	Line    int
	Process string
	Scope   *Node // the subprocess that it is in, or nil
	In, Out []*Flow

	// Leaders lead to it other than by a flow: links and throws, or else, if it has no flow either, its activity or scope.
	Leaders   []*Node
	Escalates bool        // it throws an escalation
	Awaits    []*Node     // the senders of the messages for which it waits
	Writes    []*expr.Var // when it completes
}

// Label is the node's name, or else its id.
func (n *Node) Label() string { return cmp.Or(n.Name, n.ID) }

// Flow is a sequence flow.
type Flow struct {
	ID, Name       string
	Line           int
	Source, Target *Node
	Condition      *expr.Formula // nil if it has none that ada reads
	Default, Free  bool
}

// PlaceOrigin says what a token on a place means.
type PlaceOrigin struct {
	Node   *Node // in or before which the token is; nil if it only records something, such as a message
	Flow   *Flow
	Within int  // a place that is marked whenever this one is, such as that of its subprocess, or -1
	Fault  Role // if a run has ended here: Gap, PossibleGap or SecondToken
}

// TransitionOrigin says what a transition does in the diagram.
type TransitionOrigin struct {
	Role Role
	Node *Node // nil for a step of a whole process
	Flow *Flow // of SecondToken and Overlap
}

// Role is the part that a transition plays.
type Role uint8

// The roles.
const (
	Internal    Role = iota // a step that the diagram doesn't show
	Starts                  // an activity
	Completes               // an activity completes, or another node fires
	Gap                     // no flow can be taken, with usual values
	PossibleGap             // no flow can be taken
	SecondToken             // the flow would get one
	Overlap                 // an exclusive gateway takes the flow, though a later one is true too
)

// Shown returns k without the places that its other tokens imply.
func (b *BPMN) Shown(k Marking) Marking {
	tokens := map[int]int{}
	for p, n := range k.All() {
		tokens[p] = n
	}
	for p := range k.All() {
		delete(tokens, b.Places[p].Within)
	}
	return NewMarking(tokens)
}

// completions returns the transitions for which the name of an element stands.
func (b *BPMN) completions(name string, all []*Transition) (named []*Transition) {
	for _, i := range b.Completes[name] {
		named = append(named, all[i])
		if twin, ok := b.logged[i]; ok {
			named = append(named, all[twin])
		}
	}
	return named
}
