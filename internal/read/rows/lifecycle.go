package rows

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/source"
)

// unfinished are the transitions of the XES standard's lifecycle after which an activity has not happened.
var unfinished = [...]string{"schedule", "assign", "reassign", "start", "suspend", "resume", "withdraw", "ate_abort", "pi_abort"}

// Lifecycles tells the events that count from those that only prepare, interrupt or abort an activity.
type Lifecycles struct {
	reader  *Reader
	column  Column
	skipped [len(unfinished)]int
}

// WantLifecycles asks for the column of the events' lifecycles.
func (r *Reader) WantLifecycles() *Lifecycles {
	return &Lifecycles{reader: r, column: r.Want(Lifecycle)}
}

// Text returns the current event's lifecycle, which is empty if it has none.
func (l *Lifecycles) Text() string { return strings.TrimSpace(l.reader.cells[l.column].Text) }

// Skip reports whether the current event is to be skipped, and if so counts it for Notes.
// A lifecycle that the standard doesn't have is never skipped.
func (l *Lifecycles) Skip() bool {
	text := l.Text()
	for i, name := range unfinished {
		if isWord(text, name) {
			l.skipped[i]++
			return true
		}
	}
	return false
}

// Notes says which events were skipped.
func (l *Lifecycles) Notes() []string {
	var counts []string
	total := 0
	for i, n := range l.skipped {
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, unfinished[i]))
			total += n
		}
	}
	if total == 0 {
		return nil
	}
	return []string{fmt.Sprintf("skipped %s whose lifecycle completes no activity: %s", source.Count(total, "event"), strings.Join(counts, ", "))}
}
