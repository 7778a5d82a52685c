package web_test

import (
	"fmt"
	"strconv"
	"strings"
)

func checkADiagram(p *tab) {
	p.choose("#example", "claim.bpmn")
	p.shows(".preview .drawing .djs-label", `.`)
	p.snap("preview")
	p.check(`^✗ Not sound claim.bpmn has 1 deadlock`)
	p.shows(".label", `✗ deadlock`)
	p.gives(`^[1-9]`, `document.querySelectorAll(".token").length`)
	p.sees(".bjs-powered-by")
	p.snap("deadlock")
	p.click(`[open] [data-step="2"]`)
	p.gives(`Event`, `$(".fired")?.querySelector("circle") && "Event"`)

	p.upload(saved(p.t, "prefixed.bpmn", strings.ReplaceAll(example("claim.bpmn"), `bpmnElement="`, `bpmnElement="bpmn:`)))
	p.check(`prefixed.bpmn`)
	p.shows(".label", `✗ deadlock`)

	p.upload(saved(p.t, "shipping.bpmn", example("shipping.bpmn")), saved(p.t, "shipping.dmn", example("shipping.dmn")))
	p.check(`shipping.bpmn`)
	p.shows(".verdict .setting", `^decision tables shipping.dmn$`)
}

func replayOnADiagram(p *tab) {
	const log = "case:concept:name,concept:name,damage\nlow,Check policy,5\nodd,Pay,\n"
	p.upload(saved(p.t, "claim.bpmn", example("claim.bpmn")), saved(p.t, "claims.csv", log))
	p.answers(`claims.csv on claim.bpmn$`)
	p.shows(".bpmn .label.count", `^1`)
	p.click("#options summary")
	p.choose("#writes", "declared")
	p.check(`claims.csv on claim.bpmn$`)
	p.shows(".verdict .setting", `^tasks write declared\|`)
}

func checkATable(p *tab) {
	p.choose("#example", "shipping.dmn")
	p.answers(`^✗ Not sound shipping.dmn has 1 gap, 1 overlap`)
	p.shows(".decision .missing.chosen", `no rulegap$`)
	p.click(".card:nth-of-type(2) summary")
	p.shows(".decision .chosen .tag", `^overlaps \d\|overlaps \d$`)
}

func repairAModel(p *tab) {
	windows := strings.ReplaceAll(example("loan.pnml"), "\n", "\r\n")
	model := saved(p.t, "loan.pnml", windows)
	p.upload(model)
	p.check(`Not sound`)
	p.click("#propose")
	p.answers(`^✓ \d repairs? each makes loan.pnml sound`)
	p.shows(".repair ins", `5000`)
	p.shows(".label", `repair 1`)
	p.snap("proposals")
	mended := saved(p.t, "mended.pnml", "")
	ada(p.t, "", "repair", model, "-o", mended)
	if name, text := p.download(".repair .download"); name != "loan-repaired.pnml" || text != readFile(mended) {
		p.t.Errorf("%s differs from the command's file:\n%q", name, text)
	}
	p.click(".repair .apply")
	p.answers(`^✓ Sound loan-repaired.pnml`)
	p.selectAll("#model")
	p.control('z')
	p.isNamed("loan.pnml")
	p.holds("#model", `amount &lt; 5000`)
}

func replayALog(p *tab) {
	p.upload(saved(p.t, "fine.pnml", example("logs/fine.pnml")))
	p.upload(saved(p.t, "fines.csv", strings.ReplaceAll(example("logs/fines.csv"), "F2,", "<i>F2,")))
	p.answers(`^✗ \d of 6 cases doomed fines.csv on fine.pnml$`)
	p.shows(".figures li", `^6 cases\|16 events\|0\.\d{3} fitness\|`)
	p.shows(".label.count", `^6\|`)
	p.shows(".label.unknown", `\d (extra|skipped|other value)`)
	p.gives("^$", overlaps)
	p.shows(".problems .case h4", `^Case <i>F2$`)
	p.shows(".steps [aria-current]", `Decide.*withdrawn.*doomed from here on$`)
	p.snap("doomed")
	p.click(".deviations .cases button")
	p.shows(".deviations .case li", `line \d+`)

	p.upload(saved(p.t, "loan.pnml", example("loan.pnml")))
	p.check(`^! 6 of 6 cases not fitting fines.csv on loan.pnml`)
}

// replayALargeLog has more doomed cases than an answer has runs.
func replayALargeLog(p *tab) {
	var log strings.Builder
	log.WriteString("case:concept:name,concept:name,amount,ruling\n")
	for i := range 33_334 {
		fmt.Fprintf(&log, "c%d,Issue,%d,\nc%[1]d,Appeal,,\nc%[1]d,Decide,,withdrawn\n", i, 10+i%7)
	}
	p.upload(saved(p.t, "fine.pnml", example("logs/fine.pnml")))
	p.upload(saved(p.t, "large.csv", log.String()))
	p.answers(`^✗ 33,334 of 33,334 cases doomed`)
	p.shows(".figures li", `100,002 events`)
	if elements := must(strconv.Atoi(p.eval(`document.querySelectorAll("*").length`))); elements > 2000 {
		p.t.Errorf("the page has %d elements", elements)
	}
	p.write(".problems [type=search]", "c33333")
	p.click(".problems .cases button")
	p.shows(".case h4", `^Case c33333$`)
	p.shows(".case .steps li", `Issue amount = 16`)
}

func nameTheColumns(p *tab) {
	log := strings.NewReplacer("case:concept:name", "Case ID", "concept:name", "Activity", ",", ";", "\n", "\r\n").Replace(example("logs/fines.csv"))
	p.upload(saved(p.t, "fine.pnml", example("logs/fine.pnml")), saved(p.t, "export.csv", "\ufeff"+log))
	p.shows(".failure", `export.csv.*column” under Options`)
	p.write("#case", "Case ID")
	p.write("#activity", "Activity")
	p.check(`^✗ 1 of 6 cases doomed`)
	p.shows(".verdict .setting", `^case column Case ID\|activity column Activity\|`)
}

func judgeRules(p *tab) {
	p.upload(saved(p.t, "fines.rules", example("logs/fines.rules")), saved(p.t, "fines.csv", example("logs/fines.csv")))
	p.answers(`^✗ \d of 7 rules violated in 6 cases of fines.csv$`)
	p.shows(".rules tbody tr", `\|appeal unpaid.*F6 at step 2.*✗ 1`)
	p.shows(".rules tbody tr", `decided in time.*F3 by 2024-04-09`)
	p.snap("table")

	p.upload(saved(p.t, "fine.pnml", example("logs/fine.pnml")))
	p.click("#log button")
	p.click("#check")
	p.shows(".summary tbody tr", `^✓ Holds“issued first” in fine.pnml: `)
	p.snap("on the model")

	p.paste("#rules", "late := G (\"Pay\" ->)")
	p.click("#check")
	p.shows(".failure", `rules, line 1`)
	p.shows("#rules .cm-focused .faulty-line", `^late`)
}
