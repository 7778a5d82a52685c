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

// maxPlaced is the most states of a class that a condition names.
const maxPlaced = 100

// Whereabouts names the states of a set, or some of them.
func (s *Space) Whereabouts(set *Set) string {
	at := s.markingsIn(set)
	return firstFew(s.names(at, 3), s.store.Count(at), " or ")
}

// firstFew joins the items, or the first few of a long list. There are so many in all.
func firstFew(items []string, count *big.Int, separator string) string {
	if count.Cmp(big.NewInt(3)) <= 0 || len(items) < 2 {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%s%d more", strings.Join(items[:2], separator), separator, new(big.Int).Sub(count, big.NewInt(2)))
}

// explainCondition gives the map at the control states of a set.
func (s *Space) explainCondition(found *finding.Case, set *Set) {
	type placed struct {
		state string
		markings.Class
	}
	var all []placed
	var reads []*expr.Var
	count, texts := new(big.Int), map[*expr.Formula]string{}
	for _, class := range s.store.Classes(s.markingsIn(set)) {
		if class.AtMost == nil {
			continue
		}
		count.Add(count, s.store.Count(class.Markings))
		reads, texts[class.AtMost] = append(reads, s.condition(class.AtMost).Reads...), class.AtMost.String()
		for _, name := range s.names(class.Markings, maxPlaced) {
			all = append(all, placed{name, class})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.state, b.state) })
	var conditions, sentences []string
	alike := true
	for _, p := range all {
		text := texts[p.AtMost]
		alike = alike && text == texts[all[0].AtMost]
		conditions = append(conditions, p.state+": "+text)
		switch {
		case p.AtMost == expr.False:
			sentences = append(sentences, "In "+p.state+" no data would do")
		case p.AtLeast == expr.True:
			sentences = append(sentences, "In "+p.state+" any data would do")
		default:
			sentences = append(sentences, "In "+p.state+" it needs "+text)
		}
	}
	found.Condition, found.Detail = strings.Join(conditions, "; "), firstFew(sentences, count, "; ")
	if alike && all != nil {
		found.Condition = texts[all[0].AtMost]
	}
	row := kleene.NewRow(len(s.Model.Vars))
	s.FillKnown(row, set)
	found.Values, found.Known = KnownValues(row, expr.SortVars(reads))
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
