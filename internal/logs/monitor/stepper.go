package monitor

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/verdict"
)

// stepper follows a formula that fits a network, with a machine for each case.
type stepper struct {
	*Log
	formula  *rules.Formula
	network  *network
	horizons []int
	vars     []*expr.Var

	current  *openCase[steppedCase]
	spare    []*workspace
	unpacked int // cases other than the current one that keep a workspace
	buffer   []byte
}

// workspace is all that a case remembers of its rows.
type workspace struct {
	machine *machine
	values  *rules.Valuation
}

type steppedCase struct {
	*workspace        // nil if it is packed
	packed     string // its values, then its machine
	settled    bool   // as a whole, when only that is reported
}

// roomForNodes caps the workspaces that stay unpacked, at about the 2 MB that a processor's cache holds.
// The others are packed into a few dozen bytes, which doubles the time for a row when cases interleave.
const roomForNodes = 5_000

func newStepper(l *Log, f *rules.Formula) *stepper {
	s := &stepper{Log: l, formula: f, network: newNetwork(f)}
	s.horizons = s.network.horizons(never)
	if l.options.PerCase {
		s.horizons = s.network.horizons(0)
	}
	for _, v := range l.program.Variables {
		s.vars = append(s.vars, v.Var)
	}
	return s
}

func (s *stepper) Flush() error { return nil }

func (s *stepper) Step(c *openCase[steppedCase], _ history.Time) error {
	if c.state.settled {
		return nil
	}
	s.switchTo(c)
	m := c.state.machine
	s.columns.advance(c.state.values)
	m.step(c.state.values)
	for steps, v := m.take(); v != verdict.Unknown; steps, v = m.take() {
		if err := s.give(c, steps, v); err != nil {
			return err
		}
	}
	if c.state.settled {
		s.release()
	}
	return nil
}

func (s *stepper) give(c *openCase[steppedCase], steps span, v verdict.Verdict) error {
	if s.options.PerCase {
		c.state.settled = true
		steps = span{c.steps - 1, c.steps - 1}
		if v == verdict.Unknown {
			steps = span{-1, -1}
		}
	}
	for step := steps.from; step <= steps.to; step++ {
		if err := s.report(Finding{Case: c.name, Step: step, Verdict: v, Kept: c.takeKept(s.Log)}); err != nil {
			return err
		}
	}
	return nil
}

func (s *stepper) End(c *openCase[steppedCase], closed bool) (err error) {
	if c.steps == 0 {
		return s.give(c, span{}, withoutSteps(s.formula, closed).Verdict)
	}
	if c.state.settled {
		return nil
	}
	s.switchTo(c)
	m := c.state.machine
	if closed {
		m.close()
	}
	for err == nil && !c.state.settled && m.given < m.length {
		steps, v := m.abandon()
		err = s.give(c, steps, v)
	}
	s.release()
	return err
}

// switchTo makes c the current case, and gives it a workspace.
func (s *stepper) switchTo(c *openCase[steppedCase]) {
	if c == s.current {
		return
	}
	if s.current != nil {
		s.putAside()
	}
	s.current = c
	if c.state.workspace != nil {
		s.unpacked--
		return
	}
	var w *workspace
	if last := len(s.spare) - 1; last >= 0 {
		w, s.spare = s.spare[last], s.spare[:last]
	} else {
		w = &workspace{newMachine(s.network, s.horizons), s.program.NewValuation()}
	}
	clear(w.values.Step)
	packed := c.state.packed
	if packed != "" {
		packed = w.values.Step.Unpack(packed, s.vars...)
	}
	w.machine.unpack(packed)
	c.state = steppedCase{workspace: w}
}

// putAside packs the current case if there is no room for it. One whose machine is too large to pack stays as it is.
func (s *stepper) putAside() {
	state, fits := &s.current.state, false
	if s.unpacked*len(s.network.nodes) >= s.room {
		s.buffer = state.values.Step.Pack(s.buffer[:0], s.vars...)
		s.buffer, fits = state.machine.pack(s.buffer)
	}
	if !fits {
		s.unpacked++
		return
	}
	state.packed = string(s.buffer)
	s.release()
}

// release frees the current case's workspace for another.
func (s *stepper) release() {
	if len(s.spare)*len(s.network.nodes) <= s.room {
		s.spare = append(s.spare, s.current.state.workspace)
	}
	s.current.state.workspace = nil
	s.current = nil
}
