package audit

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	endless = "testdata/collatz.json"
	sound   = "../../../examples/loan-mended.pnml"
)

// run is one call of the built program.
type run struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

func ada(t *testing.T, args ...string) *run {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	r := &run{Cmd: exec.CommandContext(ctx, filepath.Join(bin, "ada"), args...), t: t}
	r.Stdout, r.Stderr = &r.stdout, &r.stderr
	return r
}

func (r *run) start() *run {
	r.t.Helper()
	if err := r.Start(); err != nil {
		r.t.Fatal(err)
	}
	return r
}

// ends waits, and demands how the process ended and patterns of what it printed.
func (r *run) ends(how, stdout, stderr string) {
	r.t.Helper()
	_ = r.Wait()
	if r.ProcessState.String() != how || strings.Contains(r.stderr.String(), "goroutine ") ||
		!regexp.MustCompile(stdout).Match(r.stdout.Bytes()) || !regexp.MustCompile(stderr).Match(r.stderr.Bytes()) {
		r.t.Errorf("%.40q: %v, want %s\nstdout, want /%s/: %.600s\nstderr, want /%s/: %.600s", r.Args[1:], r.ProcessState, how, stdout, &r.stdout, stderr, &r.stderr)
	}
}

// diesOf waits, and demands that a signal ended the process before it printed a result.
func (r *run) diesOf(signal syscall.Signal) {
	r.t.Helper()
	_ = r.Wait()
	// Started with the signal ignored, as in a shell's background, ada can only imitate dying of it.
	status := r.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() != signal && status.ExitStatus() != 128+int(signal) || r.stdout.Len() > 0 {
		r.t.Errorf("%q on %v: %v, %q", r.Args[1:], signal, r.ProcessState, &r.stdout)
	}
}

// script writes a program that stands in for another.
func script(t *testing.T, path, body string) {
	t.Helper()
	// A child that another test starts meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
}
