package web_test

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAReportWorksFromItsFileAlone(t *testing.T) {
	browser, report := startBrowser(t), filepath.Join(t.TempDir(), "report.html")
	models := []string{saved(t, "<b>.pnml", markupNet), saved(t, "broken.json", "{"), saved(t, "auction.json", example("auction.json"))}
	cmd := exec.Command("ada", append([]string{"check", "--html", report}, models...)...)
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 {
		t.Fatalf("%v\n%s", err, out)
	}
	p := openTab(t, browser, (&url.URL{Scheme: "file", Path: report}).String())
	p.shows(".verdict", `^✗ Not sound .*<b>.pnml has 1 deadlock`)
	p.showsMarkupAsText()
	p.choose("#sections", "no result: "+models[1])
	p.shows(".failure", `broken.json, line 1: invalid JSON`)
	p.choose("#sections", "holds: "+models[2]+": E F sold")
	p.shows(".marked", `^listed$`)
	p.click(".next")
	p.shows(".marked", `^open$`)
	if loaded := p.eval(`performance.getEntriesByType("resource").map((e) => e.name)`); loaded != "" {
		t.Errorf("it loaded %s", loaded)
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
