package web_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ada/ada/internal/testing/seeded"
)

func TestPage(t *testing.T) {
	browser, s := startBrowser(t), serve(t, "--jobs", "1", "--timeout", "0")
	for _, c := range []struct {
		name string
		use  func(*tab)
	}{
		{"an example, step by step", stepThroughAnExample},
		{"the map", chooseStatesAndTryValues},
		{"by keyboard", useOnlyTheKeyboard},
		{"road fines", uploadRoadFines},
		{"typos", makeTypos},
		{"a dropped file in Latin-1", dropAFile},
		{"cancel", cancelACheck},
		{"markup in names", loadMarkup},
		{"too large to draw", loadALargeNet},
		{"a hyperproperty", compareTraces},
		{"phone", fitAPhone},
		{"values as in ada eval", agreeWithEval},
		{"screenshot", takeTheScreenshot},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := openTab(t, browser, s.url)
			p.shows(".preview .marked", "^New$")
			c.use(p)
		})
	}
}

func stepThroughAnExample(p *tab) {
	p.choose("#example", "order.pnml")
	p.check(`^✗ Not sound order.pnml has 1 deadlock, 1 livelock, 1 dead transition$`)
	p.shows(".badge text", `✗ deadlock.*✗ livelock.*✗ dead$`)
	p.shows(".node.flagged", `Ready.*Send as letter \[weight < 1\]`)
	p.shows(".marked", `^Ready$`)
	p.click("[open] .steps button")
	p.shows(".marked", `^Cart$`)
	p.click("[open] .next")
	p.shows(".marked", `^Unpaid\|Unpacked$`)
	p.shows(".fired", `^Order \[method`)
	p.shows("[open] .values mark", `^method = "card"$`)
	p.click("[open] .link")
	p.selects(`^model: <transition .*Send as letter`)
	p.press(" ")
	p.shows("#status", `before your change`)

	// An edit while a check is under way outdates its result too.
	p.choose("#example", "loan.pnml")
	p.idle()
	p.eval(`(form.requestSubmit(), model.dispatchEvent(new Event("input", {bubbles: true})))`)
	p.shows(".stale .verdict", `loan.pnml`)
}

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

func useOnlyTheKeyboard(p *tab) {
	tabTo := func(selector string) {
		p.t.Helper()
		for n := 0; p.eval(`document.activeElement.matches(%s)`, selector) != "true"; n++ {
			p.press(kb.Tab)
			if n == 40 {
				p.t.Fatalf("Tab never reaches %s", selector)
			}
		}
	}
	tabTo("#example")
	p.press(kb.ArrowDown)
	p.shows("#name", `loan-mended`)
	p.idle()
	tabTo("#property")
	p.press("E F Escalated")
	p.enter()
	p.shows("h2:focus", `^✓ Holds`)
	tabTo(".next")
	p.press(kb.Enter)
	p.shows(".marked", `^Filed$`)
	p.press(kb.End + kb.ArrowLeft)
	p.shows(".marked", `^Assessed$`)
	tabTo(".state")
	p.press(" ")
	p.shows(".shown", `^Chosen: \[New\]$`)
}

func uploadRoadFines(p *tab) {
	p.upload(seeded.Shared(p.t, "corpus/nets/prom-dpn/RoadFines_WithData.pnml"))
	p.check(`RoadFines_WithData.pnml has 2 deadlocks`)
	p.shows(".node.flagged", `^(pl10\|pl14|pl14\|pl10)$`)
	p.shows(".notes", `“Initial values” under Options`)
}

func makeTypos(p *tab) {
	p.write("#property", "A G amout > 3")
	p.enter()
	p.shows(".failure p", `^✗ unknown variable "amout"; did you mean "amount"\?$`)
	p.selects(`^property: amout$`)
	p.shows(".preview .marked", `^New$`)

	p.upload(saved(p.t, "typo.pnml", strings.Replace(example("loan.pnml"), "amount &gt; 5000", "amout &gt; 5000", 1)))
	p.shows(".failure p", `^✗ typo.pnml, line \d+: transition "Escalate": unknown variable`)
	p.selects(`^model: <transition .*amout`)

	p.upload(saved(p.t, "open.pnml", `<pnml><net><place id="a"><initialMarking tokens="1"/></place><place id="b"/></net></pnml>`))
	p.write("#property", "sound")
	p.enter()
	p.shows(".failure p", `“Final marking” under Options`)
	p.write("#final", "a")
	p.check(`^✓ Sound`)
}

