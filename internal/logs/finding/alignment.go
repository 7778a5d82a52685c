package finding

import "github.com/ada/ada/internal/model"

// Alignment is a cheapest way to explain a case by a run of the model.
type Alignment struct {
	Cost int
	// Worst is the cost of taking each event alone, and then the cheapest run that explains a case with no events.
	// It is NoCost if a limit kept that run from being found.
	Worst int
	Moves []Move // without the invisible transitions
}

// HasFitness reports whether the alignment's is known.
func (a *Alignment) HasFitness() bool { return a.Cost == 0 || a.Worst != NoCost }

// NoCost stands for a cost that isn't known.
const NoCost = -1

// Fitness is 1 for the cost 0, and 0 for the worst. For any other cost than 0, the worst must be known.
func Fitness(cost, worst int) float64 {
	if cost == 0 || worst == 0 {
		return 1
	}
	return float64(worst-cost) / float64(worst)
}

// Kind says who takes part in a move.
type Kind string

// The kinds of move.
const (
	Sync      Kind = "sync"
	LogMove   Kind = "log"
	ModelMove Kind = "model"
)

// Move is an event, a visible transition, or both.
type Move struct {
	Kind       Kind
	Activity   string
	Event      int  // its number, or -1 in a ModelMove
	Foreign    bool // the model has no visible transition of that name
	Line       int
	Transition *model.Transition // nil in a LogMove
	Values     []Difference
}

// Difference is a variable that a transition writes with another value than the log gives.
type Difference struct {
	Variable   string
	Log, Model string
	Boolean    bool
	Was        string // Log as people spell it
	Needs      string // the parts of the transition's guard or the bounds that the log's value breaks, if it does
}
