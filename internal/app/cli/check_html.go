package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/ada/ada/internal/app/web"
)

// runAndSave is run, and then writes the report. Until all of it is on disk, an old file at path stays as it is.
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
	page, err := b.html.HTML()
	if err == nil {
		err = renameio.WriteFile(target, page, 0o666, renameio.WithTempDir(filepath.Dir(target)))
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the name of the temporary file
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// reportTarget follows a link, and refuses before any check what the report must not or cannot replace.
func reportTarget(path string, inputs []string) (string, error) {
	if path == "" || path == "-" {
		return "", usagef("--html needs the name of a file")
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return "", usagef("--html: there is no folder %s", filepath.Dir(path))
	}
	old, err := os.Stat(path)
	if err != nil {
		return path, nil
	}
	if !old.Mode().IsRegular() {
		return "", usagef("--html: %s is not a plain file", path)
	}
	isInput := slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		return err == nil && os.SameFile(old, info)
	})
	if isInput || hasModelEnding(path) {
		return "", usagef("--html would overwrite %s; give the report a name of its own, as in --html report.html", path)
	}
	return filepath.EvalSymlinks(path)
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
	b.html.Add(t.file, a.Result, a.err)
}
