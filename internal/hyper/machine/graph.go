package machine

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// graph lists a machine's states, packed into words. A Choice, which may be empty, is kept as a product:
// the packed variables that have one value; the number of the joint values of those that are coupled by constraints
// or by reading each other; then for each other one its place in fields, a count (0 for its whole domain) and the values.
// So states that differ only in their inputs share a Choice, and none is listed before it is needed.
type graph struct {
	*compiler
	kept    []bool
	fields  []field
	words   int
	meter   system.Meter
	coupled *solver              // or nil
	joints  intern.Lists[uint64] // sets of packed values of the coupled variables
	states  intern.Lists[uint64]
	choices intern.Lists[uint64] // the first is the initial one, with an empty key
	after   []system.Choice      // by state; 0 if it isn't known yet
	members [][]system.State     // by choice
	reads   []setCode            // by slot, for observed definitions
	loaded  system.State
	key     []uint64
	values  []int64
}

// field is where a variable lies in a packed state, as its distance from its least value.
type field struct {
	slot, word int
	shift      uint
	mask       uint64
	least      int64
	next       setCode
	coupled    bool
}

func (f *field) put(words []uint64, n int64) {
	words[f.word] = words[f.word]&^(f.mask<<f.shift) | uint64(n-f.least)<<f.shift
}

// Unfold implements system.System.
func (m *Machine) Unfold(observed []int) (system.Graph, error) {
	if len(m.Trans) > 0 {
		return system.Infinite(m.unfold(observed)), nil
	}
	return m.unfold(observed), nil
}

func (m *Machine) unfold(observed []int) *graph {
	g := &graph{compiler: newCompiler(m), kept: m.Cone(observed), words: 1, reads: make([]setCode, len(m.Slots)), loaded: -1}
	used := 0
	for _, v := range m.InitOrder(g.kept) {
		slot := &m.Slots[v]
		if slot.Def != nil {
			continue
		}
		width := bits.Len64(uint64(slot.Domain.Max - slot.Domain.Min))
		if used+width > 64 {
			g.words, used = g.words+1, 0
		}
		f := field{slot: v, word: g.words - 1, shift: uint(used), mask: 1<<width - 1, least: slot.Domain.Min}
		used += width
		if slot.Next != nil {
			f.next = g.assignment(v, slot.Next)
		}
		g.fields = append(g.fields, f)
	}
	g.coupled = g.nextSolver()
	g.joints.Add(make([]uint64, g.words))
	g.choices.Add(nil)
	g.members = append(g.members, nil)
	return g
}

func (g *graph) number(words []uint64) system.State {
	s, fresh := g.states.Add(words)
	if fresh {
		g.after = append(g.after, 0)
	}
	return s
}

func (g *graph) load(s system.State) {
	if g.loaded == s && !g.failed {
		return
	}
	words := g.states.Get(s)
	for i := range g.fields {
		f := &g.fields[i]
		g.cells[f.slot] = int64(words[f.word]>>f.shift&f.mask) + f.least
	}
	g.loaded = s
	g.changed()
}

// run computes the values of e, whose code is given, into g.values.
func (g *graph) run(v int, e *term.Expr, code setCode) error {
	g.values = code(g.values)
	if !g.failed {
		return nil
	}
	return g.explain(v, e, g.tooMany)
}

// explain returns why the code of e has failed.
func (g *graph) explain(v int, e *term.Expr, tooMany bool) error {
	if err := g.m.Explain(v, e, g.cells); err != nil {
		return err
	} else if tooMany {
		return g.unlisted("values in one range")
	}
	return fmt.Errorf("internal fault: compiled and interpreted code differ at byte %d of %s", e.Span.From, g.m.Name())
}

func (g *graph) unlisted(what string) error {
	return system.Undecidedf("%s has more than %d %s, too many to list", g.m.Name(), maxListed, what)
}

// times multiplies counts of states, up to one past maxListed.
func times(a, b int) int { return min(a*min(b, maxListed+1), maxListed+1) }

func (g *graph) Start(meter system.Meter) (system.Choice, error) {
	g.meter = meter
	if g.members[0] != nil {
		return 0, nil
	}
	s, atLeast := g.firstSolver()
	if atLeast > maxListed {
		return 0, g.unlisted("initial states")
	}
	var initial []system.State
	g.loaded = -1
	err := s.solve(func(words []uint64) error {
		initial = append(initial, g.number(words))
		if len(initial) > maxListed {
			return g.unlisted("initial states")
		}
		return nil
	})
	if err == nil && initial == nil {
		return 0, system.ErrNoTrace
	} else if err == nil {
		g.members[0] = initial
	}
	return 0, err
}

