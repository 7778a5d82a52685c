package history

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/verdict"
)

// Evaluator judges the formulas of one program on one case at a time.
type Evaluator struct {
	History
	program *rules.Program
	values  *rules.Valuation
	width   int // of a frame
	counted int // the positions whose counts are complete

	words  []uint64 // for each of the program's: the positions that have it, among the first maxMasked
	slots  []int    // by formula: its place among a position's memos, and in caches
	caches []cache  // of the temporal formulas and lets

	closed bool
	now    *Time
	// anyValue says that the variables of the lets stand for all values, so that an atom on one is unknown.
	anyValue bool

	round int    // a new one begins whenever the steps, or what is known of the future, may have changed
	key   []byte // room for that of a binding

	// Patience is how many positions, beyond twice the case's length, are walked before it pays to prepare a faster way.
	Patience int
}

// New returns an evaluator with no steps.
func New(p *rules.Program) *Evaluator {
	e := &Evaluator{
		program: p, values: p.NewValuation(), width: len(p.Variables),
		slots: make([]int, len(p.Formulas)), words: make([]uint64, len(p.Words)), Patience: 64,
	}
	for _, f := range p.Formulas {
		if f.Op >= rules.Let {
			e.slots[f.Index] = len(e.caches)
			e.caches = append(e.caches, cache{})
		}
	}
	return e
}

// Future is what is known of the steps after the last.
type Future struct {
	Ended  bool  // the input has no more of them
	Closed bool  // there are none
	Now    *Time // they come no sooner, if this is set
}

// Outcome is the verdict at one step.
type Outcome struct {
	Verdict verdict.Verdict
	Step    int // that settled it, or -1; the last, if it took the end of the input
	// Deadline is the earliest date or instant at which an unknown verdict would be violated with no further step, if any.
	Deadline string
}

// Judge appends the outcomes of f at the steps from first to last. Until the input has ended, it stops before
// the first that is unknown.
func (e *Evaluator) Judge(outcomes []Outcome, f *rules.Formula, first, last int, future Future) []Outcome {
	e.count()
	e.begin(future.Closed, nil)
	start, from := len(outcomes), e.position(first)
	for i := from; i <= from+last-first; i++ {
		outcome := e.outcome(e.at(f, i))
		if outcome.Verdict == verdict.Unknown && !future.Ended {
			break
		}
		outcomes = append(outcomes, outcome)
	}
	if future.Now == nil || !future.Ended {
		return outcomes
	}
	// Deadlines come from the pass above, since the present has a time and a date that need not be those of one instant in UTC.
	e.begin(future.Closed, future.Now)
	for i, outcome := range outcomes[start:] {
		if outcome.Verdict != verdict.Unknown {
			continue
		}
		if byNow := e.outcome(e.at(f, from+i)); byNow.Verdict != verdict.Unknown {
			outcomes[start+i] = byNow
		}
	}
	return outcomes
}

func (e *Evaluator) outcome(t truth) Outcome {
	steps := e.Steps()
	switch moment := t.moment(); {
	case moment <= int64(steps):
		return Outcome{Verdict: verdict.Of(t > 0), Step: min(int(moment), steps-1)}
	case t < 0:
		return Outcome{Step: -1, Deadline: spellMoment(moment, e.program.Zone)}
	default:
		return Outcome{Step: -1}
	}
}

func (e *Evaluator) begin(closed bool, now *Time) {
	e.closed, e.now = closed, now
	e.round++
}

// seen is what becomes true when the step at a position arrives. Nothing about that step is settled sooner.
func (e *Evaluator) seen(i int) truth { return trueAt(e.clocks[syntax.Steps][i]) }

// settled reports whether the steps so far settle t, whatever follows.
func (e *Evaluator) settled(t truth) bool { return max(t, -t) >= e.seen(e.Len()-1) }

// at returns the truth of f at a position.
func (e *Evaluator) at(f *rules.Formula, i int) truth {
	if f.Op == rules.True {
		return e.seen(i)
	}
	if f.Local && (!e.anyValue || len(f.Free) == 0) {
		return e.local(f, i)
	}
	switch f.Op {
	case rules.Atom:
		return e.atom(f, i)
	case rules.Not:
		return -e.at(f.Args[0], i)
	case rules.And:
		return e.all(f.Args, i, 1)
	case rules.Or:
		return -e.all(f.Args, i, -1)
	case rules.Iff:
		p, q := e.at(f.Args[0], i), e.at(f.Args[1], i)
		return max(min(p, q), min(-p, -q))
	}
	memo := &e.memos[i*len(e.caches)+e.slots[f.Index]]
	if *memo != 0 {
		return *memo
	}
	t := e.elsewhere(f, i)
	if e.settled(t) && (len(f.Free) == 0 || e.anyValue) {
		*memo = t
	}
	return t
}

// all is the conjunction of some formulas, or with the sign -1 of their negations.
func (e *Evaluator) all(formulas []*rules.Formula, i int, sign truth) truth {
	seen := e.seen(i)
	t := seen
	for _, f := range formulas {
		t = min(t, sign*e.at(f, i))
		if t == -seen {
			break
		}
	}
	return t
}

// local is the truth of an atom, or of a formula that the values of one step decide.
func (e *Evaluator) local(f *rules.Formula, i int) truth {
	e.values.Step = e.frame(i)
	if e.values.Holds(f) {
		return e.seen(i)
	}
	return -e.seen(i)
}

func (e *Evaluator) atom(f *rules.Formula, i int) truth {
	if !e.anyValue || len(f.Free) == 0 {
		return e.local(f, i)
	}
	e.values.Step = e.frame(i)
	if slices.ContainsFunc(f.Reads, func(v *expr.Var) bool { return !rules.IsBound(v) && !e.values.Cell(v).Known }) {
		return -e.seen(i)
	}
	return 0
}

// elsewhere evaluates the operators that look at other steps, or with other values.
func (e *Evaluator) elsewhere(f *rules.Formula, i int) truth {
	switch {
	case f.Op == rules.Let:
		return e.let(f, i)
	case f.Op == rules.Next && i == e.Len()-1:
		return e.noMoreSteps()
	case f.Op == rules.Next:
		return e.at(f.Args[0], i+1)
	case f.Op == rules.Yesterday && i == 0:
		return -e.seen(i)
	case f.Op == rules.Yesterday:
		return e.at(f.Args[0], i-1).notBefore(e.seen(i))
	default:
		return e.reach(f, i)
	}
}

// noMoreSteps is the truth of anything at the step after the last.
func (e *Evaluator) noMoreSteps() truth {
	if e.closed {
		return -trueAt(int64(e.Steps()))
	}
	return 0
}

func (e *Evaluator) let(f *rules.Formula, i int) truth {
	if e.anyValue && len(f.Free) > 0 {
		return e.at(f.Args[0], i)
	}
	e.values.Step = e.frame(i)
	cell := rules.Cell{Known: e.values.Knows(f.Reads)}
	if cell.Known {
		cell.Value = f.Value.Eval(e.values.Env)
	}
	anyValue := e.anyValue
	*e.values.Cell(f.Var), e.anyValue = cell, false
	t := e.at(f.Args[0], i)
	e.anyValue = anyValue
	return t
}
