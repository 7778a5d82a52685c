package system

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// NoLoop is the Loop of a Run that is only a prefix.
const NoLoop = -1

// Run is a lasso: after the last of Steps comes Steps[Loop] again.
type Run struct {
	Known []bool        // for each variable, whether Steps has it
	Steps []expr.Values // indexed like Vars
	Loop  int
}

// At returns the values at any step of a lasso.
func (r *Run) At(step int) expr.Values {
	if step >= len(r.Steps) {
		step = r.Loop + (step-r.Loop)%(len(r.Steps)-r.Loop)
	}
	return r.Steps[step]
}

// Unrolled returns the first steps of r, with the given loop.
func (r *Run) Unrolled(steps, loop int) *Run {
	unrolled := &Run{Known: r.Known, Steps: make([]expr.Values, steps), Loop: loop}
	for i := range steps {
		unrolled.Steps[i] = r.At(i)
	}
	return unrolled
}

// tightest returns the shortest stem and loop that spell the same trace as the lasso r.
func (r *Run) tightest() (stem, period int) {
	same := func(i, j int) bool { return slices.EqualFunc(r.At(i), r.At(j), expr.Value.Equal) }
	stem, whole := r.Loop, len(r.Steps)-r.Loop
	for period = 1; period < whole; period++ {
		repeats := whole%period == 0
		for i := stem; repeats && i+period < len(r.Steps); i++ {
			repeats = same(i, i+period)
		}
		if repeats {
			break
		}
	}
	for stem > 0 && same(stem-1, stem-1+period) {
		stem--
	}
	return stem, period
}

// maxAligned is how long a loop may become so that several lassos share it.
const maxAligned = 100_000

// Align returns the same traces as the shortest lassos that have one length and one Loop.
// It returns nil if one of them is only a prefix, or if their common loop is too long.
func Align(runs []*Run) []*Run {
	stem, period := 0, 1
	for _, run := range runs {
		if run.Loop == NoLoop {
			return nil
		}
		ownStem, own := run.tightest()
		common := period
		for common%own != 0 {
			common += period
		}
		if common > max(maxAligned, period, own) {
			return nil
		}
		stem, period = max(stem, ownStem), common
	}
	aligned := make([]*Run, len(runs))
	for i, run := range runs {
		aligned[i] = run.Unrolled(stem+period, stem)
	}
	return aligned
}
