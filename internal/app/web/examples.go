package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/ada/ada/examples"
)

type example struct {
	Name       string         `json:"name"`
	Title      string         `json:"title"`
	Kind       string         `json:"kind"` // the route that answers it
	Model      string         `json:"model"`
	Properties []string       `json:"properties"` // besides those that the model carries
	Log        *rawFile       `json:"log,omitempty"`
	Rules      string         `json:"rules,omitempty"`
	Options    map[string]any `json:"options,omitempty"`
}

// menuItem is an example with its files: the model, and then any others.
type menuItem struct {
	kind, title, files string
	options            map[string]any
}

var menu = []menuItem{
	{kind: "check", title: "Loan: a gap between two guards (net)", files: "loan.pnml loan.properties"},
	{kind: "check", title: "Loan, mended: sound (net)", files: "loan-mended.pnml loan.properties"},
	{kind: "check", title: "Order: deadlock, livelock and a dead transition (net)", files: "order.pnml"},
	{kind: "check", title: "Loan (DDSA)", files: "loan.json"},
	{kind: "check", title: "Auction with a reserve price (DDSA)", files: "auction.json"},
	{kind: "check", title: "Counter in steps of three (DDSA)", files: "counter.json"},
	{kind: "check", title: "A debt paid in instalments (DDSA)", files: "instalments.json"},
	{kind: "hyper", title: "Loan: do equal amounts get equal treatment? (net)", files: "loan-mended.pnml hyper/equal-treatment.hq"},
	{kind: "hyper", title: "Keypad: its timing leaks the PIN (NuSMV)", files: "hyper/pin.smv hyper/pin.hq"},
	{kind: "hyper", title: "One-time pad keeps its secret (Boolean program)", files: "hyper/pad.bp hyper/pad.hq"},
	{kind: "hyper", title: "A shortest route (explicit states)", files: "hyper/routes.txt hyper/routes.hq"},
	{kind: "check", title: "Order: a gap at a gateway (BPMN)", files: "order.bpmn"},
	{kind: "check", title: "Claim: a deadlock at a join (BPMN)", files: "claim.bpmn"},
	{kind: "check", title: "Shipping: a gap and an overlap (DMN table)", files: "shipping.dmn"},
	{kind: "repair", title: "Loan: close the gap between two guards", files: "loan.pnml"},
	{kind: "replay", title: "Fines: which cases are doomed?", files: "logs/fine.pnml logs/fines.csv"},
	{kind: "monitor", title: "Fines: a rule book on their log", files: "logs/fine.pnml logs/fines.csv logs/fines.rules", options: map[string]any{"now": "2024-04-10"}},
}

func (item menuItem) read() (example, error) {
	e := example{Title: item.title, Kind: item.kind, Properties: []string{}, Options: item.options}
	for i, name := range strings.Fields(item.files) {
		data, err := examples.FS.ReadFile(name)
		if err != nil {
			return e, err
		}
		text := string(data)
		switch kind := kindsByEnding[path.Ext(name)]; {
		case i == 0:
			e.Name, e.Model = path.Base(name), text
		case kind == "log":
			e.Log = &rawFile{Name: path.Base(name), Text: &text}
		case kind == "rules":
			e.Rules = text
		case kind == "formula":
			e.Properties = []string{strings.TrimSpace(text)}
		default:
			e.Properties, err = propertiesOf(decoded(name, data))
		}
		if err != nil {
			return e, err
		}
	}
	return e, nil
}

// examples lists the models for the routes check and hyper, and with ?all the others too.
func (*Server) examples(w http.ResponseWriter, r *http.Request) {
	var all []example
	for _, item := range menu {
		e, err := item.read()
		if err != nil {
			refuse(w, http.StatusInternalServerError, "%v", err)
			return
		}
		if (e.Kind == "check" || e.Kind == "hyper") && path.Ext(e.Name) != ".dmn" || r.URL.Query().Has("all") {
			all = append(all, e)
		}
	}
	reply(w, http.StatusOK, plainLine(all))
}
