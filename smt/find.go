package smt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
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

// Find loads Z3, once for the process. It takes the library that ADA_Z3 names (a file, its folder, an
// installation's prefix or its z3 program) and then no other. Without ADA_Z3 it looks in ada/env/lib under the user's
// data folder, then in the active conda environment, then in the system, and last beside a z3 on the PATH.
func Find() (Library, error) { return loaded() }

var loaded = sync.OnceValues(func() (Library, error) { return load(candidates(os.Getenv)) })

// candidates lists the files to try, best first. A bare name is left to the system's loader.
func candidates(getenv func(string) string) []string {
	if given := getenv("ADA_Z3"); given != "" {
		if absolute, err := filepath.Abs(given); err == nil && exists(given) {
			given = absolute // or the loader would search the system for a name with no folder
		}
		if found := librariesIn(foldersOf(given)...); len(found) > 0 {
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
		folders = append(folders, "/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
		return append(librariesIn(folders...), besideProgram(getenv("PATH"))...)
	}
	folders = append(folders, "/usr/local/lib", "/usr/local/lib64", "/usr/lib/"+multiarch(), "/usr/lib64", "/usr/lib", "/home/linuxbrew/.linuxbrew/lib")
	return slices.Concat(librariesIn(folders...), []string{"libz3.so", "libz3.so.4"}, besideProgram(getenv("PATH")))
}

// multiarch is the folder in which Debian keeps this machine's libraries.
func multiarch() string {
	return map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + "-linux-gnu"
}

// foldersOf returns where an installation may have its library. Z3's own archives have it in bin, beside the program.
func foldersOf(path string) (folders []string) {
	if isProgram(path) {
		path = filepath.Dir(path)
	}
	folders = []string{path, filepath.Join(path, "bin")}
	if filepath.Base(path) == "bin" {
		path = filepath.Dir(path)
	}
	return append(folders, filepath.Join(path, "lib"), filepath.Join(path, "lib", multiarch()), filepath.Join(path, "lib64"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && filepath.Base(path) == "z3"
}

// besideProgram returns the libraries that belong to the first z3 on a PATH. It never looks in a relative folder.
func besideProgram(path string) []string {
	for _, folder := range filepath.SplitList(path) {
		if program := filepath.Join(folder, "z3"); filepath.IsAbs(folder) && isProgram(program) {
			return librariesIn(foldersOf(program)...)
		}
	}
	return nil
}

// librariesIn returns the Z3 of each folder that has one. Without its development files it has a versioned name only.
func librariesIn(folders ...string) []string {
	var found []string
	for _, folder := range folders {
		for _, pattern := range []string{"libz3.so", "libz3.dylib", "libz3.so.*", "libz3.*.dylib"} {
			// The patterns are well formed, and a folder that can't be read has no match.
			if names, _ := fs.Glob(os.DirFS(folder), pattern); len(names) > 0 {
				newest := slices.MaxFunc(names, func(a, b string) int { return slices.Compare(versionIn(a), versionIn(b)) })
				found = append(found, filepath.Join(folder, newest))
				break
			}
		}
	}
	return found
}

// versionIn returns the numbers in a name such as libz3.so.4.12.
func versionIn(name string) (numbers []int) {
	for part := range strings.SplitSeq(name, ".") {
		if n, err := strconv.Atoi(part); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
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
