package result

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Diagram is a configuration map as a graph of shared if-then-else nodes, for a net with too many markings to list.
// It has Holds if the map is exact, else AtLeast and AtMost. They mean something only where States is true.
type Diagram struct {
	// Tests are trees as in a Condition, with one more leaf: {"tokens": ID} counts the tokens on a place.
	Tests []json.RawMessage `json:"tests"`
	// Nodes lead only to nodes before them.
	Nodes []Node `json:"nodes"`

	States  Branch  `json:"states"` // true for the control states, and false for every other marking
	Holds   *Branch `json:"holds,omitempty"`
	AtLeast *Branch `json:"at_least,omitempty"`
	AtMost  *Branch `json:"at_most,omitempty"`

	// Text is Holds for people, as a formula over tokens and data, if that is short.
	Text string `json:"text,omitempty"`

	// StateNames are the states of a DDSA. Each counts as a place with its name as the id.
	StateNames []string `json:"state_names,omitempty"`
}

// Node goes on at Then where the test with the index If is true, and otherwise at Else.
type Node struct {
	If   int    `json:"if"`
	Then Branch `json:"then"`
	Else Branch `json:"else"`
}

// UnmarshalJSON refuses a diagram with no states, which would else stand for those of its first node.
func (d *Diagram) UnmarshalJSON(data []byte) error {
	type fields Diagram
	read := fields{States: absent}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	if read.States == absent {
		return errors.New(`the diagram has no "states"`)
	}
	*d = Diagram(read)
	return nil
}

// UnmarshalJSON refuses a node that lacks a part, which would else be 0.
func (n *Node) UnmarshalJSON(data []byte) error {
	type fields Node
	read := fields{If: -1, Then: absent, Else: absent}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	if read.If < 0 || read.Then == absent || read.Else == absent {
		return errors.New(`a node needs "if", "then" and "else"`)
	}
	*n = Node(read)
	return nil
}

// Branch is False, True, or the index of a node. In JSON it is a Boolean or a number.
type Branch int

// The branches that end a walk through a diagram.
const (
	False Branch = -2
	True  Branch = -1
)

const absent Branch = -3

// MarshalJSON writes the Boolean or the index.
func (b Branch) MarshalJSON() ([]byte, error) {
	if b < 0 {
		return strconv.AppendBool(nil, b == True), nil
	}
	return strconv.AppendInt(nil, int64(b), 10), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (b *Branch) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "true":
		*b = True
	case "false":
		*b = False
	default:
		index, err := strconv.ParseUint(string(data), 10, 31)
		if err != nil {
			return fmt.Errorf("a branch must be true, false or the index of a node, not %.20s", data)
		}
		*b = Branch(index)
	}
	return nil
}

// DiagramBuilder makes a Diagram from the leaves up, with each test and each node once.
type DiagramBuilder struct {
	diagram Diagram
	places  map[*expr.Var]string
	tests   map[string]int
	nodes   map[Node]Branch
}

// NewDiagramBuilder starts a diagram of m. In its tests, the variable tokens[p] counts the tokens on the place p.
func NewDiagramBuilder(m *model.Model, tokens []*expr.Var) *DiagramBuilder {
	b := &DiagramBuilder{
		diagram: Diagram{Tests: []json.RawMessage{}, Nodes: []Node{}},
		places:  map[*expr.Var]string{}, tests: map[string]int{}, nodes: map[Node]Branch{},
	}
	for i, p := range m.Places {
		id := p.ID
		if !m.Net {
			id = p.Name
			b.diagram.StateNames = append(b.diagram.StateNames, id)
		}
		b.places[tokens[i]] = id
	}
	return b
}

// If returns the branch that goes on at then where test holds, and elsewhere at otherwise.
func (b *DiagramBuilder) If(test *expr.Formula, then, otherwise Branch) Branch {
	if then == otherwise {
		return then
	}
	node := Node{If: b.indexOf(test), Then: then, Else: otherwise}
	branch, ok := b.nodes[node]
	if !ok {
		branch = Branch(len(b.diagram.Nodes))
		b.nodes[node] = branch
		b.diagram.Nodes = append(b.diagram.Nodes, node)
	}
	return branch
}

func (b *DiagramBuilder) indexOf(test *expr.Formula) int {
	tree := test.TreeWithTokens(b.places)
	index, ok := b.tests[string(tree)]
	if !ok {
		index = len(b.diagram.Tests)
		b.tests[string(tree)] = index
		b.diagram.Tests = append(b.diagram.Tests, tree)
	}
	return index
}

// Diagram returns the map with these control states and bounds. It is exact if the bounds are the same branch.
func (b *DiagramBuilder) Diagram(states, atLeast, atMost Branch) *Diagram {
	d := b.diagram
	d.States = states
	if atLeast == atMost {
		d.Holds = &atLeast
	} else {
		d.AtLeast, d.AtMost = &atLeast, &atMost
	}
	return &d
}
