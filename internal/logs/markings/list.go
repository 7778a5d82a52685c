package markings

import (
	"encoding/binary"
	"iter"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
)

// list is a Store whose sets are bits, one for each marking that it has met.
type list struct {
	*graph
	plan *Plan
	poll func()

	sets     map[string]*Set
	fired    map[firing]*Set
	closed   map[*Set]closure
	paths    map[arrival]Path
	numbered int
	bytes    int

	room   bitset
	key    []byte
	work   []int32
	bounds [][2]*expr.Formula // the map, by marking
	asked  bitset             // the markings whose bounds are there
}

type firing struct {
	from       *Set
	transition int
}

type closure struct {
	*Set
	whole bool
}

type arrival struct {
	from *Set
	at   model.Marking
}

// maxClosure is the most markings of a closure in a net that may grow for ever.
const maxClosure = 20_000

// maxListBytes keeps a log with ever new sets from filling the memory.
const maxListBytes = 32 << 20

func newList(p *Plan, groups Groups, poll func()) *list {
	l := &list{plan: p, poll: poll}
	if p.Graph == nil {
		l.graph = newGraph(p.Model, groups)
	} else {
		p.once.Do(func() { p.whole = wholeGraph(p.Graph, groups) })
		l.graph = p.whole
	}
	l.Forget(nil)
	return l
}

func (l *list) Crowded() bool { return l.bytes > maxListBytes }

// Forget needs no sets to keep, since a marking never loses its number.
func (l *list) Forget(iter.Seq[*Set]) {
	l.sets, l.fired, l.closed, l.paths = map[string]*Set{}, map[firing]*Set{}, map[*Set]closure{}, map[arrival]Path{}
	l.bytes = 0
}

// intern returns the set of some bits, which it doesn't keep.
func (l *list) intern(bits bitset) *Set {
	l.room = bits[:0]
	for len(bits) > 0 && bits[len(bits)-1] == 0 {
		bits = bits[:len(bits)-1]
	}
	if len(bits) == 0 {
		return nil
	}
	l.key = l.key[:0]
	for _, word := range bits {
		l.key = binary.LittleEndian.AppendUint64(l.key, word)
	}
	s := l.sets[string(l.key)]
	if s == nil {
		l.poll()
		l.numbered++
		s = &Set{Number: l.numbered, bits: slices.Clone(bits)}
		l.sets[string(l.key)] = s
		l.bytes += 2*len(l.key) + 256
	}
	return s
}

func (l *list) Of(k model.Marking) *Set {
	bits := l.room
	bits.add(l.number(k))
	return l.intern(bits)
}

func (l *list) combine(a, b *Set, words int, op func(x, y uint64) uint64) *Set {
	bits := l.room
	for i := range words {
		bits = append(bits, op(a.bits.word(i), b.bits.word(i)))
	}
	if slices.Equal(bits, a.bits) {
		return a
	}
	return l.intern(bits)
}

func (l *list) Union(a, b *Set) *Set {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	}
	return l.combine(a, b, max(len(a.bits), len(b.bits)), func(x, y uint64) uint64 { return x | y })
}

func (l *list) Intersect(a, b *Set) *Set {
	if a == nil || b == nil {
		return nil
	}
	return l.combine(a, b, len(a.bits), func(x, y uint64) uint64 { return x & y })
}

func (l *list) Minus(a, b *Set) *Set {
	if a == nil || b == nil {
		return a
	}
	return l.combine(a, b, len(a.bits), func(x, y uint64) uint64 { return x &^ y })
}

// Where returns the markings of s that pass a test, by their number in a plan's Graph. The store must be that plan's.
func Where(store Store, s *Set, passes func(marking int) bool) *Set {
	l := store.(*list)
	bits := l.room
	for n := range s.bits.all() {
		if passes(n) {
			bits.add(n)
		}
	}
	if slices.Equal(bits, s.bits) {
		return s
	}
	return l.intern(bits)
}

func (l *list) Has(s *Set, k model.Marking) bool {
	n, known := l.numbers[k]
	return known && s != nil && s.bits.has(n)
}

func (l *list) Count(s *Set) *big.Int { return big.NewInt(int64(s.bits.count())) }

