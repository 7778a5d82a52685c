package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// tab is a page in headless Chromium. An exception or a breach of the content security policy fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// startBrowser skips the test without Chromium, unless ADA_CHROMIUM names one.
func startBrowser(t *testing.T) context.Context {
	path := os.Getenv("ADA_CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if path == "" {
		t.Skip("Chromium is not on the PATH, and ADA_CHROMIUM is not set")
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // the page must work offline
	)...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func openTab(t *testing.T, browser context.Context, url string) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Source != "network" && (m.IsException() || m.Type == "error") {
				t.Errorf("the console has %v", m)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-read })
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	t.Cleanup(cancel)
	p := &tab{t, ctx}
	p.do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(url))
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// eval returns as a string what an expression gives. Each %s in it is one of args as JSON.
func (p *tab) eval(expression string, args ...any) string {
	p.t.Helper()
	for i, arg := range args {
		args[i] = must(json.Marshal(arg))
	}
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(async () => String(await ("+fmt.Sprintf(expression, args...)+")))()", chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
	return text
}

// shows waits until the texts of the elements that a selector finds, joined by "|", match a pattern.
func (p *tab) shows(selector, pattern string) {
	p.t.Helper()
	want := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		text := p.eval(`[...document.querySelectorAll(%s)].map((e) => e.textContent.trim().replace(/\s+/g, " ")).join("|")`, selector)
		if want.MatchString(text) {
			return
		} else if time.Now().After(deadline) {
			p.t.Fatalf("%s shows %.1000q, want /%s/", selector, text, pattern)
		}
	}
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// enter sends Enter with no character: chromedp would type a line break even where the page prevents it.
func (p *tab) enter() {
	p.t.Helper()
	must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "Enter"}))
}

// write types over what a field holds.
func (p *tab) write(selector, text string) {
	p.t.Helper()
	p.eval(`[document.querySelector(%s)].map((e) => (e.focus(), e.select()))`, selector)
	p.press(text)
}

func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.eval(`Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("change"))`, selector, value)
}

func (p *tab) upload(path string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{path}))
	p.shows("#name", "^"+regexp.QuoteMeta(filepath.Base(path))+"$")
	p.idle()
}

func (p *tab) idle() {
	p.t.Helper()
	p.shows("#cancel:disabled", "Cancel")
}

func (p *tab) check(verdict string) {
	p.t.Helper()
	p.idle()
	p.click("#check")
	p.shows("#result:not(.stale) .verdict", verdict)
}

// selects demands which field has the focus, and what is selected in it.
func (p *tab) selects(pattern string) {
	p.t.Helper()
	got := p.eval(`[document.activeElement].map((e) => e.id + ": " + e.value?.slice(e.selectionStart, e.selectionEnd))`)
	if !regexp.MustCompile(pattern).MatchString(got) {
		p.t.Errorf("the selection is %q, want /%s/", got, pattern)
	}
}

func saved(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(text), 0o600))
	return path
}
