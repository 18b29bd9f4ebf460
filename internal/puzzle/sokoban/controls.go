package sokoban

import (
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// controls walk the pusher, who pushes whatever box is in the way.
type controls struct{}

func (controls) Keys(puzzle.State) []puzzle.Key {
	var keys []puzzle.Key
	for _, way := range []string{"Left", "Up", "Down", "Right"} {
		input := strings.ToLower(way)
		keys = append(keys, puzzle.Key{Label: say.Verbatim(puzzle.Arrow(input)), Input: input, Keyboard: []string{"Arrow" + way}})
	}
	return keys
}

func (c controls) Press(at puzzle.State, input string) (puzzle.State, error) {
	if puzzle.Arrow(input) == "" {
		return at, puzzle.ErrStaleKey
	}
	return c.Enter(at, input[:1])
}

// Split takes LURD strings, directions in words or arrows, and counts: "3r" and
// "right 3" are both "rrr".
func (controls) Split(text string) (moves []string) {
	named := false // whether the last word was a direction's name
	for line := range strings.Lines(puzzle.SpellArrows(text)) {
		for _, word := range puzzle.Words(line, "") {
			if named && len(word) == 1 && word >= "1" && word <= "9" {
				last := len(moves) - 1
				moves[last], named = strings.Repeat(moves[last], int(word[0]-'0')), false
				continue
			}
			if named = puzzle.Arrow(strings.ToLower(word)) != ""; named {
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

// Enter plays a LURD string, in which capitals are pushes, but forgives its case. A
// small letter may push too. A capital may walk if it comes first, since phones add
// one, or if all are capitals. Any other must push, which catches a solution that is
// pasted from the wrong position. Each push ends a move, as in the solver's notation.
func (controls) Enter(at puzzle.State, letters string) (puzzle.State, error) {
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
			if next, err = at.Position.Apply(solver.Move(letter)); err == nil {
				break
			}
		}
		if err != nil {
			break
		}
		at.Position, pending = next, append(pending, letter)
		if unicode.IsUpper(letter) {
			at.Moves, pending = append(at.Moves, solver.Move(pending)), nil
			if next.Solved() {
				break
			}
		}
	}
	if len(pending) > 0 {
		at.Moves = append(at.Moves, solver.Move(pending))
	}
	return at, err
}

func (controls) Prompt(puzzle.State) say.Text {
	return say.New("boxes.prompt")
}

func (controls) Cost(m solver.Move) int {
	return len(slices.DeleteFunc([]rune(string(m)), unicode.IsLower))
}
