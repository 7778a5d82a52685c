package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/result"
)

// A group of markings is described and not listed if its list has more than maxListedText characters,
// and the description has at most maxAlternatives alternatives and is shorter.
const (
	maxListedText   = 2 * width
	maxAlternatives = 6
)

// mark is a test of a marking: whether a place, given by its id, has a token.
type mark struct {
	place  string
	marked bool
}

func (m mark) passes(entry *result.Entry) bool { return entry.Marking[m.place] > 0 == m.marked }

// describe returns alternatives, each of some tests, that all of a group pass and none of the others.
// It takes the test that best tells them apart, again and again. It returns nil if it finds no short description.
func describe(places []result.Place, group, others []*result.Entry) (alternatives [][]mark) {
	for len(group) > 0 {
		var tests []mark
		in, out := group, others
		for len(out) > 0 {
			test, helps := bestMark(places, in, out)
			if !helps {
				return nil
			}
			fails := func(entry *result.Entry) bool { return !test.passes(entry) }
			tests, in, out = append(tests, test), slices.DeleteFunc(slices.Clone(in), fails), slices.DeleteFunc(slices.Clone(out), fails)
		}
		if len(alternatives) == maxAlternatives {
			return nil
		}
		tests = withoutNeedless(tests, others)
		alternatives = append(alternatives, tests)
		group = slices.DeleteFunc(slices.Clone(group), func(entry *result.Entry) bool { return passesAll(tests, entry) })
	}
	return alternatives
}

func passesAll(tests []mark, entry *result.Entry) bool {
	return !slices.ContainsFunc(tests, func(test mark) bool { return !test.passes(entry) })
}

// withoutNeedless drops each test without which still none of the others pass.
func withoutNeedless(tests []mark, others []*result.Entry) []mark {
	for i := len(tests) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(tests), i, i+1)
		if !slices.ContainsFunc(others, func(entry *result.Entry) bool { return passesAll(fewer, entry) }) {
			tests = fewer
		}
	}
	return tests
}

// bestMark returns the test with the greatest product of those that it keeps of in, and drops of out.
func bestMark(places []result.Place, in, out []*result.Entry) (best mark, helps bool) {
	count := func(entries []*result.Entry) map[string]int {
		marked := map[string]int{}
		for _, entry := range entries {
			for place := range entry.Marking {
				marked[place]++
			}
		}
		return marked
	}
	markedIn, markedOut, most := count(in), count(out), 0
	for _, p := range places {
		if gain := markedIn[p.ID] * (len(out) - markedOut[p.ID]); gain > most {
			best, most = mark{p.ID, true}, gain
		}
		if gain := (len(in) - markedIn[p.ID]) * markedOut[p.ID]; gain > most {
			best, most = mark{p.ID, false}, gain
		}
	}
	return best, most > 0
}

// spellMarks spells alternatives as a property would, such as "a" && !"b" || "c".
func spellMarks(places []result.Place, alternatives [][]mark) string {
	uses, names := map[string]int{}, map[string]string{}
	for _, p := range places {
		uses[p.Name]++
	}
	for _, p := range places {
		names[p.ID] = p.Name
		if uses[p.Name] > 1 {
			names[p.ID] = p.ID
		}
	}
	var spelt []string
	for _, tests := range alternatives {
		var parts []string
		for _, test := range tests {
			part := quote(names[test.place])
			if !test.marked {
				part = "!" + part
			}
			parts = append(parts, part)
		}
		spelt = append(spelt, strings.Join(parts, " && "))
	}
	return strings.Join(spelt, " || ")
}

// statesOf spells where a group of a map's entries is: as a list, or for many markings by the places that they mark.
func statesOf(r *result.Result, group, others []*result.Entry) []string {
	list, size := listOf(group)
	if size <= maxListedText || group[0].Marking == nil {
		return list
	}
	alternatives := describe(r.Places, group, others)
	if text := spellMarks(r.Places, alternatives); alternatives != nil && len(text) < size {
		return formula(fmt.Sprintf("  in the %s with ", Count(len(group), "state")), 5, text)
	}
	return list
}

// listOf lists the states of a group, and counts the characters.
func listOf(group []*result.Entry) (lines []string, size int) {
	names := make([]string, len(group))
	for i, entry := range group {
		names[i] = entry.State
		size += len(entry.State) + len(", ")
	}
	return fill("  in ", 5, commas(names)), size
}
