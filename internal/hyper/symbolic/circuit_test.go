package symbolic

import (
	"slices"
	"testing"

	"github.com/go-air/gini/z"
	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/testing/seeded"
)

// The search adds clauses between questions, and asks again after the answer no.
func TestCircuitAgreesWithTruthTables(t *testing.T) {
	const inputs, allRows = 6, ^uint64(0)
	seeded.Check(t, 1000, func(t *rapid.T) {
		e := New(&problem.Problem{})
		defer e.Close()
		err := e.take(t.Context(), 1_000_000, func(task *task) {
			c, tables := task.newCircuit(), map[z.Lit]uint64{}
			var literals []z.Lit
			add := func(literal z.Lit, table uint64) {
				literals = append(literals, literal, literal.Not())
				tables[literal], tables[literal.Not()] = table, ^table
			}
			for i := range inputs {
				add(c.gates.Lit(), allRows/(1<<(1<<i)+1))
			}
			models := allRows
			for range 60 {
				some := rapid.SliceOfN(rapid.SampledFrom(slices.Clone(literals)), 3, 3).Draw(t, "literals")
				first, second, third := tables[some[0]], tables[some[1]], tables[some[2]]
				switch action := rapid.IntRange(0, 7).Draw(t, "action"); action {
				case 0, 1, 2:
					assumed := []uint64{allRows, first, first & second}[action]
					if sat, decided := c.satisfiable(some[:action]...); decided && sat != (models&assumed != 0) {
						t.Fatalf("satisfiable: %v", sat)
					}
				case 3, 4:
					c.assert(some...)
					models &= first | second | third
				default:
					add(c.gates.And(some[0], some[1]), first&second)
				}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
