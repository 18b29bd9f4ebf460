// Package text holds the text handling that the puzzle parsers share.
package text

import "strings"

// MaxPuzzle is the most bytes that one puzzle's text may take.
const MaxPuzzle = 64 << 10

var breaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", " / ", "\n")

// Lines splits s at every kind of line ending, and at " / ", which stands for
// one where a chat client offers only a single line.
func Lines(s string) []string {
	return strings.Split(breaks.Replace(s), "\n")
}
