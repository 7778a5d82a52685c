package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/pnml"
	"github.com/ada/ada/scripts/internal/stopwatch"
)

const lolaLimit = 2 * time.Second

// againstLoLA asks ada and LoLA in turn whether each net can get stuck.
func againstLoLA() {
	var ours, theirs, oursOnAnswered, theirsOnAnswered float64
	nets, open := 0, 0
	for _, p := range unpack() {
		if p.stuck == "" {
			continue
		}
		nets++
		own := canGetStuck.ask(p).Seconds
		other, answered := askLoLA(p)
		ours, theirs = ours+own, theirs+other
		if answered {
			oursOnAnswered, theirsOnAnswered = oursOnAnswered+own, theirsOnAnswered+other
		} else {
			open++
		}
	}
	fmt.Printf("Of %d nets, ada answers all in %.1f s. LoLA leaves %d open, and takes %.1f s. On those that it answers, ada takes %.1f s and LoLA %.1f s.\n",
		nets, ours, open, theirs, oursOnAnswered, theirsOnAnswered)
}

// askLoLA times LoLA with its default options. Without --nolog it would send statistics to its authors.
func askLoLA(p published) (seconds float64, answered bool) {
	m := stopwatch.Must(pnml.Read(p.net, stopwatch.Must(os.ReadFile(p.file(".pnml")))))
	property := stopwatch.Must(os.ReadFile(p.file(".properties")))
	stopwatch.Must(0, os.WriteFile(p.file(".lola"), lolaNet(m), 0o600))
	stopwatch.Must(0, os.WriteFile(p.file(".formula"), []byte(lolaFormula(string(property))), 0o600))
	ctx, cancel := context.WithTimeout(context.Background(), lolaLimit)
	defer cancel()
	start := time.Now()
	output, err := exec.CommandContext(ctx, *lola, "--nolog", p.file(".lola"), "--formula="+p.file(".formula")).CombinedOutput()
	if err != nil && ctx.Err() != nil {
		return lolaLimit.Seconds(), false
	}
	if !bytes.Contains(output, []byte("result: "+p.stuck)) {
		log.Fatalf("%s: LoLA doesn't say %s: %v\n%s", p.net, p.stuck, err, output)
	}
	return time.Since(start).Seconds(), true
}

func lolaNet(m *model.Model) []byte {
	list := func(arcs []model.Arc) string {
		var each []string
		for _, arc := range arcs {
			each = append(each, fmt.Sprintf("%s:%d", m.Places[arc.Place].ID, arc.Weight))
		}
		return strings.Join(each, ", ")
	}
	var places []string
	for _, place := range m.Places {
		places = append(places, place.ID)
	}
	var start []model.Arc
	for place, tokens := range m.Start.All() {
		start = append(start, model.Arc{Place: place, Weight: tokens})
	}
	net := fmt.Appendf(nil, "PLACE %s;\nMARKING %s;\n", strings.Join(places, ", "), list(start))
	for _, t := range m.Transitions {
		net = fmt.Appendf(net, "TRANSITION %s CONSUME %s; PRODUCE %s;\n", t.ID, list(t.In), list(t.Out))
	}
	return net
}

var placeAtom = regexp.MustCompile(`!?p\d+`)

// lolaFormula translates the properties of the IBM nets, which have only E F, deadlock, places and connectives.
func lolaFormula(property string) string {
	counted := placeAtom.ReplaceAllStringFunc(property, func(atom string) string {
		if place, negated := strings.CutPrefix(atom, "!"); negated {
			return place + " = 0"
		}
		return atom + " > 0"
	})
	return strings.NewReplacer("E F", "EF", "deadlock", "DEADLOCK", "&&", "AND", "||", "OR", "!", "NOT ").Replace(counted)
}
