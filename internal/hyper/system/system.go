// Package system is what a trace quantifier ranges over.
package system

import (
	"context"
	"errors"
	"fmt"

	"github.com/ada/ada/internal/logic/expr"
)

// System is a transition system, whose traces are its infinite paths.
// A list of observed variables holds, in order, the indices in Vars of those that a formula reads.
type System interface {
	// Name is the system's file, for messages.
	Name() string
	Vars() []Var
	// Validate returns a *source.Error if a run can reach a fault in something that observed depends on.
	// If it can't tell, it returns an ErrUndecided. No engine's verdict counts until it is settled.
	Validate(ctx context.Context, observed []int) error
	// Unfold returns the states on traces as far as observed depends on them, or an ErrUndecided. It lists none yet.
	Unfold(observed []int) (Graph, error)
	// Extend gives a run the variables that it lacks, as far as it can. It may unroll the loop a whole number of times.
	Extend(ctx context.Context, run *Run) (*Run, error)
	// Replay fails unless the system can take run. It shares no evaluation with Unfold.
	Replay(run *Run) error
}

// Var is something that has a value in each state.
type Var struct {
	Name    string
	Type    expr.Type
	Hidden  bool // no formula can name it and no witness lists it, as with a program counter
	Label   bool // it is Hidden, but a witness shows it as the name of the state
	Action  bool // a witness shows it as the activity that led to the state
	Symbol  bool // its values are integers, some of which stand for a machine's Symbols
	Derived bool // it follows from the others, so a witness shows it only if the formula reads it
	Coded   bool // a Graph gives codes for its values, as it must for all but Booleans and integers of 64 bits
}

// State is a state of a Graph. States are numbered from 0 as they are met.
type State = int32

// Choice is a set of states from which a trace takes its next, numbered likewise. Unfold gives no empty one.
// States that have the same successors should share one Choice: engines then treat them as one once they are read.
type Choice = int32

// Graph is the states of a System, listed on demand. It serves one goroutine.
// Its methods return a *source.Error for a fault of the system, and an ErrUndecided if there is too much to list.
type Graph interface {
	// Start returns the initial states, or ErrNoTrace. From now on the graph reports its longer tasks to meter.
	Start(meter Meter) (Choice, error)
	// After returns the successors of s.
	After(s State) (Choice, error)
	// Members lists c. The caller must not change the list.
	Members(c Choice) ([]State, error)
	// Read puts the value in s of each variable in vars, which must be observed ones, at the same place in values.
	Read(s State, vars []int, values []int64) error
	// Decode returns the value behind what Read gave for the variable v.
	Decode(v int, code int64) expr.Value
	// Run returns a path as a Run.
	Run(path []State, loop int) (*Run, error)
}

// Meter hears of work, in units of roughly 50 ns. An error from it ends that work.
type Meter func(work int) error

// Until returns a Meter that ends work when ctx does.
func Until(ctx context.Context) Meter { return func(int) error { return ctx.Err() } }

// ErrNoTrace says that a system has no infinite path.
var ErrNoTrace = errors.New("the system has no trace")

// ErrUndecided is wrapped by the error of a method or an engine that doesn't apply or has met a limit.
// Another engine may still decide.
var ErrUndecided = errors.New("undecided")

type undecided string

func (u undecided) Error() string { return string(u) }
func (undecided) Unwrap() error   { return ErrUndecided }

// Undecidedf returns an ErrUndecided whose text is the reason.
func Undecidedf(format string, args ...any) error { return undecided(fmt.Sprintf(format, args...)) }

// Reachable calls visit once on each state that g can reach, nearest first.
func Reachable(meter Meter, g Graph, visit func(State) error) error {
	start, err := g.Start(meter)
	if err != nil {
		return err
	}
	var states, choices bitset
	choices.add(start)
	for queue := []Choice{start}; len(queue) > 0; queue = queue[1:] {
		members, err := g.Members(queue[0])
		if err != nil {
			return err
		}
		for _, s := range members {
			if !states.add(s) {
				continue
			} else if err := meter(12); err != nil {
				return err
			}
			next, err := g.After(s)
			if err == nil {
				err = visit(s)
			}
			if err != nil {
				return err
			}
			if choices.add(next) {
				queue = append(queue, next)
			}
		}
	}
	return nil
}

type bitset []uint64

func (b bitset) has(n int32) bool { return int(n>>6) < len(b) && b[n>>6]>>(n&63)&1 == 1 }

// add reports whether n is new.
func (b *bitset) add(n int32) bool {
	for int(n>>6) >= len(*b) {
		*b = append(*b, 0)
	}
	word, bit := &(*b)[n>>6], uint64(1)<<(n&63)
	fresh := *word&bit == 0
	*word |= bit
	return fresh
}
