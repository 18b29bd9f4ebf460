package chat

import (
	"crypto/rand"
	"slices"
	"strings"
	"unicode"
)

// codeLength gives 60 random bits: short to type, and too many to guess.
const codeLength = 12

func newCode() string { return strings.ToLower(rand.Text()[:codeLength]) }

func validCode(code string) bool {
	return len(code) == codeLength && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// codeIn returns the last word of text that could be a code, so that a code may
// be pasted with its command, its quotes or a whole reply.
func codeIn(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range slices.Backward(words) {
		if validCode(word) {
			return word
		}
	}
	return ""
}
