package audit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestSetUpUsesWhatTheMachineHas runs scripts/setup.sh on a machine whose ada and installers are stand-ins.
func TestSetUpUsesWhatTheMachineHas(t *testing.T) {
	const conda = ` --yes --quiet --prefix DATA/ada/env --override-channels --channel conda-forge `
	const apt = `apt-get update -qq; apt-get install -qq --yes --no-install-recommends libz3-4; `
	for name, c := range map[string]struct {
		has, env, calls, says string
		fails                 bool
	}{
		"both are there":  {has: "z3 spot micromamba", says: `^$`},
		"micromamba":      {has: "micromamba mamba apt-get", calls: "micromamba create" + conda + "libz3; micromamba install" + conda + "spot; ", says: `libz3 from conda-forge`},
		"mamba":           {has: "z3 mamba conda", calls: "mamba create" + conda + "spot; ", says: `with mamba`},
		"conda":           {has: "spot conda brew", calls: "conda create" + conda + "libz3; ", says: `with conda`},
		"conda fails":     {has: "spot conda apt-get", env: "BROKEN=conda", calls: "conda create" + conda + "libz3; " + apt, says: `with apt`},
		"apt as root":     {has: "apt-get", calls: apt, says: `(?s)with apt.*Spot is missing`},
		"apt with sudo":   {has: "spot apt-get sudo", env: "USER_ID=1000", calls: strings.ReplaceAll(apt, "apt-get", "sudo apt-get"), says: `with apt`},
		"apt and no sudo": {has: "apt-get", env: "USER_ID=1000", says: `apt install libz3-4`, fails: true},
		"Homebrew":        {has: "brew", calls: "brew install z3; brew install spot; ", says: `with Homebrew`},
		"none":            {says: `(?s)micromamba create.*apt install.*brew install.*ADA_Z3`, fails: true},
		"a wrong ADA_Z3":  {has: "micromamba", env: "ADA_Z3=/nowhere", says: `ADA_Z3 is set`, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			machine := t.TempDir()
			at := func(name string) string { return filepath.Join(machine, name) }
			for _, tool := range []string{"cat", "dirname", "mkdir"} {
				path, err := exec.LookPath(tool)
				if err != nil {
					t.Fatal(err)
				}
				script(t, at(tool), `exec `+path+` "$@"`)
			}
			script(t, at("setup.sh"), read(t, "../../../scripts/setup.sh"))
			script(t, at("ada"), `test -e "$HOME/$2"`)
			script(t, at("id"), `echo ${USER_ID:-0}`)
			script(t, at("calls"), "")
			for _, tool := range strings.Fields(c.has) {
				script(t, at(tool), `printf '%s; ' "`+tool+` $*" >> "$HOME/calls"
					test "$BROKEN" != `+tool+` || exit 1
					case $* in *conda-forge*) mkdir -p "$XDG_DATA_HOME/ada/env/conda-meta"; esac
					case $* in *z3|*z3-4) : > "$HOME/z3" ;; *spot) : > "$HOME/spot" ;; esac`)
			}
			setup := exec.Command(at("setup.sh"))
			setup.Env = append(strings.Fields(c.env), "PATH="+machine, "HOME="+machine, "XDG_DATA_HOME="+at("data"))
			said, err := setup.CombinedOutput()
			calls := strings.ReplaceAll(strings.TrimPrefix(read(t, at("calls")), "#!/bin/sh\n\n"), at("data"), "DATA")
			if (err != nil) != c.fails || calls != c.calls || !regexp.MustCompile(c.says).Match(said) {
				t.Errorf("%v\ncalls: %s\nwant:  %s\nsaid, want /%s/: %s", err, calls, c.calls, c.says, said)
			}
			if _, err := os.Stat(at("z3")); (err != nil) != c.fails {
				t.Errorf("Z3: %v", err)
			}
		})
	}
}
