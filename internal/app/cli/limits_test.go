package cli

import (
	"testing"
	"time"

	"github.com/spf13/cobra"
)

func TestTimeoutTakesSecondsWithoutAUnit(t *testing.T) {
	const refused = -1
	for text, want := range map[string]time.Duration{"0": 0, "90": 90 * time.Second, "0.5": 500 * time.Millisecond, "5m": 5 * time.Minute, "-1s": refused, "soon": refused} {
		var l limits
		cmd := &cobra.Command{}
		l.addTo(cmd, "property")
		if err := cmd.Flags().Set("timeout", text); err != nil {
			l.timeout = refused
		}
		if l.timeout != want {
			t.Errorf("%q: %v, want %v", text, l.timeout, want)
		}
	}
}