func (l *list) All(s *Set) iter.Seq[model.Marking] {
	return func(yield func(model.Marking) bool) {
		for n := range s.bits.all() {
			if !yield(l.markings[n]) {
				return
			}
		}
	}
}

func (l *list) First(s *Set) model.Marking {
	if s.first == nil {
		s.first = new(slices.Min(slices.Collect(l.All(s))))
	}
	return *s.first
}

func (l *list) Classes(s *Set, _ *kleene.Row) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		for left := s; left != nil; {
			var bounds [2]*expr.Formula
			for n := range left.bits.all() {
				bounds = l.boundsAt(n)
				break
			}
			alike := Where(l, left, func(n int) bool { return l.boundsAt(n) == bounds })
			if !yield(Class{alike, bounds[0], bounds[1]}) {
				return
			}
			left = l.Minus(left, alike)
		}
	}
}

func (l *list) boundsAt(marking int) [2]*expr.Formula {
	if !l.asked.has(marking) {
		l.bounds = append(l.bounds, make([][2]*expr.Formula, len(l.markings)-len(l.bounds))...)
		least, most, _ := l.plan.found.At(l.markings[marking])
		l.bounds[marking] = [2]*expr.Formula{least, most}
		l.asked.add(marking)
	}
	return l.bounds[marking]
}

func (l *list) Fire(s *Set, t *model.Transition) *Set {
	l.expandAll(s.bits)
	for range s.bits.among(l.enabled[t.Index]) {
		return l.fire(s, t.Index)
	}
	return nil
}

func (l *list) fire(s *Set, transition int) *Set {
	after := l.fired[firing{s, transition}]
	if after == nil {
		bits := l.room
		for n := range s.bits.among(l.enabled[transition]) {
			bits.add(l.after(n, transition))
		}
		after = l.intern(bits)
		l.fired[firing{s, transition}] = after
	}
	return after
}

func (l *list) Source(s *Set, t *model.Transition, k model.Marking) (from model.Marking, found bool) {
	for _, a := range l.in[l.number(k)] {
		if source := l.markings[a.marking]; int(a.transition) == t.Index && s.bits.has(int(a.marking)) && (!found || source < from) {
			from, found = source, true
		}
	}
	return from, found
}

func (l *list) Step(s *Set) *Set {
	l.expandAll(s.bits)
	bits := l.room
	for n := range s.bits.all() {
		for _, to := range l.visible[n] {
			bits.add(int(to))
		}
	}
	return l.intern(bits)
}

func (l *list) Close(s *Set) (closed *Set, whole bool) {
	c, known := l.closed[s]
	if known {
		return c.Set, c.whole
	}
	bits, work := append(l.room, s.bits...), l.work[:0]
	for n := range s.bits.all() {
		work = append(work, int32(n))
	}
	done := 0
	for ; done < len(work) && (done < maxClosure || l.plan.Graph != nil); done++ {
		l.expand(int(work[done]))
		for _, to := range l.silent[work[done]] {
			if !bits.has(int(to)) {
				bits.add(int(to))
				work = append(work, to)
			}
		}
	}
	l.work = work
	c = closure{l.intern(bits), done == len(work)}
	l.closed[s] = c
	return c.Set, c.whole
}

// PathTo searches backwards from k, breadth first, within the closure.
func (l *list) PathTo(s *Set, k model.Marking) Path {
	path, known := l.paths[arrival{s, k}]
	if known {
		return path
	}
	closed, _ := l.Close(s)
	onward := []arc{{marking: -1}} // for each marking of work: the arc towards k, and the place in work to which it leads
	work := []int32{int32(l.number(k))}
	var seen bitset
	seen.add(int(work[0]))
	at := 0
	for ; !s.bits.has(int(work[at])); at++ {
		for _, a := range l.in[work[at]] {
			if n := int(a.marking); l.isSilent[a.transition] && closed.bits.has(n) && !seen.has(n) {
				seen.add(n)
				work, onward = append(work, a.marking), append(onward, arc{a.transition, int32(at)})
			}
		}
	}
	path.From = l.markings[work[at]]
	for ; at > 0; at = int(onward[at].marking) {
		path.Steps = append(path.Steps, l.model.Transitions[onward[at].transition])
	}
	slices.Reverse(path.Steps)
	l.paths[arrival{s, k}] = path
	l.bytes += 128 + 8*len(path.Steps)
	return path
}
