package history

import (
	"math/bits"

	"github.com/ada/ada/internal/logs/rules"
)

// Most cases are short, and most atoms test the activity. A mask then has a bit for each position, and tells a walk
// in a few operations where it need not look. For long cases, stops does that.

// maxMasked is the most positions that a mask has room for.
const maxMasked = 64

const allPositions = ^uint64(0)

// markWords notes which of the program's words the frame at a position has.
func (e *Evaluator) markWords(i int) {
	frame := e.frame(i)
	for k, word := range e.program.Words {
		if cell := &frame[word.Variable]; cell.Known && cell.Str == word.Text {
			e.words[k] |= 1 << i
		}
	}
}

// masks returns the positions at which f may hold, and those at which it may fail.
// At any other, it has the opposite truth as soon as the step arrives.
func (e *Evaluator) masks(f *rules.Formula) (mayHold, mayFail uint64) {
	switch {
	case f.Word >= 0:
		return e.words[f.Word], ^e.words[f.Word]
	case f.Op == rules.True:
		return allPositions, 0
	case f.Op == rules.Not:
		mayFail, mayHold = e.masks(f.Args[0])
	case f.Op == rules.And:
		mayHold = allPositions
		for _, arg := range f.Args {
			hold, fail := e.masks(arg)
			mayHold, mayFail = mayHold&hold, mayFail|fail
		}
	case f.Op == rules.Or:
		mayFail = allPositions
		for _, arg := range f.Args {
			hold, fail := e.masks(arg)
			mayHold, mayFail = mayHold|hold, mayFail&fail
		}
	default:
		return allPositions, allPositions
	}
	return mayHold, mayFail
}

// idleMask returns the positions at which p holds and q fails for p U q or p S q, by the masks alone.
func (e *Evaluator) idleMask(f *rules.Formula) uint64 {
	if e.Len() > maxMasked {
		return 0
	}
	_, pMayFail := e.masks(f.Args[0])
	qMayHold, _ := e.masks(f.Args[1])
	return ^(pMayFail | qMayHold)
}

// run counts the positions of a mask that follow each other along a ray, from an offset on.
func (r *ray) run(mask uint64, offset int) int {
	if mask == 0 {
		return 0
	}
	if r.direction > 0 {
		return bits.TrailingZeros64(^(mask >> r.position(offset)))
	}
	return bits.LeadingZeros64(^(mask << (maxMasked - 1 - r.position(offset))))
}
