package dd

import (
	"math"

	"github.com/ada/ada/internal/logic/expr"
)

// SetOrder puts vars first in every diagram, in that order and each before its twin. Other variables follow by age.
// It must come before any set is made.
func (s *Store) SetOrder(vars []*expr.Var) {
	s.levels = make(map[*expr.Var]int64, len(vars))
	for i, v := range vars {
		s.levels[v] = 2 * int64(i-len(vars))
	}
}

// Level is v's place in the order. A diagram tests lower levels first.
func (s *Store) Level(v *expr.Var) int64 {
	level, ordered := s.levels[v.Now()]
	switch {
	case !ordered:
		return v.Serial()
	case v.Primed:
		return level + 1
	}
	return level
}

// Level is that of the last variable of the axis.
func (a *Axis) Level() int64 { return a.last }

// Level is that of f's axis. True and False come after every level.
func (f *Node) Level() int64 {
	if f.Axis == nil {
		return math.MaxInt64
	}
	return f.Axis.last
}
