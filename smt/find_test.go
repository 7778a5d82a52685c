package smt

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOrderOfTheSearch(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	for _, name := range []string{
		"home/.local/share/ada/env/lib/libz3.so", "data [1]/ada/env/lib/libz3.so.5.1", "conda/lib/libz3.dylib",
		"archive/bin/libz3.so", "archive/bin/z3", "usr/bin/z3", "usr/lib/" + multiarch() + "/libz3.so.4",
		"many/libz3.so.4.8", "many/libz3.so.4.12", "many/libz3.so.4.9.1",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(at(name)), 0o755), os.WriteFile(at(name), nil, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		env  map[string]string
		want []string
	}{
		{map[string]string{"HOME": at("home"), "CONDA_PREFIX": at("conda")}, []string{at("home/.local/share/ada/env/lib/libz3.so"), at("conda/lib/libz3.dylib")}},
		{map[string]string{"HOME": at("home"), "XDG_DATA_HOME": at("data [1]")}, []string{at("data [1]/ada/env/lib/libz3.so.5.1")}},
		{map[string]string{"HOME": at("home"), "XDG_DATA_HOME": "relative"}, []string{at("home/.local/share/ada/env/lib/libz3.so")}},
		{map[string]string{"HOME": at("home"), "ADA_Z3": at("conda")}, []string{at("conda/lib/libz3.dylib")}},
		{map[string]string{"HOME": at("home"), "ADA_Z3": at("conda/lib")}, []string{at("conda/lib/libz3.dylib")}},
		{map[string]string{"ADA_Z3": at("archive")}, []string{at("archive/bin/libz3.so")}},
		{map[string]string{"ADA_Z3": at("usr")}, []string{at("usr/lib/" + multiarch() + "/libz3.so.4")}},
		{map[string]string{"ADA_Z3": at("usr/bin/z3")}, []string{at("usr/lib/" + multiarch() + "/libz3.so.4")}},
		{map[string]string{"ADA_Z3": at("many")}, []string{at("many/libz3.so.4.12")}},
		{map[string]string{"PATH": at("many") + ":" + at("archive/bin")}, []string{at("archive/bin/libz3.so")}},
		{map[string]string{"HOME": at("home"), "ADA_Z3": at("absent.so")}, []string{at("absent.so")}},
	} {
		got := candidates(func(name string) string { return test.env[name] })
		if test.env["ADA_Z3"] == "" {
			got = slices.DeleteFunc(got, func(path string) bool { return !strings.HasPrefix(path, root) })
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("with %v: got %v, want %v", test.env, got, test.want)
		}
	}
}

func TestAFileThatIsNoLibraryIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "libz3.so")
	if err := os.WriteFile(path, []byte("text"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := load([]string{path}); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
