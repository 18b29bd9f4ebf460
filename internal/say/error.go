package say

import (
	"errors"
)

// Error returns an error whose text is the message id in English, and whose
// [Cause] can be said in any language. It wraps the arguments that are errors.
func Error(id ID, pairs ...any) error {
	e := &textError{text: New(id, pairs...)}
	for _, value := range pairs {
		if err, ok := value.(error); ok {
			e.wrapped = append(e.wrapped, err)
		}
	}
	return e
}

// Err returns t as an error.
func (t Text) Err() error { return &textError{text: t} }

type textError struct {
	text    Text
	wrapped []error
}

func (e *textError) Error() string { return e.text.String() }

func (e *textError) Unwrap() []error { return e.wrapped }

// Cause returns what err says: the first message in its chain, or else its own
// text. Context that fmt.Errorf put around a message is left out, so use
// [Error] to add context that a person needs.
func Cause(err error) Text {
	if e, ok := errors.AsType[*textError](err); ok {
		return e.text
	}
	return Verbatim(err.Error())
}
