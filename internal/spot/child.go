package spot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ada/ada/internal/source"
)

// ErrTooLarge says that Spot met the limit that it was built with.
var ErrTooLarge = errors.New("an automaton needs more acceptance sets than this build of Spot allows")

// child is one run of a program.
type child struct {
	name    string // for messages, if not the program's own
	program string
	folder  string // to run in, if not this process's
	args    []string
	env     []string
	stdin   string
	files   []string // their texts; the child reads them as /dev/fd/3 and so on
	saysNo  bool     // exit status 1 is an answer
}

// run returns what the child printed, and whether its exit status was 0.
// The user's settings for Spot are withheld, since they change its formats and algorithms.
func (c child) run(ctx context.Context) (stdout string, yes bool, err error) {
	cmd := exec.CommandContext(ctx, c.program, c.args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SPOT_") }), c.env...)
	for _, text := range c.files {
		file, err := namelessFile(text)
		if err != nil {
			return "", false, err
		}
		defer file.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	}
	var out, complaint strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.stdin), &out, &complaint
	cmd.Dir, cmd.SysProcAttr, cmd.WaitDelay = c.folder, diesWithParent(), time.Second

	// The kernel takes the thread that started a child for its parent.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err = cmd.Run()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return "", false, ctx.Err()
	case err == nil, c.saysNo && errors.As(err, &exit) && exit.ExitCode() == 1 && out.Len() > 0:
		return out.String(), err == nil, nil
	}
	if strings.Contains(complaint.String(), "Too many acceptance sets") {
		return "", false, ErrTooLarge
	}
	said := excerpt(cmp.Or(complaint.String(), out.String()))
	return "", false, fmt.Errorf("%s failed (%w), having said %q", cmp.Or(c.name, filepath.Base(c.program)), err, said)
}

// namelessFile leaves nothing behind, however this process ends.
func namelessFile(text string) (*os.File, error) {
	file, err := os.CreateTemp("", "ada-")
	if err != nil {
		return nil, err
	}
	err = os.Remove(file.Name())
	if err == nil {
		_, err = file.WriteAt([]byte(text), 0)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func excerpt(text string) string {
	return fmt.Sprintf("%.200s", source.Printable(strings.TrimSpace(text)))
}

func garbled(program, out string) error {
	return fmt.Errorf("%s gave no answer that can be read; it said %q", filepath.Base(program), excerpt(out))
}
