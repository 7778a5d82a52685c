package bpmn_test

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/bpmn"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/result"
	soundness "github.com/ada/ada/internal/soundness/bpmn"
	"github.com/ada/ada/internal/verdict"
)

var shortFlow = regexp.MustCompile(`(\w+)->(\w+)(?:\[(.*?)\])?;`)

// diagram spells a file with one process. In it "a->b;" is the flow ab, and "a->b[=x > 1];" one with a condition.
func diagram(process string) []byte {
	process = shortFlow.ReplaceAllStringFunc(process, func(text string) string {
		parts := shortFlow.FindStringSubmatch(text)
		if parts[3] != "" {
			parts[3] = "<conditionExpression>" + html.EscapeString(parts[3]) + "</conditionExpression>"
		}
		return fmt.Sprintf(`<sequenceFlow id="%s%s" sourceRef="%[1]s" targetRef="%[2]s">%s</sequenceFlow>`, parts[1], parts[2], parts[3])
	})
	return []byte(`<definitions xmlns="urn:bpmn"><process id="p">` + process + `</process></definitions>`)
}

func firstModel(data []byte, o bpmn.Options) (*model.Model, error) {
	file, err := bpmn.Read("p.bpmn", data, o)
	if err != nil {
		return nil, err
	}
	return file.Model(0)
}

// diagnose returns the problems, a slash, the warnings, and then the notes.
func diagnose(t *testing.T, process string, o bpmn.Options) (problems, notes string) {
	t.Helper()
	m, err := firstModel(diagram(process), o)
	if err != nil {
		t.Fatal(err)
	}
	r, err := soundness.Check(t.Context(), m, nil, analysis.Options{Map: analysis.MapNever})
	if err != nil {
		t.Fatal(err)
	}
	if r.Verdict == verdict.Unknown {
		t.Fatal(r.Reason)
	}
	var words []string
	for _, p := range slices.Concat(r.Problems, []result.Problem{{Kind: "/"}}, r.Warnings) {
		words = append(words, p.Kind, p.Element)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " "), strings.Join(r.Notes, "\n")
}

func extended(tag, id, extensions string) string {
	return fmt.Sprintf(`<%s id="%s"><extensionElements>%s</extensionElements></%[1]s>`, tag, id, extensions)
}

func output(source, target string) string {
	return fmt.Sprintf(`<ioMapping><output source='%s' target="%s"/></ioMapping>`, source, target)
}

const ends = `<startEvent id="s"/><exclusiveGateway id="g"/><endEvent id="y"/><endEvent id="n"/>`

