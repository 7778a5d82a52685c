package web_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ada/ada/internal/testing/seeded"
)

// uses are the tests of the page. The main ones run in Firefox too.
var uses = []struct {
	name string
	main bool
	use  func(*tab)
}{
	{"an example, step by step", true, stepThroughAnExample},
	{"the map", false, chooseStatesAndTryValues},
	{"by keyboard", false, useOnlyTheKeyboard},
	{"road fines", false, uploadRoadFines},
	{"a dropped file in Latin-1", false, dropAFile},
	{"cancel", false, cancelACheck},
	{"markup in names", false, loadMarkup},
	{"too large to draw", false, loadALargeNet},
	{"a hyperproperty", false, compareTraces},
	{"values as in ada eval", false, agreeWithEval},
	{"screenshot", false, takeTheScreenshot},

	{"edits outlast all else", true, keepEdits},
	{"typos", true, makeTypos},
	{"each file to its place", false, openOtherFiles},
	{"a file over the user's rules", false, openOverOwnRules},
	{"pasted models", true, pasteModels},
	{"back", false, goBack},
	{"folded options", false, foldOptions},
	{"one line", false, readOneLine},

	{"odd strings", false, tryOddStrings},
	{"namesakes", false, tellNamesakesApart},
	{"safe and relaxed sound", false, askNamedQuestions},
	{"labels", false, readLabels},
	{"a long run", false, followALongRun},
	{"a long trace", false, readALongTrace},
	{"right to left", true, readRightToLeft},
	{"phone", false, fitAPhone},
	{"a map as a diagram", false, askADiagram},

	{"BPMN", true, checkADiagram},
	{"a log on a diagram", false, replayOnADiagram},
	{"DMN", false, checkATable},
	{"repair", true, repairAModel},
	{"a log", true, replayALog},
	{"a large log", false, replayALargeLog},
	{"a log with other columns", false, nameTheColumns},
	{"rules", false, judgeRules},
}

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	usePage(t, startChromium(t), false)
}

func TestPageInFirefox(t *testing.T) {
	t.Parallel()
	usePage(t, startFirefox(t), true)
}

// usePage runs the tests one after another in one tab, since loading the page costs more than most of them do.
func usePage(t *testing.T, b browser, onlyMain bool) {
	driver := openTab(t, b, serve(t, "--jobs", "1", "--timeout", "0").url).driver
	for _, c := range uses {
		if c.main || !onlyMain {
			t.Run(c.name, func(t *testing.T) {
				p := &tab{t, driver}
				defer p.snap("end")
				p.must(driver.resize(1366, 768))
				p.shows("#check-examples option", `Loan`)
				p.eval(`($("#options").open = false, scrollTo(0, 0))`)
				p.choose("#example", "loan.pnml")
				p.shows(".preview .marked", "^New$")
				c.use(p)
				p.gives(`^$`, `$("main").innerText.match(/(?<=[ (])--[a-z]+/g) ?? ""`) // no message names a flag
			})
		}
	}
}

func stepThroughAnExample(p *tab) {
	p.choose("#example", "order.pnml")
	p.check(`^✗ Not sound order.pnml has 1 deadlock, 1 livelock, 1 dead transition$`)
	p.shows(".label text", `^✗ deadlock\|✗ livelock\|✗ dead$`)
	p.shows(".node.flagged", `Ready.*Send as letter \[weight < 1\]`)
	p.shows(".marked", `^Ready$`)
	p.click("[open] .steps button")
	p.shows(".marked", `^Cart$`)
	p.click("[open] .next")
	p.shows(".marked", `^Unpaid\|Unpacked$`)
	p.shows(".fired", `^Order \[method`)
	p.shows("[open] .values mark", `^method = "card"$`)
	p.click("[open] .link")
	p.shows(".cm-focused .chosen-line", `^<transition .*Send as letter`)
	p.press(" ")
	p.shows("#status", `before your change`)

	// An edit while a check is under way outdates its result too.
	p.choose("#example", "loan.pnml")
	p.eval(`(form.requestSubmit(), init.dispatchEvent(new Event("input", {bubbles: true})))`)
	p.shows(".stale .verdict", `loan.pnml`)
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
	p.eval(`$("nav a").focus()`)
	tabTo("#example")
	p.press(kb.ArrowDown)
	p.isNamed("loan-mended.pnml")
	p.idle()
	tabTo("#property .cm-content")
	p.press("E F Escalated")
	p.press(kb.Enter)
	p.shows("h2:focus", `^✓ Holds`)
	tabTo(".next")
	p.press(" ")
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

func dropAFile(p *tab) {
	p.eval(`((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(%s, (c) => c.charCodeAt(0))], "dropped.pnml"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, strings.NewReplacer("UTF-8", "ISO-8859-1", ">New<", ">Geprüft<").Replace(example("loan.pnml")))
	p.shows(".marked", `^Geprüft$`)
	if _, text := p.download("#download"); text != strings.Replace(example("loan.pnml"), ">New<", ">Geprüft<", 1) {
		p.t.Errorf("it is saved as UTF-8, and starts with %.60s", text)
	}
}

// cancelACheck takes the server's one worker for good, unless cancelling frees it.
func cancelACheck(p *tab) {
	p.upload(saved(p.t, "endless.json", endless))
	p.click("#check")
	p.shows("#status", `^Working… \d+ s · \w+`)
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
	if got := p.eval(`[document.title === "run", document.querySelectorAll("#result script, #result img, #form img:not(.cm-widgetBuffer), #result a:not(.bjs-powered-by)").length]`); got != "false,0" {
		p.t.Errorf("markup took effect: %s", got)
	}
}

func loadMarkup(p *tab) {
	p.upload(saved(p.t, `<b>'".pnml`, markupNet))
	p.check(`^✗ Not sound <b>'".pnml has 1 deadlock`)
	p.showsMarkupAsText()

	const tag, escaped = "<img src=x>", "&lt;img src=x&gt;"
	for _, c := range []struct{ file, name, with, shownIn string }{
		{"claim.bpmn", "All checked", escaped, ".djs-label, .card"},
		{"shipping.dmn", "courier", escaped, ".decision td"},
		{"logs/fines.rules", "issued first", tag, ".rules td"},
	} {
		files := []string{saved(p.t, filepath.Base(c.file), strings.ReplaceAll(example(c.file), c.name, c.with))}
		if c.with == tag {
			files = append(files, saved(p.t, "fines.csv", example("logs/fines.csv")))
		}
		p.upload(files...)
		p.check(`.`)
		p.shows(c.shownIn, tag)
		p.gives("^0$", `document.querySelectorAll("#result img").length`)
	}
}

func loadALargeNet(p *tab) {
	p.upload(saved(p.t, "long.pnml", chain(200)))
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
	p.shows(".traces .differ", `\(action\) ≠.*\(state\).*\[Approved\]`)
}

func takeTheScreenshot(p *tab) {
	path := os.Getenv("ADA_SCREENSHOT")
	if path == "" {
		p.t.Skip("make screenshot runs this")
	}
	p.must(p.driver.resize(1280, 872))
	p.choose("#example", "order.pnml")
	p.check(`Not sound`)
	p.shows(".marked", `^Ready$`)
	p.must(p.driver.clickAt(1, 1))
	must(0, os.WriteFile(filepath.Join(seeded.Root(p.t), path), must(p.driver.screenshot()), 0o644))
}
