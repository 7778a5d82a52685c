package source

import "github.com/ada/ada/internal/abort"

type reading struct{}

// Refuse ends a reader at its first fault, however deep it is. The reader's entry point defers Catch.
func Refuse(err error) { abort.With[reading](err) }

// Catch, when deferred, stores the error given to Refuse. Any other panic goes on.
func Catch(err *error) { abort.Store[reading](recover(), err) }
