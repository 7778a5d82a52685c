package web_test

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func keepEdits(p *tab) {
	const edited = `^mine<\?xml`
	p.eval(`$("#model .cm-content").focus()`)
	p.press("mine")
	p.write("#property", "E F New")
	p.shows("#kept", `^Kept in this browser`)
	p.must(p.driver.reload())
	p.holds("#model", edited)
	p.holds("#property", `^E F New$`)

	p.choose("#example", "order.pnml")
	p.holds("#model", `Send as letter`)
	p.shows("#own option", `^loan.pnml, changed`)
	p.snap("another example")
	p.click("#notice button")
	p.holds("#model", edited)

	for _, refused := range [][2]string{{"photo.png", "\x89PNG\xff\xd8"}, {"letter.txt", "Dear Sir"}} {
		p.upload(saved(p.t, refused[0], refused[1]))
		p.shows(".failure", refused[0])
		p.holds("#model", edited)
	}
	p.upload(saved(p.t, "broken.pnml", "<pnml><net>"))
	p.shows(".failure", `broken.pnml`)
	p.eval(`$("#model .cm-content").focus()`)
	p.control('z')
	p.holds("#model", edited)
	if name, text := p.download("#download"); name != "loan.pnml" || text != "mine"+example("loan.pnml") {
		p.t.Errorf("it saves %s with %.50q", name, text)
	}
}

func makeTypos(p *tab) {
	p.write("#property", "A G amout > 3"+kb.Enter)
	p.shows(".failure p", `^✗ unknown variable "amout"; did you mean "amount"\?$`)
	p.shows("#property .cm-focused .wrong", `^amout$`)
	p.shows(".preview .marked", `^New$`)
	p.press(kb.ArrowLeft + "n")
	p.holds("#property", `^A G amount > 3$`)

	p.upload(saved(p.t, "typo.pnml", strings.Replace(example("loan.pnml"), "amount &gt; 5000", "amoun &gt; 5000", 1)))
	p.click("#check")
	p.shows("#model .cm-focused .wrong", `^amoun$`)
	p.shows(".failure p", `^✗ typo.pnml, line \d+: transition "Escalate": unknown variable`)
	p.snap("fault")
	p.press("t")
	p.holds("#model", "^"+regexp.QuoteMeta(example("loan.pnml"))+"$")
	p.shows(".preview .marked", `^New$`)
	p.control('z')
	p.holds("#model", `amoun &gt; 5000`)

	p.upload(saved(p.t, "open.pnml", `<pnml><net><place id="a"><initialMarking tokens="1"/></place><place id="b"/></net></pnml>`))
	p.click("#check")
	p.shows(".failure p", `“Final marking” under Options`)
	p.write("#final", "a")
	p.check(`^✓ Sound`)
}

func openOtherFiles(p *tab) {
	p.upload(saved(p.t, "keypad.smv", example("hyper/pin.smv")))
	p.upload(saved(p.t, "pin.hq", example("hyper/pin.hq")))
	p.holds("#formula", `forall A`)
	p.holds("#model", `MODULE main`)
	p.check(`^✗ Violated .* in keypad.smv$`)

	p.upload(saved(p.t, "loan.pnml", example("loan.pnml")), saved(p.t, "two.properties", "E F Filed # one\nA G amount >= 0\n"))
	p.holds("#property", `^E F Filed$`)
	p.shows("#suggestions button", `A G amount >= 0`)
	p.check(`^✓ Holds E F Filed in loan.pnml$`)

	p.write("#property", "E F Closed")
	p.upload(saved(p.t, "loan.pnml", example("loan-mended.pnml")))
	p.check(`^✓ Holds E F Closed in loan.pnml$`)
}

func openOverOwnRules(p *tab) {
	p.click("[value=rules]")
	p.paste("#rules", `mine := F "Assess"`)
	p.upload(saved(p.t, "other.rules", `other := F "File"`))
	p.holds("#rules", `^other`)
	p.click("#notice button")
	p.holds("#rules", `^mine`)
}

func pasteModels(p *tab) {
	p.paste("#model", example("order.pnml"))
	p.isNamed("pasted model")
	p.shows("#example option:checked", `^pasted model`)
	p.check(`^✗ Not sound pasted model has 1 deadlock, 1 livelock`)

	p.paste("#model", example("hyper/pin.smv"))
	p.gives("^hyper$", `form.elements.task.value`)
	p.paste("#formula", example("hyper/pin.hq"))
	p.check(`^✗ Violated forall A`)
	p.selectAll("#model")
	p.control('z')
	p.holds("#model", `Send as letter`)
}

func goBack(p *tab) {
	p.choose("#example", "auction.json")
	p.choose("#example", "hyper/pin.smv")
	p.eval(`history.back()`)
	p.shows("#example option:checked", `^Auction`)
	p.holds("#model", `"sold"`)
	p.must(p.driver.navigate(p.eval(`location.origin + "/healthz"`)))
	p.must(p.driver.back())
	p.gives(`^Auction.*auction.json$`, `$("#example")?.selectedOptions[0]?.text + $("#name")?.value`)
}

func foldOptions(p *tab) {
	p.click("#options summary")
	p.write("#init", "amount=7")
	p.choose("#runs", "final")
	p.click("#options summary")
	p.sees("#options:not([open]) .setting")
	p.shows("#options-set .setting", `^Runs Only those that end in a final state\|Initial values amount=7$`)
	p.snap("folded")
	p.write("#property", "A F final")
	p.check(`^✓ Holds`)
	p.shows(".verdict .setting", `^only runs that end in a final state\|initial values amount=7$`)
	p.choose("#example", "order.pnml")
	p.shows("#options-set", `^$`)
}

func readOneLine(p *tab) {
	compact := must(json.Marshal(json.RawMessage(example("auction.json"))))
	for name, text := range map[string]string{"line.pnml": regexp.MustCompile(`>\s+<`).ReplaceAllString(example("order.pnml"), "><"), "line.json": string(compact)} {
		p.upload(saved(p.t, name, text))
		p.gives("^0$", `[$("#model .cm-scroller")].map((e) => e.scrollWidth - e.clientWidth)`)
		p.check(`in line.json|line.pnml|Sound`)
		before := p.eval(`$(".verdict h2").textContent + $(".map").textContent`)
		p.click("#tidy")
		p.holds("#model", `(.*\n){10}`)
		p.snap(name)
		p.check(`.`)
		p.gives("^"+regexp.QuoteMeta(before)+"$", `$(".verdict h2").textContent + $(".map").textContent`)
	}
}
