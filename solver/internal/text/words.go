package text

import "strconv"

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
