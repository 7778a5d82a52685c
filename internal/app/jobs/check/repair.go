package check

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// repairable reports whether r is the diagnosis of an unsound net or DDSA.
func repairable(r *result.Result) bool {
	return r.Property == result.Sound && r.Verdict == verdict.Violated && r.Process == "" && r.Decision == ""
}

// repairCall spells the command that repairs the model as q reads it, for a POSIX shell.
func (q Request) repairCall() string {
	file := q.File
	switch {
	case file == source.DisplayName("-"):
		file = "-"
	case strings.HasPrefix(file, "-"):
		file = "./" + file
	}
	words := []string{"ada", "repair", file}
	for _, flag := range [][2]string{{"--init", q.Init}, {"--final", q.Final}, {"--values", q.Values}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	return source.Printable(shellescape.QuoteCommand(words))
}
