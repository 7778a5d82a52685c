package hyperjob

import (
	"io"
	"slices"

	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/source"
)

// Load reads the files of a command line into r: the systems, and then the formula unless r has one.
func Load(r *hyper.Request, paths []string, stdin io.Reader) (err error) {
	if last := len(paths) - 1; r.Formula == nil {
		if paths[last] == "-" && slices.Contains(paths[:last], "-") {
			return source.Errorf("", 0, "standard input can't hold both a system and the formula")
		}
		r.Formula, err = source.Read(paths[last], stdin)
		if err != nil {
			return err
		}
		paths = paths[:last]
	}
	for i, path := range paths {
		file := hyper.File{Name: source.DisplayName(path)}
		if first := slices.Index(paths, path); first < i {
			file = r.Systems[first]
		} else {
			file.Data, err = source.ReadBytes(path, stdin)
		}
		if err != nil {
			return err
		}
		r.Systems = append(r.Systems, file)
	}
	return nil
}
