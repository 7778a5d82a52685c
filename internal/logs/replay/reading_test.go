package replay

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/internal/verdict"
)

// outcomes spells each case as its verdict and states, or as the event that doesn't fit.
func outcomes(all []*finding.Case) string {
	var spelt []string
	for _, c := range all {
		if c.Fits == verdict.Violated && c.Event != nil {
			spelt = append(spelt, fmt.Sprintf("%s at %d", c.Reason, c.Event.Number))
		} else {
			spelt = append(spelt, c.Verdict.String()+" "+strings.Join(c.States, ""))
		}
	}
	return strings.Join(spelt, ", ")
}

func renamed(m *model.Model, transitions ...string) *model.Model {
	for i, name := range transitions {
		m.Transitions[i].Name = name
	}
	return m
}

func TestHowALogIsRead(t *testing.T) {
	const (
		head   = "case:concept:name,concept:name"
		phases = head + ",lifecycle:transition\n"
	)
	three := func(names ...string) *model.Model {
		return renamed(sketch.Net(t, "", "start > p", "p > q", "q > end"), names...)
	}
	input := sketch.Net(t, "limit=5", "a: start > p", "b: p > q", "c: q > end if limit > 10")
	written := sketch.Net(t, "cost:rat", "a: start > p if cost' >= 0", "note: p > p", "b: p > end if cost > 100")
	oneHot := sketch.Net(t, "order_kind_gold:rat", "a: start > p", "b: p > q", "c: q > end if order_kind_gold > 0.5")
	escaped := sketch.Net(t, "role:string", `a: start > p if role' != ""`, `b: p > end if role == "manager"`)
	escaped.Vars[0].Name = "org$3Arole$20now"
	for name, test := range map[string]struct {
		model           *model.Model
		log, want, note string
	}{
		"unfinished lifecycles":              {three("a", "b", "c"), phases + "1,a,Start\n1,a,COMPLETE\n1,b,suspend\n1,b,ate_abort\n2,a,autoskip\n2,b,In Progress\n", "holds [p], holds [q]", "skipped 3 events"},
		"Name+lifecycle":                     {three("a+start", "a+COMPLETE", "b+complete"), phases + "1,a,START\n1,a,complete\n1,b,start\n1,b,\n2,a+start,start\n3,a,complete\n", "holds [end], holds [p], order at 0", "skipped 1 event"},
		"a plus in a name":                   {three("C++", "a + b", "c"), phases + "1,C++,start\n1,C++,complete\n1,a + b,\n", "holds [q]", ""},
		"white space":                        {three(" Check  order", "Ship\nit", "c"), head + "\n1,\"Check order \"\n1,Ship\u00a0it\n", "holds [q]", ""},
		"an input arrives":                   {input, head + ",limit\n1,a,20\n1,b,\n2,a,20\n2,b,3\n3,a,\n4,a,1\n4,b,\n4,c,11\n", "holds [q], violated [q], violated [p], holds [end]", "takes the log's values"},
		"an absent input":                    {input, head + ",limits\n1,a,20\n", "violated [p]", `keeps its initial value.*"limits"`},
		"a skipped event gives no input":     {input, head + ",limit,lifecycle:transition\n1,a,,\n1,b,20,start\n", "violated [p]", ""},
		"an input from the trace":            {input, head + ",limit,case:limit\n1,a,,\n1,b,,20\n2,a,3,20\n2,b,,20\n", "holds [q], violated [q]", ""},
		"an input of an empty trace":         {input, `<log><trace><int key="limit" value="20"/></trace><trace/></log>`, "holds [start], violated [start]", ""},
		"an attribute on a later row":        {written, head + ",case:cost\n1,a,\n2,a,\n3,a,\n1,note,62\n2,note,101\n1,b,\n", "guard at 2, holds [p], unknown [p]", "no value at 1 event"},
		"a later key in JSON":                {written, `{"case:concept:name": "1", "concept:name": "a"}` + "\n" + `{"case:concept:name": "1", "concept:name": "note", "case:cost": 5}`, "violated [p]", ""},
		"an attribute after the events":      {written, `<log><trace><event><string key="concept:name" value="a"/></event><int key="cost" value="5"/></trace></log>`, "violated [p]", ""},
		"the event before its trace":         {written, head + ",cost,case:cost\n1,a,200,\n1,note,,5\n", "holds [p]", ""},
		"an escaped name":                    {escaped, head + ",org:role now\n1,a,clerk\n2,a,manager\n", "violated [p], holds [p]", ""},
		"one-hot":                            {oneHot, head + ",order_kind\n1,a,gold\n1,b,\n2,a,gold\n2,b,plain\n3,a,\n", "holds [q], violated [q], violated [p]", `1 while column "order_kind" is "gold"`},
		"a column of its own before one-hot": {oneHot, head + ",order_kind,order_kind_gold\n1,a,gold,0\n", "violated [p]", ""},
		"an amount is not one-hot":           {sketch.Net(t, "amount_paid", "a: start > p if amount_paid' >= 0", "b: p > end if amount_paid > 9"), head + ",amount\n1,a,20\n", "unknown [p]", "no such column"},
	} {
		for _, aligned := range []bool{false, true} {
			prepared := must(Prepare(t.Context(), test.model, Options{Property: finding.CanFinish, Align: aligned}, nil))
			var all []*finding.Case
			notes := must(prepared.Run(t.Context(), rows.New(context.Background(), "log", strings.NewReader(test.log), rows.Options{}), nil, func(c *finding.Case) error {
				all = append(all, c)
				return nil
			}))
			if got := outcomes(all); got != test.want && !(aligned && strings.Contains(test.want, " at ")) {
				t.Errorf("%s, aligned %t: got %s, want %s", name, aligned, got, test.want)
			}
			if !regexp.MustCompile(test.note).MatchString(strings.Join(notes, "\n")) {
				t.Errorf("%s, aligned %t: no note has %q: %q", name, aligned, test.note, notes)
			}
		}
	}
}

func TestTheFailedPartOfAGuardIsNamed(t *testing.T) {
	m := sketch.Net(t, "x y s:string",
		`a: start > p if x' < 10 && y' > 0 && s' != "no"`,
		`b: p > end if x > 5 && y > 5 || s == "go" && y > 0`,
		`c: p > end if x' > x`,
		`tau: p > q if x == 7 && y > 0`,
		`d: q > end`)
	m.Transitions[3].Invisible = true
	log := "case:concept:name,concept:name,x,y,s\n1,a,12,1,yes\n2,a,1,1,no\n3,a,9,1,yes\n3,b,,,\n4,a,3,1,\n4,c,2,,\n5,a,3,1,\n5,d,7,,\n"
	for i, c := range replayed(m, Options{}, log) {
		want := []string{
			`needs x < 10, was 12`, `needs s != "no", was "no"`, `needs y > 5 || s == "go", had y = 1, s = "yes"`,
			`needs x' > x, had x = 3, x' = 2`, `needs x == 7, was 3`,
		}[i]
		if c.Failed != want || c.Reason != finding.Guard {
			t.Errorf("case %s: %s: %s, want %s", c.Name, c.Reason, c.Failed, want)
		}
	}
}
