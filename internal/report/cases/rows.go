package cases

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/verdict"
)

// The columns of a table: those of every case, then those of plain replay or of alignments.
var (
	commonColumns  = []string{"case", "verdict", "fits", "states", "may_be_finished", "event", "activity", "line", "reason", "condition", "values"}
	plainColumns   = []string{"deviations"}
	addedColumns   = []string{"markings", "failed"} // of plain replay, after the kept ones
	alignedColumns = []string{"markings", "cost", "fitness", "moves"}
)

func (t *Writer) row(found *finding.Case) error {
	w := t.table
	writeCommon(w, found)
	if t.options.Aligned {
		w.String(found.Markings)
		writeAlignment(w, found.Alignment)
	} else {
		writeDeviations(w, found.Deviations)
	}
	for _, text := range found.Kept {
		w.String(text)
	}
	if !t.options.Aligned {
		w.String(found.Markings)
		w.String(found.Failed)
	}
	return w.End()
}

func writeCommon(w *table.Writer, found *finding.Case) {
	w.String(found.Name)
	w.String(found.Verdict.String())
	writeTruth(w, found.Fits)
	w.List(found.States)
	writeTruth(w, found.MayBeFinished)
	if e := found.Event; e != nil {
		w.Int(e.Number)
		w.String(e.Activity)
		w.Int(e.Line)
	} else {
		w.Skip()
		w.Skip()
		w.Skip()
	}
	w.String(found.Reason.String())
	w.String(found.Condition)
	if found.Values == nil {
		w.Skip()
	} else {
		w.Nested(found.Values, func() string { return found.Known })
	}
}

func writeTruth(w *table.Writer, v verdict.Verdict) {
	if v == verdict.Unknown {
		w.Nested(nil, func() string { return "" })
	} else {
		w.Bool(v == verdict.Holds)
	}
}

func writeDeviations(w *table.Writer, deviations []finding.Deviation) {
	if deviations == nil {
		w.List(nil)
		return
	}
	w.Nested(deviations, func() string {
		spelt := make([]string, len(deviations))
		for i, d := range deviations {
			spelt[i] = fmt.Sprintf("event %d, %s: %s", d.Number, d.Activity, d.Reason)
		}
		return strings.Join(spelt, "; ")
	})
}

func writeAlignment(w *table.Writer, a *finding.Alignment) {
	if a == nil {
		w.Skip()
		w.Skip()
		w.Skip()
		return
	}
	w.Int(a.Cost)
	if a.HasFitness() {
		w.Float(finding.Fitness(a.Cost, a.Worst))
	} else {
		w.Skip()
	}
	w.Raw(func(b []byte) []byte { return appendMoves(b, a.Moves) }, func() string { return spellMoves(a.Moves) })
}

// appendMoves writes JSON without reflection, since a log has millions of moves.
func appendMoves(b []byte, moves []finding.Move) []byte {
	b = append(b, '[')
	for i, move := range moves {
		if i > 0 {
			b = append(b, ',')
		}
		b = table.AppendJSON(append(b, `{"kind":`...), string(move.Kind))
		b = table.AppendJSON(append(b, `,"activity":`...), move.Activity)
		if move.Kind != finding.ModelMove {
			b = strconv.AppendInt(append(b, `,"event":`...), int64(move.Event), 10)
		}
		if move.Values != nil {
			b = appendDifferences(append(b, `,"values":`...), move.Values)
		}
		b = append(b, '}')
	}
	return append(b, ']')
}

func appendDifferences(b []byte, differences []finding.Difference) []byte {
	b = append(b, '[')
	for i, d := range differences {
		if i > 0 {
			b = append(b, ',')
		}
		appendValue := table.AppendJSON
		if d.Boolean {
			appendValue = func(b []byte, text string) []byte { return append(b, text...) }
		}
		b = table.AppendJSON(append(b, `{"variable":`...), d.Variable)
		b = appendValue(append(b, `,"log":`...), d.Log)
		b = appendValue(append(b, `,"model":`...), d.Model)
		if d.Needs != "" {
			b = table.AppendJSON(append(b, `,"needs":`...), d.Needs)
		}
		b = append(b, '}')
	}
	return append(b, ']')
}

// spellMoves is for a cell of CSV, as in "Issue (amount: 0 -> 1); Remind (model); Pay; Pay (log)".
func spellMoves(moves []finding.Move) string {
	spelt := make([]string, len(moves))
	for i, move := range moves {
		var remarks []string
		if move.Kind != finding.Sync {
			remarks = append(remarks, string(move.Kind))
		}
		for _, d := range move.Values {
			remarks = append(remarks, d.Variable+": "+d.Log+" -> "+d.Model)
		}
		spelt[i] = move.Activity
		if remarks != nil {
			spelt[i] += " (" + strings.Join(remarks, ", ") + ")"
		}
	}
	return strings.Join(spelt, "; ")
}
