package nusmv

import (
	"strconv"

	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// readInstance adds the definitions, assignments and constraints of an instance to the machine.
func (r *reader) readInstance(in *instance) {
	for _, a := range in.aliases {
		r.meaning(a, a.start.Span)
	}
	for _, start := range in.module.assignments {
		r.visit(start, setting{scope: in}, r.assignment)
	}
	for _, c := range in.module.constraints {
		r.visit(c.start, setting{scope: in}, func() { r.constraint(c.section) })
	}
}

// assignment reads `init(x) := e;`, `next(x) := e;` or `x := e;`, which is both.
func (r *reader) assignment() {
	first, later := r.Text != "next", r.Text != "init"
	if first != later {
		r.Next()
		r.Expect("(")
	}
	target := r.Token
	v := r.target()
	if first != later {
		r.Expect(")")
	}
	r.Expect(":=")
	switch slot := &r.m.Slots[v.slot]; {
	case v.section == "IVAR":
		r.Fail(target.Span, "%q is an input, under IVAR, so it can't be assigned", slot.Name)
	case v.section == "FROZENVAR" && later:
		r.Fail(target.Span, "%q is under FROZENVAR, so only its first value can be assigned", slot.Name)
	case (slot.Always || first && later) && (slot.Init != nil || slot.Next != nil):
		r.Fail(target.Span, "%s is assigned twice: %[1]s := ... counts as both init(%[1]s) and next(%[1]s)", slot.Name)
	case first && slot.Init != nil:
		r.Fail(target.Span, "init(%s) is assigned twice", slot.Name)
	case later && slot.Next != nil:
		r.Fail(target.Span, "next(%s) is assigned twice", slot.Name)
	}
	start, own := r.Token, r.value(v, target.Span)
	if first {
		value := r.unprimed(r.assignable(own))
		r.m.Slots[v.slot].Init, r.m.Slots[v.slot].Always = value, later
	}
	if later {
		r.Token, r.next = start, first
		value := r.assignable(own)
		r.m.Slots[v.slot].Next = value
	}
	r.Expect(";")
}

// target reads the variable that an assignment is to.
func (r *reader) target() *variable {
	start := r.Here()
	if r.Kind != scan.Name {
		r.Unexpected("a variable")
	}
	switch o := r.reference().(type) {
	case nil:
		r.unknown(r.scope)
	case *variable:
		return o
	case *element:
		r.Fail(r.Since(start), "an index on the left of := must be a constant within the bounds of the array %q", o.name)
	case *term.Expr:
		r.Fail(r.Since(start), "%q is under DEFINE, or a parameter whose argument is no variable, so it can't be assigned",
			r.Source.Body[start.From:r.Previous.To])
	}
	r.Fail(r.Since(start), "%q is an array or an instance; assign its variables one by one", r.Source.Body[start.From:r.Previous.To])
	return nil
}

// assignable reads a value for a variable. Whether it is within the variable's range is left to the states.
func (r *reader) assignable(own *term.Expr) *term.Expr {
	value := r.expression()
	if own.Type == expr.BoolType {
		return r.boolean(value)
	}
	r.alike(own, value)
	return value
}

func (r *reader) unprimed(e *term.Expr) *term.Expr {
	if e.Primed {
		r.Fail(e.Span, "this reads next(...), which only TRANS and the value of a next(x) := can")
	}
	return e
}

// constraint reads the one expression of a section.
func (r *reader) constraint(section string) {
	start := r.Token
	e := r.canHold(r.expression())
	r.Take(";")
	if r.inSection() {
		r.Unexpected("an operator, or a section; each constraint needs its own " + section)
	}
	switch section {
	case "TRANS":
		r.m.Trans = appendConjuncts(r.m.Trans, e)
	case "INIT":
		r.m.Init = appendConjuncts(r.m.Init, r.unprimed(e))
	case "INVAR":
		r.m.Init = appendConjuncts(r.m.Init, r.unprimed(e))
		r.Token, r.next = start, true
		r.m.Trans = appendConjuncts(r.m.Trans, r.canHold(r.expression()))
	default:
		name := "#fair" + strconv.Itoa(len(r.m.Fair)+1)
		r.m.Fair = append(r.m.Fair, int(r.define(system.Var{Name: name, Hidden: true}, r.unprimed(e)).Int))
	}
}

func appendConjuncts(list []*term.Expr, e *term.Expr) []*term.Expr {
	if e.Is(1) {
		return list
	} else if e.Op != term.And {
		return append(list, e)
	}
	for _, arg := range e.Args {
		list = appendConjuncts(list, arg)
	}
	return list
}

func (r *reader) refuseCircles() {
	for _, word := range []string{"init", "next"} {
		read := r.m.Circle(word == "next")
		if read == nil {
			continue
		}
		name := r.m.Slots[read.Int].Name
		if !r.m.Slots[read.Int].Always {
			name = word + "(" + name + ")"
		}
		r.Fail(read.Span, "%s depends on itself, since assignments read each other in a circle", name)
	}
}
