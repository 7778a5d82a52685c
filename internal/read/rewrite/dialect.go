package rewrite

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/source"
)

// dialect is how the tool that made a file spells guards.
type dialect struct {
	suffixes     bool // DPN Verifier: x_r and x_w, no brackets, and only comparisons of a variable with a constant or another
	writtenIsNew bool // dpn-repair: no primes
	brackets     bool // ProM: around every operation
	tight        bool // no space around a comparison
}

// findDialect goes by the guards that the file has.
func (f *File) findDialect() {
	var some, bare, spaced bool
	for _, t := range f.model.Transitions {
		text := &source.Text{Body: f.Guard(t)}
		tree, err := syntax.Parse(text, syntax.Guards)
		if err != nil {
			continue
		}
		tree.Walk(func(n *syntax.Node) bool {
			if n.IsName() && f.model.Var(n.Text) == nil && f.variable(t, n.Text) != nil {
				f.dialect.suffixes = f.model.Net && !f.dialect.writtenIsNew
			}
			if n.Kind == syntax.Comparison {
				some, bare = true, bare || !n.Bracketed
				spaced = spaced || strings.Contains(text.Body[n.Args[0].Span.To:n.Args[1].Span.From], " ")
			}
			return true
		})
	}
	f.dialect.brackets = f.model.Net && !f.dialect.suffixes && !bare
	f.dialect.tight = some && !spaced
}

// variable returns what a name means in a guard of t, or nil.
func (f *File) variable(t *model.Transition, name string) *expr.Var {
	if v := f.model.Var(name); f.dialect.writtenIsNew && slices.Contains(t.Writes, v) {
		return v.Next()
	}
	return build.Suffixed(name, f.model.Var)
}

// name is the inverse of variable.
func (f *File) name(t *model.Transition, v *expr.Var) (name string, primed bool) {
	switch {
	case f.dialect.suffixes && v.Primed:
		return v.Name + "_w", false
	case f.dialect.suffixes, f.dialect.writtenIsNew && slices.Contains(t.Writes, v):
		return v.Name + "_r", false
	}
	return v.Name, v.Primed && !f.dialect.writtenIsNew
}

// Parse reads text as the file's reader would if it were t's guard.
func (f *File) Parse(t *model.Transition, text string) (*expr.Formula, error) {
	scope := syntax.ScopeOf(f.model.Vars)
	scope.Variable = func(name string) *expr.Var { return f.variable(t, name) }
	guard, _, err := syntax.ParseGuard(&source.Text{Body: text}, scope)
	return guard, err
}

// Foreign names the file's tool if it has no way to say a guard of t, and is empty otherwise.
func (f *File) Foreign(t *model.Transition, guard *expr.Formula) (tool string) {
	var sums, rounds bool
	guard.EachAtom(func(atom *expr.Formula) {
		for _, side := range []expr.Term{atom.Left, atom.Right} {
			sums = sums || len(side.Parts) > 1 || len(side.Parts) == 1 && (side.Const.Sign() != 0 || side.Parts[0].Coef != expr.One)
			rounds = rounds || slices.ContainsFunc(side.Parts, func(p expr.Part) bool { return p.Var == nil })
		}
	})
	readsOld := slices.ContainsFunc(guard.Vars(), func(v *expr.Var) bool { return slices.Contains(t.Writes, v) })
	switch {
	case f.dialect.suffixes && (sums || rounds || strings.Contains(f.Spell(t, guard), "(")):
		return "DPN Verifier"
	case f.dialect.writtenIsNew && (readsOld || rounds):
		return "dpn-repair"
	case f.dialect.brackets && rounds:
		return "ProM"
	}
	return ""
}
