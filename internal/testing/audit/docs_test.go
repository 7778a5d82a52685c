package audit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/internal/testing/seeded"
)

// shown is a command in a console block, with the output that the page gives for it.
type shown struct {
	line    int
	command string
	output  []string
}

func pages(t *testing.T) []string {
	top, err := filepath.Glob(filepath.Join(seeded.Root(t), "*.md"))
	docs, err2 := filepath.Glob(filepath.Join(seeded.Root(t), "docs", "*.md"))
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	return append(top, docs...)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func commandsIn(page string) []*shown {
	var all []*shown
	var last *shown
	inside := false
	for i, line := range strings.Split(page, "\n") {
		command, prompted := strings.CutPrefix(line, "$ ")
		switch {
		case strings.HasPrefix(line, "```"):
			inside, last = line == "```console", nil
		case inside && prompted:
			last = &shown{line: i + 1, command: command}
			all = append(all, last)
		case last != nil && strings.HasSuffix(last.command, `\`):
			last.command += "\n" + line
		case last != nil:
			last.output = append(last.output, line)
		}
	}
	return all
}

// matches takes a line of "..." for any lines, and "..." within a line for any text.
func (s *shown) matches(output string) bool {
	pattern := ""
	for line := range strings.Lines(strings.TrimRight(strings.Join(s.output, "\n"), "\n")) {
		line = strings.TrimRight(line, " \n")
		if strings.TrimSpace(line) == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + ` *\n`
		}
	}
	return regexp.MustCompile(`^` + pattern + `\n*$`).MatchString(output + "\n")
}

// TestDocsShowWhatCommandsPrint runs the console blocks of a page in one shell, in a folder with a copy of examples/.
func TestDocsShowWhatCommandsPrint(t *testing.T) {
	for _, page := range pages(t) {
		commands := commandsIn(read(t, page))
		if commands == nil {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := errors.Join(
				os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(seeded.Root(t), "examples"))),
				os.Symlink(filepath.Join(seeded.Root(t), "schemas"), filepath.Join(dir, "schemas")),
				os.Symlink(bin, filepath.Join(dir, "bin")),
			); err != nil {
				t.Fatal(err)
			}
			script := ""
			for _, c := range commands {
				script += fmt.Sprintf("%s\nstatus=$?; printf '\\0'; (exit $status)\n", c.command)
			}
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
			defer cancel()
			shell := exec.CommandContext(ctx, "bash", "-c", script)
			shell.Dir, shell.WaitDelay = dir, time.Second
			shell.Env = append(os.Environ(), "ADA_NO_PROGRESS=1", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			all, err := shell.CombinedOutput()
			outputs := strings.Split(string(all), "\x00")
			if len(outputs) != len(commands)+1 {
				t.Fatalf("the shell stopped early: %v\n%s", err, all)
			}
			for i, c := range commands {
				if !c.matches(outputs[i]) {
					t.Errorf("%s:%d: $ %s\nprints\n%s\nbut the page shows\n%s", page, c.line, c.command, outputs[i], strings.Join(c.output, "\n"))
				}
			}
		})
	}
}

func TestShownOutputMustMatch(t *testing.T) {
	c := commandsIn("```console\n$ a \\\n  b\none ... three\n...\nlast\n```\nprose")[0]
	for output, want := range map[string]bool{
		"one 2 three\nlast\n": true, "one 2 three\nx\n\ny\nlast": true, "one 2 three\n": false, "zero\none 2 three\nlast\n": false, "one 2 three\nlast\nmore\n": false,
	} {
		if c.matches(output) != want || c.command != "a \\\n  b" {
			t.Errorf("%+v against %q: want %v", c, output, want)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w \n#-]`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target := page
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if found[2] != "" {
				headings := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(read(t, target)), ""), " ", "-")
				if !strings.Contains(headings, "#-"+found[2]+"\n") {
					t.Errorf("%s: %s has no heading %s", page, target, found[2])
				}
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "../../../README.md")
	for _, page := range pages(t) {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(readme, name+")") {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}
