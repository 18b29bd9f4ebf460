package play

import (
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/solver"
)

// pusherControls walk the pusher, who pushes whatever box is in the way.
type pusherControls struct{}

func (pusherControls) keys(turn) []Key {
	var keys []Key
	for _, way := range []string{"Left", "Up", "Down", "Right"} {
		input := strings.ToLower(way)
		keys = append(keys, Key{Label: arrowOf(input), Input: input, Keyboard: []string{"Arrow" + way}})
	}
	return keys
}

func (c pusherControls) press(t turn, input string) (turn, error) {
	if arrowOf(input) == "" {
		return t, errStaleKey
	}
	return c.enter(t, input[:1])
}

// split takes LURD strings, directions in words or arrows, and counts: "3r" and
// "right 3" are both "rrr".
func (pusherControls) split(text string) (moves []string) {
	named := false // whether the last word was a direction's name
	for line := range strings.Lines(spellArrows(text)) {
		for _, word := range wordsOf(listMarker().ReplaceAllString(line, ""), "") {
			if named && len(word) == 1 && word >= "1" && word <= "9" {
				last := len(moves) - 1
				moves[last], named = strings.Repeat(moves[last], int(word[0]-'0')), false
				continue
			}
			if named = arrowOf(strings.ToLower(word)) != ""; named {
				word = strings.ToLower(word[:1])
			}
			letters := expandCounts(word)
			if letters == "" {
				return nil
			}
			moves = append(moves, letters)
		}
	}
	return moves
}

// expandCounts returns nothing unless word is LURD letters, each perhaps after
// a count of up to two digits.
func expandCounts(word string) string {
	var letters strings.Builder
	count := 0
	for _, r := range word {
		switch {
		case r >= '0' && r <= '9' && count < 10:
			count = 10*count + int(r-'0')
		case strings.ContainsRune("lurdLURD", r):
			letters.WriteString(strings.Repeat(string(r), max(count, 1)))
			count = 0
		default:
			return ""
		}
	}
	if count > 0 {
		return ""
	}
	return letters.String()
}

// enter lets a small letter push, and a first capital walk, since phones add
// one. Any other capital must push, which catches a solution pasted from the
// wrong position. Each push ends a move, as in the solver's notation.
func (pusherControls) enter(t turn, letters string) (turn, error) {
	var pending []rune
	var err error
	shouted := strings.ToUpper(letters) == letters
	for i, letter := range letters {
		tries := []rune{unicode.ToLower(letter), unicode.ToUpper(letter)}
		if unicode.IsUpper(letter) && i > 0 && !shouted {
			tries = tries[1:]
		}
		var next solver.Puzzle
		for _, letter = range tries {
			if next, err = t.now.Apply(solver.Move(letter)); err == nil {
				break
			}
		}
		if err != nil {
			break
		}
		t.now, pending = next, append(pending, letter)
		if unicode.IsUpper(letter) {
			t.moves, pending = append(t.moves, solver.Move(pending)), nil
			if next.Solved() {
				break
			}
		}
	}
	if len(pending) > 0 {
		t.moves = append(t.moves, solver.Move(pending))
	}
	return t, err
}

func (pusherControls) prompt(turn) string {
	return "Push every box onto a goal. Use the arrows, or type l, u, r and d: ullr."
}

func (pusherControls) cost(m solver.Move) int {
	return len(slices.DeleteFunc([]rune(string(m)), unicode.IsLower))
}
