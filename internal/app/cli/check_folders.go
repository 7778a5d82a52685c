package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ada/ada/internal/source"
)

// modelFile is a model to read, or the reason why part of a folder gave none.
type modelFile struct {
	path string
	err  error
}

// findModels replaces each folder among the arguments with its models, and reports whether there was one.
func findModels(arguments []string) (files []modelFile, folders bool) {
	for _, path := range arguments {
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist) && strings.Contains(path, " ") && !hasModelEnding(path):
			files = append(files, modelFile{path, source.Errorf(path, 0, "there is no such file or folder; a property needs -p before it")})
		case path == "-" || err != nil || !info.IsDir():
			files = append(files, modelFile{path: path})
		default:
			files, folders = append(files, modelsIn(path)...), true
		}
	}
	return files, folders
}

var modelEndings = []string{".pnml", ".pnmlx", ".apnml", ".xml", ".json"}

func hasModelEnding(path string) bool {
	return slices.Contains(modelEndings, strings.ToLower(filepath.Ext(path)))
}

// modelsIn returns the models at any depth in a folder, in the order of their names. It passes over what is hidden.
func modelsIn(folder string) []modelFile {
	var files []modelFile
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
			files = append(files, modelFile{path, source.Unreadable(path, err)})
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && hasModelEnding(path):
			files = append(files, modelFile{path: path})
		}
		return nil
	})
	if files == nil {
		return []modelFile{{folder, source.Errorf(folder, 0, "the folder has no model: no file's name ends in %s", strings.Join(modelEndings, ", "))}}
	}
	return files
}
