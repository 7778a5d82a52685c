package web_test

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func chooseStatesAndTryValues(p *tab) {
	p.check(`Not sound`)
	p.shows(".map tbody tr", `\[Assessed\]amount != 5000✗ no`)
	p.click(".map tbody tr:last-child .state")
	p.shows(".marked", `^(Approved|Escalated)$`)
	for _, c := range [][2]string{{"5000.0000000000000001", "✓ yes"}, {"10000/2", "✗ no"}, {kb.Backspace, `\? unknown`}, {"5,000", `\? unknown`}} {
		p.write(".try input", c[0])
		p.shows(".map tbody tr", `amount != 5000`+c[1])
	}
	p.shows(".try .fault", `not a number`)
}

func tryOddStrings(p *tab) {
	p.upload(saved(p.t, "odd.json", ddsa(`{"source": 0, "target": 2, "guard": "s == \"\\\"a\\\\b\\\"\" && due < 2024-06-01"}`,
		`{"name": "s", "type": "string", "initial": "\"a\\b\""}, {"name": "due", "type": "int", "initial": 0}`)))
	p.write("#property", "E F final")
	p.check(`^✓ Holds`)
	p.gives(`^"\\"a\\\\b\\""$`, `$(".try textarea").value`)
	const first = ".map tbody tr:first-child .tried"
	p.shows(first, `✓ holds`)
	for _, c := range [][2]string{{`"a\b"`, "✗ violated"}, {`"\"a\\b\""`, "✓ holds"}} {
		p.write(".try textarea", c[0])
		p.shows(first, c[1])
	}
	for _, c := range [][2]string{{"2024-06-01", "✗ violated"}, {"2024-06-01T00:30+01:00", "✓ holds"}, {"2024-02-30", "unknown"}} {
		p.write(".try input", c[0])
		p.shows(first, c[1])
	}
}

// agreeWithEval holds the page's arithmetic against that of ada eval, on a grid of values.
func agreeWithEval(p *tab) {
	model := saved(p.t, "m.json", `{"states": [{"id": 0, "name": "s", "initial": true, "final": true}], "variables": [
		{"name": "n", "type": "int"}, {"name": "r", "type": "rat"}, {"name": "b", "type": "bool"}, {"name": "w", "type": "string"}]}`)
	var rows []map[string]string
	table := "state,n,r,b,w\n"
	for i := range 7 * 8 * 3 * 3 {
		n, r := []string{"", "-7", "-1", "0", "2", "5.0", "9007199254740993"}[i%7], []string{"", "-2.5", "-1/3", "0.1", "1/3", "2", "1e3", "9007199254740992"}[i/7%8]
		b, w := []string{"", "true", "false"}[i/56%3], []string{"", "a", "b"}[i/168]
		rows, table = append(rows, map[string]string{"n": n, "r": r, "b": b, "w": w}), table+strings.Join([]string{"s", n, r, b, w}, ",")+"\n"
	}
	for _, property := range []string{`n % 3 == 2 || b && w != "a"`, `floor(r) < n && !b || w == "b"`, `3 * r + n >= 1 -> n - r > 0`, `n != r && r <= 1 / 3`} {
		for _, form := range []string{"--map", "--diagram"} {
			result, want := ada(p.t, "", "check", model, "-p", property, "--json", form), ""
			for line := range strings.Lines(ada(p.t, "", "eval", saved(p.t, "result.json", result), saved(p.t, "rows.csv", table), "--json")) {
				var row struct{ Verdict string }
				must(0, json.Unmarshal([]byte(line), &row))
				want += row.Verdict[:1]
			}
			got := p.eval(`import("./evaluate.js").then(({readValue, verdictAt, verdictInDiagram}, {variables, map, diagram} = %s) => %s
				.map((row) => new Map(variables.map((v) => [v.name, readValue(v, row[v.name]).value])))
				.map((values) => (map ? verdictAt(map[0], values) : verdictInDiagram(diagram, new Map([["s", 1]]), values))[0]).join(""))`, json.RawMessage(result), rows)
			if got != want {
				p.t.Errorf("%s with %s:\npage %s\neval %s", property, form, got, want)
			}
		}
	}
}

// parallel is a net with so many branches side by side, each of which writes a score. The first gets stuck on a score of 7.
func parallel(branches int) string {
	var net, variables strings.Builder
	for i := range branches {
		guard := map[bool]string{true: "score0 != 7", false: "true"}[i == 0]
		fmt.Fprintf(&net, `<place id="in%d"/><place id="scored%[1]d"/><place id="out%[1]d"/>
			<transition id="review%[1]d" guard="score%[1]d' > 0"/><transition id="accept%[1]d" guard="%[2]s"/>
			<arc source="open" target="in%[1]d"/><arc source="in%[1]d" target="review%[1]d"/><arc source="review%[1]d" target="scored%[1]d"/>
			<arc source="scored%[1]d" target="accept%[1]d"/><arc source="accept%[1]d" target="out%[1]d"/><arc source="out%[1]d" target="close"/>`, i, guard)
		fmt.Fprintf(&variables, `<variable type="int"><name>score%d</name></variable>`, i)
	}
	return `<pnml><net><place id="start"><initialMarking tokens="1"/></place><place id="end"/><transition id="open"/><transition id="close"/>
		<arc source="start" target="open"/><arc source="close" target="end"/>` + net.String() + "<variables>" + variables.String() + "</variables></net></pnml>"
}

func askADiagram(p *tab) {
	p.upload(saved(p.t, "wide.pnml", parallel(70)))
	p.check(`^✗ Not sound wide.pnml has 1 deadlock$`)
	p.gives(`^Deadlock in .{20,120} when score0 == 7$`, `$(".card summary").innerText`)
	p.click("#try")
	p.shows(".map .aside", `^Its 10\^33 or more states are not listed`)
	p.shows(".map .condition", `score0`)
	p.shows(".map .tried", `✗ no$`)
	p.write(".try:not(.marking) input", "8")
	p.shows(".map .tried", `✓ yes$`)
	p.write(".map [type=search]", "in69")
	p.write(".marking label:not([hidden]) input", "1")
	p.shows(".map .tried", `^No run of the model has these tokens`)
}
