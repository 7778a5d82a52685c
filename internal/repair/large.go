package repair

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// maxDiagnoses bounds the changed models that followDiagnosis has judged.
const maxDiagnoses = 60

// followDiagnosis is the search for a net whose markings are too many even when reduced. It takes the model
// with p's changes, loosens or corrects a guard that holds up its first problem, and has package soundness
// judge that. It goes on from the smallest change that cures the problem, if that leaves others.
func (s *search) followDiagnosis(p proposal, m *model.Model, first result.Problem) {
	for _, c := range s.waysPast(p, m, first) {
		q := p.with(c)
		if s.Late() || s.tried >= maxDiagnoses || slices.ContainsFunc(s.repairs, q.addsNothingTo) {
			continue
		}
		s.tried++
		changed := m.WithGuards(map[int]*expr.Formula{c.transition: c.guard})
		diagnosis, err := soundness.Check(s.ctx, changed, s.check)
		if err != nil {
			s.Fail(err)
		}
		remains := slices.ContainsFunc(diagnosis.Problems, func(left result.Problem) bool { return sameCause(left, first) })
		switch {
		case diagnosis.Verdict == verdict.Holds:
			q.fit = s.fitOf(changed)
			s.repairs = append(s.repairs, q)
		case diagnosis.Verdict == verdict.Violated && !remains && len(s.repairs) == 0:
			s.followDiagnosis(q, changed, diagnosis.Problems[0])
			if len(s.repairs) > 0 {
				return
			}
		}
	}
}

func sameCause(p, q result.Problem) bool {
	return p.Kind == q.Kind && slices.EqualFunc(p.Waiting, q.Waiting, func(v, w result.Waiting) bool { return v.Transition == w.Transition })
}

// waysPast returns changes that each let one of a problem's waiting transitions take its data, the smallest first.
func (s *search) waysPast(p proposal, m *model.Model, problem result.Problem) (changes []change) {
	if problem.When == nil {
		return nil
	}
	when, _, err := syntax.ParseGuard(&source.Text{Body: problem.When.Text}, syntax.ScopeOf(m.Vars))
	if err != nil { // it is past a limit on the input
		return nil
	}
	for _, t := range m.Transitions {
		if slices.ContainsFunc(problem.Waiting, func(w result.Waiting) bool { return w.Transition == t.ID && w.Needs != nil && w.Lacks == nil }) {
			s.bounded(func() { changes = append(changes, s.waysFor(p, t, s.Written(when))...) })
		}
	}
	for i := range changes {
		changes[i].cures = problemInWords(problem)
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.size - b.size })
	return changes
}

// waysFor returns corrections and an extension with which t takes some stuck values.
func (s *search) waysFor(p proposal, t *model.Transition, stuck *dd.Node) []change {
	least := s.loosened(t, stuck)
	corrections := s.corrections(p, t, func(guard *expr.Formula) bool { return s.Implies(stuck, s.needs(t, guard)) })
	for i, correction := range corrections {
		if !s.Implies(s.From(correction.guard), least) {
			corrections[i].size += overreach
		}
	}
	return append(corrections, s.synthesise(p, t, expr.OpOr, least, least)...)
}

func problemInWords(p result.Problem) string {
	if p.Kind == result.DeadTransition {
		return deadInWords(p.Name)
	}
	return fmt.Sprintf("the %s before %s when %s", p.Kind, expr.Quote(p.Waiting[0].Name, `"`), p.When.Text)
}
