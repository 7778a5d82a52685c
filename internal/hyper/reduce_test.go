package hyper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// formulaOn draws a formula over a few of a process's variables, places and activities.
func formulaOn(d hyperrandom.Dice, p *process.Process) string {
	vars := slices.DeleteFunc(slices.Clone(p.Vars()), func(v system.Var) bool { return v.Hidden || v.Name == "final" && p.Model.Finals == nil })
	few := []system.Var{vars[d.Roll(len(vars))], vars[d.Roll(len(vars))]}
	prefix := d.Prefix("forall A. forall B. ", "exists A. exists B. ", "forall A. exists B. ", "exists A. forall B. ")
	return prefix + d.Body(3, func() string {
		v := few[d.Roll(2)]
		name := expr.Quote(v.Name, `"`)
		if v.Type == expr.BoolType && d.Roll(2) == 0 {
			return name + d.Prefix("_A", "_B")
		}
		return fmt.Sprintf("{%s_A = %[1]s_B}", name)
	})
}

// A witness is replayed against the net itself, so a wrong lifting is an error here.
func TestReducedNetsKeepTheirVerdicts(t *testing.T) {
	compared := 0
	seeded.Check(t, 250, func(t *rapid.T) {
		p := process.New(rapid.OneOf(oracle.Workflows(), oracle.Nets()).Draw(t, "net").Model)
		text := formulaOn(hyperrandom.Dice{T: t}, p)
		t.Log(text)
		f, err := formula.Parse(&source.Text{Body: text})
		if err != nil {
			t.Fatal(err)
		} else if p.HasMoreMarkings(60) {
			return
		}
		reduced := false
		check := func(above int) verdict.Verdict {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			log := func(line string) { reduced = reduced || strings.Contains(line, "reduces to") }
			r, err := Check(ctx, f, []system.System{p}, Options{reduceAbove: above, Log: log})
			if err != nil {
				t.Fatal(err)
			}
			return r.Verdict
		}
		got := check(1)
		if !reduced || got == verdict.Unknown {
			return
		}
		compared++
		if want := check(math.MaxInt); want != verdict.Unknown && got != want {
			t.Fatalf("%v, but %v without the reduction", got, want)
		}
	})
	t.Logf("%d were compared", compared)
	if compared < 25 {
		t.Error("those are too few")
	}
}

// parallel returns a net in which n branches each write a score, and take one of two steps by it; and may do so again.
func parallel(n int) []byte {
	var b strings.Builder
	b.WriteString(`<pnml><net id="n"><page id="g"><place id="start"><initialMarking><text>1</text></initialMarking></place>
		<place id="end"><finalMarking><text>1</text></finalMarking></place><transition id="fork"/><transition id="join"/><transition id="again"/>`)
	arcs, variables := []string{"start fork", "join end", "end again", "again start"}, ""
	for i := range n {
		number := strings.NewReplacer("#", fmt.Sprint(i)).Replace
		b.WriteString(number(`<place id="a#"/><place id="b#"/><place id="c#"/><transition id="rate#" guard="s#' >= 0"/>
			<transition id="high#" guard="s# > #"/><transition id="low#" guard="# >= s#"/>`))
		arcs = append(arcs, strings.Split(number("fork a#,a# rate#,rate# b#,b# high#,b# low#,high# c#,low# c#,c# join"), ",")...)
		variables += number(`<variable type="java.lang.Double" initialValue="0"><name>s#</name></variable>`)
	}
	for i, arc := range arcs {
		from, to, _ := strings.Cut(arc, " ")
		fmt.Fprintf(&b, `<arc id="arc%d" source="%s" target="%s"/>`, i, from, to)
	}
	return []byte(b.String() + "</page><variables>" + variables + "</variables></net></pnml>")
}

func TestParallelBranchesCostNoMoreThanTheirNumber(t *testing.T) {
	net := []File{{"parallel", parallel(20)}}
	for text, want := range map[string]string{
		`forall A. forall B. G ("high3"_A <-> "high3"_B)`:                               "violated",
		`forall A. forall B. G ("join"_A <-> "join"_B) | F G "final"_A | F G "final"_B`: "holds",
		`forall A. exists B. G ("c0"_A <-> "c19"_B)`:                                    "holds",
		`exists A. G F "again"_A & F {"s7"_A = 7.5}`:                                    "holds",
	} {
		expect(t, Request{Systems: net, Formula: &source.Text{Body: text}}, want)
	}
}

func BenchmarkParallelBranches(b *testing.B) {
	for _, n := range []int{6, 30, 100, 300} {
		r := Request{Systems: []File{{"parallel", parallel(n)}}, Formula: &source.Text{Body: `forall A. forall B. G ("high3"_A <-> "high3"_B)`}}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if result, err := r.Check(b.Context()); err != nil || result.Witness == nil {
					b.Fatal(result, err)
				}
			}
		})
	}
}
