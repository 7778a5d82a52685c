package monitor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// event has 0 for an x that it doesn't give.
type event struct {
	activity string
	x, hour  int
}

// declared evaluates constraints on a closed case with plain loops. Their conditions, where on, are
// "A.x is not 1", "T.x >= A.x" and "1,3,h".
type declared struct {
	events                        []event
	activation, correlation, time bool
}

func (d declared) activates(i int, activity string) bool {
	e := d.events[i]
	return e.activity == activity && (!d.activation || e.x > 1)
}

func (d declared) inTime(i, j int) bool {
	gap := d.events[i].hour - d.events[j].hour
	return !d.time || slices.Contains([]int{1, 2, 3}, max(gap, -gap))
}

// finds looks from an activation for a target, in a direction.
func (d declared) finds(kind string, i, direction int, a, t string) bool {
	first := i
	if kind != "" {
		first += direction
	}
	for j := first; j >= 0 && j < len(d.events); j += direction {
		correlates := !d.correlation || d.events[i].x > 0 && d.events[j].x >= d.events[i].x
		if d.events[j].activity == t && correlates && d.inTime(i, j) {
			return true
		}
		if kind == "Chain" || kind == "Alternate" && d.activates(j, a) {
			break
		}
	}
	return false
}

func (d declared) relation(negated bool, kind, a, t string, directions ...int) bool {
	for i := range d.events {
		found := slices.ContainsFunc(directions, func(direction int) bool { return d.finds(kind, i, direction, a, t) })
		if d.activates(i, a) && found == negated {
			return false
		}
	}
	return true
}

func (d declared) verdicts() map[string]bool {
	var as, bs []int
	for i := range d.events {
		if d.activates(i, "a") && d.inTime(i, 0) {
			as = append(as, i)
		}
		if d.activates(i, "b") && d.inTime(i, 0) {
			bs = append(bs, i)
		}
	}
	all := map[string]bool{
		"Existence[a]": len(as) >= 1, "Existence2[a]": len(as) >= 2, "Absence[a]": len(as) < 1, "Absence3[a]": len(as) < 3,
		"Exactly2[a]": len(as) == 2, "Init[a]": slices.Contains(as, 0), "End[a]": slices.Contains(as, len(d.events)-1),
		"Choice[a, b]": as != nil || bs != nil, "Exclusive Choice[a, b]": (as != nil) != (bs != nil),
	}
	for _, prefix := range []string{"", "Alternate", "Chain", "Not", "Not Chain"} {
		kind, negated := strings.CutPrefix(prefix, "Not")
		kind = strings.TrimSpace(kind)
		response, precedence := d.relation(negated, kind, "a", "b", 1), d.relation(negated, kind, "b", "a", -1)
		all[prefix+"Response[a, b]"], all[prefix+"Precedence[a, b]"], all[prefix+"Succession[a, b]"] = response, precedence, response && precedence
		if kind == "" {
			responded := d.relation(negated, "", "a", "b", 1, -1)
			all[prefix+"Responded Existence[a, b]"] = responded
			all[prefix+"Co-Existence[a, b]"] = responded && d.relation(negated, "", "b", "a", 1, -1)
		}
	}
	return all
}

func TestDeclareAgainstPlainLoops(t *testing.T) {
	seeded.Check(t, 200, func(t *rapid.T) {
		d := declared{activation: rapid.Bool().Draw(t, "A"), correlation: rapid.Bool().Draw(t, "T"), time: rapid.Bool().Draw(t, "time")}
		table, hours := "case:concept:name,concept:name,timestamp,x\n", 0
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 1000), 1, 8).Draw(t, "events") {
			hours += n / 20 % 3
			e := event{"ababc"[n%5:][:1], n / 5 % 4, hours}
			d.events = append(d.events, e)
			table += fmt.Sprintf("c,%s,2024-01-01T%02d:00,%s\n", e.activity, e.hour, strings.TrimPrefix(fmt.Sprint(e.x), "0"))
		}
		want, book := d.verdicts(), ""
		when := func(on bool, condition string) string { return " |" + map[bool]string{true: condition}[on] }
		for head := range want {
			targeted := strings.Contains(head, ",") && !strings.Contains(head, "Choice")
			book += head + when(d.activation, "A.x is not 1") + when(d.correlation && targeted, "T.x >= A.x") + when(d.time, "1,3,h") + "\n"
		}
		log, err := OpenBook(t.Context(), &source.Text{Body: book}, "log", strings.NewReader(table), Options{Closed: true})
		if err != nil {
			t.Fatal(err)
		}
		log.batch = rapid.SampledFrom([]int{batchSize, 1}).Draw(t, "batch")
		err = log.Run(func(found Finding) error {
			head, _, _ := strings.Cut(found.Rule, " |")
			if found.Verdict != verdict.Of(want[head]) {
				t.Fatalf("%s is %s on\n%s", found.Rule, found.Verdict, table)
			}
			delete(want, head)
			return nil
		})
		if err != nil || len(want) > 0 {
			t.Fatalf("no verdict for %v (%v)", want, err)
		}
	})
}