func dropAFile(p *tab) {
	p.eval(`((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(%s, (c) => c.charCodeAt(0))], "dropped.pnml"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, strings.NewReplacer("UTF-8", "ISO-8859-1", ">New<", ">Geprüft<").Replace(example("loan.pnml")))
	p.shows(".marked", `^Geprüft$`)
}

// cancelACheck takes the server's one worker for good, unless cancelling frees it.
func cancelACheck(p *tab) {
	p.upload(saved(p.t, "endless.json", endless))
	p.click("#check")
	p.shows("#status", `^Checking… \d+ s$`)
	p.click("#cancel")
	p.shows("#status", `^Cancelled\.$`)
	p.choose("#example", "loan-mended.pnml")
	p.check(`^✓ Sound`)
}

const markup = `</script><script>document.title="run"</script><img src=x> '"\N\ &lt; {{.Viz}} <!--`

// markupNet has markup wherever a user's text can be, and a deadlock so that all of it is shown.
var markupNet = strings.NewReplacer("NAME", html.EscapeString(markup), "QUOTED", html.EscapeString(fmt.Sprintf("%q", markup))).Replace(`<pnml><net>
	<place id="NAME"><name><text>NAME</text></name><initialMarking tokens="1"/></place><place id="end"/>
	<transition id="t" guard="s == QUOTED"><name><text>NAME</text></name></transition>
	<arc source="NAME" target="t"/><arc source="t" target="end"/>
	<variables><variable type="string"><name>s</name></variable><variable type="int"><name>NAME</name></variable></variables>
</net></pnml>`)

func (p *tab) showsMarkupAsText() {
	p.t.Helper()
	p.shows(".needs li", `^“`+regexp.QuoteMeta(markup)+`”`)
	p.shows(".marked", `script`)
	if drawn := p.eval(`document.querySelector(".marked").textContent.replace(/\s/g, "")`); drawn != strings.ReplaceAll(markup, " ", "") {
		p.t.Errorf("the picture has %s", drawn)
	}
	if got := p.eval(`[document.title === "run", document.querySelectorAll("main script, main img, main a").length]`); got != "false,0" {
		p.t.Errorf("markup took effect: %s", got)
	}
}

func loadMarkup(p *tab) {
	p.upload(saved(p.t, `<b>'".pnml`, markupNet))
	p.check(`^✗ Not sound <b>'".pnml has 1 deadlock`)
	p.showsMarkupAsText()
}

func loadALargeNet(p *tab) {
	net := `<pnml><net><place id="p0"><initialMarking tokens="1"/></place>`
	for i := range 200 {
		net += fmt.Sprintf(`<transition id="t%d"/><place id="p%d"/><arc source="p%[1]d" target="t%[1]d"/><arc source="t%[1]d" target="p%[2]d"/>`, i, i+1)
	}
	p.upload(saved(p.t, "long.pnml", net+"</net></pnml>"))
	p.check(`^✓ Sound`)
	p.shows(".picture", `201 places and 200 transitions, this model is too large to draw`)
	p.write(".map [type=search]", "p200")
	p.shows(".map .state", `^\[p200\]$`)
}

func compareTraces(p *tab) {
	p.choose("#example", "hyper/pin.smv")
	p.check(`^✗ Violated forall A`)
	p.shows(".traces thead th", `^Step\|Variable\|Trace A\|Trace B$`)
	p.shows(".traces .differ", `refused ≠(falsetrue|truefalse)`)
	p.shows(".traces .looping", `loop`)

	p.choose("#example", "hyper/loan-mended.pnml")
	p.check(`^✗ Violated .* in loan-mended.pnml$`)
	p.shows(".traces .differ", `\(state\).*\[Approved\]`)
}

func fitAPhone(p *tab) {
	p.do(chromedp.EmulateViewport(360, 740))
	for _, name := range []string{"order.pnml", "auction.json", "hyper/pin.smv"} {
		p.choose("#example", name)
		p.check(filepath.Base(name))
		if over := p.eval(`document.documentElement.scrollWidth - document.documentElement.clientWidth`); over != "0" {
			p.t.Errorf("with %s the page is %s pixels too wide", name, over)
		}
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
		result, want := ada(p.t, "", "check", model, "-p", property, "--json"), ""
		for line := range strings.Lines(ada(p.t, "", "eval", saved(p.t, "result.json", result), saved(p.t, "rows.csv", table), "--json")) {
			var row struct{ Verdict string }
			must(0, json.Unmarshal([]byte(line), &row))
			want += row.Verdict[:1]
		}
		got := p.eval(`import("./evaluate.js").then(({readValue, verdictAt}, result = %s) => %s.map((row) =>
			verdictAt(result.map[0], new Map(result.variables.map((v) => [v.name, readValue(v, row[v.name]).value])))[0]).join(""))`, json.RawMessage(result), rows)
		if got != want {
			p.t.Errorf("%s:\npage %s\neval %s", property, got, want)
		}
	}
}

func takeTheScreenshot(p *tab) {
	path := os.Getenv("ADA_SCREENSHOT")
	if path == "" {
		p.t.Skip("make screenshot runs this")
	}
	p.do(chromedp.EmulateViewport(1280, 900))
	p.choose("#example", "order.pnml")
	p.check(`Not sound`)
	p.shows(".marked", `^Ready$`)
	p.do(chromedp.MouseEvent("mouseMoved", 0, 0))
	must(0, os.WriteFile(filepath.Join(seeded.Root(p.t), path), must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot())), 0o644))
}
