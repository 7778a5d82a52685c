package rules

import (
	"strings"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
)

// symbol is what has one type: a column, the variable of a let, or in Declare one mention of an attribute.
type symbol struct {
	name string
	at   *syntax.Node // the let, or the mention
}

// binders has the lets around a place in a formula, by the names of their variables.
type binders map[string]*syntax.Node

// within calls read with the variable of a let in scope.
func (b binders) within(let *syntax.Node, read func()) {
	hidden := b[let.Text]
	b[let.Text] = let
	read()
	b[let.Text] = hidden
}

// uses finds the type of each symbol from its use. Where uses conflict, the type checker says so.
type uses struct {
	declare bool
	binders binders
	types   map[symbol]expr.Type
	typed   []symbol            // the keys of types, in order
	peers   map[symbol][]symbol // those that one is compared with by == or !=, or is bound to
}

func inferTypes(declare bool, trees ...*syntax.Node) *uses {
	u := &uses{declare: declare, binders: binders{}, types: map[symbol]expr.Type{}, peers: map[symbol][]symbol{}}
	for _, tree := range trees {
		u.infer(tree, expr.BoolType)
	}
	for i := 0; i < len(u.typed); i++ {
		for _, peer := range u.peers[u.typed[i]] {
			u.want(peer, max(u.types[u.typed[i]], expr.RatType))
		}
	}
	return u
}

func (u *uses) symbolOf(name *syntax.Node) symbol {
	switch {
	case u.binders[name.Text] != nil:
		return symbol{name.Text, u.binders[name.Text]}
	case u.declare:
		return symbol{name.Text, name}
	default:
		return symbol{name: name.Text}
	}
}

func (u *uses) want(s symbol, wanted expr.Type) {
	known, ok := u.types[s]
	if !ok {
		u.typed = append(u.typed, s)
	}
	if !ok || known == expr.RatType && wanted == expr.IntType {
		u.types[s] = wanted
	}
}

func (u *uses) pair(a, b symbol) {
	u.peers[a] = append(u.peers[a], b)
	u.peers[b] = append(u.peers[b], a)
}

// formOf is the type of a term that is more than a name, with RatType for every number.
func formOf(n *syntax.Node) expr.Type {
	switch n.Kind {
	case syntax.Quoted:
		return expr.StringType
	case syntax.Logic, syntax.Comparison, syntax.Let:
		return expr.BoolType
	default:
		return expr.RatType
	}
}

func (u *uses) infer(n *syntax.Node, wanted expr.Type) {
	switch {
	case n.IsName():
		u.want(u.symbolOf(n), wanted)
		return
	case n.Kind == syntax.Let:
		u.inferLet(n)
		return
	case n.Kind == syntax.Logic, n.Kind == syntax.Call && n.Text == "count":
		wanted = expr.BoolType
	case n.Kind == syntax.Comparison && n.Rel != expr.Eq && n.Rel != expr.NotEq:
		wanted = expr.RatType
	case n.Kind == syntax.Comparison && n.Args[0].IsName() && n.Args[1].IsName():
		u.pair(u.symbolOf(n.Args[0]), u.symbolOf(n.Args[1]))
		return
	case n.Kind == syntax.Comparison:
		wanted = max(formOf(n.Args[0]), formOf(n.Args[1]))
	case n.Kind == syntax.Product && n.Text == "%":
		wanted = expr.IntType
	case n.Kind == syntax.Floor || wanted != expr.IntType:
		wanted = expr.RatType
	}
	for _, arg := range n.Args {
		u.infer(arg, wanted)
	}
}

func (u *uses) inferLet(let *syntax.Node) {
	variable, term := symbol{let.Text, let}, let.Args[0]
	if !term.IsName() {
		u.want(variable, formOf(term))
	}
	u.binders.within(let, func() { u.infer(let.Args[1], expr.BoolType) })
	if wanted, ok := u.types[variable]; ok {
		u.infer(term, wanted)
	} else {
		u.pair(variable, u.symbolOf(term))
	}
}

// Canonical spells a value of no known type so that 5 equals 5.0 and 5,0, TRUE equals true, and a date equals
// the same instant at another offset. It also reports whether the value is a number or a date.
func Canonical(text string, zone *time.Location) (spelt string, numeric bool) {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text), false
	}
	if text == "" || !strings.ContainsAny(text[:1], "0123456789+-.") {
		return text, false
	}
	if instant, ok := expr.ParseDate(text, zone); ok {
		return instant.UTC().Format(time.RFC3339Nano), true
	}
	if n, err := expr.ParseNum(strings.Replace(text, ",", ".", 1)); err == nil {
		return n.String(), true
	}
	return text, false
}
