// Package horn states a reachability question as linear Horn clauses, for a solver to answer with an invariant.
package horn

import "github.com/ada/ada/internal/logic/expr"

// System asks whether Rules lead from Start to Bad. The bounds of variables are not implied.
type System struct {
	Vars      []*expr.Var
	Locations int
	// Start and Bad have a formula over Vars for each location. One that is nil or missing is false.
	Start, Bad []*expr.Formula
	Rules      []Rule
}

// Rule is a step between two locations. Guard reads x and x.Next(); a variable outside Writes keeps its value.
type Rule struct {
	From, To int
	Guard    *expr.Formula
	Writes   []*expr.Var
}
