package space

import "github.com/ada/ada/internal/logic/expr"

// VarsAsWritten returns the variables of f without their primes, in the order in which it first names them.
func VarsAsWritten(f *expr.Formula) (vars []*expr.Var) {
	seen := map[*expr.Var]bool{}
	f.EachAtom(func(atom *expr.Formula) {
		for _, v := range atom.Vars() {
			if !seen[v.Now()] {
				seen[v.Now()] = true
				vars = append(vars, v.Now())
			}
		}
	})
	return vars
}
