package text

import (
	"strconv"
	"strings"
)

// Count writes "1 tube", "2 tubes" or "2 boxes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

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
