package typed

import (
	"strings"
	"testing"
)

func hasGuesses(s string) bool {
	for range Guesses(s, func(line string) (string, []string) { return line, nil }) {
		return true
	}
	return false
}

func TestOnlyTextsOfABoardsSizeAreGuessedAt(t *testing.T) {
	for _, unit := range []string{"r b ", "9r9l", "a.b.", "red-blue-", "lurd", "🔴🔵", "a(b)c:", "tube1red"} {
		if hasGuesses(strings.Repeat(unit, 3000)) {
			t.Errorf("a long run of %q is guessed at", unit)
		}
	}
	for _, cell := range []string{`"c12", `, "light-blue ", "❤️"} {
		if !hasGuesses(strings.Repeat(strings.Repeat(cell, 16)+"\n", 64)) {
			t.Errorf("the largest board of %q is not", cell)
		}
	}
}
