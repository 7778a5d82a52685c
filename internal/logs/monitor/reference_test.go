package monitor

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// tree is the tests' own formula, which shares nothing with the parser's.
type tree struct {
	op    string
	bound int
	p, q  *tree
}

func drawFormula(t *rapid.T, depth int) *tree {
	if depth == 0 || rapid.IntRange(0, 9).Draw(t, "leaf") == 9 {
		return &tree{op: rapid.SampledFrom([]string{"a", "b", "c", "a", "b", "c", "true", "false"}).Draw(t, "atom")}
	}
	f := &tree{op: rapid.SampledFrom(strings.Fields("U S F G O H R W X Y ! && || -> <->")).Draw(t, "op"), bound: -1, p: drawFormula(t, depth-1)}
	if strings.Contains("USFGOHRW", f.op) {
		f.bound = rapid.SampledFrom([]int{-1, 2, 1, 5, -1, 0, 11, 3}).Draw(t, "bound")
	}
	if strings.Contains("U S R W && || <->", f.op) {
		f.q = drawFormula(t, depth-1)
	}
	return f
}

func (f *tree) String() string {
	op := f.op
	if f.p != nil && f.bound >= 0 {
		op += fmt.Sprintf("[<=%d]", f.bound)
	}
	switch {
	case f.p == nil:
		return op
	case f.q == nil:
		return fmt.Sprintf("(%s %s)", op, f.p)
	default:
		return fmt.Sprintf("(%s %s %s)", f.p, op, f.q)
	}
}

// direct unrolls each operator's definition over the rows seen, each of which has a, b and c in its lowest bits.
func direct(f *tree, seen []int, closed bool) []verdict.Verdict {
	var p, q []verdict.Verdict
	if f.p != nil {
		p = direct(f.p, seen, closed)
	}
	if f.q != nil {
		q = direct(f.q, seen, closed)
	}
	var unroll func(i, by, left int, outside verdict.Verdict, law func(i int, rest verdict.Verdict) verdict.Verdict) verdict.Verdict
	unroll = func(i, by, left int, outside verdict.Verdict, law func(int, verdict.Verdict) verdict.Verdict) verdict.Verdict {
		switch {
		case i == len(seen) && !closed:
			return verdict.Unknown
		case i < 0 || i == len(seen):
			return outside
		case left == 0:
			return law(i, outside)
		}
		return law(i, unroll(i+by, by, left-1, outside, law))
	}
	type v = verdict.Verdict
	values := make([]v, len(seen))
	for i := range values {
		by := 1
		if strings.Contains("YOHS", f.op) {
			by = -1
		}
		switch f.op {
		case "a", "b", "c":
			values[i] = verdict.Of(seen[i]>>(f.op[0]-'a')&1 == 1)
		case "true", "false":
			values[i] = verdict.Of(f.op == "true")
		case "!":
			values[i] = p[i].Not()
		case "&&":
			values[i] = p[i].And(q[i])
		case "||":
			values[i] = p[i].Or(q[i])
		case "->":
			values[i] = p[i].Not().Or(q[i])
		case "<->":
			values[i] = p[i].Not().Or(q[i]).And(q[i].Not().Or(p[i]))
		case "X", "Y":
			values[i] = unroll(i+by, by, 0, verdict.Violated, func(j int, _ v) v { return p[j] })
		case "F", "O":
			values[i] = unroll(i, by, f.bound, verdict.Violated, func(j int, rest v) v { return p[j].Or(rest) })
		case "G", "H":
			values[i] = unroll(i, by, f.bound, verdict.Holds, func(j int, rest v) v { return p[j].And(rest) })
		case "U", "S":
			values[i] = unroll(i, by, f.bound, verdict.Violated, func(j int, rest v) v { return q[j].Or(p[j].And(rest)) })
		case "W":
			values[i] = unroll(i, by, f.bound, verdict.Holds, func(j int, rest v) v { return q[j].Or(p[j].And(rest)) })
		case "R":
			values[i] = unroll(i, by, f.bound, verdict.Holds, func(j int, rest v) v { return q[j].And(p[j].Or(rest)) })
		}
	}
	return values
}

// expected lists a case's findings, each with the line after which it is due. At the end of the input that is lines[len(seen)].
func expected(f *tree, seen, lines []int, options Options) (findings []string) {
	for n := 1; n <= len(seen)+1; n++ {
		last := n > len(seen)
		values := direct(f, seen[:min(n, len(seen))], last && options.Closed)
		for len(findings) < len(values) && (last || values[len(findings)] != verdict.Unknown) {
			step, v := len(findings), values[len(findings)]
			if !options.PerCase {
				findings = append(findings, fmt.Sprint(lines[n-1], step, v, lines[step]))
			} else if v == verdict.Unknown {
				return []string{fmt.Sprint(lines[n-1], -1, v, lines[0])}
			} else {
				return []string{fmt.Sprint(lines[n-1], len(values)-1, v, lines[0])}
			}
		}
	}
	return findings
}

