package smt

import (
	"context"
	"fmt"
	"time"
	"unsafe"

	"github.com/ada/ada/internal/abort"
)

// ast is a Z3 term, sort or declaration. Z3 shares equal terms, so equal terms that are alive are equal pointers.
type ast = uintptr

// z3 is a Z3 context. Its methods panic with a failure, which run turns into an error.
type z3 struct {
	effort                     uint32 // the limit that solver has
	handle                     uintptr
	boolSort, intSort, ratSort ast
	solver                     uintptr // made at the first check, and empty between calls
	held                       []reference
	spoilt                     bool // it was interrupted or has failed, and must not be used again
}

// reference is a count that was taken on an object, with the function that gives it back.
type reference struct {
	object  uintptr
	release *function
}

// solverCall is the scope of giveUp.
type solverCall struct{}

// giveUp ends the current call with ErrGaveUp.
func giveUp(format string, args ...any) {
	abort.With[solverCall](fmt.Errorf("%w: %s", ErrGaveUp, fmt.Sprintf(format, args...)))
}

func newContext() (*z3, error) {
	if _, err := Find(); err != nil {
		return nil, err
	}
	config := mkConfig.call()
	defer delConfig.call(config)
	z := &z3{handle: mkContextRc.call(config)}
	if z.handle == 0 {
		return nil, fmt.Errorf("%w: it could not make a context", ErrGaveUp)
	}
	setErrorHandler.call(z.handle, 0) // the default handler ends the process
	return z, nil
}

// close gives back every reference first: Z3 is slow to delete a context that has live terms.
func (z *z3) close() {
	z.releaseFrom(0)
	delContext.call(z.handle)
}

// run does work, interrupts it once ctx is done, and gives back the references that it took.
func (z *z3) run(ctx context.Context, work func()) (err error) {
	finished, silent := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(silent)
		for { // An interrupt that comes between two calls can be lost, so it is repeated.
			interrupt.call(z.handle)
			select {
			case <-finished:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	})
	whole := false
	defer func() {
		close(finished)
		if !stop() {
			<-silent
			err, whole = ctx.Err(), false // an interrupted Z3 may return half an answer as if it were whole
		}
		z.spoilt = z.spoilt || !whole
	}()
	defer abort.Catch[solverCall](&err)
	if z.boolSort == 0 {
		z.boolSort, z.intSort, z.ratSort = z.make(mkBoolSort), z.make(mkIntSort), z.make(mkRealSort)
		z.solver = z.newSolver(z.call(mkSimpleSolver))
	}
	lasting := len(z.held)
	work()
	z.releaseFrom(lasting)
	whole = true
	return nil
}

func (z *z3) releaseFrom(first int) {
	for i := len(z.held) - 1; i >= first; i-- {
		z.held[i].release.call(z.handle, z.held[i].object)
	}
	z.held = z.held[:first]
}

// call calls f with the context as its first argument, and reads the error code.
//
//go:uintptrescapes
func (z *z3) call(f *function, args ...uintptr) uintptr {
	all := make([]uintptr, 1, 8)
	all[0] = z.handle
	result := f.call(append(all, args...)...)
	if code := uint32(getErrorCode.call(z.handle)); code != 0 {
		giveUp("%s: %s", f.name, goString(getErrorMsg.call(z.handle, uintptr(code))))
	}
	return result
}

// number calls a function that returns a C int, unsigned or enum.
func (z *z3) number(f *function, args ...uintptr) int { return int(int32(z.call(f, args...))) }

// hold keeps an object alive until the end of run. Z3 may free a new object in its very next call.
func (z *z3) hold(object uintptr, take, release *function) uintptr {
	z.call(take, object)
	z.held = append(z.held, reference{object, release})
	return object
}

// make calls a function that returns an ast, and holds that.
//
//go:uintptrescapes
func (z *z3) make(f *function, args ...uintptr) ast {
	return z.hold(z.call(f, args...), incRef, decRef)
}

func array(asts []ast) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(asts)) }

// join applies an operator that takes any number of operands, to one or more.
func (z *z3) join(f *function, operands ...ast) ast {
	if len(operands) == 1 {
		return operands[0]
	}
	return z.make(f, uintptr(len(operands)), uintptr(array(operands)))
}

// quantify binds the given constants in body.
func (z *z3) quantify(f *function, constants []ast, body ast) ast {
	if len(constants) == 0 {
		return body
	}
	return z.make(f, 0, uintptr(len(constants)), uintptr(array(constants)), 0, 0, body)
}

func (z *z3) symbol(name string) uintptr { return z.call(mkStringSymbol, uintptr(cString(name))) }

// newSolver holds a solver that was just made, and turns off the named options and its handler for Ctrl-C.
func (z *z3) newSolver(solver uintptr, off ...string) uintptr {
	z.hold(solver, solverIncRef, solverDecRef)
	params := z.hold(z.call(mkParams), paramsIncRef, paramsDecRef)
	for _, name := range append(off, "ctrl_c") {
		z.call(paramsSetBool, params, z.symbol(name), 0)
	}
	z.call(solverSetParams, solver, params)
	return solver
}

// limit bounds each later check of solver, in Z3's own count of work, which no machine or load changes.
func (z *z3) limit(solver uintptr, work uint32) {
	params := z.hold(z.call(mkParams), paramsIncRef, paramsDecRef)
	z.call(paramsSetUint, params, z.symbol("rlimit"), uintptr(work))
	z.call(solverSetParams, solver, params)
}

// check reports whether what solver holds is satisfiable.
func (z *z3) check(solver uintptr) bool {
	answer := z.number(solverCheck, solver)
	if answer != lTrue && answer != lFalse {
		giveUp("%.200s", goString(z.call(solverGetReasonUnknown, solver)))
	}
	return answer == lTrue
}

// model returns what gives terms their values, after a check that succeeded.
// What the model leaves open gets some value if complete is 1, and stays as it is if complete is 0.
func (z *z3) model(solver, complete uintptr) func(term ast) ast {
	model := z.hold(z.call(solverGetModel, solver), modelIncRef, modelDecRef)
	return func(term ast) ast {
		var value ast
		if uint8(z.call(modelEval, model, term, complete, uintptr(unsafe.Pointer(&value)))) == 0 {
			giveUp("its model has no value for a term")
		}
		return z.hold(value, incRef, decRef)
	}
}
