package autohyper

import (
	"context"
	"fmt"
	"os"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// prepare does what comes before a check: it finds the errors in the input, and writes it out if that was asked for.
func (c *command) prepare(ctx context.Context) error {
	f, systems, err := c.request.Read()
	if err != nil {
		return err
	}
	p, err := problem.Bind(f, systems)
	if err != nil {
		return err
	}
	for _, use := range p.Uses() {
		if err := use.System.Validate(ctx, use.Observed); err != nil {
			return err
		}
	}
	if !c.writeExplicit {
		return nil
	}
	for _, trace := range p.Traces {
		if trace.Proposition {
			continue
		}
		text, err := explicit(ctx, trace)
		if err == nil {
			err = os.WriteFile("sys_"+trace.Name+".txt", text, 0o666)
		}
		if err != nil {
			return err
		}
	}
	bound := formula.Formula{Prefix: f.Prefix, Body: p.Body} // it speaks of fairness, and has numbers for symbols
	return os.WriteFile("prop.txt", []byte(bound.String()+"\n"), 0o666)
}

// explicit spells a trace's system in the explicit format, with the variables that the formula reads on it.
func explicit(ctx context.Context, trace problem.Trace) ([]byte, error) {
	g, err := trace.System.Unfold(trace.Observed)
	if err != nil {
		return nil, err
	}
	vars, text := trace.System.Vars(), []byte("Variables:")
	for _, v := range trace.Observed {
		text = fmt.Appendf(text, " (%s %s)", expr.Quote(vars[v].Name, `"`), map[bool]string{true: "Bool", false: "Int"}[vars[v].Type == expr.BoolType])
	}
	list := func(choice system.Choice, err error) error {
		if err != nil {
			return err
		}
		members, err := g.Members(choice)
		for _, s := range members {
			text = fmt.Appendf(text, "%d ", s)
		}
		text[len(text)-1] = '\n'
		if len(text) > 16*source.MaxBytes {
			return fmt.Errorf("%s is larger than 1 GB as an explicit system", trace.System.Name())
		}
		return err
	}
	text = append(text, "\nInit: "...)
	if err := list(g.Start(system.Until(ctx))); err != nil {
		return nil, err
	}
	text = append(text, "--BODY--\n"...)
	values := make([]int64, len(trace.Observed))
	err = system.Reachable(system.Until(ctx), g, func(s system.State) error {
		if err := g.Read(s, trace.Observed, values); err != nil {
			return err
		}
		text = fmt.Appendf(text, "State: %d {", s)
		for i, v := range trace.Observed {
			if i > 0 {
				text = append(text, ' ')
			}
			text = fmt.Appendf(text, "(%s %s)", expr.Quote(vars[v].Name, `"`), g.Decode(v, values[i]).Format(vars[v].Type))
		}
		text = append(text, "}\n"...)
		return list(g.After(s))
	})
	return append(text, "--END--\n"...), err
}
