package analysis

import (
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// The first turn of diagrams has firstSteps for each fixpoint, and stepsByNode more for each place and transition.
// Each turn has effortGrowth times the last, up to stepsByState for each of MaxStates, or leastLastSteps.
const (
	firstSteps     = 15_000
	stepsByNode    = 60
	stepsByState   = 8
	leastLastSteps = 1_000_000
	// flowOrderShare multiplies the budget for a BPMN diagram, whose first order is seldom bettered.
	flowOrderShare = 16
	// sureShare multiplies the budget of work that is sure to end.
	sureShare = 4
	// Once the verdict is settled, there are up to settledTurns in all, and two more if the control states are known.
	settledTurns = 3
	lastTurn     = 16
	// tidyAbove is how many nodes a store may have before those that are no longer needed are freed.
	tidyAbove = 2_000_000
)

// Strain replaces the choices that make diagrams quick, none of which may change an answer.
type Strain struct {
	Order      func(axes int) saturation.Order // if nil, diagrams find nothing, and the state equation is on its own
	FirstSteps int
	Turns      int
	ByPaths    bool // no search forwards ends, so random paths stand in for it
}

// diagrams is the state of the work on markings as diagrams, between its turns.
type diagrams struct {
	turn    int
	net     *saturation.Net
	control *saturation.Space // of net, once found
	count   *big.Int          // of the control states, once found
	grows   bool              // without its guards the net has a growing run
	tokens  int               // the most on a place in the last search that ended within its budget
	best    *DiagramMap
}

func (d *diagrams) nets() (all []*saturation.Net) {
	if d.net != nil {
		all = append(all, d.net)
	}
	if d.best != nil {
		all = append(all, d.best.Net)
	}
	return all
}

func (d *diagrams) extend() {
	for _, n := range d.nets() {
		n.Extend()
	}
}

func (d *diagrams) close() {
	for _, n := range d.nets() {
		n.Close()
	}
}

// within is false only if the net is known to have more than so many control states.
func (d *diagrams) within(states int) bool {
	return d.count == nil || d.count.Cmp(big.NewInt(int64(states))) <= 0
}

// TidyAbove is how many nodes the store of a space may have before a checker should tidy it.
func (a *Analysis) TidyAbove() int {
	if a.Options.Strain != nil {
		return 0
	}
	return tidyAbove
}

// tryDiagrams gives diagrams one more turn, and reports whether they took it.
func (a *Analysis) tryDiagrams(q Question) bool {
	if !a.wantsDiagrams(q) {
		return false
	}
	a.Phase("diagrams")
	a.WithGracePeriod(func() { a.turnOfDiagrams(q) })
	a.diagrams.turn++
	return true
}

func (a *Analysis) wantsDiagrams(q Question) bool {
	d, o := &a.diagrams, a.Options
	turns := lastTurn
	switch {
	case o.Markings == AsList || !a.Model.Net || q.Finished() || a.Late():
		return false
	case o.Strain != nil:
		turns = o.Strain.Turns
	case o.MaxStates < len(a.Model.Places) && o.Markings == AsFits && o.Map != MapAlways && !o.AnySize:
		return false // a diagram has a node for each place at least
	case !q.Settled() || o.AllProblems || o.AnySize || o.Map == MapAlways:
	case d.grows:
		return false
	case d.control != nil:
		turns = settledTurns + 2
	default:
		turns = settledTurns
	}
	mostSteps := stepsByState * o.MaxStates
	if !d.grows {
		mostSteps = max(mostSteps, leastLastSteps)
	}
	return d.turn < turns && (d.turn == 0 || a.stepsOfTurn() <= mostSteps)
}

func (a *Analysis) stepsOfTurn() int {
	steps := firstSteps + stepsByNode*(len(a.Model.Places)+len(a.Model.Transitions))
	if a.Model.BPMN != nil {
		steps *= flowOrderShare
	}
	if a.Options.Strain != nil {
		steps = a.Options.Strain.FirstSteps
	}
	return steps << (2 * a.diagrams.turn)
}

// turnOfDiagrams offers a question up to three spaces: what a search with the data reaches, an invariant if that
// search doesn't end, and the control states. Without data the last is all that is needed.
func (a *Analysis) turnOfDiagrams(q Question) {
	d, steps := &a.diagrams, a.stepsOfTurn()
	a.chooseOrder(q, steps)
	if d.net == nil {
		return
	}
	n, rounds := d.net, 0
	if n.MayDiverge() || slices.ContainsFunc(q.Observed, func(f *expr.Formula) bool { return !symbolic.OrderOnly(n.From(f)) }) && n.HasData() {
		rounds = firstEffort << (2 * d.turn)
	}
	offer := func(s *saturation.Space, rounds int) {
		if q.Finished() || a.Late() {
			return
		}
		s.Rounds, s.Cut = rounds, false
		if rounds == 0 && s.Closed() {
			q.Diagrams(s, sureShare*steps)
		} else {
			q.Diagrams(s, steps)
		}
	}
	if a.wantsSearch(q) {
		a.search(q, steps, rounds, offer)
	}
	if d.control != nil {
		offer(d.control, rounds)
	}
}

// wantsSearch reports whether a search forwards may tell more than the control states.
func (a *Analysis) wantsSearch(q Question) bool {
	d := &a.diagrams
	switch {
	case d.control != nil:
		return d.net.HasData() && (!q.Settled() || !a.Options.AnySize)
	case d.net.HasData() || d.grows || d.turn == 0:
		return true
	}
	return !q.Settled()
}

// search offers the spaces that a search forwards gives. It limits the tokens unless they are known to be bounded.
func (a *Analysis) search(q Question, steps, rounds int, offer func(*saturation.Space, int)) {
	d, limits := &a.diagrams, saturation.Limits{Rounds: rounds}
	if d.control == nil {
		limits.Tokens = max(1, 2*d.tokens)
		for _, tokens := range a.Model.Start.All() {
			limits.Tokens = max(limits.Tokens, tokens)
		}
	}
	var reached, invariant *saturation.Space
	byPaths := a.Options.Strain != nil && a.Options.Strain.ByPaths
	if byPaths || !d.net.Bounded(steps, func() { reached = d.net.Reachable(limits) }) {
		// A BPMN diagram gets no reduced graph first, and one that is unsynchronised may have no small set of markings.
		if (byPaths || a.Model.BPMN != nil && d.control == nil) && d.net.Bounded(steps, func() { reached = d.net.PathEnds() }) {
			offer(reached, rounds)
		}
		return
	}
	d.tokens = limits.Tokens
	if d.control != nil {
		d.control.Learn(reached)
	}
	offer(reached, rounds)
	endless := d.net.HasData() || d.grows || d.turn >= 2 // as far as is known
	if endless && !reached.Closed() && !q.Finished() && d.net.Bounded(steps, func() { invariant = reached.Invariant() }) {
		if d.control == nil {
			rounds = firstEffort << (2 * d.turn)
		}
		offer(invariant, rounds)
	}
}

// chooseOrder tries another order of axes, unless the last is as good as can be. It keeps the one in which
// the control states take fewer nodes, and the newer while neither has them.
func (a *Analysis) chooseOrder(q Question, steps int) {
	d, m := &a.diagrams, a.Model
	if d.control != nil && d.control.Within.Size() <= 20*len(m.Places) && a.Options.Strain == nil {
		return
	}
	order := saturation.OrderOf(m, q.Observed, d.turn)
	if strain := a.Options.Strain; strain != nil {
		if strain.Order == nil {
			return
		}
		order = strain.Order(len(order))
	}
	e := symbolic.New(a.ctx, a.Options.Solver, a.Options.Z3Only)
	var n *saturation.Net
	var control *saturation.Space
	e.Bounded(steps, func() { n = saturation.New(e, m, order, q.Observed) })
	if n != nil && !d.grows {
		e.Bounded(steps, func() { control = n.ControlStates() })
	}
	if n == nil || d.control != nil && (control == nil || control.Within.Size() >= d.control.Within.Size()) {
		e.Close()
		return
	}
	if d.net != nil {
		d.net.Close()
	}
	d.net, d.control = n, control
	if control != nil && d.count == nil {
		a.countStates(n, control.Within)
	}
}

func (a *Analysis) countStates(n *saturation.Net, states *dd.Node) {
	a.diagrams.count = n.Count(states)
	if a.Model.Net {
		a.Result.Markings = a.diagrams.count.String()
	}
}
