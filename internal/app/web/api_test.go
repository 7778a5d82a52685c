package web_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ada/ada/internal/testing/seeded"
)

func TestAnswersAreThoseOfTheCommandLine(t *testing.T) {
	s, dir := serve(t), filepath.Join(seeded.Root(t), "examples")
	for _, c := range []struct {
		file    string
		request object
		flags   []string
	}{
		{"order.pnml", object{}, nil},
		{"loan.pnml", object{"property": " "}, nil},
		{"loan.pnml", object{"property": "A G E F final", "runs": "complete"}, []string{"-p", "A G E F final"}},
		{"loan.pnml", object{"property": "A F final", "runs": "final"}, []string{"-p", "A F final", "--runs", "final"}},
		{"loan.pnml", object{"init": "amount=7", "final": "Approved"}, []string{"--init", "amount=7", "--final", "Approved"}},
		{"loan.pnml", object{"diagram": true}, []string{"--diagram"}},
		{"order.pnml", object{"property": "relaxed-sound"}, []string{"-p", "relaxed-sound"}},
		{"claim.bpmn", object{"writes": "declared", "allow": "deadlock"}, []string{"--writes", "declared", "--allow", "deadlock"}},
		{"auction.json", object{}, []string{"-p", "E F sold"}},
	} {
		c.request["name"], c.request["model"] = c.file, example(c.file)
		want := ada(t, dir, append([]string{"check", c.file, "--json"}, c.flags...)...)
		if got := s.call("/api/v1/check", c.request); got.status != 200 || got.body != want {
			t.Errorf("%s %q: got %d %s, want %s", c.file, c.flags, got.status, got.body, want)
		}
	}
	got := s.call("/api/v1/hyper", object{"systems": []object{{"name": "hyper/pin.smv", "model": example("hyper/pin.smv")}}, "formula": example("hyper/pin.hq")})
	if want := ada(t, dir, "hyper", "hyper/pin.smv", "hyper/pin.hq", "--json"); got.body != want {
		t.Errorf("got %d %s, want %s", got.status, got.body, want)
	}
}

func TestEveryExampleGetsAVerdict(t *testing.T) {
	s := serve(t)
	var all []struct {
		Name, Kind, Model, Rules string
		Properties               []string
		Log                      object
	}
	must(0, json.Unmarshal([]byte(s.call("/api/v1/examples?all", nil).body), &all))
	kinds := map[string]int{}
	for _, e := range all {
		kinds[e.Kind]++
		switch e.Kind {
		case "check":
			if filepath.Ext(e.Name) != ".dmn" {
				s.call("/api/v1/info", object{"model": e.Model}).is(t, 200, `"dot":"digraph|"bpmn":"<`)
			}
			e.Properties = append(e.Properties, "", "sound")
		case "repair":
			s.call("/api/v1/repair", object{"model": e.Model}).is(t, 200, `"verdict":"holds".*"files":\["<`)
		case "replay":
			s.call("/api/v1/replay", object{"model": e.Model, "log": e.Log, "align": true}).is(t, 200, `"verdict":"violated"`)
		case "monitor":
			s.call("/api/v1/monitor", object{"rules": e.Rules, "log": e.Log}).is(t, 200, `"verdict":"violated"`)
			s.call("/api/v1/check-all", object{"model": e.Model, "rules": e.Rules}).is(t, 200, `"rule":"issued first"`)
		}
		for _, property := range e.Properties {
			request := object{"model": e.Model, "property": property}
			if e.Kind == "hyper" {
				request = object{"systems": []object{{"model": e.Model}}, "formula": property}
			}
			s.call("/api/v1/"+e.Kind, request).is(t, 200, `"verdict":"(holds|violated)"`)
		}
	}
	if len(kinds) != 5 {
		t.Error(kinds)
	}
}

