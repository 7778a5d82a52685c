package audit

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/ada/ada/"

// layerOf places each package. "x/..." stands for x and all below it, where no longer entry applies.
var layerOf = map[string]string{
	"examples":              "base",
	"schemas":               "base",
	"internal/logic/expr":   "base",
	"internal/logic/horn":   "base",
	"internal/hyper/intern": "base",
	"internal/logic/kleene": "base",
	"internal/logic/ltl":    "base",
	"internal/source":       "base",
	"internal/verdict":      "base",

	"internal/hyper/formula": "syntax",
	"internal/hyper/scan":    "syntax",
	"internal/hyper/term":    "syntax",
	"internal/logic/syntax":  "syntax",

	"internal/hyper/machine": "model",
	"internal/hyper/system":  "model",
	"internal/model":         "model",

	"dds":                    "reader",
	"pnml":                   "reader",
	"internal/hyper/formats": "reader",
	"internal/read":          "reader",
	"internal/read/rows":     "reader",

	"internal/result": "result",

	"internal/logs/eval":    "evaluator",
	"internal/logs/monitor": "evaluator",

	"smt":           "solver",
	"internal/spot": "solver",

	"internal/ctlstar":         "engine",
	"internal/engine/dd":       "engine",
	"internal/soundness":       "engine",
	"internal/logs/replay":     "engine",
	"internal/hyper/...":       "engine",
	"internal/engine/readable": "engine",
	"internal/engine/space":    "engine",
	"internal/engine/symbolic": "engine",
	"internal/engine/runs":     "engine",

	"internal/report/outline": "report",
	"internal/report":         "report",
	"internal/report/table":   "report",

	"ctlstar":   "library",
	"hyper":     "library",
	"monitor":   "library",
	"replay":    "library",
	"soundness": "library",

	"cmd/...":                    "program",
	"scripts/...":                "program",
	"internal/app/autohyper":     "program",
	"internal/app/jobs/check":    "program",
	"internal/app/cli":           "program",
	"internal/app/jobs/hyperjob": "program",
	"internal/app/web":           "program",
	"internal/app/worker":        "program",

	"internal/testing/audit":       "test",
	"internal/testing/crosscheck":  "test",
	"internal/testing/hyperrandom": "test",
	"internal/testing/oracle":      "test",
	"internal/testing/seeded":      "test",
	"internal/testing/sketch":      "test",
}

// builtOn says what a layer may import: itself, these, and whatever these may.
var builtOn = map[string][]string{
	"base":      nil,
	"syntax":    {"base"},
	"model":     {"syntax"},
	"reader":    {"model"},
	"result":    {"model"},
	"evaluator": {"reader", "result"}, // it gives verdicts with no solver
	"solver":    {"base"},
	"engine":    {"evaluator", "solver"},
	"report":    {"result"},
	"library":   {"engine"},
	"program":   {"library", "report"},
	"test":      {"program"},
}

func layer(name string) string {
	for dir := name; layerOf[name] == "" && dir != "."; dir = path.Dir(dir) {
		if l := layerOf[dir+"/..."]; l != "" {
			return l
		}
	}
	return layerOf[name]
}

func mayImport(from, to string) bool {
	return from == to || slices.ContainsFunc(builtOn[from], func(lower string) bool { return mayImport(lower, to) })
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
		from := layer(name)
		if _, known := builtOn[from]; !known {
			t.Errorf("%s has no layer; add it to layerOf", name)
			return
		}
		for _, imported := range imports {
			if other, ours := strings.CutPrefix(imported, module); ours && !mayImport(from, layer(other)) {
				t.Errorf("%s (%s) may not import %s (%s)", name, from, other, layer(other))
			}
			if strings.Contains(imported, "purego") && name != "smt" {
				t.Errorf("%s calls C, and smt is the one door to Z3", name)
			}
		}
	})
}

func TestReadersReachNoSolver(t *testing.T) {
	for _, from := range []string{"reader", "evaluator", "report"} {
		if mayImport(from, "solver") || !mayImport(from, "base") {
			t.Errorf("the layer %s is built on %q", from, builtOn[from])
		}
	}
}

func TestOnlyProgramsPrint(t *testing.T) {
	prints := regexp.MustCompile(`\b(os\.(Stdout|Stderr|Exit)\b|fmt\.Print\w*\(|log\.(Print|Fatal)\w*\(|println\()`)
	eachPackage(t, func(name string, _ []string, code string) {
		if found := prints.FindString(code); found != "" && !mayImport(layer(name), "program") {
			t.Errorf("%s (%s) uses %s", name, layer(name), found)
		}
	})
}
