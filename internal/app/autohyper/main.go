// Package autohyper is AutoHyper's command line and output, over ada's checker.
package autohyper

import (
	"context"
	"fmt"
	"io"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/hyperjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/verdict"
)

const exitError = 255

// Main runs the program with args and returns its exit status. Like AutoHyper, it reports an error on stdout.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	worker.Serve()
	c, err := parse(args)
	if err == nil {
		err = c.run(ctx, stdin, stdout, stderr)
	}
	if err != nil {
		fmt.Fprintf(stdout, "=========== ERROR ===========\n%s=============================\n", flagtext.Error(err))
		return exitError
	}
	return 0
}

func (c *command) run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) error {
	if c.answer != "" {
		_, err := io.WriteString(stdout, c.answer)
		return err
	}
	if err := hyperjob.Load(&c.request, c.paths, stdin); err != nil {
		return err
	}
	if c.writeExplicit || c.stopsAtInput {
		if err := c.prepare(ctx); err != nil || c.stopsAtInput {
			return err
		}
	}
	pool := worker.NewPool(1, 0)
	defer pool.Close()
	var call worker.Call
	if c.log {
		call.Stderr = stdout
	}
	r, err := hyperjob.RunOnce(ctx, pool, &c.request, call)
	if err != nil {
		return err
	} else if r.Verdict == verdict.Unknown {
		return fmt.Errorf("the verdict is unknown: %s", r.Reason)
	}
	for _, note := range r.Notes {
		fmt.Fprint(stderr, flagtext.Note(r.Systems[0], note))
	}
	text, err := c.witnesses(r.Witness)
	if err != nil {
		return err
	}
	if r.Verdict == verdict.Violated {
		text += "UN"
	}
	_, err = io.WriteString(stdout, text+"SAT\n")
	return err
}
