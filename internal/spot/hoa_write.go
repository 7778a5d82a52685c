package spot

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Spot's letters are valuations of propositions, so a letter goes to it as its number in binary.
// Where a bit set would lead past the last letter, that bit is ignored. So every valuation stands for a letter,
// and an automaton that is complete or deterministic here is so for Spot too.

// width returns how many propositions so many letters need.
func width(letters int) int { return max(1, bits.Len(uint(letters-1))) }

// binary returns the letters in which each bit is set.
func binary(letters int) []*big.Int {
	sets := make([]*big.Int, width(letters))
	for bit := range sets {
		sets[bit] = Where(letters, func(letter int) bool { return letter>>bit&1 == 1 })
	}
	return sets
}

// Proposition is the name by which Spot knows the proposition with a number.
func Proposition(i int) string { return "p" + strconv.Itoa(i) }

// hoa spells a in the Hanoi Omega-Automata format.
func (a *Automaton) hoa() string {
	var b strings.Builder
	fmt.Fprintf(&b, "HOA: v1\nStates: %d\nStart: %d\nAP: %d", len(a.Edges), a.Start, width(a.Letters))
	for i := range width(a.Letters) {
		fmt.Fprintf(&b, " %q", Proposition(i))
	}
	b.WriteString("\nacc-name: Buchi\nAcceptance: 1 Inf(0)\nproperties: trans-labels explicit-labels state-acc\n--BODY--\n")
	spelt := map[*big.Int]string{}
	for q, edges := range a.Edges {
		fmt.Fprintf(&b, "State: %d", q)
		if a.Accepting[q] {
			b.WriteString(" {0}")
		}
		for _, edge := range edges {
			if spelt[edge.Label] == "" {
				spelt[edge.Label] = a.spell(edge.Label, 0, width(a.Letters)-1)
			}
			fmt.Fprintf(&b, "\n[%s] %d", spelt[edge.Label], edge.To)
		}
		b.WriteByte('\n')
	}
	return b.String() + "--END--\n"
}

// spell writes a label as a test of the bits up to top, for the letters whose higher bits are those of first.
func (a *Automaton) spell(label *big.Int, first, top int) string {
	if top < 0 || first >= label.BitLen() {
		return [...]string{"f", "t"}[label.Bit(first)]
	}
	low := a.spell(label, first, top-1)
	if first+1<<top >= a.Letters {
		return low
	}
	high := a.spell(label, first+1<<top, top-1)
	if low == high {
		return low
	}
	var cases []string
	for _, side := range [...]struct{ sign, rest string }{{"!", low}, {"", high}} {
		if test := side.sign + strconv.Itoa(top); side.rest == "t" {
			cases = append(cases, test)
		} else if side.rest != "f" {
			cases = append(cases, test+"&("+side.rest+")")
		}
	}
	return strings.Join(cases, "|")
}
