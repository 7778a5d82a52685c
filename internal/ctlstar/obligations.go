package ctlstar

import (
	"encoding/binary"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
)

// obligations is a set of path formulas that the rest of a run must satisfy, in order, of which none implies another.
// Equal sets are the same pointer.
type obligations struct{ paths []*path }

// option is one way to meet obligations across a step: pass a test now, and owe the rest after it.
type option struct {
	test symbolic.Bounds
	rest *obligations
}

// tableau unfolds obligations by one step.
type tableau struct {
	*paths
	e       *symbolic.Engine
	owed    map[string]*obligations
	nothing *obligations
	named   map[*model.Transition]bool
}

func newTableau(e *symbolic.Engine, ps *paths) *tableau {
	t := &tableau{paths: ps, e: e, owed: map[string]*obligations{}, named: map[*model.Transition]bool{}}
	t.nothing = t.owe()
	for _, transitions := range ps.actions {
		for _, named := range transitions {
			t.named[named] = true
		}
	}
	return t
}

// owe returns the set of paths. Of two bounds on one formula it keeps the stricter.
func (t *tableau) owe(paths ...*path) *obligations {
	var kept []*path
	for _, p := range paths {
		if !slices.ContainsFunc(kept, func(q *path) bool { return q.implies(p) }) {
			kept = append(slices.DeleteFunc(kept, p.implies), p)
		}
	}
	slices.SortFunc(kept, func(p, q *path) int { return p.id - q.id })
	var key []byte
	for _, p := range kept {
		key = binary.AppendVarint(key, int64(p.id))
	}
	if t.owed[string(key)] == nil {
		t.owed[string(key)] = &obligations{kept}
	}
	return t.owed[string(key)]
}

// implies reports whether a run that meets o is sure to meet other.
func (o *obligations) implies(other *obligations) bool {
	for _, q := range other.paths {
		if !slices.ContainsFunc(o.paths, func(p *path) bool { return p.implies(q) }) {
			return false
		}
	}
	return true
}

// outlook is what comes after a configuration.
type outlook struct {
	step *model.Transition // nil if the run ends, or may go on in any way
	ends bool
}

// unnamed stands for every transition that the formula doesn't name.
var unnamed = &model.Transition{}

// outlookOf is the outlook of a step.
func (t *tableau) outlookOf(step *model.Transition) outlook {
	if t.named[step] {
		return outlook{step: step}
	}
	return outlook{step: unnamed}
}

// target returns where a run can stop with nothing owed, given the ways to meet what is owed. Every configuration
// has a complete run, so one that owes nothing however it goes on is a target, and most properties never ask for the ends.
func (t *tableau) target(unfold func(outlook) []option, finalRuns bool, ends func() symbolic.Bounds) symbolic.Bounds {
	met := func(atEnd bool) symbolic.Bounds {
		if options := unfold(outlook{ends: atEnd}); len(options) > 0 {
			return options[0].test
		}
		return symbolic.Nothing
	}
	done := symbolic.Nothing
	if !finalRuns {
		done = met(false)
	}
	if atEnd := met(true); !t.e.Subset(atEnd.Upper, done.Lower) {
		return t.e.Either(done, t.e.Both(atEnd, ends()))
	}
	return done
}

// unfolding is the tableau at a configuration with known state tests and a known outlook.
type unfolding struct {
	*tableau
	outlook
	values []symbolic.Bounds // of the state tests
	done   map[*path][]option
}

// options returns the ways to meet o. Unless the outlook is a step, none leaves anything owed.
func (t *tableau) options(o *obligations, values []symbolic.Bounds, next outlook) []option {
	u := &unfolding{t, next, values, map[*path][]option{}}
	options := u.when(true)
	for _, p := range o.paths {
		options = u.both(options, u.unfold(p))
	}
	return options
}

func (u *unfolding) when(met bool) []option {
	if !met {
		return nil
	}
	return []option{{symbolic.Everything, u.nothing}}
}

// after returns the way to meet p after the step, or what becomes of it if there is no step.
func (u *unfolding) after(p *path, weak bool) []option {
	if u.step == nil {
		return u.when(weak && u.ends)
	}
	return []option{{symbolic.Everything, u.owe(p)}}
}

func (u *unfolding) unfold(p *path) []option {
	options, ok := u.done[p]
	if !ok {
		options = u.unfoldOnce(p)
		u.done[p] = options
	}
	return options
}

func (u *unfolding) unfoldOnce(p *path) []option {
	switch p.form {
	case test:
		return u.add(nil, option{u.values[p.test], u.nothing})
	case and:
		return u.both(u.unfold(p.left), u.unfold(p.right))
	case or:
		return u.either(u.unfold(p.left), u.unfold(p.right))
	case next, weakNext:
		if u.step != nil && !p.anyAction && !slices.Contains(u.actions[p.action], u.step) {
			return u.when(p.form == weakNext)
		}
		return u.after(p.left, p.form == weakNext)
	}
	switch later := u.later(p); {
	case later == nil:
		return u.unfold(p.right)
	case p.form == until:
		return u.either(u.unfold(p.right), u.both(u.unfold(p.left), u.after(later, false)))
	default:
		return u.both(u.unfold(p.right), u.either(u.unfold(p.left), u.after(later, true)))
	}
}

func (u *unfolding) both(as, bs []option) (options []option) {
	for _, a := range as {
		for _, b := range bs {
			if test := u.e.Both(a.test, b.test); test.Upper != dd.False {
				options = u.add(options, option{test, u.owe(slices.Concat(a.rest.paths, b.rest.paths)...)})
			}
		}
	}
	return options
}

func (u *unfolding) either(as, bs []option) []option {
	options := slices.Clone(as)
	for _, b := range bs {
		options = u.add(options, b)
	}
	return options
}

// add puts an option among others, and leaves out those that ask more now and owe more later than another.
func (u *unfolding) add(options []option, o option) []option {
	u.e.Tick(1)
	if i := slices.IndexFunc(options, func(other option) bool { return other.rest == o.rest }); i >= 0 {
		o.test = u.e.Either(o.test, options[i].test)
		options = slices.Delete(options, i, i+1)
	}
	covers := func(a, b option) bool {
		return b.rest.implies(a.rest) && u.e.Subset(b.test.Upper, a.test.Lower)
	}
	if o.test.Upper == dd.False || slices.ContainsFunc(options, func(other option) bool { return covers(other, o) }) {
		return options
	}
	return append(slices.DeleteFunc(options, func(other option) bool { return covers(o, other) }), o)
}
