package platform

import (
	"errors"
	"net/url"
	"strings"
)

// Redact returns err without the address of the request that failed, and with
// the secrets blanked out of what remains: both platforms put tokens in their
// addresses, and error pages repeat them.
func Redact(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	if request := (*url.Error)(nil); errors.As(err, &request) {
		err = request.Err
	}
	text := err.Error()
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
			text = strings.ReplaceAll(text, url.QueryEscape(secret), "[token]")
		}
	}
	if text == err.Error() {
		return err
	}
	return &redactedError{text: text, cause: err}
}

// A redactedError matches what its cause matches, but never hands it out.
type redactedError struct {
	text  string
	cause error
}

func (e *redactedError) Error() string        { return e.text }
func (e *redactedError) Is(target error) bool { return errors.Is(e.cause, target) }

// WellFormed reports whether a token could be one. Any other would change the
// meaning of the address or header that carries it.
func WellFormed(token string) bool {
	return token != "" && !strings.ContainsFunc(token, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`/\?#%"`, r)
	})
}
