package monitor

import (
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

type formula = ltl.Formula[*kleene.Condition]

// Property is a formula over the columns of a stream.
type Property struct {
	vars     []*expr.Var
	byName   map[string]*expr.Var
	untyped  []bool // by variable: it is only compared with others like it
	network  *network
	closedBy *formula // nil if no row ends a case
}

// Parse reads a formula and, unless it is nil, the condition on a row that ends its case.
func Parse(property, closedWhen *source.Text) (*Property, error) {
	texts := []*source.Text{property}
	if closedWhen != nil {
		texts = append(texts, closedWhen)
	}
	uses := &uses{types: map[string]expr.Type{}, peers: map[string][]string{}}
	trees := make([]*syntax.Node, len(texts))
	for i, text := range texts {
		var err error
		trees[i], err = syntax.Parse(text, syntax.Streams)
		if err != nil {
			return nil, withoutQuantifier(text, err)
		}
		uses.infer(trees[i], expr.BoolType)
	}
	p := &Property{byName: map[string]*expr.Var{}}
	p.vars, p.untyped = uses.variables()
	for _, v := range p.vars {
		p.byName[v.Name] = v
	}
	for i, text := range texts {
		typed, err := syntax.Resolve(text, trees[i], syntax.ScopeOf(p.vars))
		if err != nil {
			return nil, err
		}
		named := map[source.Span][]*expr.Var{}
		p.namesInAtoms(trees[i], nil, named)
		f, err := ltl.Rewrite(typed, func(atom *syntax.Formula) (*formula, error) {
			c := kleene.New(atom.Atom.Data)
			c.Reads = expr.SortVars(append(c.Reads, named[atom.Span]...))
			return ltl.Leaf(c), nil
		})
		f.Walk(func(g *formula) bool {
			if i > 0 && g.Op.Temporal() && err == nil {
				err = text.Errorf(g.Span, "a temporal operator can't end a case; the condition is about one row")
			}
			return true
		})
		if err != nil {
			return nil, err
		} else if i == 0 {
			p.network = newNetwork(f)
		} else {
			p.closedBy = f
		}
	}
	return p, nil
}

// namesInAtoms finds the variables that each atom names. One that cancels out, as in x + y > x, must have a value too.
func (p *Property) namesInAtoms(n, atom *syntax.Node, named map[source.Span][]*expr.Var) {
	if atom == nil && n.Kind != syntax.Logic {
		atom = n
	}
	if isName(n) {
		named[atom.Span] = append(named[atom.Span], p.byName[n.Text])
	}
	for _, arg := range n.Args {
		p.namesInAtoms(arg, atom, named)
	}
}

// withoutQuantifier explains the syntax error in a property that was written for a model.
func withoutQuantifier(text *source.Text, err error) error {
	if tree, fault := syntax.Parse(text, syntax.Properties); fault == nil && tree.Kind == syntax.Logic && (tree.Op == ltl.Exists || tree.Op == ltl.Forall) {
		return text.Errorf(source.Span{From: tree.Span.From, To: tree.Span.From + 1}, "a stream is one run, so its formulas have no E or A; write %s", tree.Args[0])
	}
	return err
}

// uses finds the type of each column from its use. Where uses conflict, the type checker says so.
type uses struct {
	names []string
	types map[string]expr.Type
	peers map[string][]string // the columns that one is compared with by == or !=
}

func isName(n *syntax.Node) bool { return n.Kind == syntax.Name || n.Kind == syntax.Backquoted }

func (u *uses) meet(name string) {
	if _, ok := u.peers[name]; !ok {
		u.names, u.peers[name] = append(u.names, name), nil
	}
}

func (u *uses) infer(n *syntax.Node, wanted expr.Type) {
	switch n.Kind {
	case syntax.Name, syntax.Backquoted:
		u.meet(n.Text)
		if known, ok := u.types[n.Text]; !ok || known == expr.RatType && wanted == expr.IntType {
			u.types[n.Text] = wanted
		}
		return
	case syntax.Logic:
		wanted = expr.BoolType
	case syntax.Comparison:
		left, right := n.Args[0], n.Args[1]
		wanted = expr.RatType
		switch {
		case n.Rel != expr.Eq && n.Rel != expr.NotEq:
		case isName(left) && isName(right):
			u.meet(left.Text)
			u.meet(right.Text)
			u.peers[left.Text], u.peers[right.Text] = append(u.peers[left.Text], right.Text), append(u.peers[right.Text], left.Text)
			return
		case left.Kind == syntax.Quoted || right.Kind == syntax.Quoted:
			wanted = expr.StringType
		case left.Kind == syntax.Logic || left.Kind == syntax.Comparison || right.Kind == syntax.Logic || right.Kind == syntax.Comparison:
			wanted = expr.BoolType
		}
	default:
		if n.Kind == syntax.Product && n.Text == "%" {
			wanted = expr.IntType
		} else if n.Kind == syntax.Floor || wanted != expr.IntType {
			wanted = expr.RatType
		}
	}
	for _, arg := range n.Args {
		u.infer(arg, wanted)
	}
}

func (u *uses) variables() (vars []*expr.Var, untyped []bool) {
	var spread func(name string)
	spread = func(name string) {
		for _, peer := range u.peers[name] {
			if _, ok := u.types[peer]; !ok {
				u.types[peer] = max(u.types[name], expr.RatType)
				spread(peer)
			}
		}
	}
	for _, name := range u.names {
		if _, ok := u.types[name]; ok {
			spread(name)
		}
	}
	for i, name := range u.names {
		t, ok := u.types[name]
		if !ok {
			t = expr.StringType
		}
		vars, untyped = append(vars, expr.NewVar(name, t, i)), append(untyped, !ok)
	}
	return vars, untyped
}

// canonical spells the value of an untyped column so that 5 equals 5.0 and 5,0, and TRUE equals true.
func canonical(text string) (spelt string, ok bool) {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text), true
	}
	if !strings.ContainsAny(text[:1], "0123456789+-.") {
		return text, text != "NaN"
	}
	if n, err := expr.ParseNum(strings.Replace(text, ",", ".", 1)); err == nil {
		return n.String(), true
	}
	if instant, ok := rows.Instant(text); ok {
		return instant.UTC().String(), true
	}
	return text, true
}

