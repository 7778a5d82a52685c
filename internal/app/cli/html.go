package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/replayjob"
	"github.com/ada/ada/internal/app/web"
	"github.com/ada/ada/internal/report/digest"
)

// reportFile is the flag --html of a command that reads a log.
type reportFile struct{ path, target string }

func (f *reportFile) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "html", "", "also write a summary as a web page, in one `file` that opens offline")
}

func (f *reportFile) prepare(cmd *cobra.Command, inputs ...string) (err error) {
	if cmd.Flags().Changed("html") {
		f.target, err = reportTarget(f.path, inputs)
	}
	return err
}

func (f *reportFile) wanted() bool { return f.target != "" }

// logEndings are those of the other files that a slip such as "--html fines.csv" could overwrite.
var logEndings = []string{".csv", ".xes", ".jsonl", ".gz", ".rules", ".decl"}

// reportTarget follows a link, and refuses before any work what the report must not or cannot replace.
func reportTarget(path string, inputs []string) (string, error) {
	if path == "" || path == "-" {
		return "", usagef("--html needs the name of a file")
	}
	isInput := slices.ContainsFunc(inputs, func(input string) bool { return sameFile(path, input) })
	looksLikeOne := hasModelEnding(path) || slices.Contains(logEndings, strings.ToLower(filepath.Ext(path)))
	if isInput || looksLikeOne && sameFile(path, path) {
		return "", usagef("--html would overwrite %s; give the report a name of its own, as in --html report.html", path)
	}
	return outputTarget("--html", path)
}

func writeReport(target string, r *web.Report) error {
	page, err := r.HTML()
	if err != nil {
		return err
	}
	return writeWhole(target, page)
}

func (f *reportFile) writeReplay(q replayjob.Request, data []byte, found *digest.Replay) error {
	m, err := q.ReadModel(data)
	if err != nil {
		return err
	}
	description, err := web.Description(m, data)
	if err != nil {
		return err
	}
	flagtext.SpellAll(found.Notes)
	r := &web.Report{Replay: found}
	r.AddModel(description)
	return writeReport(f.target, r)
}
