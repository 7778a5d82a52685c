package web_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/ada/ada/internal/testing/seeded"
)

// openReport runs a command with --html in the folder of the examples, and opens the file.
func openReport(t *testing.T, b browser, args ...string) *tab {
	report := filepath.Join(t.TempDir(), "report.html")
	cmd := exec.Command("ada", append(args, "--html", report)...)
	cmd.Dir = filepath.Join(seeded.Root(t), "examples")
	out, _ := cmd.CombinedOutput()
	if _, err := os.Stat(report); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	p := openTab(t, b, (&url.URL{Scheme: "file", Path: report}).String())
	t.Cleanup(func() {
		p.snap("end")
		p.gives("^$", `performance.getEntriesByType("resource").map((e) => e.name)`)
	})
	return p
}

func TestAReportWorksFromItsFileAlone(t *testing.T) {
	t.Parallel()
	b := startChromium(t)
	t.Run("several results", func(t *testing.T) {
		p := openReport(t, b, "check", saved(t, "<b>.pnml", markupNet), saved(t, "broken.json", "{"), "auction.json", "claim.bpmn", "shipping.dmn")
		p.shows(".summary h2", `^\d+ results: 3 violated, 1 refused`)
		p.shows(".summary tbody tr", `^✗ Not sound.*<b>.pnml has 1 deadlock[^|]*\|\? No result.*broken.json: invalid JSON.*\|✓ HoldsE F sold in auction.json`)
		p.shows("article:first-of-type .marked", `script`)
		p.showsMarkupAsText()
		p.snap("summary")
		p.click(".summary tr:nth-child(3) button")
		p.sees("article:nth-of-type(3) .verdict h2")
		p.click("article:nth-of-type(3) .next")
		p.shows("article:nth-of-type(3) .marked", `^open$`)
		p.shows(".bpmn .label", `deadlock`)
		p.shows(".decision .tag", `overlaps`)
		p.gives(`(?s)Michael Daines.*Camunda Services`, `[...document.querySelectorAll("template")].map((licence) => licence.content.textContent)`)
	})
	t.Run("a long run", func(t *testing.T) {
		model := saved(t, "wide.pnml", parallel(70))
		var whole struct{ Problems []struct{ Run []object } }
		must(0, json.Unmarshal([]byte(ada(t, "", "check", model, "--json")), &whole))
		p := openReport(t, b, "check", model)
		p.click(`[data-step="90"]`)
		p.click(".values .more")
		step := whole.Problems[0].Run[90]
		want := strings.Split(strings.Trim(step["state"].(string), "[]"), ", ")
		for name, value := range step["values"].(object) {
			want = append(want, fmt.Sprint(name, " = ", value))
		}
		slices.Sort(want)
		p.gives("^"+strings.Join(want, ",")+"$", `[...document.querySelectorAll(".values code")].flatMap((e) => e.textContent.replace(/[[\]]/g, "").split(", ")).sort()`)
	})
	t.Run("options and print", func(t *testing.T) {
		p := openReport(t, b, "check", "order.pnml", "--init", "weight=7,method=card", "--final", "Shipped", "--values", "method=card,voucher")
		p.shows(".verdict .setting", `^initial values weight=7,method=card\|final marking Shipped\|listed values method=card,voucher$`)
		p.shows(".verdict .version", `^ada \d+\.\d+`)
		p.shows(".marked", `Ready`)
		must(chromedp.Call(p.driver.(chromiumTab).ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
		p.gives("^true(,true)+$", `[...document.querySelectorAll(".card p, .steps li")].map((e) => e.checkVisibility())`)
		p.gives("^0$", `[...document.querySelectorAll(".canvas, .steps")].filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).length`)
	})
	t.Run("many results in print", func(t *testing.T) {
		p := openReport(t, b, "check", "loan.json", "--properties", saved(t, "many.properties", strings.Repeat("E F final\n", 30)))
		p.shows(".summary h2", `^30 results: 30 hold$`)
		p.eval(`dispatchEvent(new Event("beforeprint"))`)
		p.gives("^30$", `document.querySelectorAll("article .verdict").length`)
	})
	t.Run("replay", func(t *testing.T) {
		p := openReport(t, b, "replay", "logs/fine.pnml", "logs/fines.csv", "--keep-going")
		p.shows(".verdict", `^✗ \d of 6 cases doomed.*going on past a broken guard`)
		p.shows(".case h4", `^Case F\d$`)
		p.shows(".label.count", `^6\|`)
	})
	t.Run("monitor", func(t *testing.T) {
		p := openReport(t, b, "monitor", "logs/fines.csv", "--rules", "logs/fines.rules", "--closed")
		p.shows(".verdict", `of 7 rules violated in 6 cases of logs/fines.csv.*every case has ended`)
		p.shows(".rules tbody tr", `appeal unpaid.*F6 at step 2`)
	})
	t.Run("one formula", func(t *testing.T) {
		openReport(t, b, "monitor", "logs/pump.csv", "-p", "pressure < 1000").shows(".verdict", `^✓ Every rule holds in 7 steps`)
	})
}

func TestAReportGrowsAsTheNetDoes(t *testing.T) {
	size := func(branches int) int {
		report := filepath.Join(t.TempDir(), "report.html")
		ada(t, "", "check", saved(t, "wide.pnml", parallel(branches)), "--html", report)
		return len(readFile(report))
	}
	if small, large := size(70), size(140); large > 2*small {
		t.Errorf("%d bytes for 70 branches, and %d for 140", small, large)
	}
}

// BenchmarkReport reports the time to check a net with a deadlock, with and without --html, and the size of the file.
func BenchmarkReport(b *testing.B) {
	for _, branches := range []int{100, 300, 1000} {
		b.Run(fmt.Sprint(branches), func(b *testing.B) {
			dir := filepath.Dir(saved(b, "wide.pnml", parallel(branches)))
			for unit, flags := range map[string][]string{"s-text": nil, "s-html": {"--html", "report.html"}} {
				start := time.Now()
				ada(b, dir, append([]string{"check", "wide.pnml"}, flags...)...)
				b.ReportMetric(time.Since(start).Seconds(), unit)
			}
			b.ReportMetric(float64(len(readFile(filepath.Join(dir, "report.html"))))/1e6, "MB")
		})
	}
}

func TestAReportHasItsResultsAsTextToo(t *testing.T) {
	model := saved(t, "loan.pnml", example("loan.pnml"))
	printed := ada(t, filepath.Dir(model), "check", "loan.pnml", "--html", "loan.html")
	const answer = "loan.pnml is not sound: 1 deadlock"
	if page := string(must(os.ReadFile(filepath.Join(filepath.Dir(model), "loan.html")))); !strings.Contains(page, "<pre>"+answer) || !strings.HasPrefix(printed, answer) {
		t.Errorf("ada printed %s, and the report ends in %.500s", printed, page[strings.Index(page, "<main"):])
	}
}

// A limit on the size of files stands in for a full disk: the write fails partway.
func TestAReportThatFailsLeavesTheOldFiles(t *testing.T) {
	for script, message := range map[string]string{
		"ulimit -f 100; ada check loan.pnml --html old.html": "cannot write old.html: ",
		"ada check missing.pnml --html old.html":             "old.html is not written",
		"ada check loan.pnml --html loan.pnml":               "would overwrite loan.pnml",
		"ada check loan.pnml --html missing/new.html":        "no folder missing",
	} {
		dir := filepath.Dir(saved(t, "loan.pnml", example("loan-mended.pnml")))
		must(0, os.WriteFile(filepath.Join(dir, "old.html"), []byte("old"), 0o600))
		cmd := exec.Command("sh", "-c", script)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), message) {
			t.Errorf("%s: %v\n%s", script, err, out)
		}
		old, model := string(must(os.ReadFile(filepath.Join(dir, "old.html")))), string(must(os.ReadFile(filepath.Join(dir, "loan.pnml"))))
		if files := must(os.ReadDir(dir)); len(files) != 2 || old != "old" || model != example("loan-mended.pnml") {
			t.Errorf("%s leaves %v, and %.20q in the old report", script, files, old)
		}
	}
}
