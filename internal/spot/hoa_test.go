package spot

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/testing/seeded"
)

func installed(t *testing.T) *Tools {
	tools, err := Find()
	if errors.Is(err, ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return tools
}

func drawAutomaton(t *rapid.T, letters int) *Automaton {
	states := rapid.IntRange(1, 4).Draw(t, "states")
	state := rapid.IntRange(0, states-1)
	a := &Automaton{Letters: letters, Start: state.Draw(t, "start")}
	for q := range states {
		a.AddState(rapid.Bool().Draw(t, "accepting"))
		for range rapid.IntRange(0, 4).Draw(t, "edges") {
			if label := Where(letters, func(int) bool { return rapid.Bool().Draw(t, "") }); label.Sign() != 0 {
				a.Edges[q] = append(a.Edges[q], Edge{state.Draw(t, "to"), label})
			}
		}
	}
	return a
}

// accepts reports whether a accepts the word that goes on at loop after its last letter.
func (a *Automaton) accepts(word []int, loop int) bool {
	type place struct{ state, step int }
	after := func(from place) []place {
		seen := []place{from}
		for i := 0; i < len(seen); i++ {
			for _, edge := range a.Edges[seen[i].state] {
				to := place{edge.To, seen[i].step + 1}
				if to.step == len(word) {
					to.step = loop
				}
				if edge.Label.Bit(word[seen[i].step]) == 1 && !slices.Contains(seen[1:], to) {
					seen = append(seen, to)
				}
			}
		}
		return seen[1:]
	}
	return slices.ContainsFunc(after(place{a.Start, 0}), func(p place) bool { return a.Accepting[p.state] && slices.Contains(after(p), p) })
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		a := drawAutomaton(t, rapid.IntRange(1, 70).Draw(t, "letters"))
		b, err := readHOA(a.hoa(), a.Letters, binary(a.Letters))
		if err != nil || b.hoa() != a.hoa() || b.ba() != a.ba() {
			t.Fatalf("%v:\n%s", err, a.hoa())
		}
	})
}

// Letters that are no power of two leave Spot valuations that stand for a letter twice.
func TestAComplementAcceptsTheOtherWords(t *testing.T) {
	tools, ctx := installed(t), context.Background()
	seeded.Check(t, 30, func(t *rapid.T) {
		a := drawAutomaton(t, rapid.IntRange(1, 7).Draw(t, "letters"))
		complement, err := tools.Complement(ctx, a)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			word := rapid.SliceOfN(rapid.IntRange(0, a.Letters-1), 1, 5).Draw(t, "word")
			if loop := rapid.IntRange(0, len(word)-1).Draw(t, "loop"); a.accepts(word, loop) == complement.accepts(word, loop) {
				t.Fatalf("both or neither accept %v with the loop at %d:\n%s", word, loop, a.hoa())
			}
		}
	})
}

const whole = `HOA: v1
name: "GFp1"
States: 2
Start: 1
AP: 2 "p1" "p0"
acc-name: Buchi
Acceptance: 1 Inf(0)
properties: trans-labels explicit-labels state-acc
--BODY--
State: 0 {0}
[0&!1 | !(0|1)] 0
[f] 1
State: 1
[t] 0
--END--
`

func TestPropositionsGoByTheirNames(t *testing.T) {
	a, err := readHOA(whole, 4, binary(4))
	if want := "[1]\nl0,[0]->[0]\nl2,[0]->[0]\nl0,[1]->[0]\nl1,[1]->[0]\nl2,[1]->[0]\nl3,[1]->[0]\n[0]\n"; err != nil || a.ba() != want {
		t.Errorf("%v, %+v", err, a)
	}
}

func TestAnythingButAWholeBuchiAutomatonIsRefused(t *testing.T) {
	for end := range len(whole) {
		if _, err := readHOA(whole[:end], 4, binary(4)); err == nil {
			t.Errorf("read when cut after %d bytes", end)
		}
	}
	for _, change := range [][2]string{
		{"v1", "v2"}, {"States: 2", "States: 3"}, {"States: 2", "States: 1"}, {"Start: 1", "Start: 2"}, {"Start: 1", "Start: 0&1"},
		{"Start: 1", "Start: 1\nStart: 0"}, {"Start: 1", "Start: 1\nAlias: @a 0"}, {"AP: 2", "AP: 3"}, {`"p1"`, `"p2"`}, {`"p1"`, `"q"`},
		{"Inf(0)", "Fin(0)"}, {"1 Inf(0)", "2 Inf(0)&Inf(1)"}, {"1 Inf(0)", "0 t"}, {"State: 1", "State: 0"}, {"{0}", "{1}"},
		{"[t] 0", "[t] 0 {0}"}, {"[t] 0", "[t] 2"}, {"[t] 0", "[t] 0&1"}, {"[t] 0", "0"}, {"[t]", "[2]"}, {"[t]", "[0&]"}, {"[t]", "[(0]"},
		{"[t]", "[0 1]"}, {"[t]", "[" + strings.Repeat("!", 20_000) + "0]"}, {"State: 0 {0}\n", ""}, {"--END--", "--ABORT--"},
		{"--END--\n", "--END--\n" + whole},
	} {
		if _, err := readHOA(strings.Replace(whole, change[0], change[1], 1), 4, binary(4)); err == nil {
			t.Errorf("read with %.40q for %q", change[1], change[0])
		}
	}
}

func FuzzReadHOA(f *testing.F) {
	f.Add(whole)
	f.Add((&Automaton{Letters: 3, Accepting: []bool{true}, Edges: [][]Edge{{{0, big.NewInt(5)}}}}).hoa())
	f.Fuzz(func(t *testing.T, text string) {
		a, err := readHOA(text, 3, binary(3))
		if err != nil {
			return
		}
		if again, err := readHOA(a.hoa(), 3, binary(3)); err != nil || again.ba() != a.ba() {
			t.Errorf("it doesn't read back: %v", err)
		}
	})
}
