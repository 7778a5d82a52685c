package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/net/websocket"
)

// firefoxPrefs keep Firefox off the network, since the page must work offline, and in few processes.
const firefoxPrefs = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
`

// firefox speaks WebDriver BiDi, which is the only protocol that Firefox offers without a further program.
type firefox struct {
	connection *websocket.Conn
	sent       int
	t          *testing.T // of the tab that is open
	tab        string
}

// startFirefox skips the test without Firefox.
func startFirefox(t *testing.T) browser {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	if err != nil {
		t.Skip("Firefox is not on the PATH")
	}
	profile := filepath.Dir(saved(t, "user.js", firefoxPrefs))
	const origin = "http://localhost"
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	said := bufio.NewScanner(must(cmd.StderrPipe()))
	must(0, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	address := ""
	for address == "" && said.Scan() {
		_, address, _ = strings.Cut(said.Text(), "WebDriver BiDi listening on ")
	}
	go func() {
		for said.Scan() {
		}
	}()
	f := &firefox{connection: must(websocket.Dial(address+"/session", "", origin)), t: t}
	must(0, f.call("session.new", object{"capabilities": object{}}, nil))
	must(0, f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil))
	return f.openTab
}

func (f *firefox) openTab(t *testing.T) driver {
	var tab struct{ Context string }
	must(0, f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.t, f.tab = t, tab.Context
	t.Cleanup(func() { _ = f.call("browsingContext.close", object{"context": tab.Context}, nil) })
	return f
}

// call sends a command and waits for its result. An error in the page's console meanwhile fails the test.
func (f *firefox) call(method string, params object, result any) error {
	f.sent++
	_ = f.connection.SetDeadline(time.Now().Add(patience))
	err := websocket.JSON.Send(f.connection, object{"id": f.sent, "method": method, "params": params})
	for err == nil {
		var m struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		err = websocket.JSON.Receive(f.connection, &m)
		switch {
		case m.Params.Level == "error":
			f.t.Errorf("the console has %s", m.Params.Text)
		case m.ID != f.sent:
		case m.Error != "":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
	return err
}

func (f *firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) reload() error {
	return f.call("browsingContext.reload", object{"context": f.tab, "wait": "complete"}, nil)
}

func (f *firefox) back() error {
	return f.call("browsingContext.traverseHistory", object{"context": f.tab, "delta": -1}, nil)
}

func (f *firefox) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

type remoteValue struct {
	Value    any
	SharedID string
}

func (f *firefox) remote(expression string) (remoteValue, error) {
	var outcome struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		err = fmt.Errorf("it threw %s", outcome.ExceptionDetails.Text)
	}
	return outcome.Result, err
}

func (f *firefox) evaluate(promise string) (string, error) {
	result, err := f.remote(promise)
	return fmt.Sprint(result.Value), err
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) clickAt(x, y int) error {
	return f.perform("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// webDriverKeys turns chromedp's codes of keys into the standard's.
var webDriverKeys = strings.NewReplacer(kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue007", kb.End, "\ue010", kb.Home, "\ue011",
	kb.ArrowLeft, "\ue012", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015", kb.Control, "\ue009")

func (f *firefox) press(key rune, control bool) error {
	stroke := func(kind, key string) object { return object{"type": kind, "value": webDriverKeys.Replace(key)} }
	down, up := stroke("keyDown", string(key)), stroke("keyUp", string(key))
	if control {
		return f.perform("key", stroke("keyDown", kb.Control), down, up, stroke("keyUp", kb.Control))
	}
	return f.perform("key", down, up)
}

func (f *firefox) setFiles(selector string, paths []string) error {
	input, err := f.remote(fmt.Sprintf("document.querySelector(%q)", selector))
	if err != nil {
		return err
	}
	return f.call("input.setFiles", object{"context": f.tab, "element": object{"sharedId": input.SharedID}, "files": paths}, nil)
}

func (f *firefox) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.tab}, &picture)
	return picture.Data, err
}
