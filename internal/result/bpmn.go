package result

// The values of Problem.Kind that only a BPMN diagram or a decision table has.
const (
	Gap                   = "gap"
	PossibleGap           = "possible-gap"
	LackOfSynchronisation = "lack-of-synchronisation"
	Overlap               = "overlap"
	DeadRule              = "dead-rule"
)

// NullSuffix ends the name of the Boolean variable which says that another is null.
const NullSuffix = " is null"

// Flow is a sequence flow that bears on a problem.
type Flow struct {
	ID    string     `json:"id"`
	Name  string     `json:"name"` // its label, or else "to" and that of its target
	Line  int        `json:"line"`
	Needs *Condition `json:"needs,omitempty"`
}

// Table is a decision table as its file spells it.
type Table struct {
	Name      string   `json:"name"`
	Line      int      `json:"line"`
	HitPolicy string   `json:"hit_policy"`
	Inputs    []string `json:"inputs"`  // each column's expression
	Outputs   []string `json:"outputs"` // each column's name
	Rules     []Rule   `json:"rules"`
}

// Rule is a row of a Table.
type Rule struct {
	ID      string   `json:"id"` // or its position from "1"
	Line    int      `json:"line"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs"`
}
