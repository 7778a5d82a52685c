// Package seeded gives tests their random cases and the shared corpus.
package seeded

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Check runs property on n random cases, the same ones every time.
// With ADA_SEED set it draws from that seed instead, and ADA_CHECKS multiplies n.
// Tests that call it must not run in parallel: rapid takes its settings from flags.
func Check(t *testing.T, n int, property func(*rapid.T)) {
	t.Helper()
	seed := "1"
	if given := os.Getenv("ADA_SEED"); given != "" {
		seed = given
	}
	if factor, err := strconv.Atoi(os.Getenv("ADA_CHECKS")); err == nil {
		n *= factor
	}
	for name, value := range map[string]string{"rapid.seed": seed, "rapid.checks": strconv.Itoa(n), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Root returns the repository's root.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Shared returns the path of a file in the folder "shared" beside the repository, and skips the test without it.
func Shared(t testing.TB, name string) string {
	t.Helper()
	shared := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(shared); err != nil {
		t.Skip("no shared folder beside the repository")
	}
	return filepath.Join(shared, filepath.FromSlash(name))
}
