// Package history judges rules on the stored steps of a case. It takes every formula: bounds in time, let and count too.
//
// A truth here carries the moment at which Kleene's logic settles it, so one pass over a batch of steps gives
// what judging after every row would: the verdict, the step that settled it, and for an open case its deadline.
// Between batches, Forget drops the steps that no verdict can depend on any more.
package history

import (
	"slices"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
)

// Time is what the two clocks of a case show.
type Time struct {
	Millis int64 // since 1970
	Day    int64 // the date, in days since 1970
}

// TimeOf returns an instant's time in whole milliseconds, and the date that it has in its own location.
func TimeOf(instant time.Time) Time {
	_, offset := instant.Zone()
	shown := instant.UnixMilli() + 1000*int64(offset)
	if shown < 0 { // so that the division rounds down
		shown -= syntax.Day - 1
	}
	return Time{instant.UnixMilli(), shown / syntax.Day}
}

// Latest returns the later of each clock.
func (t Time) Latest(u Time) Time { return Time{max(t.Millis, u.Millis), max(t.Day, u.Day)} }

// History is some of the steps of a case, always with the last. A position is an index among them.
type History struct {
	clocks [3][]int64   // by syntax.Clock, then by position; the first has the steps' numbers
	cells  []rules.Cell // a frame for each position
	memos  []truth      // for each position, what the steps have settled of each temporal formula and let, or 0
}

// Len returns the number of steps that h holds. It is 0 for nil.
func (h *History) Len() int {
	if h == nil {
		return 0
	}
	return len(h.clocks[syntax.Steps])
}

// Steps returns the number of steps that the case has had. It is 0 for nil.
func (h *History) Steps() int {
	if h.Len() == 0 {
		return 0
	}
	return int(h.clocks[syntax.Steps][h.Len()-1]) + 1
}

// Load starts on a case, with a history that Forget returned or with nil.
func (e *Evaluator) Load(h *History) {
	if h == nil {
		h = &History{}
	}
	for clock := range e.clocks {
		e.clocks[clock] = append(e.clocks[clock][:0], h.clocks[clock]...)
	}
	e.cells = append(e.cells[:0], h.cells...)
	e.memos = append(e.memos[:0], h.memos...)
	e.counted = h.Len()
	clear(e.words)
	for i := range min(h.Len(), maxMasked) {
		e.markWords(i)
	}
}

// Append adds a step, and returns its frame. A clock that would go back stays where it is.
func (e *Evaluator) Append(row []rules.Given, at Time) rules.Frame {
	n := e.Len()
	if n == 0 {
		e.cells = append(e.cells, make(rules.Frame, e.width)...)
	} else {
		e.cells = append(e.cells, e.frame(n-1)...)
		at = at.Latest(Time{e.clocks[syntax.Milliseconds][n-1], e.clocks[syntax.Days][n-1]})
	}
	for clock, shows := range [3]int64{int64(e.Steps()), at.Millis, at.Day} {
		e.clocks[clock] = append(e.clocks[clock], shows)
	}
	e.memos = append(e.memos, make([]truth, len(e.caches))...)
	e.values.Step = e.frame(n)
	e.program.Advance(e.values, row)
	if n < maxMasked {
		e.markWords(n)
	}
	return e.values.Step
}

func (e *Evaluator) frame(i int) rules.Frame { return e.cells[i*e.width : (i+1)*e.width] }

func (e *Evaluator) position(step int) int {
	i, _ := slices.BinarySearch(e.clocks[syntax.Steps], int64(step))
	return i
}

// count fills in the counts of past formulas at the new steps. An inner count comes before the one that reads it.
func (e *Evaluator) count() {
	for _, v := range e.program.Variables {
		if v.Origin != rules.Count || v.Counted.Local {
			continue
		}
		e.begin(false, nil)
		var total expr.Num
		if e.counted > 0 {
			total = e.frame(e.counted - 1)[v.Index].Num
		}
		for i := e.counted; i < e.Len(); i++ {
			if e.at(v.Counted, i) > 0 {
				total = total.Add(expr.One)
			}
			e.frame(i)[v.Index].Num = total
		}
	}
	e.counted = e.Len()
}
