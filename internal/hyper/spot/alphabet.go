package spot

import (
	"context"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/spot"
)

// alphabet has letters for each level k: the classes of the views of the first k traces that no views of the
// later ones tell apart. Level 0 has one letter, and the last level's are the valuations of the predicates.
// So "x"_A < "x"_B makes one letter for each value of x, and never one for each pair.
type alphabet struct {
	next       [][][]int32 // by level, letter and view of that level's trace: the letter at the next level
	valuations [][]bool
}

func newAlphabet(ctx context.Context, systems []*listing, predicates []*term.Expr) (*alphabet, error) {
	var tuple []int32 // a view of each trace so far
	read := func(v *term.Expr) expr.Value {
		l := systems[v.Trace]
		at, _ := slices.BinarySearch(l.observed, int(v.Int))
		return l.views[tuple[v.Trace]][at]
	}
	a, size := &alphabet{}, 0
	samples := [][]int32{nil} // a tuple for each letter of the level
	for k, l := range systems {
		size += len(samples) * len(l.views)
		if size > maxSize {
			return nil, system.Undecidedf("the atoms tell too many combinations of values apart to list them")
		}
		parts, letters := settledParts(predicates, k), map[string]int32{}
		var table [][]int32
		var longer [][]int32
		var key []byte
		for _, sample := range samples {
			row := make([]int32, len(l.views))
			for view := range row {
				if view%256 == 0 && ctx.Err() != nil {
					return nil, ctx.Err()
				}
				tuple, key = append(append(tuple[:0], sample...), int32(view)), key[:0]
				for _, part := range parts {
					key = part.Eval(read).Pack(key, part.Type)
				}
				letter, known := letters[string(key)]
				if !known {
					letter, longer = int32(len(longer)), append(longer, slices.Clone(tuple))
					letters[string(key)] = letter
				}
				row[view] = letter
			}
			table = append(table, row)
		}
		a.next, samples = append(a.next, table), longer
	}
	for _, tuple = range samples {
		valuation := make([]bool, len(predicates))
		for i, p := range predicates {
			valuation[i] = p.Eval(read).Bool
		}
		a.valuations = append(a.valuations, valuation)
	}
	a.minimise()
	return a, nil
}

// settledParts returns the largest parts of the predicates that read no trace after k.
// Their values are all that the later traces can learn of the earlier ones.
func settledParts(predicates []*term.Expr, k int) (parts []*term.Expr) {
	var settled func(e *term.Expr) bool
	settled = func(e *term.Expr) bool {
		var early []*term.Expr
		for _, arg := range e.Args {
			if settled(arg) {
				early = append(early, arg)
			}
		}
		if len(early) == len(e.Args) {
			return e.Op != term.Var || e.Trace <= k
		}
		if len(early) > 1 {
			early = []*term.Expr{term.New(e.Op, early...)} // only And and Or have more than two operands
		}
		parts = append(parts, early...)
		return false
	}
	for _, p := range predicates {
		if settled(p) {
			parts = append(parts, p)
		}
	}
	return parts
}

// minimise merges the letters of a level that lead to the same ones, from the last level back.
func (a *alphabet) minimise() {
	for k := len(a.next) - 1; k > 0; k-- {
		var rows intern.Lists[int32]
		var kept [][]int32
		merged := make([]int32, len(a.next[k]))
		for letter, row := range a.next[k] {
			var fresh bool
			merged[letter], fresh = rows.Add(row)
			if fresh {
				kept = append(kept, row)
			}
		}
		a.next[k] = kept
		for _, row := range a.next[k-1] {
			for view, letter := range row {
				row[view] = merged[letter]
			}
		}
	}
}

// holds returns the letters of the last level in which each predicate is true.
func (a *alphabet) holds(predicates int) []*big.Int {
	sets := make([]*big.Int, predicates)
	for i := range sets {
		sets[i] = spot.Where(len(a.valuations), func(letter int) bool { return a.valuations[letter][i] })
	}
	return sets
}
