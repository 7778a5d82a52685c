package monitor

import (
	"math"
	"slices"
	"sort"
)

// never is past every step, with room to add a bound to it.
const never = math.MaxInt / 4

// span is the steps from one to another, both included.
type span struct{ from, to int }

// steps is a growing set of steps, as sorted spans of which no two touch.
// They lie in blocks, so that a change in the middle of a large set moves little.
type steps struct {
	blocks [][]span // none is empty
	fresh  []span   // what the latest row added
	spare  []span   // an empty block
}

const blockSize = 128

// find returns the place of the first span that ends at x or later. Past the last span, that is the end of the last block.
func (s *steps) find(x int) (block, i int) {
	block = len(s.blocks) - 1
	spans := s.blocks[block]
	i = len(spans) - 1
	if spans[i].to < x {
		return block, i + 1
	} else if spans[i].from <= x || i > 0 && spans[i-1].to < x {
		return block, i
	}
	if block > 0 && x < spans[0].from {
		block = sort.Search(block, func(b int) bool { return s.blocks[b][len(s.blocks[b])-1].to >= x })
		spans = s.blocks[block]
	}
	return block, sort.Search(len(spans), func(i int) bool { return spans[i].to >= x })
}

// after returns the span that holds x, else the next one, else one at never.
func (s *steps) after(x int) span {
	if len(s.blocks) > 0 {
		if block, i := s.find(x); i < len(s.blocks[block]) {
			return s.blocks[block][i]
		}
	}
	return span{never, never}
}

// before returns the span that holds x, else the one before, else one at -never.
func (s *steps) before(x int) span {
	if len(s.blocks) > 0 {
		block, i := s.find(x)
		switch spans := s.blocks[block]; {
		case i < len(spans) && spans[i].from <= x:
			return spans[i]
		case i > 0:
			return spans[i-1]
		case block > 0:
			return s.blocks[block-1][len(s.blocks[block-1])-1]
		}
	}
	return span{-never, -never}
}

func (s *steps) has(x int) bool { return s.after(x).from <= x }

// push appends a span that starts after all others.
func (s *steps) push(added span) {
	if n := len(s.blocks); n > 0 {
		spans := s.blocks[n-1]
		if last := &spans[len(spans)-1]; last.to+1 == added.from {
			last.to = added.to
			return
		} else if len(spans) < blockSize {
			s.blocks[n-1] = append(spans, added)
			return
		}
	}
	s.blocks, s.spare = append(s.blocks, append(s.spare, added)), nil
}

// add puts a span in the set, and what of it is new in fresh.
func (s *steps) add(added span) {
	if n := len(s.blocks); n == 0 || s.blocks[n-1][len(s.blocks[n-1])-1].to < added.from {
		s.push(added)
		s.fresh = append(s.fresh, added)
		return
	}
	block, i := s.find(added.from - 1)
	if spans := s.blocks[block]; spans[i].from > added.to+1 {
		s.fresh = append(s.fresh, added)
		spans = slices.Insert(spans, i, added)
		s.blocks[block] = spans
		if len(spans) > 2*blockSize {
			s.blocks = slices.Insert(s.blocks, block+1, slices.Clone(spans[blockSize:]))
			s.blocks[block] = spans[:blockSize]
		}
		return
	}
	merged := &s.blocks[block][i]
	if added.from < merged.from {
		s.fresh = append(s.fresh, span{added.from, merged.from - 1})
		merged.from = added.from
	}
	for i++; merged.to < added.to && block < len(s.blocks); block, i = block+1, 0 {
		spans, end := s.blocks[block], i
		for ; end < len(spans) && spans[end].from <= added.to+1; end++ {
			s.fresh = append(s.fresh, span{merged.to + 1, spans[end].from - 1})
			merged.to = spans[end].to
		}
		s.blocks[block] = slices.Delete(spans, i, end)
		if end < len(spans) {
			break
		} else if i == 0 {
			s.blocks = slices.Delete(s.blocks, block, block+1)
			block--
		}
	}
	if merged.to < added.to {
		s.fresh = append(s.fresh, span{merged.to + 1, added.to})
		merged.to = added.to
	}
}

// forget drops the spans that end before x, but for the last of them: a past operator may still rest on it.
func (s *steps) forget(x int) {
	if len(s.blocks) == 0 {
		return
	}
	block, i := s.find(x)
	if i == 0 && block > 0 {
		block--
		i = len(s.blocks[block])
	}
	clear(s.blocks[:block])
	s.blocks = s.blocks[block:]
	if i > 1 {
		s.blocks[0] = slices.Delete(s.blocks[0], 0, i-1)
	}
}

func (s *steps) reset() {
	if len(s.blocks) > 0 {
		s.spare = s.blocks[0][:0]
	}
	clear(s.blocks)
	s.blocks = s.blocks[:0]
}

// view shows a set as it is or, for a past operator, with time reversed.
type view struct {
	*steps
	mirrored bool
}

func (v view) turn(s span) span {
	if v.mirrored {
		return span{-s.to, -s.from}
	}
	return s
}

func (v view) after(x int) span {
	if v.mirrored {
		return v.turn(v.steps.before(-x))
	}
	return v.steps.after(x)
}

func (v view) before(x int) span {
	if v.mirrored {
		return v.turn(v.steps.after(-x))
	}
	return v.steps.before(x)
}
