package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/ada/ada/examples"
	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/source"
)

type example struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Kind       string   `json:"kind"` // the route that checks it
	Model      string   `json:"model"`
	Properties []string `json:"properties"` // besides those that the model carries
}

// menu gives each example's file, its title, and the files of its properties.
var menu = [][]string{
	{"loan.pnml", "Loan: a gap between two guards (net)", "loan.properties"},
	{"loan-mended.pnml", "Loan, mended: sound (net)", "loan.properties"},
	{"order.pnml", "Order: deadlock, livelock and a dead transition (net)"},
	{"loan.json", "Loan (DDSA)"},
	{"auction.json", "Auction with a reserve price (DDSA)"},
	{"counter.json", "Counter in steps of three (DDSA)"},
	{"instalments.json", "A debt paid in instalments (DDSA)"},
	{"loan-mended.pnml", "Loan: do equal amounts get equal treatment? (net)", "hyper/equal-treatment.hq"},
	{"hyper/pin.smv", "Keypad: its timing leaks the PIN (NuSMV)", "hyper/pin.hq"},
	{"hyper/pad.bp", "One-time pad keeps its secret (Boolean program)", "hyper/pad.hq"},
	{"hyper/routes.txt", "A shortest route (explicit states)", "hyper/routes.hq"},
}

func readExample(item []string) (example, error) {
	model, err := examples.FS.ReadFile(item[0])
	if err != nil {
		return example{}, err
	}
	e := example{Name: path.Base(item[0]), Title: item[1], Kind: "check", Model: string(model), Properties: []string{}}
	for _, name := range item[2:] {
		text, err := examples.FS.ReadFile(name)
		if err != nil {
			return e, err
		}
		if !strings.HasSuffix(name, ".properties") {
			e.Kind, e.Properties = "hyper", append(e.Properties, strings.TrimSpace(string(text)))
			continue
		}
		formulas, err := check.Properties(&source.Text{File: name, Line: 1, Body: string(text)})
		if err != nil {
			return e, err
		}
		for _, formula := range formulas {
			e.Properties = append(e.Properties, formula.Body)
		}
	}
	return e, nil
}

func (*Server) examples(w http.ResponseWriter, _ *http.Request) {
	all := make([]example, len(menu))
	for i, item := range menu {
		var err error
		all[i], err = readExample(item)
		if err != nil {
			refuse(w, http.StatusInternalServerError, "%v", err)
			return
		}
	}
	reply(w, http.StatusOK, plainLine(all))
}
