package configs

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// A condition names up to maxPlaced states of a class, and takes no further class once it has maxExplained.
const (
	maxPlaced    = 100
	maxExplained = 200
)

// fewStates is the most states that a sentence names.
const fewStates = 3

// Whereabouts names the states of a set, or some of them.
func (s *Space) Whereabouts(set *Set) string {
	at := s.markingsIn(set)
	names, count := s.names(at, fewStates), s.store.Count(at)
	if count.Cmp(big.NewInt(fewStates)) <= 0 || len(names) < 2 {
		return strings.Join(names, " or ")
	}
	return fmt.Sprintf("%s or %s or %d more", names[0], names[1], new(big.Int).Sub(count, big.NewInt(2)))
}

// explainCondition gives the map at the control states of a set.
func (s *Space) explainCondition(found *finding.Case, set *Set) {
	type placed struct {
		state string
		markings.Class
	}
	var all []placed
	var reads []*expr.Var
	at := s.markingsIn(set)
	texts := map[*expr.Formula]string{}
	for class := range s.store.Classes(at, nil) {
		if class.AtMost == nil {
			continue
		}
		if len(all) >= maxExplained {
			break
		}
		reads, texts[class.AtMost] = append(reads, s.condition(class.AtMost).Reads...), class.AtMost.String()
		for _, name := range s.names(class.Markings, maxPlaced) {
			all = append(all, placed{name, class})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.state, b.state) })
	var conditions, sentences, needs []string
	alike := true
	for _, p := range all {
		text := texts[p.AtMost]
		alike = alike && text == texts[all[0].AtMost]
		conditions = append(conditions, p.state+": "+text)
		needs = append(needs, need(p.Class, text))
		sentences = append(sentences, "In "+p.state+" "+need(p.Class, text))
	}
	found.Condition, found.Detail = strings.Join(conditions, "; "), strings.Join(sentences, "; ")
	if s.store.Count(at).Cmp(big.NewInt(fewStates)) > 0 && all != nil {
		found.Detail = withoutStates(needs)
	}
	if alike && all != nil {
		found.Condition = texts[all[0].AtMost]
	}
	row := kleene.NewRow(len(s.Model.Vars))
	s.FillKnown(row, set)
	found.Values, found.Known = KnownValues(row, expr.SortVars(reads))
}

// need says what a class asks of a case, given the text of its upper bound.
func need(class markings.Class, text string) string {
	switch {
	case class.AtMost == expr.False:
		return "no data would do"
	case class.AtLeast == expr.True:
		return "any data would do"
	default:
		return "it needs " + text
	}
}

// withoutStates words the needs of many states, so that cases with one cause have one text.
func withoutStates(needs []string) string {
	needs = slices.Compact(slices.Sorted(slices.Values(needs)))
	if len(needs) == 1 {
		return "Wherever it may be, " + needs[0]
	}
	text := "In some of its states " + strings.Join(needs[:min(len(needs), fewStates)], "; in others ")
	if len(needs) > fewStates {
		text += "; and so on"
	}
	return text
}

// FillKnown gives a row the values that are known throughout a set.
func (s *Space) FillKnown(row *kleene.Row, set *Set) {
	for _, v := range s.Live {
		value, known := s.Known(set, v)
		row.Set(v, value, known)
	}
}

// KnownValues returns those of vars that a row has, for JSON and as text.
func KnownValues(row *kleene.Row, vars []*expr.Var) (values result.Values, text string) {
	var spelt []string
	for _, v := range vars {
		value, known := row.Value(v)
		if !known {
			continue
		}
		name := v.Name
		if v.Primed {
			name += "'"
		}
		values = append(values, result.Value{Name: name, Text: value.Format(v.Type), Boolean: v.Type == expr.BoolType})
		spelt = append(spelt, v.String()+" = "+v.Spell(value))
	}
	return values, strings.Join(spelt, ", ")
}

// FailedPart returns what a row breaks of a condition: each conjunction is cut down to the operands that are false.
// Where the known values alone don't break a part, it stays whole.
func FailedPart(c *kleene.Condition, row *kleene.Row) *expr.Formula {
	if c.Op != expr.OpAnd && c.Op != expr.OpOr || c.Judge(row) != verdict.Violated {
		return c.Formula
	}
	var parts []*expr.Formula
	for _, part := range c.Parts {
		if part.Judge(row) != verdict.Violated {
			continue
		}
		failed := FailedPart(part, row)
		if !slices.ContainsFunc(parts, func(f *expr.Formula) bool { return f.String() == failed.String() }) {
			parts = append(parts, failed)
		}
	}
	if c.Op == expr.OpAnd {
		return expr.And(parts...)
	}
	return expr.Or(parts...)
}

// Unprimed returns a condition as people say it: a new value has no prime, unless the old one is there too.
func Unprimed(f *expr.Formula) *expr.Formula {
	vars := f.Vars()
	return f.Rename(func(v *expr.Var) *expr.Var {
		if slices.Contains(vars, v.Now()) {
			return v
		}
		return v.Now()
	})
}

// Blocker returns an invisible transition whose guard keeps some transitions from getting their tokens after a closure,
// or nil if they wouldn't get them without the guards either.
func (s *Space) Blocker(closure *Set, wanted []*model.Transition) *model.Transition {
	ignored := slices.DeleteFunc(slices.Clone(s.guardedSilent), func(t *model.Transition) bool { return t.Guard == expr.True })
	if len(ignored) == 0 || !s.enablesWithout(closure, ignored, wanted) {
		return nil
	}
	for i := len(ignored) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(ignored), i, i+1); s.enablesWithout(closure, fewer, wanted) {
			ignored = fewer
		}
	}
	for _, t := range ignored {
		if s.Enabling(closure, t) != nil {
			return t
		}
	}
	return nil
}

// enablesWithout reports whether one of wanted gets its tokens after a closure, once some guards are ignored.
func (s *Space) enablesWithout(closure *Set, ignored, wanted []*model.Transition) bool {
	for range roundsBeforeAcceleration {
		g := s.Gather()
		for _, t := range ignored {
			g.Fire(closure, t, nil, IgnoreGuard)
		}
		more := s.Union(closure, s.Closure(g.Set()))
		if slices.ContainsFunc(wanted, func(t *model.Transition) bool { return s.Enabling(more, t) != nil }) {
			return true
		}
		if more == closure || more.Partial {
			break
		}
		closure = more
	}
	return false
}