func (g *graph) After(s system.State) (system.Choice, error) {
	if c := g.after[s]; c != 0 {
		return c, nil
	}
	g.load(s)
	joint, err := g.joint()
	if err != nil {
		return 0, err
	}
	g.key = append(append(g.key[:0], make([]uint64, g.words)...), uint64(joint))
	for i := 0; i < len(g.fields) && len(g.joints.Get(joint)) > 0; i++ {
		f := &g.fields[i]
		if f.coupled {
			continue
		} else if f.next == nil {
			g.key = append(g.key, uint64(i), 0)
			continue
		}
		if err := g.run(f.slot, g.m.Slots[f.slot].Next, f.next); err != nil {
			return 0, err
		}
		if len(g.values) == 1 {
			f.put(g.key, g.values[0])
			continue
		}
		g.key = append(g.key, uint64(i), uint64(len(g.values)))
		for _, n := range g.values {
			g.key = append(g.key, uint64(n))
		}
	}
	c, fresh := g.choices.Add(g.key)
	g.after[s] = c
	if fresh {
		g.members = append(g.members, nil)
	}
	return c, nil
}

// joint returns the number of the values that the coupled variables can take after the loaded state.
func (g *graph) joint() (int32, error) {
	if g.coupled == nil {
		return 0, nil
	}
	var all []uint64
	err := g.coupled.solve(func(words []uint64) error {
		all = append(all, words...)
		if len(all) > maxListed*g.words {
			return g.unlisted("successors of one state")
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	joint, _ := g.joints.Add(all)
	return joint, nil
}

func (g *graph) Members(c system.Choice) ([]system.State, error) {
	if g.members[c] != nil {
		return g.members[c], nil
	}
	key := g.choices.Get(c)
	joints, factors := g.joints.Get(int32(key[g.words])), key[g.words+1:]
	size := len(joints) / g.words
	for rest := factors; len(rest) > 0; rest = rest[2+rest[1]:] {
		size = times(size, g.count(rest))
	}
	if size > maxListed {
		return nil, g.unlisted("successors of one state")
	} else if err := g.meter(2 * size); err != nil {
		return nil, err
	}
	members := make([]system.State, 0, size)
	for joint := range slices.Chunk(joints, g.words) {
		g.key = append(g.key[:0], key[:g.words]...)
		for i, word := range joint {
			g.key[i] |= word
		}
		members = g.product(members, factors)
	}
	g.members[c] = members
	return members, nil
}

// count returns how many values the first factor of a product has.
func (g *graph) count(factors []uint64) int {
	if factors[1] == 0 {
		return g.m.Slots[g.fields[factors[0]].slot].Domain.Size()
	}
	return int(factors[1])
}

// product appends the states that g.key becomes with each combination of factors.
func (g *graph) product(list []system.State, factors []uint64) []system.State {
	if len(factors) == 0 {
		return append(list, g.number(g.key))
	}
	f := &g.fields[factors[0]]
	for i := range g.count(factors) {
		if factors[1] == 0 {
			f.put(g.key, g.m.Slots[f.slot].Domain.At(i))
		} else {
			f.put(g.key, int64(factors[2+i]))
		}
		list = g.product(list, factors[2+factors[1]:])
	}
	return list
}

func (g *graph) Read(s system.State, vars []int, values []int64) error {
	g.load(s)
	for i, v := range vars {
		def := g.m.Slots[v].Def
		if def == nil {
			values[i] = g.cells[v]
			continue
		}
		if g.reads[v] == nil {
			g.reads[v] = g.assignment(v, &term.Expr{Op: term.Var, Int: int64(v), Many: def.Many})
		}
		if err := g.run(v, def, g.reads[v]); err != nil {
			return err
		}
		values[i] = g.values[0]
	}
	return nil
}

func (g *graph) Decode(v int, code int64) expr.Value { return term.Decode(g.m.Slots[v].Type, code) }

// Run leaves the definitions to Extend.
func (g *graph) Run(path []system.State, loop int) (*system.Run, error) {
	run := &system.Run{Known: make([]bool, len(g.m.Slots)), Loop: loop}
	for _, f := range g.fields {
		run.Known[f.slot] = true
	}
	for _, s := range path {
		g.load(s)
		run.Steps = append(run.Steps, g.m.decode(g.cells[:len(run.Known)], run.Known))
	}
	return run, nil
}