func TestBadInputIsA400ThatSaysWhere(t *testing.T) {
	s, loan, pin := serve(t), example("loan.pnml"), []object{{"model": example("hyper/pin.smv")}}
	for _, c := range []struct {
		route   string
		request any
		want    string
	}{
		{"check", object{"model": "{\n\"states\": [,]}"}, `"file":"model","line":2,"column":12,"message":"invalid JSON`},
		{"check", object{"name": "a.pnml", "model": "<pnml>\n<net>\n</pnml>"}, `"file":"a.pnml","line":3,`},
		{"info", object{"model": strings.Replace(loan, "amount &gt; 5000", "amout &gt; 5000", 1)}, `"line":\d+,"column":1,.*did you mean.*"marker":"\^{5}"`},
		{"check", object{"model": loan, "property": "A G\n amout > 1"}, `"file":"property","line":2,"column":2,`},
		{"check", object{"model": loan, "runs": "all"}, `complete.*final`},
		{"check", object{"model": loan, "init": "x=1"}, `unknown variable`},
		{"check", object{"model": ""}, `empty`},
		{"check", object{}, `no \\"model\\"`},
		{"check", object{"model": object{}}, `\\"model\\" must be a string`},
		{"check", object{"model": loan, "propery": "E F final"}, `unknown field \\"propery\\"`},
		{"check", "", `empty or cut short`},
		{"check", "[]", `must be an object`},
		{"check", loan, `"file":"request","line":1,"column":1,.*send JSON`},
		{"check", `{"model": ""} {}`, `more after`},
		{"check", "{\"model\": \"\xe9\"}", `not UTF-8`},
		{"check", object{"model": loan, "map": "yes"}, `must be true or false`},
		{"check", object{"model": loan, "allow": "gab"}, `did you mean`},
		{"check-all", object{"model": loan, "rules": "a := G (", "name": "m"}, `"file":"rules","line":1`},
		{"repair", object{"model": loan, "by": "hand"}, `restrict.*extend`},
		{"replay", object{"model": loan}, `a log is given as`},
		{"replay", object{"model": loan, "log": object{"base64": "?"}}, `illegal base64`},
		{"replay", object{"model": loan, "log": object{"text": "a,b\n1,2\n", "name": "l.csv"}}, `"file":"l.csv"`},
		{"replay", object{"model": loan, "log": object{"text": ""}, "property": "E F amout > 1"}, `"file":"property"`},
		{"replay", object{"model": loan, "log": object{"text": ""}, "closed": true}, `aligned`},
		{"monitor", object{"rules": "", "log": object{"text": ""}}, `"file":"rules"`},
		{"replay", object{"model": example("claim.bpmn"), "log": object{"text": ""}, "process": "other"}, `unknown id`},
		{"hyper", object{"systems": pin, "formula": "x", "writes": "all"}, `any.*declared`},
		{"hyper", object{"systems": pin}, `no \\"formula\\"`},
		{"hyper", object{"formula": `forall A. G "refused"_A`}, `system`},
		{"hyper", object{"systems": pin, "formula": `forall A. G "refuzed"_A`}, `"file":"formula","line":1,"column":13,`},
		{"hyper", object{"systems": []object{{"model": "MODULE main\nVAR x : ;"}}, "formula": `forall A. G "x"_A`}, `"file":"system1","line":2,`},
	} {
		s.call("/api/v1/"+c.route, c.request).is(t, 400, c.want)
	}
	if s.logged() != "" {
		t.Errorf("a client's fault was logged: %s", s.logged())
	}
}

func TestADeclaredEncodingIsNotAppliedTwice(t *testing.T) {
	model := `<?xml version="1.0" encoding="ISO-8859-1"?><pnml><net><place id="p"><name><text>Prüfung</text></name></place></net></pnml>`
	serve(t).call("/api/v1/info", object{"model": model}).is(t, 200, `"name":"Prüfung"`)
}

func TestATooLargeRequestIsRefusedUnread(t *testing.T) {
	s := serve(t)
	request := s.request("/api/v1/check", "")
	request.Body, request.ContentLength = io.NopCloser(strings.NewReader("{")), 100<<20
	request.Header.Set("Expect", "100-continue")
	s.send(request).is(t, 413, `96 MB`)
}

func TestNoPathOfARequestIsOpened(t *testing.T) {
	s, file := serve(t), filepath.Join(t.TempDir(), "loan.pnml")
	must(0, os.WriteFile(file, []byte(example("loan.pnml")), 0o600))
	s.call("/api/v1/check", object{"model": file}).is(t, 400, `unknown format`)
	s.call("/api/v1/check", object{"name": file, "model": ""}).is(t, 400, `empty`)
	s.call("/api/v1/hyper", object{"systems": []object{{"name": file, "model": ""}}, "formula": `forall A. G "final"_A`}).is(t, 400, `"message"`)
	for _, path := range []string{file, "/server.go", "/../openapi.json", "/third_party", "/report.html"} {
		s.call(path, nil).is(t, 404, `nothing is at`)
	}
	s.call("/api/v1/check", nil).is(t, 405, `takes POST`)
}

func TestOtherOriginsAndHostsAreRefused(t *testing.T) {
	local, open := serve(t), serve(t, "--addr", ":0")
	if local.logged() != "" || !strings.Contains(open.logged(), "no login") {
		t.Errorf("on loopback it says %q, and beyond it %q", local.logged(), open.logged())
	}
	if help := ada(t, "", "serve", "--help"); !strings.Contains(help, `(default "127.0.0.1:`) {
		t.Error(help)
	}
	for _, c := range []struct {
		to           *server
		host, origin string
		want         int
	}{
		{local, "localhost:80", "http://localhost:80", 200},
		{local, "[::1]:80", "", 200},
		{local, "localhost:80", "http://localhost:81", 403},
		{local, "localhost", "http://other.test", 403},
		{local, "localhost", "null", 403},
		{local, "other.test", "", 403},
		{local, "other.test", "http://other.test", 403},
		{local, "127.0.0.1.other.test", "", 403},
		{local, "localhost.other.test", "", 403},
		{open, "ada.test", "https://ada.test", 200},
		{open, "ada.test", "https://other.test", 403},
	} {
		for _, request := range []*http.Request{
			c.to.request("/", nil), c.to.request("/healthz", nil), c.to.request("/api/v1/examples", nil), c.to.request("/api/v1/info", object{"model": endless}),
		} {
			request.Host = c.host
			if c.origin != "" {
				request.Header.Set("Origin", c.origin)
			}
			got := c.to.send(request)
			if got.status != c.want || !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s as %s from %q: %d %v, want %d", request.URL.Path, c.host, c.origin, got.status, got.header, c.want)
			}
		}
	}
}
