package monitor

import (
	"encoding/binary"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/verdict"
)

// machine is the state of a network on one stream.
//
// Each subformula has two sets of steps, which only grow: where it is known to hold, and where it is known to fail.
// A row adds to those of the atoms, and each operator passes on only what is new. Sets are kept as spans,
// and every step enters a set once, so the work for a row doesn't follow the bounds, and a long wait costs no memory.
type machine struct {
	*network
	horizons []int
	sets     []steps // by signal
	floors   []int   // by node: the first step at which it still matters
	needs    []int
	length   int // of the stream so far
	given    int // how many verdicts were taken
	closed   bool
}

func newMachine(n *network, horizons []int) *machine {
	size := len(n.nodes)
	return &machine{network: n, horizons: horizons, sets: make([]steps, 2*size), floors: make([]int, size), needs: make([]int, size)}
}

func (m *machine) reset() {
	for i := range m.sets {
		m.sets[i].reset()
	}
	clear(m.floors)
	m.length, m.given, m.closed = 0, 0, false
}

// mark records that s holds on a span, as far as that has been seen and still matters.
func (m *machine) mark(s signal, on span) {
	on = span{max(on.from, m.floors[s.node()]), min(on.to, m.length-1, m.horizons[s.node()])}
	if on.from <= on.to {
		m.sets[s].add(on)
	}
}

// step takes a row.
func (m *machine) step(row *rules.Valuation) {
	if m.length%8 == 7 {
		m.forget()
	}
	m.length++
	m.propagate(row)
}

// close ends the run at the last row, which settles every step.
func (m *machine) close() {
	m.closed = true
	m.propagate(nil)
}

func (m *machine) propagate(row *rules.Valuation) {
	now := m.length - 1
	for i := range m.nodes {
		n, s := &m.nodes[i], signal(2*i)
		m.sets[s].fresh, m.sets[s.not()].fresh = m.sets[s].fresh[:0], m.sets[s.not()].fresh[:0]
		switch n.op {
		case test:
			if row != nil && now <= m.horizons[i] {
				if !row.Holds(n.test) {
					s = s.not()
				}
				m.mark(s, span{now, now})
			}
		case and:
			m.both(s, n.left, n.right)
			m.both(s, n.right, n.left)
			m.shift(s.not(), n.left.not(), 0)
			m.shift(s.not(), n.right.not(), 0)
		case next:
			m.shift(s, n.right, -1)
			m.shift(s.not(), n.right.not(), -1)
			if m.closed {
				m.mark(s.not(), span{now, now})
			}
		case yesterday:
			m.shift(s, n.right, 1)
			m.shift(s.not(), n.right.not(), 1)
			if now == 0 || m.sets[n.right.not()].has(now-1) {
				m.mark(s.not(), span{now, now})
			} else if m.sets[n.right].has(now - 1) {
				m.mark(s, span{now, now})
			}
		case until, since:
			m.reached(s, n)
			m.missed(s.not(), n)
		}
	}
}

func (m *machine) shift(s, from signal, by int) {
	for _, fresh := range m.sets[from].fresh {
		m.mark(s, span{fresh.from + by, fresh.to + by})
	}
}

// both marks the steps at which a newly holds, and b holds too.
func (m *machine) both(s, a, b signal) {
	for _, fresh := range m.sets[a].fresh {
		for at := fresh.from; at <= fresh.to; {
			other := m.sets[b].after(at)
			m.mark(s, span{max(at, other.from), min(fresh.to, other.to)})
			at = other.to + 1
		}
	}
}

// reached marks where p U q newly holds: at each step from which p holds up to a q that is within the bound.
// With time reversed, that is p S q.
func (m *machine) reached(s signal, n *node) {
	p, q := view{&m.sets[n.left], n.op == since}, view{&m.sets[n.right], n.op == since}
	for _, fresh := range q.fresh {
		fresh = q.turn(fresh)
		if way := p.before(fresh.from - 1); way.to >= fresh.from-1 {
			fresh.from = max(way.from, fresh.from-n.bound)
		}
		m.mark(s, q.turn(fresh))
	}
	for _, fresh := range p.fresh {
		fresh = p.turn(fresh)
		for at := fresh.from + 1; at <= fresh.to+1; {
			goal := q.after(at)
			if goal.from == never {
				break
			}
			first, way := max(goal.from, at), p.after(fresh.from)
			if first > way.to+1 {
				break
			}
			m.mark(s, p.turn(span{max(way.from, first-n.bound), first}))
			at = goal.to + 2
		}
	}
}

