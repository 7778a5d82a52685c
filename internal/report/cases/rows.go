package cases

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/verdict"
)

var caseColumns = []string{
	"case", "verdict", "fits", "states", "may_be_finished", "event", "activity", "line", "reason", "condition", "values", "deviations",
}

func (t *Writer) row(found *finding.Case) error {
	w := t.table
	truth := func(v verdict.Verdict) {
		if v == verdict.Unknown {
			w.Nested(nil, func() string { return "" })
		} else {
			w.Bool(v == verdict.Holds)
		}
	}
	w.String(found.Name)
	w.String(found.Verdict.String())
	truth(found.Fits)
	w.List(found.States)
	truth(found.MayBeFinished)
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
	if found.Deviations == nil {
		w.List(nil)
		return t.endRow(found.Kept)
	}
	w.Nested(found.Deviations, func() string {
		spelt := make([]string, len(found.Deviations))
		for i, d := range found.Deviations {
			spelt[i] = fmt.Sprintf("event %d, %s: %s", d.Number, d.Activity, d.Reason)
		}
		return strings.Join(spelt, "; ")
	})
	return t.endRow(found.Kept)
}

func (t *Writer) endRow(kept []string) error {
	for _, text := range kept {
		t.table.String(text)
	}
	return t.table.End()
}
