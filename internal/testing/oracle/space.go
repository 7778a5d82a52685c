// Package oracle checks small models by listing their configurations, and draws random ones, for the tests of
// the real engines. It is written to be plainly right, is slow, and shares no code with them.
package oracle

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Config is a control state with a value for each variable.
type Config struct {
	Marking model.Marking
	Values  expr.Values
}

// Edge is a step between two configurations of a Space, by their numbers.
type Edge struct {
	From, To   int
	Transition *model.Transition
}

// Space is a graph of configurations, numbered breadth first. The initial one is number 0.
type Space struct {
	Case    *Case
	Configs []Config
	Out, In [][]Edge
	// Reachable is how many configurations, the first ones, can be reached from the initial one.
	Reachable int
	// Closed is false if the limit cut the search short. Only Pumped then means anything.
	Closed bool

	numbers  map[string]int
	expanded int
}

// Explore lists up to limit configurations: those reachable from the initial one, and then from each of markings
// with each of the case's Valuations.
func Explore(c *Case, limit int, markings ...model.Marking) *Space {
	s := &Space{Case: c, numbers: map[string]int{}}
	s.add(Config{c.Model.Start, c.Model.Initial})
	s.expand(limit)
	s.Reachable = len(s.Configs)
	for _, k := range markings {
		for _, values := range c.Valuations() {
			s.add(Config{k, values})
		}
	}
	s.expand(limit)
	s.Closed = s.expanded == len(s.Configs)
	return s
}

// Markings lists the markings that are reachable when guards are ignored, or nil if there are more than limit.
func Markings(m *model.Model, limit int) []model.Marking {
	markings := []model.Marking{m.Start}
	for i := 0; i < len(markings); i++ {
		for _, t := range m.Transitions {
			if t.HasTokens(markings[i]) && !slices.Contains(markings, t.Fire(markings[i])) {
				markings = append(markings, t.Fire(markings[i]))
			}
		}
		if len(markings) > limit {
			return nil
		}
	}
	return markings
}

func (s *Space) key(c Config) string {
	key := fmt.Appendf(nil, "%q", string(c.Marking))
	for i, x := range c.Values {
		key = append(append(key, 0), x.Format(s.Case.Model.Vars[i].Type)...)
	}
	return string(key)
}

// Find returns the number of the configuration that stands for c, if the space has one.
func (s *Space) Find(c Config) (int, bool) {
	n, ok := s.numbers[s.key(Config{c.Marking, s.Case.representative(c.Values)})]
	return n, ok
}

func (s *Space) add(c Config) int {
	c.Values = s.Case.representative(c.Values)
	key := s.key(c)
	n, known := s.numbers[key]
	if !known {
		n = len(s.Configs)
		s.numbers[key] = n
		s.Configs, s.Out, s.In = append(s.Configs, c), append(s.Out, nil), append(s.In, nil)
	}
	return n
}

func (s *Space) expand(limit int) {
	for ; s.expanded < len(s.Configs) && len(s.Configs) <= limit; s.expanded++ {
		from := s.Configs[s.expanded]
		for _, t := range s.Case.Model.Transitions {
			if !t.HasTokens(from.Marking) {
				continue
			}
			for after := range product(from.Values, t.Writes, func(v *expr.Var) []expr.Value { return s.Case.choices(v, from.Values) }) {
				if !t.Allows(from.Values, after) {
					continue
				}
				edge := Edge{s.expanded, s.add(Config{t.Fire(from.Marking), slices.Clone(after)}), t}
				if !slices.Contains(s.Out[edge.From], edge) {
					s.Out[edge.From], s.In[edge.To] = append(s.Out[edge.From], edge), append(s.In[edge.To], edge)
				}
			}
		}
	}
}

// Final reports whether configuration n is final.
func (s *Space) Final(n int) bool { return s.Case.Model.IsFinal(s.Configs[n].Marking) }

// Deadlock reports whether configuration n is not final and has no step.
func (s *Space) Deadlock(n int) bool { return !s.Final(n) && len(s.Out[n]) == 0 }

// Livelocks says of each configuration whether neither a final one nor a deadlock can be reached from it.
func (s *Space) Livelocks() []bool {
	trapped := s.Reaching(func(n int) bool { return s.Final(n) || s.Deadlock(n) })
	for n := range trapped {
		trapped[n] = !trapped[n]
	}
	return trapped
}

// Reaching says of each configuration whether one that passes a test can be reached from it.
func (s *Space) Reaching(goal func(n int) bool) []bool {
	leads := make([]bool, len(s.Configs))
	var mark func(n int)
	mark = func(n int) {
		if !leads[n] {
			leads[n] = true
			for _, edge := range s.In[n] {
				mark(edge.From)
			}
		}
	}
	for n := range s.Configs {
		if goal(n) {
			mark(n)
		}
	}
	return leads
}

// Depth is the length of a shortest run to a reachable configuration.
func (s *Space) Depth(n int) int {
	if n == 0 {
		return 0
	}
	return 1 + s.Depth(s.In[n][0].From)
}

// Describe spells configuration n.
func (s *Space) Describe(n int) string {
	text := s.Case.Model.StateName(s.Configs[n].Marking)
	for i, v := range s.Case.Model.Vars {
		text += " " + v.Name + "=" + s.Configs[n].Values[i].Format(v.Type)
	}
	return text
}
