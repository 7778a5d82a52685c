package repair

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// change is what a repair does to one transition, measured against the file.
type change struct {
	transition int
	kind       string
	guard      *expr.Formula
	text       string
	size       int // characters to type or delete, and overreach
	cures      string
}

// proposal is a list of changes, in the order of their transitions.
type proposal struct {
	changes []change
	fit     result.Fit // zero without a log
}

// with returns p with more changes, each in the place of an earlier one to its transition.
func (p proposal) with(more ...change) proposal {
	changes := slices.Concat(more, p.changes)
	slices.SortStableFunc(changes, func(a, b change) int { return a.transition - b.transition })
	return proposal{changes: slices.CompactFunc(changes, func(a, b change) bool { return a.transition == b.transition })}
}

func (p proposal) removed() (n int) {
	for _, c := range p.changes {
		if c.kind == result.Remove {
			n++
		}
	}
	return n
}

func (p proposal) size() (n int) {
	for _, c := range p.changes {
		n += c.size
	}
	return n
}

// compare puts the better proposal first.
func (p proposal) compare(q proposal) int {
	return cmp.Or(p.fit.Compare(q.fit), p.removed()-q.removed(), len(p.changes)-len(q.changes), p.size()-q.size())
}

// addsNothingTo reports whether p makes each change of a better proposal, by kind and place.
func (p proposal) addsNothingTo(better proposal) bool {
	for _, b := range better.changes {
		if !slices.ContainsFunc(p.changes, func(c change) bool { return c.transition == b.transition && c.kind == b.kind }) {
			return false
		}
	}
	return true
}

// ranked returns the repairs found so far, the best first.
func (s *search) ranked() []proposal {
	slices.SortStableFunc(s.repairs, proposal.compare)
	return s.repairs
}

// distinct returns the first n of some ranked proposals that differ in kind or place.
func distinct(ranked []proposal, n int) (best []proposal) {
	for _, p := range ranked {
		if len(best) < n && !slices.ContainsFunc(best, p.addsNothingTo) {
			best = append(best, p)
		}
	}
	return best
}

func names(vars []*expr.Var) []string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = v.Name
	}
	slices.Sort(names)
	return names
}
