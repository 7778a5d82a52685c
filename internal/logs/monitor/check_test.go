package monitor

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
)

// oneRun returns the DDSA whose only complete run has the rows seen.
func oneRun(seen []int) string {
	var states, steps, vars []string
	for i, row := range seen {
		states = append(states, fmt.Sprintf(`{"id": %d, "name": "s%[1]d", "initial": %t, "final": %t}`, i, i == 0, i == len(seen)-1))
		if i > 0 {
			steps = append(steps, fmt.Sprintf(`{"source": %d, "target": %d, "name": "step", "guard": "a' == %t && b' == %t && c' == %t"}`,
				i-1, i, row&1 != 0, row&2 != 0, row&4 != 0))
		}
	}
	for bit, name := range []string{"a", "b", "c"} {
		vars = append(vars, fmt.Sprintf(`{"name": %q, "type": "bool", "initial": %t}`, name, seen[0]>>bit&1 == 1))
	}
	return fmt.Sprintf(`{"states": [%s], "transitions": [%s], "variables": [%s]}`, strings.Join(states, ","), strings.Join(steps, ","), strings.Join(vars, ","))
}

func TestClosedAgainstCheck(t *testing.T) {
	seeded.Check(t, 200, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		text := strings.NewReplacer("Y", "X", "O", "F", "H", "G", "S", "U").Replace(drawFormula(t, 3).String())
		seen, stream := rapid.SliceOfN(rapid.IntRange(0, 7), 1, 8).Draw(t, "rows"), "a,b,c\n"
		for _, row := range seen {
			stream += fmt.Sprintf("%d,%d,%d\n", row&1, row>>1&1, row>>2)
		}
		log, err := OpenFormula(t.Context(), &source.Text{Body: text}, "stream", strings.NewReader(stream), Options{Closed: true})
		must(err)
		must(log.Run(func(found Finding) error {
			m, err := read.Model("run", []byte(oneRun(seen[found.Step:])))
			must(err)
			p, err := ctlstar.Parse(m, &source.Text{Body: "A " + text})
			must(err)
			r, err := ctlstar.Check(t.Context(), m, p, analysis.Options{Map: analysis.MapNever})
			must(err)
			if r.Verdict != found.Verdict {
				t.Fatalf("%s: %+v, but check says %s, on\n%s", text, found, r.Verdict, stream)
			}
			return nil
		}))
	})
}
