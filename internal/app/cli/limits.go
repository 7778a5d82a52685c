package cli

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/worker"
)

// limits are the flags of a command that works in a worker.
type limits struct {
	timeout time.Duration
	memory  worker.Bytes
}

// addTo gives cmd --timeout, for one unit of work such as "property", and --max-memory.
func (l *limits) addTo(cmd *cobra.Command, unit string) {
	l.timeout = time.Minute
	cmd.Flags().Var((*seconds)(&l.timeout), "timeout", "time for one "+unit+", after which the answer is unknown; 0 is none")
	cmd.Flags().Var(&l.memory, "max-memory", "memory for one "+unit+", as in 2GB (default: a share of the machine's)")
}

// seconds is a duration whose unit may be left out.
type seconds time.Duration

func (s *seconds) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("give a time, as in 500ms, 90s or 5m, or 0 for none")
	}
	*s = seconds(d)
	return nil
}

func (s *seconds) String() string {
	return strconv.FormatFloat(time.Duration(*s).Seconds(), 'f', -1, 64) + "s"
}

func (*seconds) Type() string { return "time" }
