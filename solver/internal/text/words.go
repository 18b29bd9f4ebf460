package text

import (
	"regexp"
	"strconv"
	"sync"
)

// Clip cuts a user's text short enough for a message.
func Clip(s string) string {
	const most = 40
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

// Quote shows a user's text in a message, clipped and safe to print.
func Quote(s string) string { return strconv.Quote(Clip(s)) }

// Pattern compiles a regular expression on first use, so that a program pays
// only for the readers that it runs.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
