// Package ruleoracle draws random rules, and evaluates them straight from their definition.
// It shares no code with the parser, the monitor or the check on a model.
package ruleoracle

import (
	"maps"

	"github.com/ada/ada/internal/verdict"
)

// Step is a row of a case.
type Step struct {
	Activity string
	Values   map[string]int // of the columns that have one, carried on or not
	Given    map[string]int // those that the row itself gives
	Clocks   Clocks         // which never go back
}

// Clocks are a time in hours and a date in days.
type Clocks struct{ Hours, Days int }

// Case is the steps so far, and what is known of the rest.
type Case struct {
	Steps  []Step
	Closed bool
	Now    Clocks
}

// Verdict evaluates f at a step. In a case with no steps it gives the verdict of the whole case.
func (c Case) Verdict(f *Formula, step int) verdict.Verdict {
	if len(c.Steps) == 0 && !c.Closed {
		return verdict.Unknown
	}
	e := &evaluation{Case: c}
	return e.under(nil).at(f, step)
}

type evaluation struct {
	Case
	bound map[string]*int // nil for a let's variable that has no value
	known map[place]verdict.Verdict
}

type place struct {
	formula *Formula
	step    int
}

func (e *evaluation) under(bound map[string]*int) *evaluation {
	return &evaluation{e.Case, bound, map[place]verdict.Verdict{}}
}

func (e *evaluation) at(f *Formula, i int) verdict.Verdict {
	v, ok := e.known[place{f, i}]
	if !ok {
		v = e.evaluate(f, i)
		e.known[place{f, i}] = v
	}
	return v
}

func (e *evaluation) evaluate(f *Formula, i int) verdict.Verdict {
	p := func(j int) verdict.Verdict { return e.at(f.p, j) }
	q := func(j int) verdict.Verdict { return e.at(f.q, j) }
	notP := func(j int) verdict.Verdict { return p(j).Not() }
	notQ := func(j int) verdict.Verdict { return q(j).Not() }
	always := func(int) verdict.Verdict { return verdict.Holds }
	switch f.op {
	case "true":
		return verdict.Holds
	case "!":
		return notP(i)
	case "&&":
		return p(i).And(q(i))
	case "||":
		return p(i).Or(q(i))
	case "->":
		return notP(i).Or(q(i))
	case "<->":
		return notP(i).Or(q(i)).And(notQ(i).Or(p(i)))
	case "let":
		bound := map[string]*int{}
		maps.Copy(bound, e.bound)
		bound[f.name] = e.value(f.left, i)
		return e.under(bound).at(f.p, i)
	case "X":
		return e.reach(window{from: 1, to: 1}, i, 1, always, p)
	case "Y":
		return e.reach(window{from: 1, to: 1}, i, -1, always, p)
	case "F", "O":
		return e.reach(f.window, i, f.direction(), always, p)
	case "G", "H":
		return e.reach(f.window, i, f.direction(), always, notP).Not()
	case "U", "S":
		return e.reach(f.window, i, f.direction(), p, q)
	case "R":
		return e.reach(f.window, i, 1, notP, notQ).Not()
	case "W":
		return e.reach(f.window, i, 1, notQ, func(j int) verdict.Verdict { return notP(j).And(notQ(j)) }).Not()
	default:
		return verdict.Of(len(e.Steps) > 0 && e.atom(f, i))
	}
}

func (e *evaluation) reach(w window, i, direction int, p, q func(int) verdict.Verdict) verdict.Verdict {
	if len(e.Steps) == 0 {
		return verdict.Violated
	}
	distance := func(step int, clocks Clocks) int {
		switch from := e.Steps[i].Clocks; w.unit {
		case "h":
			return direction * (clocks.Hours - from.Hours)
		case "d":
			return direction * (clocks.Days - from.Days)
		default:
			return direction * (step - i)
		}
	}
	reached, way := verdict.Violated, verdict.Holds
	for j := i; j >= 0 && j < len(e.Steps); j += direction {
		if d := distance(j, e.Steps[j].Clocks); w.from <= d && d <= w.to {
			reached = reached.Or(way.And(q(j)))
		}
		way = way.And(p(j))
	}
	last := e.Steps[len(e.Steps)-1].Clocks
	soonest := Clocks{max(last.Hours, e.Now.Hours), max(last.Days, e.Now.Days)}
	if direction > 0 && !e.Closed && distance(len(e.Steps), soonest) <= w.to {
		reached = reached.Or(way.And(verdict.Unknown))
	}
	return reached
}

func (e *evaluation) atom(f *Formula, i int) bool {
	if f.op == "activity" {
		return e.Steps[i].Activity == f.name
	}
	left, right := e.value(f.left, i), e.value(f.right, i)
	if left == nil || right == nil {
		return false
	}
	a, b := *left, *right
	return f.op == "==" && a == b || f.op == "!=" && a != b || f.op == "<" && a < b || f.op == ">=" && a >= b
}

// value returns nil for a term that reads something with no value.
func (e *evaluation) value(t *term, i int) *int {
	if len(e.Steps) == 0 {
		return nil
	}
	n := 0
	switch t.op {
	case "column":
		value, ok := e.Steps[i].Values[t.name]
		if !ok {
			return nil
		}
		n = value
	case "variable":
		if e.bound[t.name] == nil {
			return nil
		}
		n = *e.bound[t.name]
	case "sum":
		for _, step := range e.Steps[:i+1] {
			n += step.Given[t.name]
		}
	case "count":
		for j := range i + 1 {
			if e.at(t.counted, j) == verdict.Holds {
				n++
			}
		}
	case "distance":
		a, b := e.value(t.args[0], i), e.value(t.args[1], i)
		if a == nil || b == nil {
			return nil
		}
		n = max(*a-*b, *b-*a)
	}
	n += t.constant
	return &n
}
