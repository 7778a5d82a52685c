// Package abort ends deep work at its first error, so that a recursive reader or a piece of set algebra
// need not pass errors up at every call. It is ada's one use of panic and recover for errors.
//
// Scope is a type that is private to the package which aborts. A Catch takes only the errors of its own Scope,
// so one engine never swallows another's.
package abort

type signal[Scope any] struct{ err error }

// With unwinds the stack to the nearest Catch of the same Scope.
func With[Scope any](err error) { panic(signal[Scope]{err}) }

// Catch, when deferred, stores the error given to With. Any other panic goes on.
func Catch[Scope any](err *error) { Store[Scope](recover(), err) }

// Store is Catch for a function that is deferred itself, and so must call recover itself.
func Store[Scope any](recovered any, err *error) {
	switch r := recovered.(type) {
	case nil:
	case signal[Scope]:
		*err = r.err
	default:
		panic(r)
	}
}

// Try runs work, and returns the error with which it was aborted.
func Try[Scope any](work func()) (err error) {
	defer Catch[Scope](&err)
	work()
	return nil
}
