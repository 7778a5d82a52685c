package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ada/ada/internal/source"
)

// modelFile is a model to read, or the reason why part of a folder gave none.
type modelFile struct {
	path string
	read func() ([]byte, error)
}

func fileAt(path string, stdin io.Reader) modelFile {
	read := func() ([]byte, error) { return source.ReadBytes(path, stdin) }
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		read = sync.OnceValues(read) // a pipe can't be read again
	}
	return modelFile{path, read}
}

func failing(path string, err error) modelFile {
	return modelFile{path, func() ([]byte, error) { return nil, err }}
}

// findModels replaces each folder among the arguments with its models, and reports whether there was one.
func findModels(arguments []string, withDiagrams bool, stdin io.Reader) (files []modelFile, folders bool) {
	for _, path := range arguments {
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist) && strings.Contains(path, " ") && !hasModelEnding(path) && !hasDiagramEnding(path):
			files = append(files, failing(path, source.Errorf(path, 0, "there is no such file or folder; a property needs -p before it")))
		case path == "-" || err != nil || !info.IsDir():
			files = append(files, fileAt(path, stdin))
		default:
			files, folders = append(files, modelsIn(path, withDiagrams)...), true
		}
	}
	return files, folders
}

var modelEndings = []string{".pnml", ".pnmlx", ".apnml", ".xml", ".json"}

func hasModelEnding(path string) bool {
	return slices.Contains(modelEndings, strings.ToLower(filepath.Ext(path)))
}

var diagramEndings = []string{".bpmn", ".bpmn2", ".dmn"}

func hasDiagramEnding(path string) bool {
	return slices.Contains(diagramEndings, strings.ToLower(filepath.Ext(path)))
}

// modelsIn returns the models at any depth in a folder, in the order of their names. It passes over what is hidden.
func modelsIn(folder string, withDiagrams bool) []modelFile {
	var files []modelFile
	endings, hint := modelEndings, ""
	if withDiagrams {
		endings = slices.Concat(modelEndings, diagramEndings)
	}
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
			files = append(files, failing(path, source.Unreadable(path, err)))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case hasModelEnding(path) || withDiagrams && hasDiagramEnding(path):
			files = append(files, fileAt(path, nil))
		case hasDiagramEnding(path):
			hint = "; --bpmn takes its BPMN and DMN files"
		}
		return nil
	})
	if files == nil {
		return []modelFile{failing(folder, source.Errorf(folder, 0, "the folder has no model: no file's name ends in %s%s", strings.Join(endings, ", "), hint))}
	}
	return files
}
