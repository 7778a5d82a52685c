package rules

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// Op is an operator of a Formula. The others are written with these, by laws that Kleene's logic keeps.
type Op uint8

// The operators, and the fields of Formula that each uses.
const (
	True      Op = iota
	Atom         // Test and Reads
	Not          // one of Args
	And          // Args
	Or           // Args
	Iff          // two Args
	Let          // Var, Value, Reads, and one of Args
	Next         // one of Args
	Yesterday    // one of Args
	Until        // two Args and Window
	Since        // two Args and Window
)

// Formula is a rule or a part of one, with its names resolved.
type Formula struct {
	Op     Op
	Args   []*Formula
	Window syntax.Window
	Test   *expr.Formula
	Var    *expr.Var
	Value  *syntax.Value
	// Reads has every variable that an atom or the term of a let names, even one that cancels out, as in x + y > x.
	Reads []*expr.Var
	// Free has the variables of the lets around this formula that it reads, outermost first.
	Free []*expr.Var
	// Local says that the values of one step decide it: there is no let or temporal operator in it, or in what it counts.
	Local  bool
	HasLet bool
	Index  int // in Program.Formulas
	Word   int // in Program.Words, if the formula is just that test, and else -1
}

// Word is the test that a variable of the step is some string, as that of an activity is.
type Word struct {
	Variable int
	Text     string
}

func (f *Formula) asWord() (word Word, ok bool) {
	if f.Op != Atom || f.Test.Op != expr.OpStrings || f.Test.Rel != expr.Eq || len(f.Reads) != 1 {
		return word, false
	}
	sides := f.Test.Strings
	if sides[0].Var == nil || sides[1].Var != nil || IsBound(sides[0].Var) {
		return word, false
	}
	return Word{sides[0].Var.Index, sides[1].Literal}, true
}

// HoldsWithoutSteps is f's truth in a closed case that has no steps.
func (f *Formula) HoldsWithoutSteps() bool {
	switch f.Op {
	case True:
		return true
	case Not:
		return !f.Args[0].HoldsWithoutSteps()
	case And:
		return !slices.ContainsFunc(f.Args, func(arg *Formula) bool { return !arg.HoldsWithoutSteps() })
	case Or, Let:
		return slices.ContainsFunc(f.Args, (*Formula).HoldsWithoutSteps)
	case Iff:
		return f.Args[0].HoldsWithoutSteps() == f.Args[1].HoldsWithoutSteps()
	default:
		return false
	}
}

// Origin says how a variable gets its value at each step.
type Origin uint8

// The origins.
const (
	Carried Origin = iota // the latest value of Column, or else of the trace's attribute
	Own                   // the step's own value of Column, or else that of Fallback
	Sum                   // of the steps' own values of Column
	Count                 // of the steps at which Counted holds
)

// Variable is a value that each step has, unless it is missing.
type Variable struct {
	*expr.Var
	Origin   Origin
	Column   string
	Fallback *Variable
	Counted  *Formula
	// StandsIn marks the Fallback of another variable, which no rule reads itself.
	StandsIn bool
	// Loose marks a string that may stand for any type, so that it is compared in its Canonical spelling.
	Loose bool
	// Optional says that a file may lack the column.
	Optional bool
	// Dated says that a rule compares it with a date.
	Dated bool
	// Literals are the strings that the rules compare it with.
	Literals []string

	text *source.Text
	span source.Span
}

// Errorf is an error at the first use of v.
func (v *Variable) Errorf(format string, args ...any) error {
	return v.text.Errorf(v.span, format, args...)
}

// IsBound reports whether v is the variable of a let. Its Index is then the complement of its number among those.
func IsBound(v *expr.Var) bool { return v.Index < 0 }
