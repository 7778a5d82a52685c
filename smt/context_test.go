package smt

import (
	"testing"

	"github.com/ada/ada/internal/logic/expr"
)

var getEstimatedAllocSize = bind("Z3_get_estimated_alloc_size")

func TestEveryReferenceIsGivenBack(t *testing.T) {
	x, y := expr.NewVar("x", expr.RatType, 0), expr.NewVar("y", expr.RatType, 1)
	s := New()
	defer s.Close()
	next := int64(0)
	// ask returns the bytes that Z3 has after some questions, each of which has new terms.
	ask := func(questions int) int {
		for range questions {
			var parts []*expr.Formula
			for range 20 {
				next++
				parts = append(parts, expr.Compare(expr.Variable(x), expr.Less, expr.Variable(y).Plus(expr.Int(next))))
			}
			f := expr.And(parts...)
			if _, _, err := s.Solve(t.Context(), f); err != nil {
				t.Fatal(err)
			}
			if _, err := s.Eliminate(t.Context(), []*expr.Var{x}, f); err != nil {
				t.Fatal(err)
			}
		}
		return int(getEstimatedAllocSize.call())
	}
	// Z3 itself keeps about 1.5 kB of each elimination, even once the context is gone.
	warm := ask(10)
	if grown := ask(100) - warm; grown > 1<<20 {
		t.Errorf("Z3's heap grew by %d bytes", grown)
	}
}