func TestKnownDiagrams(t *testing.T) {
	for name, c := range map[string]struct{ process, want, note string }{
		"a mapping writes its constant": {
			ends + extended("task", "a", output(`="b"`, "x")) + `s->a; a->g; g->y[=x = "b"]; g->n[=x = "c"];`, "dead-transition n /", "",
		},
		"a written constant is usual": {
			ends + extended("task", "a", output(`="z"`, "x")) + `s->a; a->g; g->y[=x = "b"]; g->n[=x = "c"];`, "gap g dead-transition y dead-transition n /", "",
		},
		"writing a variable writes the paths below it": {
			ends + extended("task", "a", output("=1", "o.t")) + extended("task", "b", output("=f()", "o")) + `s->a; a->b; b->g; g->y[=o.t = 1]; g->n[=o.t != 1];`, "/", "",
		},
		"null passes no ordering": {ends + `s->g; g->y[=x > 1 and x != null]; g->n[=x <= 1];`, "gap g /", ""},
		"null is unusual where the node doesn't test it": {
			ends + `<exclusiveGateway id="h" default="hg"/> s->h; h->n[=x = null and z]; h->g; g->y[=x > 1]; g->n[=x <= 1];`, "/ possible-gap g", "",
		},
		"a form outside the logic is new at each pass": {
			ends + `<exclusiveGateway id="h"/> s->g; g->h[${!f()}]; h->g; g->y[${f()}]; s->n;`, "/", "outside ada's logic",
		},
		"a variable is not": {
			ends + `<exclusiveGateway id="h"/> s->g; g->h[${!f}]; h->g; g->y[${f}]; s->n;`, "livelock g /", "",
		},
		"a condition that doesn't parse is free": {ends + `s->g; g->y[${a ==}]; g->n[${b}];`, "/", "doesn't parse"},
		"a condition false is meant":             {ends + `s->g; g->y[${false}]; g->n;`, "/ dead-transition y", ""},
		"a dead cycle lists one node": {
			ends + `<task id="a"/><task id="b"/> s->y; a->b; b->a; b->g; g->n;`, "dead-transition a /", "",
		},
		"a subprocess with an input mapping may write": {
			ends + extended("task", "a", output("=1", "x")) + `s->a; a->u; u->g; g->y[=x = 1]; g->n[=x != 1];
			<subProcess id="u"><extensionElements><ioMapping><input source="=2" target="x"/></ioMapping></extensionElements><endEvent id="e"/></subProcess>`, "/", "",
		},
		"a cancel goes to its boundary event": {
			ends + `<transaction id="u"><endEvent id="e"><cancelEventDefinition/></endEvent></transaction>
			<boundaryEvent id="b" attachedToRef="u"><cancelEventDefinition/></boundaryEvent> s->u; u->y; b->g; g->n;`, "dead-transition y /", "",
		},
		"compensation is left out": {
			`<task id="a"/><task id="undo"/><boundaryEvent id="b" attachedToRef="a"><compensateEventDefinition/></boundaryEvent>
			<association sourceRef="b" targetRef="undo"/><startEvent id="s"/> s->a;`, "/", `compensation is left out: "undo" (line 1), "b" (line 1)`,
		},
		"an activity's default minds only conditions": {
			ends + `<task id="a" default="an"/> s->a; a->g; a->y[=x]; a->n;`, "/", "",
		},
		"an inclusive gateway's default minds every flow": {
			ends + `<inclusiveGateway id="a" default="an"/> s->a; a->g; a->y[=x]; a->n;`, "/ dead-transition n", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, notes := diagnose(t, c.process, bpmn.Options{}); got != c.want || !strings.Contains(notes, c.note) {
				t.Errorf("got %q, want %q; the notes are\n%s", got, c.want, notes)
			}
		})
	}
}

func TestDeclaredWrites(t *testing.T) {
	const rest = `s->a; a->b; b->g; g->y[${x == 1}]; g->n[${x != 1}];`
	for task, want := range map[string]string{
		extended("task", "b", `<inputOutput><outputParameter name="other"/></inputOutput>`): "dead-transition n /",
		extended("task", "b", `<inputOutput><outputParameter name="x"/></inputOutput>`):     "/",
		extended("userTask", "b", `<formProperty id="x"/>`):                                 "/",
		extended("callActivity", "b", `<out variables="all"/>`):                             "/",
		`<scriptTask id="b" resultVariable="x"/>`:                                           "/",
	} {
		if got, _ := diagnose(t, ends+extended("task", "a", output("=1", "x"))+task+rest, bpmn.Options{DeclaredWrites: true}); got != want {
			t.Errorf("%s: got %q, want %q", task, got, want)
		}
	}
}

