package audit

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"

	"github.com/ada/ada/internal/app/cli"
	"github.com/ada/ada/internal/testing/seeded"
)

var promise = flag.Bool("promise", false, "add what is new to api/ and testdata/saved/; nothing is removed")

// holdTo demands that a file in api/ lists exactly the lines that the product offers now.
func holdTo(t *testing.T, name string, offered []string) {
	t.Helper()
	path := filepath.Join(seeded.Root(t), "api", name)
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("api/%s: a promise is broken: %s", name, line)
		}
	}
	if *promise {
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, offered...))))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644)); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			t.Errorf(`api/%s lacks this; if it is meant to last, run "make promises": %s`, name, line)
		}
	}
}

func TestPromisedGoNames(t *testing.T) {
	var public []string
	eachPackage(t, func(name string, _ []string, _ string) {
		if !regexp.MustCompile(`^(cmd|scripts)/|(^|/)internal(/|$)`).MatchString(name) {
			public = append(public, module+name)
		}
	})
	typed, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, public...)
	if err != nil || packages.PrintErrors(typed) > 0 {
		t.Fatal("the public packages don't load: ", err)
	}
	var offered []string
	for _, p := range typed {
		for _, name := range p.Types.Scope().Names() {
			for _, line := range declarations(p.Types.Scope().Lookup(name)) {
				// No one outside can name an internal type. Only smt's solving calls may take one, and they bind no one.
				if !strings.Contains(line, "internal/") {
					offered = append(offered, p.Name+": "+line)
				} else if p.Name != "smt" {
					t.Errorf("%s exports an internal type: %s", p.Name, line)
				}
			}
		}
	}
	holdTo(t, "go.txt", offered)
}

// declarations spells what code outside can rely on in an object: so no names of parameters, and no hidden fields.
func declarations(object types.Object) (lines []string) {
	if !object.Exported() {
		return nil
	}
	spell := func(t types.Type) string {
		if signature, ok := t.(*types.Signature); ok {
			t = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
		}
		return strings.ReplaceAll(types.TypeString(t, types.RelativeTo(object.Pkg())), module, "")
	}
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(object.Type()), object.Val())}
	case *types.Var:
		return []string{"var " + name + " " + spell(object.Type())}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(spell(object.Type()), "func")}
	}
	if structure, ok := object.Type().Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for field := range structure.Fields() {
			if field.Exported() {
				lines = append(lines, "field "+name+"."+field.Name()+" "+spell(field.Type()))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(object.Type().Underlying()))
	}
	for selection := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method := selection.Obj().(*types.Func); method.Exported() {
			receiver := spell(method.Signature().Recv().Type())
			lines = append(lines, "method ("+receiver+") "+method.Name()+strings.TrimPrefix(spell(method.Type()), "func"))
		}
	}
	return lines
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range tuple.Variables() {
		vars = append(vars, types.NewParam(0, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}

func TestPromisedCommandsAndFlags(t *testing.T) {
	var offered []string
	var add func(*cobra.Command)
	add = func(c *cobra.Command) {
		offered = append(offered, c.CommandPath())
		c.InitDefaultVersionFlag()
		c.Flags().VisitAll(func(f *pflag.Flag) {
			value := ""
			if f.NoOptDefVal == "" {
				value = " VALUE"
			}
			offered = append(offered, c.CommandPath()+" --"+f.Name+value)
			if f.Shorthand != "" {
				offered = append(offered, c.CommandPath()+" -"+f.Shorthand+value)
			}
		})
		for _, sub := range c.Commands() {
			add(sub)
		}
	}
	add(cli.Commands())
	usage, err := exec.Command(filepath.Join(bin, "autohyper"), "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range regexp.MustCompile(`--[a-z-]+`).FindAllString(string(usage), -1) {
		offered = append(offered, "autohyper "+name)
	}
	holdTo(t, "commands.txt", offered)
}

// The tests of internal/app/web hold the server to this description.
func TestPromisedRoutes(t *testing.T) {
	var api struct {
		Paths map[string]map[string]any
	}
	if err := json.Unmarshal([]byte(read(t, "../../app/web/openapi.json")), &api); err != nil {
		t.Fatal(err)
	}
	var offered []string
	for route, methods := range api.Paths {
		for method := range methods {
			offered = append(offered, strings.ToUpper(method)+" "+route)
		}
	}
	holdTo(t, "routes.txt", offered)
}

func TestPromisedJSONFields(t *testing.T) {
	var offered []string
	var add func(at string, node any)
	add = func(at string, node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				add(at, item)
			}
		case map[string]any:
			for key, value := range node {
				named, _ := value.(map[string]any)
				switch key {
				case "properties", "$defs", "schemas", "paths":
					for name, inner := range named {
						if key == "properties" {
							offered = append(offered, at+"."+name)
							add(at+"."+name, inner)
						} else {
							add(at+" "+name, inner)
						}
					}
				case "example", "examples":
				default:
					add(at, value)
				}
			}
		}
	}
	schemas, _ := filepath.Glob("../../../schemas/*.json") // the pattern is well formed
	for _, path := range append(schemas, "../../app/web/openapi.json") {
		var document any
		if err := json.Unmarshal([]byte(read(t, path)), &document); err != nil {
			t.Fatal(err)
		}
		add(strings.Split(filepath.Base(path), ".")[0], document)
	}
	holdTo(t, "fields.txt", offered)
}
