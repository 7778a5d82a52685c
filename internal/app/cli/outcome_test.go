package cli

import (
	"errors"
	"testing"

	"github.com/ada/ada/internal/verdict"
)

func TestTheGravestStatusWins(t *testing.T) {
	var out outcome
	for _, step := range []struct {
		add  func()
		want int
	}{
		{func() { out.verdict(verdict.Holds) }, 0},
		{func() { out.verdict(verdict.Unknown) }, 3},
		{func() { out.verdict(verdict.Violated) }, 1},
		{func() { out.verdict(verdict.Unknown) }, 1},
		{func() { out.fail(usagef("bad")) }, 2},
		{func() { out.verdict(verdict.Violated) }, 2},
		{func() { out.fail(errors.New("fault")) }, 4},
		{func() { out.fail(usagef("bad")) }, 4},
	} {
		step.add()
		if out.status != step.want {
			t.Fatalf("status %d, want %d", out.status, step.want)
		}
	}
}