func TestBusinessRuleTaskWritesWhatWins(t *testing.T) {
	const process = ends + `<businessRuleTask id="a" decisionRef="d" resultVariable="r"/>
		s->a; a->g; g->y[${r.grade == 1 && r.fee == x}]; g->n[${r.grade == 2 && x > 5}];`
	for _, c := range []struct{ policy, entry, want string }{
		{"FIRST", "-", "dead-transition n /"},
		{"FIRST", "&lt;= 5", "/"},
		{"FIRST", "&lt;= 4", "gap g /"},
		{"FIRST", "odd(?)", "gap g /"},
		{"PRIORITY", "-", "gap g dead-transition y /"},
		{"COLLECT", "&lt;= 5", "gap g /"},
	} {
		const rule = `<rule><inputEntry><text>%s</text></inputEntry><outputEntry><text>%d</text></outputEntry><outputEntry><text>x</text></outputEntry></rule>`
		tables, err := dmn.Read("t.dmn", fmt.Appendf(nil, `<definitions><decision id="d"><decisionTable hitPolicy="%s">
			<input><inputExpression><text>x</text></inputExpression></input>
			<output name="grade"><outputValues><text>2, 1</text></outputValues></output><output name="fee"/>`+rule+rule+
			`</decisionTable></decision></definitions>`, c.policy, c.entry, 1, "-", 2))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := diagnose(t, process, bpmn.Options{Tables: tables}); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.policy, c.entry, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for process, want := range map[string]string{
		``:                                "p.bpmn:1: the file has no process",
		"\n<complexGateway name='Vote'/>": `p.bpmn:2: <complexGateway> "Vote" is not supported`,
		`<task id="a"/><task id="a"/>`:    `p.bpmn:1: duplicate id: "a"`,
		"<task id='a'/>\na->b;":           `p.bpmn:2: sequence flow "ab": its target "b" is no flow node`,
		`<task id="a"/><sequenceFlow id="f" targetRef="a"/>`:                                      `p.bpmn:1: sequence flow "f" has no source`,
		`<task id="a"/><subProcess id="u"><task id="b"/></subProcess> a->b;`:                      `p.bpmn:1: sequence flow "ab" from "a" to "b" crosses`,
		`<boundaryEvent id="b" attachedToRef="a"/>`:                                               `p.bpmn:1: boundary event "b" is attached to "a"`,
		`<intermediateThrowEvent id="t"><linkEventDefinition name="L"/></intermediateThrowEvent>`: `p.bpmn:1: link event "t" leads nowhere`,
		`<task id="a"/> a->a[=x > 1e1001];`:                                                       `p.bpmn:1: the condition of sequence flow "aa": a number is longer`,
		strings.Repeat("<task/>", 20_001):                                                         "p.bpmn:1: more than the limit of 20,000",
	} {
		if _, err := firstModel(diagram(process), bpmn.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWideGatewaysGrowLinearly(t *testing.T) {
	process := `<inclusiveGateway id="g"/><inclusiveGateway id="j"/>`
	for i := range 30 {
		process += fmt.Sprintf(`<task id="t%d"/> g->t%[1]d[=x%[1]d]; t%[1]d->j;`, i)
	}
	m, err := firstModel(diagram(process), bpmn.Options{})
	if err != nil || len(m.Transitions) > 8*30 {
		t.Errorf("%d transitions: %v", len(m.Transitions), err)
	}
}

// Every task may write every variable, so the reachable configurations have no small diagram.
func TestManyBranchesThatShareTheirData(t *testing.T) {
	for want, comparison := range map[string]string{"/": ">=", "gap h7 /": ">"} {
		process := `<inclusiveGateway id="g" default="gj"/><inclusiveGateway id="j"/> g->j;`
		for i := range 24 {
			process += fmt.Sprintf(`<task id="t%d"/> g->t%[1]d[=x%[1]d > 0 or kind = "k%[1]d"];`, i)
			if i != 7 {
				process += fmt.Sprintf(`t%d->j;`, i)
			}
		}
		process += `<exclusiveGateway id="h7"/><task id="u"/> t7->h7; h7->u[=x3 < 5]; u->j; h7->j[=x3 ` + comparison + ` 5];`
		if got, _ := diagnose(t, process, bpmn.Options{}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	example, err := os.ReadFile("../../../examples/order.bpmn")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(example)
	f.Add(diagram(ends + `<subProcess id="u" triggeredByEvent="true"><startEvent id="h"><errorEventDefinition/></startEvent></subProcess>
		<inclusiveGateway id="j"/><task id="a"/><boundaryEvent id="b" attachedToRef="a" cancelActivity="0"/> s->a; a->j[${x}]; b->j; j->g;`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := firstModel(data, bpmn.Options{})
		for i := 0; err == nil && i < len(m.Transitions); i++ {
			if step := m.Transitions[i]; len(step.In) == 0 || step.In[0].Place < 0 || len(step.Out) > 0 && step.Out[0].Place < 0 {
				t.Errorf("%s has the arcs %v and %v", step.ID, step.In, step.Out)
			}
		}
	})
}
