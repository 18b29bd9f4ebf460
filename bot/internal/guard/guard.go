// Package guard keeps a panic from costing more than one request.
package guard

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// A PanicError stands for a recovered panic.
type PanicError struct{ report string }

func (e *PanicError) Error() string { return e.report }

// Call returns what f does, or a *PanicError if f panics.
func Call[T any](f func() (T, error)) (result T, err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		// Any value but the runtime's own may quote a person's message.
		what := fmt.Sprintf("a value of type %T", value)
		if fault, ok := value.(runtime.Error); ok {
			what = fault.Error()
		}
		err = &PanicError{fmt.Sprintf("panic: %s\n%s", what, debug.Stack())}
	}()
	return f()
}

// Do is Call for a function without a result.
func Do(f func() error) error {
	_, err := Call(func() (struct{}, error) { return struct{}{}, f() })
	return err
}