// missed marks where p U q newly fails: at each step from which q fails past the bound, up to the end of the run,
// or up to and including a step at which p fails.
func (m *machine) missed(s signal, n *node) {
	notP, notQ := view{&m.sets[n.left.not()], n.op == since}, view{&m.sets[n.right.not()], n.op == since}
	end := never
	if n.op == since {
		end = 0
	} else if m.closed {
		end = m.length - 1
	}
	within := func(gap span) {
		if gap.to != end {
			gap.to = max(gap.to-n.bound, min(gap.to, notP.before(gap.to).to))
		}
		m.mark(s, notQ.turn(gap))
	}
	for _, fresh := range notQ.fresh {
		within(notQ.after(notQ.turn(fresh).from))
	}
	for _, fresh := range notP.fresh {
		fresh = notP.turn(fresh)
		for gap := notQ.after(fresh.from); gap.from <= fresh.to; gap = notQ.after(gap.to + 1) {
			within(gap)
		}
	}
	if m.closed && n.op == until && notQ.has(end) {
		within(notQ.after(end))
	}
}

// unsettled returns the first step from the node's floor on at which it has no value yet.
func (m *machine) unsettled(node int) int {
	for at := m.floors[node]; ; {
		known := m.sets[2*node].after(at)
		if known.from > at {
			known = m.sets[2*node+1].after(at)
			if known.from > at {
				return at
			}
		}
		at = known.to + 1
	}
}

// forget raises each node's floor to the first step that a node above it can still ask about, and drops what lies below.
func (m *machine) forget() {
	for i := range m.needs {
		m.needs[i] = m.length
	}
	m.needs[m.root.node()] = m.given
	for i := len(m.nodes) - 1; i >= 0; i-- {
		m.floors[i] = max(m.floors[i], m.needs[i])
		m.sets[2*i].forget(m.floors[i])
		m.sets[2*i+1].forget(m.floors[i])
		n := &m.nodes[i]
		if n.op == test {
			continue
		}
		left, right, need := n.left.node(), n.right.node(), m.unsettled(i)
		switch n.op {
		case yesterday:
			need--
		case since:
			need = max(need-n.bound, min(need, m.unsettled(left), m.unsettled(right)))
		default:
		}
		m.needs[left], m.needs[right] = min(m.needs[left], need), min(m.needs[right], need)
	}
}

// take returns the steps from the first not yet taken on that have one settled verdict. It is Unknown if there are none.
func (m *machine) take() (span, verdict.Verdict) {
	v, known := verdict.Holds, m.sets[m.root].after(m.given)
	if known.from > m.given {
		v, known = verdict.Violated, m.sets[m.root.not()].after(m.given)
		if known.from > m.given {
			return span{}, verdict.Unknown
		}
	}
	known.from, m.given = m.given, known.to+1
	return known, v
}

// abandon is take for a stream that will get no more rows: it gives Unknown to the steps up to the next settled one.
func (m *machine) abandon() (span, verdict.Verdict) {
	if known, v := m.take(); v != verdict.Unknown {
		return known, v
	}
	from := m.given
	m.given = min(m.length, m.sets[m.root].after(from).from, m.sets[m.root.not()].after(from).from)
	return span{from, m.given - 1}, verdict.Unknown
}

// maxPacked is the most spans in one set of a machine that is packed while other cases have their turn.
const maxPacked = 12

// pack appends the machine's state in a few bytes, and fails if it is too large to be unpacked for every row.
func (m *machine) pack(b []byte) ([]byte, bool) {
	b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(m.length)), uint64(m.given))
	for i := range m.sets {
		blocks := m.sets[i].blocks
		if i%2 == 0 {
			b = binary.AppendUvarint(b, uint64(m.floors[i/2]))
		}
		if len(blocks) == 0 {
			b = append(b, 0)
			continue
		}
		if len(blocks) > 1 || len(blocks[0]) > maxPacked {
			return b, false
		}
		b = append(b, byte(len(blocks[0])))
		for _, s := range blocks[0] {
			b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(m.length-s.from)), uint64(s.to-s.from))
		}
	}
	return b, true
}

func (m *machine) unpack(packed string) {
	m.reset()
	if packed == "" {
		return
	}
	number := func() int {
		var n uint64
		n, packed = expr.Uvarint(packed)
		return int(n)
	}
	m.length, m.given = number(), number()
	for i := range m.sets {
		if i%2 == 0 {
			m.floors[i/2] = number()
		}
		for range number() {
			from := m.length - number()
			m.sets[i].push(span{from, from + number()})
		}
	}
}
