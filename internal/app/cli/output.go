package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// outputTarget follows a link, and refuses before any work a path that the output of a flag cannot replace.
func outputTarget(flag, path string) (string, error) {
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return "", usagef("%s: there is no folder %s", flag, filepath.Dir(path))
	}
	old, err := os.Stat(path)
	if err != nil {
		return path, nil
	}
	if !old.Mode().IsRegular() {
		return "", usagef("%s: %s is not a plain file", flag, path)
	}
	return filepath.EvalSymlinks(path)
}

func sameFile(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// writeWhole leaves an old file at path as it is until all of data is on disk.
func writeWhole(path string, data []byte) error {
	err := renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the name of the temporary file
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
