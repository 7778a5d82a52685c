package web_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// patience is how long a test waits for a browser on a busy machine.
const patience = time.Minute

// browser opens a tab for a test. An exception in it, or a breach of the content security policy, fails the test.
type browser func(*testing.T) driver

// driver is what the tests need of a browser's tab. Keys are named as in chromedp's package kb.
type driver interface {
	navigate(url string) error
	reload() error
	back() error
	resize(width, height int) error
	evaluate(promise string) (string, error)
	clickAt(x, y int) error
	press(key rune, control bool) error
	setFiles(selector string, paths []string) error
	screenshot() ([]byte, error)
}

// tab is a page as its user handles it.
type tab struct {
	t      *testing.T
	driver driver
}

func openTab(t *testing.T, b browser, url string) *tab {
	p := &tab{t, b(t)}
	p.must(p.driver.resize(1366, 768))
	p.must(p.driver.navigate(url))
	return p
}

// snap leaves a screenshot, if ADA_SCREENSHOTS names a folder.
func (p *tab) snap(name string) {
	if folder := os.Getenv("ADA_SCREENSHOTS"); folder != "" {
		name = regexp.MustCompile(`\W+`).ReplaceAllString(p.t.Name()+" "+name, "-") + ".png"
		p.must(os.WriteFile(filepath.Join(folder, name), must(p.driver.screenshot()), 0o644))
	}
}

func (p *tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// eval returns as a string what an expression gives. Each %s in it is one of args as JSON, and $ is querySelector.
func (p *tab) eval(expression string, args ...any) string {
	p.t.Helper()
	encoded := make([]any, len(args))
	for i, arg := range args {
		encoded[i] = must(json.Marshal(arg))
	}
	text, err := p.driver.evaluate("(async ($) => String(await (" + fmt.Sprintf(expression, encoded...) + ")))((s) => document.querySelector(s))")
	if err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
	return text
}

// gives waits until what an expression gives matches a pattern.
func (p *tab) gives(pattern, expression string, args ...any) {
	p.t.Helper()
	want := regexp.MustCompile(pattern)
	for start := time.Now(); ; time.Sleep(10*time.Millisecond + time.Since(start)/8) {
		text := p.eval(expression, args...)
		if want.MatchString(text) {
			return
		}
		if time.Since(start) > patience {
			p.t.Fatalf("%.100s with %.100q gives %.1000q, want /%s/\nThe page says %s", expression, args, text, pattern, p.eval(`$("#fault")?.textContent`))
		}
	}
}

// shows waits until the texts of the elements that a selector finds, joined by "|", match a pattern.
func (p *tab) shows(selector, pattern string) {
	p.t.Helper()
	p.gives(pattern, `[...document.querySelectorAll(%s)].map((e) => e.textContent.trim().replace(/\s+/g, " ")).join("|")`, selector)
}

// holds waits until the text of an editor matches a pattern. Only part of a long text is in the document.
func (p *tab) holds(editor, pattern string) {
	p.t.Helper()
	p.gives(pattern, `import("./third_party/codemirror.js").then(({EditorView}) => EditorView.findFromDOM($(%s)).state.doc)`, editor)
}

// visible is true of an element whose middle is on the screen, and not under another.
const visible = `((e, box = e?.getBoundingClientRect()) => Boolean(e?.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))))`

func (p *tab) sees(selector string) {
	p.t.Helper()
	p.gives("true", visible+`($(%s))`, selector)
}

// aim returns the middle of an element. It notes whether the next click hits it, and makes one that misses do nothing.
const aim = `((e, box = e.getBoundingClientRect()) => {
	window.hit = false;
	window.onMiss ??= (event) => (window.hit = window.aimedAt.contains(event.target)) || (event.preventDefault(), event.stopPropagation());
	window.aimedAt = e;
	addEventListener("click", window.onMiss, {capture: true, once: true});
	return Math.round(box.x + box.width / 2) + " " + Math.round(box.y + box.height / 2);
})`

// click tries again if the element has moved meanwhile, as it does when a picture above it is drawn.
func (p *tab) click(selector string) {
	p.t.Helper()
	for range 5 {
		p.gives("true", `[$(%s)].map((e) => `+visible+`(e) || (e?.scrollIntoView({block: "end"}), false))`, selector)
		var x, y int
		must(fmt.Sscan(p.eval(aim+`($(%s))`, selector), &x, &y))
		p.must(p.driver.clickAt(x, y))
		if p.eval(`window.hit`) == "true" {
			return
		}
	}
	p.t.Fatalf("clicks keep missing %s", selector)
}

func (p *tab) press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		p.must(p.driver.press(key, false))
	}
}

func (p *tab) control(key rune) {
	p.t.Helper()
	p.must(p.driver.press(key, true))
}

// selectAll gives a field or an editor the focus, with all its text selected.
func (p *tab) selectAll(selector string) {
	p.t.Helper()
	if p.eval(`[$(%s)].map((e) => ((e.querySelector(".cm-content") ?? e).focus(), e.select?.(), !e.select))`, selector) == "true" {
		p.control('a')
	}
}

// write types over what a field holds.
func (p *tab) write(selector, text string) {
	p.t.Helper()
	p.selectAll(selector)
	p.press(text)
}

// paste puts text in place of all that an editor holds.
func (p *tab) paste(editor, text string) {
	p.t.Helper()
	p.selectAll(editor)
	p.eval(`document.activeElement.dispatchEvent(Object.defineProperty(new Event("paste", {bubbles: true, cancelable: true}), "clipboardData", {value: {getData: () => %s}}))`, text)
}

func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.eval(`["input", "change"].map((type) => Object.assign($(%s), {value: %s}).dispatchEvent(new Event(type, {bubbles: true})))`, selector, value)
	p.idle()
}

func (p *tab) upload(paths ...string) {
	p.t.Helper()
	p.eval(`$("#upload").addEventListener("change", () => (window.uploaded = true), {once: true}), window.uploaded = false`)
	p.must(p.driver.setFiles("#upload", paths))
	p.gives("true", `window.uploaded`)
	p.idle()
}

func (p *tab) idle() {
	p.t.Helper()
	p.shows("#cancel:disabled", "Cancel")
}

func (p *tab) isNamed(name string) {
	p.t.Helper()
	p.gives("^"+regexp.QuoteMeta(name)+"$", `$("#name").value`)
}

func (p *tab) check(verdict string) {
	p.t.Helper()
	p.idle()
	p.click("#check")
	p.answers(verdict)
}

func (p *tab) answers(verdict string) {
	p.t.Helper()
	p.shows("#result:not(.stale) .verdict h2", verdict)
}

// download clicks a button, and returns the name and the text of the file that the page then offers.
func (p *tab) download(selector string) (name, text string) {
	p.t.Helper()
	p.eval(`(URL.createObjectURL = (blob) => ((window.offered = blob), "about:blank"), HTMLAnchorElement.prototype.click = function () { window.offeredName = this.download; })`)
	p.click(selector)
	name, text, _ = strings.Cut(p.eval(`window.offered.text().then((text) => window.offeredName + "\n" + text)`), "\n")
	return name, text
}

func saved(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(text), 0o600))
	return path
}
