package main

import (
	"fmt"
	"html"
	"strings"
)

// reviews describes a net in which each of n reviews writes a score, and then takes a low or a high branch.
type reviews struct {
	n        int
	chained  bool // they come in a row and compare their score with the one before; else they run side by side
	gap      int  // if not 0, the review that takes neither branch for one score
	dataFree bool
}

func (r reviews) pnml() []byte {
	var nodes, variables strings.Builder
	declared := map[string]bool{"start": true, "end": true}
	transition := func(id, guard string, from, to []string) {
		if r.dataFree {
			guard = "true"
		}
		fmt.Fprintf(&nodes, "<transition id=%q guard=\"%s\"/>\n", id, html.EscapeString(guard))
		for i, place := range append(from, to...) {
			if !declared[place] {
				declared[place] = true
				fmt.Fprintf(&nodes, "<place id=%q/>\n", place)
			}
			source, target := place, id
			if i >= len(from) {
				source, target = id, place
			}
			fmt.Fprintf(&nodes, "<arc id=\"%s-%s\" source=%[1]q target=%[2]q/>\n", source, target)
		}
	}
	var entries, exits []string
	for i := range r.n {
		entry, scored, exit := fmt.Sprint("due", i), fmt.Sprint("scored", i), fmt.Sprint("done", i)
		limit, low := fmt.Sprint(10+i), "<="
		if r.chained && i > 0 {
			entry, limit, exits = exits[0], fmt.Sprintf("score%d + 1", i-1), nil
		} else {
			entries = append(entries, entry)
		}
		exits = append(exits, exit)
		if i > 0 && i == r.gap {
			low = "<"
		}
		transition(fmt.Sprint("review", i), fmt.Sprintf("score%d' >= 0", i), []string{entry}, []string{scored})
		transition(fmt.Sprint("low", i), fmt.Sprintf("score%d %s %s", i, low, limit), []string{scored}, []string{exit})
		transition(fmt.Sprint("high", i), fmt.Sprintf("score%d > %s", i, limit), []string{scored}, []string{exit})
		fmt.Fprintf(&variables, "<variable type=\"java.lang.Double\"><name>score%d</name></variable>\n", i)
	}
	transition("open", "true", []string{"start"}, entries)
	transition("close", "true", exits, []string{"end"})
	return fmt.Appendf(nil, `<pnml><net id="reviews"><page id="page">
<place id="start"><initialMarking><text>1</text></initialMarking></place>
<place id="end"><finalMarking><text>1</text></finalMarking></place>
%s</page><variables>
%s</variables></net></pnml>`, &nodes, &variables)
}
