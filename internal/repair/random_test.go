package repair

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// listed gives the plain checker a model whose integers are only compared with 0, 1 and 2, or lie within those.
func listed(m *model.Model) *oracle.Space {
	c := &oracle.Case{Model: m}
	for _, v := range m.Vars {
		var domain []expr.Value
		for n := int64(-2); n <= 4; n++ {
			if x := (expr.Value{Num: expr.Int(n), Bool: n == 1}); v.Admits(x) && (v.Type == expr.IntType || n == 0 || n == 1) {
				domain = append(domain, x)
			}
		}
		c.Domains = append(c.Domains, domain)
	}
	return oracle.Explore(c, 20_000)
}

func plainlySound(m *model.Model) bool {
	s := listed(m)
	return s.Closed && s.Problems().Sound()
}

// brokenDDSA draws a sound DDSA, and changes one of its guards so that it is not.
func brokenDDSA(t *rapid.T) string {
	atom := func(prime string) string {
		return fmt.Sprintf("%s%s %s %d", rapid.SampledFrom([]string{"x", "y"}).Draw(t, "variable"), prime,
			rapid.SampledFrom([]string{"<", "<=", ">", ">=", "==", "!="}).Draw(t, "sign"), rapid.IntRange(0, 2).Draw(t, "constant"))
	}
	last := rapid.IntRange(2, 4).Draw(t, "last")
	var ends, guards []string
	add := func(from, to int, guard string) {
		ends = append(ends, fmt.Sprintf(`"name": "t%d", "source": %d, "target": %d`, len(ends), from, to))
		guards = append(guards, guard)
	}
	add(0, 1, "x' >= 0 && y' >= 0")
	for from := 1; from < last; from++ {
		test := atom("")
		add(from, from+1, test)
		add(from, rapid.IntRange(0, last).Draw(t, "other way"), "!("+test+") && "+atom("'"))
	}
	spell := func() string {
		var states, transitions []string
		for n := range last + 1 {
			states = append(states, fmt.Sprintf(`{"id": %d, "initial": %t, "final": %t}`, n, n == 0, n == last))
		}
		for i, guard := range guards {
			transitions = append(transitions, fmt.Sprintf(`{%s, "guard": %q}`, ends[i], guard))
		}
		return fmt.Sprintf(`{"states": [%s], "variables": [{"name": "x", "type": "int", "initial": 0}, {"name": "y", "type": "int", "initial": 0}],
			"transitions": [%s]}`, strings.Join(states, ", "), strings.Join(transitions, ",\n"))
	}
	for tries := 0; tries < 8 && plainlySound(must(readModel([]byte(spell())))); tries++ {
		guards[rapid.IntRange(1, len(guards)-1).Draw(t, "broken")] += " && " + atom("")
		if !plainlySound(must(readModel([]byte(spell())))) {
			return spell()
		}
	}
	t.Skip("it was not sound, or stayed so")
	return ""
}

func TestABrokenGuardIsRepaired(t *testing.T) {
	seeded.Check(t, 60, func(rt *rapid.T) {
		file := brokenDDSA(rt)
		by := rapid.SampledFrom([]string{"", result.Extend}).Draw(rt, "by")
		found := must(Find(t.Context(), []byte(file), readModel, Options{By: by}))
		if len(found.Files) == 0 {
			rt.Fatalf("no repair of %s: %s", file, found.Answer.Reason)
		}
		for i, repaired := range found.Files {
			if !plainlySound(must(readModel(repaired))) {
				rt.Fatalf("%s is not sound", repaired)
			}
			for _, c := range found.Answer.Repairs[i].Changes {
				if by != "" && c.Kind != by && c.Kind != result.Remove {
					rt.Fatalf("asked to %s, it gives %+v", by, c)
				}
			}
		}
	})
}

// finishingSteps spells each reachable step after which a final state can be reached.
func finishingSteps(s *oracle.Space) (steps []string) {
	finishes := make([]bool, len(s.Configs))
	for changed := true; changed; {
		changed = false
		for n := range s.Configs {
			if !finishes[n] && (s.Final(n) || slices.ContainsFunc(s.Out[n], func(e oracle.Edge) bool { return finishes[e.To] })) {
				finishes[n], changed = true, true
			}
		}
	}
	for _, edges := range s.Out {
		for _, e := range edges {
			if finishes[e.To] {
				steps = append(steps, s.Describe(e.From)+" "+e.Transition.Name+" "+s.Describe(e.To))
			}
		}
	}
	slices.Sort(steps)
	return steps
}

