package cli

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// The exit statuses never change.
const (
	exitHolds     = 0
	exitViolated  = 1
	exitBadInput  = 2
	exitUnknown   = 3
	exitCannotRun = 4
)

// outcome folds the results of one call into its exit status.
type outcome struct{ status int }

func (o *outcome) add(status int) {
	rising := []int{exitHolds, exitUnknown, exitViolated, exitBadInput, exitCannotRun}
	if slices.Index(rising, status) > slices.Index(rising, o.status) {
		o.status = status
	}
}

func (o *outcome) verdict(v verdict.Verdict) {
	switch v {
	case verdict.Violated:
		o.add(exitViolated)
	case verdict.Unknown:
		o.add(exitUnknown)
	case verdict.Holds:
	}
}

func (o *outcome) fail(err error) {
	if _, ok := errors.AsType[*source.Error](err); ok {
		o.add(exitBadInput)
	} else {
		o.add(exitCannotRun)
	}
}

// usagef is the error for a command line that makes no sense.
func usagef(format string, args ...any) error { return source.Errorf("", 0, format, args...) }
