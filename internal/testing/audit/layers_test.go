package audit

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/ada/ada/"

// layers lists the folders from the bottom up. A package may import those of its own layer and of lower ones.
var layers = [][]string{
	{"internal/abort", "internal/setting", "internal/source", "internal/verdict", "examples", "schemas"},
	{"internal/logic"},
	{"internal/model", "internal/result", "internal/spot", "smt"},
	{"internal/read"},
	{"internal/engine"},
	{"internal/ctlstar", "internal/soundness", "internal/repair", "internal/decision"},
	{"internal/hyper"},
	{"internal/logs"},
	{"internal/report"},
	{"*"}, // the Go API
	{"internal/app", "cmd", "scripts"},
	{"internal/testing"},
}

// withoutSolver lists the folders that work with no Z3 installed.
var withoutSolver = []string{"internal/logic", "internal/read", "internal/report", "internal/logs/eval", "internal/logs/monitor"}

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// layer returns the index of a package's layer, or -1.
func layer(name string) int {
	found := slices.IndexFunc(layers, func(folders []string) bool { return within(name, folders...) })
	if found < 0 && !within(name, "internal") {
		return layer("*")
	}
	return found
}

var loadAll = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports}, module+"...")
})

// eachPackage visits the module's packages by their folders. It reads their files, so that go test knows when to run again.
func eachPackage(t *testing.T, visit func(name string, imports []string, code string)) {
	t.Helper()
	all, err := loadAll()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d packages: %v", len(all), err)
	}
	for _, p := range all {
		code := ""
		for _, file := range p.GoFiles {
			code += read(t, file)
		}
		visit(strings.TrimPrefix(p.PkgPath, module), slices.Sorted(maps.Keys(p.Imports)), code)
	}
}

func TestImportsFollowTheLayers(t *testing.T) {
	eachPackage(t, func(name string, imports []string, _ string) {
		if layer(name) < 0 {
			t.Errorf("%s lies in none of the layers", name)
			return
		}
		for _, imported := range imports {
			if other, ours := strings.CutPrefix(imported, module); ours && layer(other) > layer(name) {
				t.Errorf("%s may not import %s", name, other)
			}
			if strings.Contains(imported, "purego") && name != "smt" {
				t.Errorf("%s calls C, and smt is the one door to Z3", name)
			}
		}
	})
}

func TestReadersReachNoSolver(t *testing.T) {
	importsOf := map[string][]string{}
	eachPackage(t, func(name string, imports []string, _ string) { importsOf[module+name] = imports })
	var reachesSolver func(string) bool
	reachesSolver = func(name string) bool {
		return name == module+"smt" || slices.ContainsFunc(importsOf[name], reachesSolver)
	}
	if !reachesSolver(module + "internal/ctlstar") {
		t.Error("the search misses the solver where it is")
	}
	for name := range importsOf {
		if within(strings.TrimPrefix(name, module), withoutSolver...) && reachesSolver(name) {
			t.Errorf("%s depends on the solver", name)
		}
	}
}

func TestOnlyProgramsPrint(t *testing.T) {
	prints := regexp.MustCompile(`\b(os\.(Stdout|Stderr|Exit)\b|fmt\.Print\w*\(|log\.(Print|Fatal)\w*\(|println\()`)
	eachPackage(t, func(name string, _ []string, code string) {
		if found := prints.FindString(code); found != "" && layer(name) < layer("internal/app") {
			t.Errorf("%s uses %s", name, found)
		}
	})
}

// Package spot is left out: the flags in it are those of the programs that it runs.
func TestOnlyProgramsNameFlags(t *testing.T) {
	flag := regexp.MustCompile("(?m)^[^/\n]*[\"`]([^\"`\n]*[ (])?--[a-z]{3,}.*")
	eachPackage(t, func(name string, _ []string, code string) {
		if found := flag.FindString(code); found != "" && layer(name) < layer("internal/app") && name != "internal/spot" {
			t.Errorf("%s names a flag, where a setting.Mention belongs: %s", name, found)
		}
	})
}