// valuation is the latest value of each column in one case.
type valuation struct {
	*kleene.Row
	property *Property
}

func newValuation(p *Property) *valuation { return &valuation{kleene.NewRow(len(p.vars)), p} }

// set gives a variable a value, unless that stands for none.
func (v *valuation) set(i int, value expr.Value) {
	ok := v.property.vars[i].Type != expr.StringType || value.Str != ""
	if ok && v.property.untyped[i] {
		value.Str, ok = canonical(value.Str)
	}
	if ok {
		v.Values[i], v.Known[i] = value, true
	}
}

// holds evaluates a formula with no temporal operator. An atom on a variable that has no value yet is false.
func (v *valuation) holds(f *formula) bool {
	switch f.Op {
	case ltl.Atom:
		for _, read := range f.Atom.Reads {
			if !v.Known[read.Index] {
				return false
			}
		}
		return f.Atom.Judge(v.Row) == verdict.Holds
	case ltl.Not:
		return !v.holds(f.Args[0])
	case ltl.And, ltl.Or:
		for _, arg := range f.Args {
			if v.holds(arg) == (f.Op == ltl.Or) {
				return f.Op == ltl.Or
			}
		}
		return f.Op == ltl.And
	case ltl.Implies:
		return !v.holds(f.Args[0]) || v.holds(f.Args[1])
	case ltl.Iff:
		return v.holds(f.Args[0]) == v.holds(f.Args[1])
	default:
		return f.Op == ltl.True
	}
}
