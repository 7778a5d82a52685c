package bpmn

import (
	"cmp"
	"context"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// condition is a formula, and where its spelling goes.
type condition struct {
	formula *expr.Formula
	spelt   *result.Condition
}

// simplified returns the spelling of f, which spell makes shorter.
func (d *diagnosis) simplified(f *expr.Formula) *result.Condition {
	d.conditions = append(d.conditions, condition{f, result.ConditionOf(f)})
	return d.conditions[len(d.conditions)-1].spelt
}

// spell simplifies the conditions, as far as time allows.
func (d *diagnosis) spell(ctx context.Context, o analysis.Options) error {
	if d.conditions == nil {
		return nil
	}
	_, err := analysis.Run(ctx, d.model, result.Sound, analysis.Options{Solver: o.Solver, NoSolver: o.NoSolver}, func(a *analysis.Analysis) error {
		for _, c := range d.conditions {
			*c.spelt = *a.Printer.Condition(a.Written(c.formula))
		}
		return nil
	})
	return err
}

// about starts a problem of a node.
func about(kind string, n *model.Node) result.Problem {
	return result.Problem{Kind: kind, Element: n.ID, Name: n.Label(), Line: n.Line}
}

// flowName is a flow's label, or else says where it leads.
func flowName(f *model.Flow) string {
	if f.Name != "" {
		return f.Name
	}
	return "to " + f.Target.Label()
}

// conditional describes those of some flows that have a condition, as their modeller wrote it.
func conditional(flows []*model.Flow) (described []result.Flow) {
	for _, f := range flows {
		if f.Condition != nil {
			described = append(described, result.Flow{ID: f.ID, Name: flowName(f), Line: f.Line, Needs: result.ConditionOf(f.Condition)})
		}
	}
	return described
}

func anyTrue(flows []*model.Flow) *expr.Formula {
	var conditions []*expr.Formula
	for _, f := range flows {
		if f.Condition != nil {
			conditions = append(conditions, f.Condition)
		}
	}
	return expr.Or(conditions...)
}

// variablesOf names the variables that the conditions of some flows read.
func variablesOf(flows []*model.Flow) (names []string) {
	for _, f := range flows {
		for _, v := range cmp.Or(f.Condition, expr.True).Vars() {
			names = append(names, v.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func quote(name string) string { return expr.Quote(name, `"`) }
