package rows

import (
	"io"
	"strings"
	"testing"
)

func TestOnlyAnEarlierTimestampGoesBack(t *testing.T) {
	for stamps, want := range map[string]string{
		"2024-03-01T10:00Z 2024-03-01T11:00+01:00 2024-03-02": "",
		"2024-03-01T10:00Z 2024-03-01T10:59+01:00":            "timestamps go back within 1 case (first on line 3",
		"1.5 1.5 NA 2": "",
		"2 3 1 0":      "timestamps go back within 1 case (first on line 4",
	} {
		r := New(t.Context(), "f", strings.NewReader("timestamp\n"+strings.ReplaceAll(stamps, " ", "\n")), Options{})
		cases, clock := r.WantCases(""), new(Clock)
		for err := r.Start(); err == nil && r.Next(); {
			cases.Tick(clock, "c")
		}
		if got := strings.Join(cases.Notes(), ""); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q", stamps, got)
		}
	}
}

// Events are held back for their trace's attributes only in a file, and only so many. A later one is never dropped.
func TestATracesAttributeMayComeTooLate(t *testing.T) {
	log := func(events int) string {
		return "<log><trace>" + strings.Repeat("<event/>", events) + `<int key="n" value="1"/></trace></log>`
	}
	if rows, _, err := read(strings.NewReader(log(maxHeld-1)), Options{}); !strings.HasPrefix(rows, "1 - -|") || err != nil {
		t.Errorf("in time: %.20s, %v", rows, err)
	}
	for _, in := range []io.Reader{strings.NewReader(log(maxHeld)), io.MultiReader(strings.NewReader(log(1)))} {
		if _, _, err := read(in, Options{}); err == nil || !strings.Contains(err.Error(), "follows events that were already judged") {
			t.Errorf("through a %T: %v", in, err)
		}
	}
}
