package pnml

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/source"
)

// This file reads the nets of pm4py's decision mining, which have guards over a log's columns and declare no variables.

// declareMined declares each name in the guards as a rational, if they do nothing but compare names with numbers.
func (r *reader) declareMined() {
	var names []string
	for _, n := range r.transitions {
		guard := quoteColumns(n.Attr("guard"))
		if strings.TrimSpace(guard) == "" {
			continue
		}
		tree, err := syntax.Parse(&source.Text{Body: guard}, syntax.Guards)
		if err != nil || !onlyThresholds(tree) {
			return
		}
		tree.Walk(func(node *syntax.Node) bool {
			if node.IsName() {
				names = append(names, node.Text)
			}
			return true
		})
	}
	var listed build.Listing
	for _, name := range names {
		if r.Declared(name) {
			continue
		}
		r.Declare(build.Declaration{Name: name, Kind: expr.RatType.String()})
		v := r.Vars[len(r.Vars)-1]
		v.Implicit, r.mined = true, true
		listed.Add(name, v.String())
	}
	if len(r.Vars)*len(r.transitions) > source.MaxParts {
		r.Fail(r.transitions[0].Line, "with no <variables>, each of %d transitions may write each of the %d names in the guards, "+
			"which is more than the limit of 2,000,000 writes", len(r.transitions), len(r.Vars))
	}
	if r.mined {
		r.Note("the net has guards and no <variables>, as after pm4py's decision mining, "+
			"so each name is a rational that every visible transition writes: %s", &listed)
	}
}

func onlyThresholds(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Logic:
		return !slices.ContainsFunc(n.Args, func(arg *syntax.Node) bool { return !onlyThresholds(arg) })
	case syntax.Comparison:
		left, right := n.Args[0], n.Args[1]
		return isOldValue(left) && isNumber(right) || isNumber(left) && isOldValue(right)
	default:
		return false
	}
}

func isOldValue(n *syntax.Node) bool { return n.IsName() && !n.Primed }

func isNumber(n *syntax.Node) bool {
	return n.Kind == syntax.Number || n.Kind == syntax.Minus && isNumber(n.Args[0])
}

// treeTest matches a test of a decision tree as pm4py prints it. The groups are the column and the rest.
var treeTest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.+?)( (?:<=|> ) -?\d+\.\d\d)$`) })

// quoteColumns puts backquotes around names such as `Loan Amount` and `dismissal_@`, which pm4py writes bare.
// It returns a guard of any other shape than (test && test) || (test) as it is.
func quoteColumns(guard string) string {
	if guard == "()" { // the tree is a single leaf
		return "true"
	}
	inner, opens := strings.CutPrefix(guard, "(")
	inner, closes := strings.CutSuffix(inner, ")")
	if !opens || !closes {
		return guard
	}
	paths := strings.Split(inner, ") || (")
	for i, path := range paths {
		tests := strings.Split(path, " && ")
		for j, test := range tests {
			match := treeTest().FindStringSubmatch(test)
			if match == nil {
				return guard
			}
			column, limit := match[1], match[2]
			oneHot := strings.Contains(column, "_") && strings.HasSuffix(limit, " 0.50")
			if !oneHot && strings.ContainsAny(column, "+-*/%()'`<>=!|&") {
				return guard
			}
			if !expr.IsBare(column) {
				tests[j] = expr.Quote(column, "`") + limit
			}
		}
		paths[i] = strings.Join(tests, " && ")
	}
	return "(" + strings.Join(paths, ") || (") + ")"
}
