package smt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// ErrMissing is the cause of every error that comes from having no usable Z3. Its text says how to install one.
var ErrMissing = errors.New("no usable Z3 library was found; install Z3 4.8.12 or later with " +
	"`apt install libz3-4`, `brew install z3` or `conda install -c conda-forge z3-solver`, or set ADA_Z3 to the library's path")

// Library describes the Z3 in use.
type Library struct {
	Path    string
	Version string // such as 4.8.12
}

// Find loads Z3, once for the process. It takes the library that ADA_Z3 names (a file, its folder or an
// installation's prefix) and then no other. Without ADA_Z3 it looks in ada/env/lib under the user's data folder,
// then in the active conda environment, then in the system.
func Find() (Library, error) { return loaded() }

var loaded = sync.OnceValues(func() (Library, error) { return load(candidates(os.Getenv)) })

// candidates lists the files to try, best first. A bare name is left to the system's loader.
func candidates(getenv func(string) string) []string {
	if given := getenv("ADA_Z3"); given != "" {
		if found := librariesIn(given, filepath.Join(given, "lib")); len(found) > 0 {
			return found
		}
		return []string{given}
	}
	data := getenv("XDG_DATA_HOME")
	if home := getenv("HOME"); !filepath.IsAbs(data) && home != "" {
		data = filepath.Join(home, ".local", "share")
	}
	var folders []string
	if filepath.IsAbs(data) {
		folders = append(folders, filepath.Join(data, "ada", "env", "lib"))
	}
	if prefix := getenv("CONDA_PREFIX"); prefix != "" {
		folders = append(folders, filepath.Join(prefix, "lib"))
	}
	if prefix := getenv("HOMEBREW_PREFIX"); runtime.GOOS == "darwin" && prefix != "" {
		folders = append(folders, filepath.Join(prefix, "lib"))
	}
	if runtime.GOOS == "darwin" {
		// No bare name here: macOS would look for it in the working directory.
		return librariesIn(append(folders, "/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")...)
	}
	machine := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	folders = append(folders, "/usr/local/lib", "/usr/lib/"+machine+"-linux-gnu", "/usr/lib64", "/usr/lib", "/home/linuxbrew/.linuxbrew/lib")
	return append(librariesIn(folders...), "libz3.so", "libz3.so.4")
}

// librariesIn returns the Z3 of each folder that has one. Without its development files it has a versioned name only.
func librariesIn(folders ...string) []string {
	var found []string
	for _, folder := range folders {
		for _, pattern := range []string{"libz3.so", "libz3.dylib", "libz3.so.*", "libz3.*.dylib"} {
			// The patterns are well formed, and a folder that can't be read has no match.
			if names, _ := fs.Glob(os.DirFS(folder), pattern); len(names) > 0 {
				found = append(found, filepath.Join(folder, names[len(names)-1]))
				break
			}
		}
	}
	return found
}

func load(paths []string) (Library, error) {
	var first error
	for _, path := range paths {
		version, err := open(path)
		if err == nil {
			return Library{Path: path, Version: version}, nil
		}
		if first == nil && (len(paths) == 1 || filepath.Base(path) != path) {
			first = err
		}
	}
	if first != nil {
		return Library{}, fmt.Errorf("%w (%w)", ErrMissing, first)
	}
	return Library{}, ErrMissing
}

// open binds every function to the library at path.
func open(path string) (version string, err error) {
	handle, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	if err != nil {
		return "", err
	}
	for _, f := range functions {
		f.address, err = purego.Dlsym(handle, f.name)
		if err != nil {
			return "", errors.Join(err, purego.Dlclose(handle))
		}
	}
	var v [4]uint32
	getVersion.call(uintptr(unsafe.Pointer(&v[0])), uintptr(unsafe.Pointer(&v[1])), uintptr(unsafe.Pointer(&v[2])), uintptr(unsafe.Pointer(&v[3])))
	version = fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2])
	if slices.Compare(v[:3], []uint32{4, 8, 12}) < 0 {
		return "", errors.Join(fmt.Errorf("%s is version %s", path, version), purego.Dlclose(handle))
	}
	toggleWarningMessages.call(0) // Z3 would write them to standard error
	return version, nil
}
