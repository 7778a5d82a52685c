package hyper

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/explicit"
	"github.com/ada/ada/internal/hyper/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

// A lasso must be one that the explicit engine confirms, also among dead ends and unfair paths.
func TestLassoSearchAgreesWithExplicit(t *testing.T) {
	witnessed, found := 0, 0
	seeded.Check(t, 50, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		text := []func() string{
			func() string { return d.NuSMV(true) },
			func() string { return d.Constrained(false).Text },
			func() string { return d.Explicit(5, false) },
		}[d.Roll(3)]()
		p := bound(t, d.Formula(d.Prefix(prefixes...), 3), text)
		c := &checking{problem: p, explicit: explicit.New(p), symbolic: symbolic.New(p), result: &Result{}}
		defer c.symbolic.Close()
		c.explicit.Budget = 2_000_000
		if has, err := c.hasTrace(t.Context(), p.Traces[0].System); err != nil || !has {
			t.Skip("no trace")
		}
		want, err := c.explicit.Check(t.Context())
		if err != nil {
			t.Skip(err)
		}
		if p.Witnessed(want.Holds) {
			witnessed++
		}
		answer, err := c.symbolic.SearchLasso(t.Context(), 400)
		if errors.Is(err, system.ErrUndecided) {
			return
		} else if err != nil || answer.Holds != want.Holds {
			t.Fatalf("got %+v, %v; want %v", answer, err, want.Holds)
		}
		found++
		answer.Checked, c.explicit.Budget = false, 0
		if err := c.witness(t.Context(), answer); err != nil || c.result.Witness == nil {
			t.Fatal(err, c.result.Notes)
		}
	})
	t.Logf("it found %d of %d", found, witnessed)
	if 10*found < 8*witnessed {
		t.Error("that is less than 80%")
	}
}
