package platform

import (
	"strings"
	"unicode/utf16"
)

// Units returns the length of s in UTF-16 code units, which is never less than
// a platform's own count.
func Units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens s to at most limit UTF-16 code units, ending it in an ellipsis.
func Clip(s string, limit int) string {
	if Units(s) <= limit {
		return s
	}
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

// Gap returns how many bytes at the start of s only part it from a command or
// a mention before it: the rest of the line if that is blank, or else one
// space. What follows may be a board's indent.
func Gap(s string) int {
	rest := strings.TrimLeft(s, " \t\r")
	switch {
	case rest == "":
		return len(s)
	case rest[0] == '\n':
		return len(s) - len(rest) + 1
	}
	return min(len(s)-len(rest), 1)
}

// Mention returns the bytes of s to remove with the mention s[start:end], so
// that the lines and indents around it stay as they are.
func Mention(s string, start, end int) (from, to int) {
	if start == 0 || s[start-1] == '\n' {
		return start, end + Gap(s[end:])
	}
	if s[start-1] == ' ' {
		start--
	}
	return start, end
}
