package bpmn_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/read/bpmn"
	"github.com/ada/ada/internal/result"
	soundness "github.com/ada/ada/internal/soundness/bpmn"
	"github.com/ada/ada/internal/testing/seeded"
)

func TestTranslationAgreesWithTheTokenGame(t *testing.T) {
	seeded.Check(t, 200, func(t *rapid.T) {
		g := &game{drawing: drawDiagram(t), found: map[string]bool{}, live: map[*element]bool{}}
		text := g.xml()
		if !g.play() {
			return
		}
		for _, options := range []bpmn.Options{{}, bpmn.Stepwise()} {
			file, err := bpmn.Read("random.bpmn", []byte(text), options)
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			if len(file.Processes()) > 1 {
				return
			}
			m, err := file.Model(0)
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			o := analysis.Options{Map: analysis.MapNever}
			if rapid.Bool().Draw(t, "as if it were large") {
				inOrder := func(int) saturation.Order { return saturation.OrderOf(m, nil, 0) }
				o.Markings, o.Strain = analysis.AsDiagrams, &analysis.Strain{Order: inOrder, FirstSteps: 100_000, Turns: 4, ByPaths: true}
			}
			r, err := soundness.Check(t.Context(), m, nil, o)
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			if difference := g.compare(r); difference != "" {
				t.Fatalf("with %+v: %s\n%s", options, difference, text)
			}
		}
	})
}

// compare returns how a result differs from what the game has found.
func (g *game) compare(r *result.Result) string {
	got, want := map[string]bool{}, maps.Clone(g.found)
	var dead []*element
	for _, p := range slices.Concat(r.Problems, r.Warnings) {
		switch p.Kind {
		case result.Gap, result.PossibleGap, result.Overlap:
			got[p.Kind+" "+p.Element] = true
		case result.DeadTransition:
			dead = append(dead, g.nodes[slices.IndexFunc(g.nodes, func(n *element) bool { return n.id == p.Element })])
		default:
			got[p.Kind] = true
		}
	}
	if got[result.LackOfSynchronisation] && want[result.LackOfSynchronisation] && dead == nil {
		return "" // the list may lack the others
	}
	for _, n := range g.nodes {
		if want["gap "+n.id] {
			delete(want, "possible-gap "+n.id)
		}
		afterLive := slices.ContainsFunc(n.in, func(e *edge) bool { return g.live[e.from] })
		if listed := slices.Contains(dead, n); listed && g.live[n] || !listed && !g.live[n] && (afterLive || dead == nil) {
			return "they differ on whether " + n.id + " is dead"
		}
	}
	if !maps.Equal(got, want) || !r.Complete {
		return "got " + strings.Join(slices.Sorted(maps.Keys(got)), ", ") + "; the game finds " + strings.Join(slices.Sorted(maps.Keys(want)), ", ")
	}
	return ""
}
