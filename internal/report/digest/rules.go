package digest

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/verdict"
)

// RulesFormat names the version of the JSON of Rules.
const RulesFormat = "ada-rules-digest/1"

// Rules is a rule book, or one formula, on a log.
type Rules struct {
	Head
	Unit  string  `json:"unit"`  // what is judged: "case" or "step"
	Count int     `json:"count"` // of those
	Rules []*Rule `json:"rules"`

	byName map[string]*Rule
}

// Rule is a row of the table by rule.
type Rule struct {
	Rule    string `json:"rule"`
	Formula string `json:"formula"`
	Verdicts
	Activated  *int       `json:"activated,omitempty"` // of a rule G (p -> q): the cases in which p ever held
	Violations []RuleCase `json:"violations"`          // the first ones
	Due        int        `json:"due"`                 // the cases that have a deadline
	Deadlines  []RuleCase `json:"deadlines"`           // the earliest ones
}

// RuleCase is a case that breaks a rule at a step, or will at a deadline.
type RuleCase struct {
	Case     string `json:"case"`
	Step     *int   `json:"step,omitempty"`
	Deadline string `json:"deadline,omitempty"`
}

// listedCases bounds each list of a rule.
const listedCases = 1000

// NewRules starts the digest of a log that is monitored with o.
func NewRules(log string, o monitor.Options) *Rules {
	r := &Rules{Head: Head{Format: RulesFormat, Log: log, Notes: []string{}}, Unit: "case", Rules: []*Rule{}, byName: map[string]*Rule{}}
	r.Options = Options{Case: o.Case, Activity: o.Activity, Time: o.Time, Decimal: DecimalName(o.Decimal), Closed: o.Closed, Now: o.Now, Zone: o.Zone}
	if o.ClosedWhen != nil {
		r.Options.ClosedWhen = o.ClosedWhen.Body
	}
	return r
}

func (r *Rules) rule(name string) *Rule {
	if r.byName[name] == nil {
		r.byName[name] = &Rule{Rule: name, Violations: []RuleCase{}, Deadlines: []RuleCase{}}
	}
	return r.byName[name]
}

// Add takes the next finding.
func (r *Rules) Add(found monitor.Finding) {
	rule := r.rule(found.Rule)
	rule.add(found.Verdict)
	if found.Verdict == verdict.Violated && len(rule.Violations) < listedCases {
		violation := RuleCase{Case: found.Case}
		if found.Step >= 0 {
			violation.Step = &found.Step
		}
		rule.Violations = append(rule.Violations, violation)
	}
	if found.Deadline != "" {
		rule.Due++
		rule.Deadlines = append(rule.Deadlines, RuleCase{Case: found.Case, Deadline: found.Deadline})
	}
	if len(rule.Deadlines) == 2*listedCases {
		rule.keepEarliest()
	}
}

func (r *Rule) keepEarliest() {
	slices.SortStableFunc(r.Deadlines, func(a, b RuleCase) int { return cmp.Compare(a.Deadline, b.Deadline) })
	r.Deadlines = r.Deadlines[:min(len(r.Deadlines), listedCases)]
}

// EndBook ends the digest of a rule book.
func (r *Rules) EndBook(log *monitor.Log) {
	for _, tally := range log.Tallies() {
		rule := r.rule(tally.Rule)
		rule.Formula = tally.Formula
		if tally.Activated >= 0 {
			rule.Activated = &tally.Activated
		}
		r.Rules = append(r.Rules, rule)
	}
	r.end(log)
}

// EndFormula ends the digest of one formula, which was judged for each case or else at each step.
func (r *Rules) EndFormula(log *monitor.Log, formula string, perCase bool) {
	rule := r.rule("")
	rule.Rule, rule.Formula = formula, formula
	r.Rules = append(r.Rules, rule)
	if !perCase {
		r.Unit = "step"
	}
	r.end(log)
}

func (r *Rules) end(log *monitor.Log) {
	var all Verdicts
	for _, rule := range r.Rules {
		rule.keepEarliest()
		r.Count = rule.Holds + rule.Violated + rule.Unknown
		all.Violated += rule.Violated
		all.Unknown += rule.Unknown
	}
	r.Verdict, r.Notes = all.together(), append(r.Notes, log.Notes()...)
}
