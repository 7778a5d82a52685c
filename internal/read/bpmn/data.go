package bpmn

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/feel"
)

// readData gives the model its variables, the flows their conditions and the nodes their effects.
// Conditions come first, so that they decide the types.
func (x *translation) readData() {
	users := map[string]int{}
	for _, p := range x.processes {
		for _, n := range p.nodes {
			x.readConditions(n)
		}
		for _, n := range p.nodes {
			n.effect = x.readEffect(n)
		}
		for _, symbol := range p.data.Symbols {
			users[symbol.Name]++
		}
	}
	for _, p := range x.processes {
		p.data.Declare(func(symbol *feel.Symbol, name string, t expr.Type) *expr.Var {
			if users[symbol.Name] > 1 {
				name = p.id + ":" + name
			}
			return x.declare(name, t)
		})
		for _, fl := range p.flows {
			if fl.condition != nil {
				fl.Condition = p.data.Formula(fl.condition)
			}
		}
		for _, n := range p.nodes {
			x.resolveEffect(n)
		}
	}
}

func (x *translation) readConditions(n *node) {
	if n.class == parallelGateway || n.class == eventGateway {
		return
	}
	var bare []*flow
	for _, fl := range n.out {
		switch {
		case fl.ID == local(n.xml.Attr("default")) || fl.ID == n.xml.Attr("default"):
			fl.Default = true
		case len(children(fl.xml, "conditionExpression")) == 0:
			bare = append(bare, fl)
		default:
			fl.condition = x.readCondition(fl, n.scope.process)
			fl.Free = fl.condition == nil
		}
	}
	for _, fl := range bare {
		fl.Free = n.class == exclusiveGateway || n.class == inclusiveGateway && n.conditions() == nil
	}
}

// conditions returns those of n's flows that ada reads.
func (n *node) conditions() (read []*feel.Node) {
	for _, fl := range n.out {
		if fl.condition != nil {
			read = append(read, fl.condition)
		}
	}
	return read
}

func (x *translation) readCondition(fl *flow, p *process) *feel.Node {
	e := children(fl.xml, "conditionExpression")[0]
	if e.Text == "" {
		return nil
	}
	condition, language, err := feel.ParseCondition(e.Text, x.namesFEEL || namesFEEL(e.Attr("language")))
	quoted := mention(feel.OneLine(e.Text), e.Line)
	switch {
	case err != nil && !errors.Is(err, feel.ErrSyntax):
		x.fail(e.Line, "the condition of sequence flow %.80q: %v", cmp.Or(fl.Name, fl.ID), err)
	case language == feel.Unknown:
		p.notes.add(unknownLanguageNote, quoted)
		return nil
	case err != nil:
		p.notes.add(unparsedNote, quoted)
		return nil
	case language == feel.Guessed:
		p.notes.add(guessNote, quoted)
	}
	known := len(p.data.Misfits)
	p.data.Condition(condition)
	condition.Walk(func(part *feel.Node) {
		if slices.Contains(p.data.Misfits[known:], part) {
			p.notes.add(misfitNote, mention(part.Text(), e.Line))
		} else if part.Op == feel.Outside {
			p.notes.add(outsideNote, mention(part.Text(), e.Line))
		}
	})
	return condition
}