func TestRestrictionLosesNoRunThatFinishes(t *testing.T) {
	seeded.Check(t, 60, func(rt *rapid.T) {
		file := []byte(brokenDDSA(rt))
		want := finishingSteps(listed(must(readModel(file))))
		found := must(Find(t.Context(), file, readModel, Options{By: result.Restrict}))
		if (len(found.Files) == 0) != (want == nil) {
			rt.Fatalf("%d repairs of %s, which has %d steps that finish: %s", len(found.Files), file, len(want), found.Answer.Reason)
		}
		for _, repaired := range found.Files {
			s := listed(must(readModel(repaired)))
			if got := finishingSteps(s); !s.Problems().Sound() || !slices.Equal(got, want) {
				rt.Fatalf("%s has %d steps that finish, where %s has %d", repaired, len(got), file, len(want))
			}
		}
	})
}

func asPNML(m *model.Model) []byte {
	var b strings.Builder
	b.WriteString("<pnml><net>\n")
	for p, place := range m.Places {
		fmt.Fprintf(&b, "<place id=%q><initialMarking tokens='%d'/><finalMarking tokens='%d'/></place>\n", place.ID, m.Start.Tokens(p), m.Finals[0].Tokens(p))
	}
	for _, t := range m.Transitions {
		fmt.Fprintf(&b, "<transition id=%q guard='%s'>", t.ID, html.EscapeString(t.Guard.String()))
		for _, v := range t.Writes {
			fmt.Fprintf(&b, "<writeVariable>%s</writeVariable>", v.Name)
		}
		b.WriteString("</transition>\n")
		arc := func(from, to, kind string, weight int) {
			fmt.Fprintf(&b, "<arc source=%q target=%q type=%q><inscription><text>%d</text></inscription></arc>\n", from, to, kind, weight)
		}
		for _, in := range t.In {
			arc(m.Places[in.Place].ID, t.ID, "normal", in.Weight)
		}
		for _, out := range t.Out {
			arc(t.ID, m.Places[out.Place].ID, "normal", out.Weight)
		}
		for _, p := range t.Inhibitors {
			arc(m.Places[p].ID, t.ID, "inhibitor", 1)
		}
		for _, p := range t.Resets {
			arc(m.Places[p].ID, t.ID, "reset", 1)
		}
	}
	b.WriteString("<variables>")
	for i, v := range m.Vars {
		fmt.Fprintf(&b, "<variable type=%q initialValue=%q", v.Type, m.Initial[i].Format(v.Type))
		if v.Min != nil {
			fmt.Fprintf(&b, " minValue=%q maxValue=%q", v.Min, v.Max)
		}
		fmt.Fprintf(&b, "><name>%s</name></variable>", v.Name)
	}
	return []byte(b.String() + "</variables></net></pnml>")
}

func TestRepairsOfConcurrentNetsAreSound(t *testing.T) {
	listable := func(c *oracle.Case) bool {
		return !slices.ContainsFunc(c.Model.Vars, func(v *expr.Var) bool { return v.Type == expr.RatType || v.Type == expr.StringType }) &&
			oracle.Markings(c.Model, 200) != nil
	}
	repaired := 0
	seeded.Check(t, 60, func(rt *rapid.T) {
		file := asPNML(oracle.Workflows().Filter(listable).Draw(rt, "net").Model)
		m := must(readModel(file))
		found := must(Find(t.Context(), file, readModel, Options{}))
		if needless := found.Answer.Verdict == verdict.Holds && found.Files == nil; needless != plainlySound(m) {
			rt.Fatalf("%s: %+v", file, found.Answer)
		}
		if found.Answer.Verdict == verdict.Violated {
			open := map[int]*expr.Formula{}
			for i := range m.Transitions {
				open[i] = expr.True
			}
			if plainlySound(m.WithGuards(open)) {
				rt.Fatalf("%s is sound with no guards, yet %s", file, found.Answer.Reason)
			}
		}
		for _, file := range found.Files {
			repaired++
			if !plainlySound(must(readModel(file))) {
				rt.Fatalf("%s is not sound", file)
			}
		}
	})
	if repaired < 20 {
		t.Errorf("only %d repairs were checked", repaired)
	}
}
