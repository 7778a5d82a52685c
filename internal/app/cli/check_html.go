package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/app/web"
)

// runAndSave is run, and then writes the report.
func (b *batch) runAndSave(ctx context.Context, models []string, path string, otherInputs []string) error {
	target, err := reportTarget(path, slices.Concat(models, otherInputs))
	if err != nil {
		return err
	}
	b.html, b.request.KeepResult = &web.Report{}, true
	if err := b.run(ctx, models); err != nil {
		return err
	}
	if len(b.totals.Verdicts) == 0 {
		fmt.Fprintf(b.stderr, "%s is not written, since there is no result\n", path)
		return nil
	}
	return writeReport(target, b.html)
}

// keep adds an answer to the report, if there is one.
func (b *batch) keep(t *task, a answered) {
	if b.html == nil {
		return
	}
	if t.first && !t.kept {
		b.html.AddModel(t.description)
	}
	t.kept = true
	b.html.Add(t.file, a.Kept, a.err)
}
