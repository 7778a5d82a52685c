package machine

import "github.com/ada/ada/internal/hyper/term"

func (m *Machine) ClearByIntervals(v int, e *term.Expr) bool {
	return newIntervals(m).clear(v, e)
}
