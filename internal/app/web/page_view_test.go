package web_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// ddsa has the states a, b and end, and the transitions and variables that are given.
func ddsa(transitions, variables string) string {
	return `{"states": [{"id": 0, "name": "a", "initial": true}, {"id": 1, "name": "b"}, {"id": 2, "name": "end", "final": true}], "transitions": [` +
		transitions + `], "variables": [` + variables + `]}`
}

func tellNamesakesApart(p *tab) {
	p.upload(saved(p.t, "same.json", ddsa(`{"source": 0, "target": 1, "name": "go", "guard": "x < 0"}, {"source": 0, "target": 1, "name": "go", "guard": "x == 0"},`+
		`{"source": 1, "target": 2, "name": "go"}`, `{"name": "x", "type": "int", "initial": 0}`)))
	p.check(`1 dead transition$`)
	p.shows(".flagged", `^go \(line 1\) x < 0|^go \[x < 0\][^|]*$`)
	p.write("#property", "E F final")
	p.check(`^✓ Holds`)
	p.click(".next")
	p.shows(".fired", `^go \[x == 0\][^|]*$`)
}

func askNamedQuestions(p *tab) {
	const twice = `<pnml><net><place id="a"><initialMarking tokens="1"/></place><place id="b"/><place id="end"/><place id="lost"/>
		<transition id="split"/><transition id="join"/><transition id="stray"/><arc source="a" target="split"/><arc source="a" target="stray"/><arc source="stray" target="lost"/>
		<arc source="split" target="b"><inscription><text>2</text></inscription></arc><arc source="b" target="join"><inscription><text>2</text></inscription></arc>
		<arc source="join" target="end"/><finalmarkings><marking><place idref="end"><text>1</text></place></marking></finalmarkings></net></pnml>`
	const safe, relaxed = "#suggestions :nth-child(2)", "#suggestions :nth-child(3)"
	p.click(safe)
	p.answers(`^✓ Safe loan.pnml never has two tokens`)
	p.click(relaxed)
	p.answers(`^✓ Relaxed sound loan.pnml`)

	p.upload(saved(p.t, "twice.pnml", twice))
	p.click(safe)
	p.answers(`^✗ Not safe twice.pnml has 1 unsafe place`)
	p.shows(".flagged.marked, .tokens text", `^b\|2$`)
	p.snap("unsafe")
	p.click(relaxed)
	p.answers(`^✗ Not relaxed sound twice.pnml has 1 non-finishing transition$`)
	p.shows(".flagged text, .label", `^stray\|✗ never finishes$`)
}

// overlaps lists the labels that cover another label, or a node's text.
const overlaps = `((labels) => labels.filter((label) => [...labels, ...document.querySelectorAll(".node text")].some((other) => {
	const [a, b] = [label, other].map((e) => e.getBoundingClientRect());
	return other !== label && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
})).map((label) => label.parentElement.textContent))([...document.querySelectorAll(".label rect")])`

// readLabels has a deadlock with tokens on five places, of which one is at fault, and dead transitions side by side.
func readLabels(p *tab) {
	net := `<pnml><net><place id="s"><initialMarking tokens="1"/></place><transition id="split"/><arc source="s" target="split"/>
		<place id="q"/><place id="end"/><transition id="join"/><arc source="q" target="join"/><arc source="join" target="end"/><place id="stuck"/><arc source="split" target="stuck"/>`
	for i := range 4 {
		net += fmt.Sprintf(`<place id="p%d"/><arc source="split" target="p%[1]d"/><arc source="p%[1]d" target="join"/>
			<transition id="%[1]d" guard="false"/><arc source="stuck" target="%[1]d"/><arc source="%[1]d" target="q"/>`, i)
	}
	p.upload(saved(p.t, "crowded.pnml", net+"</net></pnml>"))
	p.check(`1 deadlock, 5 dead transitions`)
	p.shows(".label", `^✗ deadlock(\|✗ dead){5}$`)
	p.shows(".flagged:has(ellipse)", `^stuck$`)
	p.gives("^$", overlaps)
}

