package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/result"
)

// treeReader reads the JSON trees of a result's conditions.
type treeReader struct {
	vars   map[string]*expr.Var
	tokens map[string]*expr.Var // by a place's id; only a diagram has them
	known  map[string]*kleene.Condition
}

func (r *treeReader) bounds(e result.Entry) (b bounds, err error) {
	least, most := &e.Condition, &e.Condition
	if e.AtLeast != nil && e.AtMost != nil {
		least, most = e.AtLeast, e.AtMost
	}
	b.least, err = r.condition(least.Tree)
	if err == nil {
		b.most, err = r.condition(most.Tree)
	}
	return b, err
}

func (r *treeReader) condition(text json.RawMessage) (*kleene.Condition, error) {
	if c := r.known[string(text)]; c != nil {
		return c, nil
	}
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		return nil, errors.New(`it has neither "condition" nor "at_least" and "at_most"`)
	}
	read, err := r.operand(tree)
	if err == nil && read.kind != expr.BoolType {
		err = errors.New("its condition is not true or false")
	}
	if err != nil {
		return nil, err
	}
	r.known[string(text)] = kleene.New(read.formula)
	return r.known[string(text)], nil
}

// operand is a typed node of a tree. Every number has RatType.
type operand struct {
	kind    expr.Type
	formula *expr.Formula
	term    expr.Term
	str     expr.Str
}

func truth(f *expr.Formula) operand { return operand{kind: expr.BoolType, formula: f} }

func number(t expr.Term) operand { return operand{kind: expr.RatType, term: t} }

func (r *treeReader) operand(tree any) (operand, error) {
	if b, ok := tree.(bool); ok {
		return truth(expr.Bool(b)), nil
	}
	node, _ := tree.(map[string]any)
	if text, ok := node["number"].(string); ok {
		n, err := expr.ParseNum(text)
		return number(expr.Constant(n)), err
	}
	if text, ok := node["string"].(string); ok {
		return operand{kind: expr.StringType, str: expr.Str{Literal: text}}, nil
	}
	if name, ok := node["var"].(string); ok {
		v := r.vars[name]
		if v == nil {
			return operand{}, fmt.Errorf("unknown variable %.40q", name)
		}
		return operand{max(v.Type, expr.RatType), expr.Flag(v), expr.Variable(v), expr.Str{Var: v}}, nil
	}
	if id, ok := node["tokens"].(string); ok {
		if r.tokens[id] == nil {
			return operand{}, fmt.Errorf("unknown place %.40q", id)
		}
		return number(expr.Variable(r.tokens[id])), nil
	}
	op, _ := node["op"].(string)
	trees, ok := node["args"].([]any)
	if !ok {
		return operand{}, errors.New("a node of its condition is no variable, number, string or operator")
	}
	args := make([]operand, len(trees))
	for i, tree := range trees {
		var err error
		args[i], err = r.operand(tree)
		if err != nil {
			return operand{}, err
		}
	}
	if applied, ok := apply(op, args); ok {
		return applied, nil
	}
	return operand{}, fmt.Errorf("the operator %.40q is unknown, or doesn't go with its arguments", op)
}

func apply(op string, args []operand) (applied operand, ok bool) {
	all := func(t expr.Type, n int) bool {
		return (n < 0 || len(args) == n) && !slices.ContainsFunc(args, func(arg operand) bool { return arg.kind != t })
	}
	formulas, terms := make([]*expr.Formula, len(args)), make([]expr.Term, len(args))
	for i, arg := range args {
		formulas[i], terms[i] = arg.formula, arg.term
	}
	switch {
	case op == "and" && all(expr.BoolType, -1):
		return truth(expr.And(formulas...)), true
	case op == "or" && all(expr.BoolType, -1):
		return truth(expr.Or(formulas...)), true
	case op == "not" && all(expr.BoolType, 1):
		return truth(expr.Not(formulas[0])), true
	case op == "==" && all(expr.BoolType, 2):
		return truth(expr.Iff(formulas[0], formulas[1])), true
	case op == "!=" && all(expr.BoolType, 2):
		return truth(expr.Not(expr.Iff(formulas[0], formulas[1]))), true
	case op == "+" && all(expr.RatType, -1):
		return number(expr.Sum(terms...)), true
	case op == "floor" && all(expr.RatType, 1):
		return number(expr.Floor(terms[0])), true
	case op == "-" && all(expr.RatType, 2):
		return number(terms[0].Sub(terms[1])), true
	case op == "*" && all(expr.RatType, 2) && terms[0].IsConstant():
		return number(terms[1].Scale(terms[0].Const)), true
	case op == "*" && all(expr.RatType, 2) && terms[1].IsConstant():
		return number(terms[0].Scale(terms[1].Const)), true
	case op == "%" && all(expr.RatType, 2) && terms[0].Whole() && terms[1].IsConstant() && terms[1].Whole() && terms[1].Const.Sign() > 0:
		return number(expr.Mod(terms[0], terms[1].Const)), true
	}
	for rel := expr.Eq; rel <= expr.LessEq; rel++ {
		if op == rel.String() && all(expr.RatType, 2) {
			return truth(expr.Compare(terms[0], rel, terms[1])), true
		} else if op == rel.String() && rel <= expr.NotEq && all(expr.StringType, 2) {
			return truth(expr.CompareStrings(args[0].str, rel, args[1].str)), true
		}
	}
	return applied, false
}