// Each verdict is right, and comes at the first row that settles it and those before it, however the cases interleave.
func TestAgainstDirectEvaluation(t *testing.T) {
	seeded.Check(t, 1500, func(t *rapid.T) {
		f := drawFormula(t, rapid.IntRange(1, 4).Draw(t, "depth"))
		options := Options{Case: "id", Closed: rapid.Bool().Draw(t, "closed"), PerCase: rapid.IntRange(0, 3).Draw(t, "per case") == 3, Keep: []string{"line"}}
		length, cases := rapid.SampledFrom([]int{30, 12, 70, 3}).Draw(t, "length"), rapid.IntRange(1, 3).Draw(t, "cases")
		steady := rapid.IntRange(0, 7).Draw(t, "columns that seldom change")
		text, seen, lines, row := "id,line,a,b,c\n", map[string][]int{}, map[string][]int{}, 0
		for line := 2; line < length+2; line++ {
			bits := rapid.Uint64().Draw(t, "row")*0x9e3779b97f4a7c15>>40 + uint64(line)
			row ^= int(bits) & 7 & (^steady | int(bits>>3&(bits>>6)&(bits>>9)))
			id := fmt.Sprint(int(bits>>12) % cases)
			text += fmt.Sprintf("%s,%d,%d,%d,%d\n", id, line, row&1, row>>1&1, row>>2)
			seen[id], lines[id] = append(seen[id], row), append(lines[id], line)
		}
		log, err := OpenFormula(t.Context(), &source.Text{Body: f.String()}, "stream", strings.NewReader(text), options)
		if err != nil {
			t.Fatal(err)
		}
		log.room = rapid.IntRange(0, 12).Draw(t, "nodes that stay unpacked")
		got := map[string][]string{}
		if err := log.Run(func(found Finding) error {
			got[found.Case] = append(got[found.Case], fmt.Sprint(log.reader.Line, found.Step, found.Verdict, " "+found.Kept[0]))
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		for id := range seen {
			if want := expected(f, seen[id], append(lines[id], length+2), options); fmt.Sprint(got[id]) != fmt.Sprint(want) {
				t.Fatalf("%s, case %s of\n%s\n got %q\nwant %q", f, id, text, got[id], want)
			}
		}
	})
}

func TestStepsAgainstBooleans(t *testing.T) {
	seeded.Check(t, 30, func(t *rapid.T) {
		const size = 6000
		var set steps
		in := make([]bool, size+400)
		for i := range 1500 {
			from := int(rapid.Uint64().Draw(t, "from")*0x9e3779b97f4a7c15>>40+uint64(i)*7919) % size
			added := span{from, from + i/1400*(i%300)}
			set.fresh = nil
			set.add(added)
			for _, fresh := range set.fresh {
				for x := fresh.from; x <= fresh.to; x++ {
					if in[x] || x < added.from || x > added.to {
						t.Fatalf("adding %v gave %d as new", added, x)
					}
					in[x] = true
				}
			}
			whole := set.after(from)
			if whole != set.before(added.to) || whole.from > 0 && in[whole.from-1] || in[whole.to+1] {
				t.Fatalf("after adding %v, its span is %v", added, whole)
			}
			for x := whole.from; x <= whole.to; x++ {
				if !in[x] {
					t.Fatalf("%d is in %v, and was never given as new", x, whole)
				}
			}
		}
		set.forget(size / 2)
		for x := size / 2; x < len(in); x++ {
			if set.has(x) != in[x] {
				t.Fatalf("after forget, has(%d) is %t", x, set.has(x))
			}
		}
	})
}

func TestMemoryFollowsUnsettledSteps(t *testing.T) {
	for _, test := range []struct {
		formula string
		last    int
	}{
		{"a -> F[<=10] b", never}, {"a -> O[<=1000000] b", never}, {"a S b", never}, {"G (a || !a)", never},
		{"true || a && G true", never}, {"G (a -> F b)", 0}, {"a && G F b || !a && G F b", 0},
	} {
		s, err := NewStream(&source.Text{Body: test.formula})
		if err != nil {
			t.Fatal(err)
		}
		m := newMachine(s.machine.network, s.machine.network.horizons(test.last))
		for step := range 20_000 {
			for i := range s.values.Step {
				s.values.Step[i].Known, s.values.Step[i].Bool = true, step%(2+3*i) == 0
			}
			m.step(s.values)
			for v := verdict.Holds; v != verdict.Unknown; {
				_, v = m.take()
			}
		}
		if packed, ok := m.pack(nil); !ok || len(packed) > 300 {
			t.Errorf("%s: the state has grown with the stream", test.formula)
		}
	}
}
