package result

import (
	"cmp"

	"github.com/ada/ada/internal/verdict"
)

// RepairFormat names the version of the JSON of Repairs.
const RepairFormat = "ada-repair/1"

// The values of Change.Kind.
const (
	Restrict = "restrict"
	Extend   = "extend"
	Replace  = "replace"
	Remove   = "remove"
)

// Repairs answers the question how to make one model sound. Its verdict holds if there is a repair or
// the model needs none, and is violated if no change of guards can help.
type Repairs struct {
	Format  string          `json:"format"`
	Model   string          `json:"model"`
	Verdict verdict.Verdict `json:"verdict"`
	Reason  string          `json:"reason,omitempty"` // why there is no repair
	*Fit                    // of the model as it is
	Repairs []Repair        `json:"repairs"` // the best first
	Notes   []string        `json:"notes"`
	Version string          `json:"version,omitempty"`
	Options Options         `json:"options,omitzero"`
}

// Repair is a list of changes after which the model is sound.
type Repair struct {
	Changes []Change `json:"changes"`
	*Fit
}

// Fit says how well a model suits a log.
type Fit struct {
	Cases    int `json:"cases"`
	Fits     int `json:"fits"`
	Finished int `json:"may_be_finished"` // the cases that fit, and can end in a final state with no further event
}

// Compare puts the better fit first.
func (f Fit) Compare(g Fit) int { return cmp.Or(g.Fits-f.Fits, g.Finished-f.Finished) }

// Change gives a transition another guard, or removes it. Guards are spelt as the file has them.
type Change struct {
	Kind       string `json:"kind"`
	Transition string `json:"transition"` // its id, or its name in a DDSA
	Name       string `json:"name"`
	Line       int    `json:"line"`
	Was        string `json:"was"`
	Guard      string `json:"guard"` // "false" if the transition is removed
	Cures      string `json:"cures"` // the problem, in words
}