// chain is a net whose one run has some number of steps.
func chain(steps int) string {
	var net strings.Builder
	for i := range steps {
		fmt.Fprintf(&net, `<transition id="t%d"/><place id="p%d"/><arc source="p%[1]d" target="t%[1]d"/><arc source="t%[1]d" target="p%[2]d"/>`, i, i+1)
	}
	return `<pnml><net><place id="p0"><initialMarking tokens="1"/></place>` + net.String() + "</net></pnml>"
}

func followALongRun(p *tab) {
	p.upload(saved(p.t, "long.pnml", chain(450)))
	p.write("#property", "E F final")
	p.check(`^✓ Holds`)
	p.click(`[data-step="199"]`)
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.shows(".steps [aria-current]", `^201t200$`)
	p.press(kb.End)
	p.shows(".steps [aria-current]", `^450t449$`)
	p.sees(".steps [aria-current]")
	p.click(".steps .more")
	p.shows(".steps [aria-current]", `^349t348$`)
}

func readALongTrace(p *tab) {
	p.upload(saved(p.t, "count.smv", "MODULE main\nVAR n : 0..300;\nASSIGN init(n) := 0; next(n) := case n < 300 : n + 1; TRUE : n; esac;\nDEFINE full := n = 300;\n"),
		saved(p.t, "never.hq", `forall A. G !{"full"_A}`))
	p.check(`^✗ Violated`)
	p.shows(`.traces [scope="rowgroup"]`, `^0\|1–299\|300`)
}

func readRightToLeft(p *tab) {
	const property = "E F (`סכום` > 5 && `גיל` < 3)"
	p.upload(saved(p.t, "hebrew.json", ddsa(`{"source": 0, "target": 2, "name": "אישור 2 בקשה", "guard": "`+"`סכום`' > 5 && `גיל`' < 3"+`"}`,
		`{"name": "סכום", "type": "int", "initial": 0}, {"name": "גיל", "type": "int", "initial": 0}`)))
	p.paste("#property", property)
	p.check(`^✓ Holds`)
	p.shows(".marked", `^a$`)
	// Where on the screen are the first name, 5, the second name and 3?
	const inOrder = `((e, texts = document.createTreeWalker(e, NodeFilter.SHOW_TEXT), xs = []) => {
		while (texts.nextNode()) for (const {index} of texts.currentNode.data.matchAll(/[ס5ג3]/g)) {
			const range = new Range();
			range.setStart(texts.currentNode, index);
			range.setEnd(texts.currentNode, index + 1);
			xs.push(range.getBoundingClientRect().x);
		}
		return xs.length === 4 && xs.every((x, i) => i === 0 || x > xs[i - 1]);
	})($(%s))`
	for _, selector := range []string{"#property .cm-line", ".verdict code", "#t0 text:last-of-type"} {
		p.gives("true", inOrder, selector)
	}
	p.shows(".steps li:last-child bdi", `^אישור 2 בקשה\|`)
}

func fitAPhone(p *tab) {
	p.must(p.driver.resize(360, 740))
	p.snap("form")
	for _, name := range []string{"auction.json", "hyper/pin.smv", "claim.bpmn", "shipping.dmn", "replay/fine.pnml", "rules/fine.pnml", "order.pnml"} {
		p.choose("#example", name)
		p.check(`.`)
		p.shows(".canvas:not(:has(.drawing))", `^$`)
		p.gives("^0$", `document.documentElement.scrollWidth - document.documentElement.clientWidth`)
		p.snap(name)
	}
	for _, card := range []string{".card:nth-of-type(2)", ".card:nth-of-type(3)", ".card:nth-of-type(1)"} {
		p.click(card + " summary")
		p.sees(card + "[open] summary")
		p.sees(card + "[open] p")
	}
	p.sees(".flagged.marked")
}
