package play

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// tubeControls pour with two presses: the tube to take from, then the tube to fill.
type tubeControls struct{ tubes int }

// tubeControlsFor returns nil for a board with hidden cells, since nobody can
// say what a pour would uncover.
func tubeControlsFor(b *colorsort.Board) controls {
	tubes := b.Draft().Tubes
	if slices.ContainsFunc(tubes, func(t colorsort.Tube) bool { return slices.Contains(t.Colors, colorsort.Hidden) }) {
		return nil
	}
	return tubeControls{len(tubes)}
}

func (c tubeControls) keys(t turn) []Key {
	keys := make([]Key, c.tubes)
	for i := range keys {
		number := strconv.Itoa(i + 1)
		keys[i] = Key{Label: number, Input: number}
		if number == t.picked {
			keys[i].Label = "[" + number + "]"
		}
	}
	picked, _ := strconv.Atoi(t.picked) // zero if there is none
	return fitting(keys, func(tube int) bool {
		if picked > 0 {
			return tube == picked-1 || legal(t.now, colorsort.Pour(picked-1, tube))
		}
		for to := range c.tubes {
			if legal(t.now, colorsort.Pour(tube, to)) {
				return true
			}
		}
		return false
	})
}

func (c tubeControls) press(t turn, input string) (turn, error) {
	n, err := strconv.Atoi(input)
	if err != nil {
		return t, errStaleKey
	}
	if n < 1 || n > c.tubes {
		return t, fmt.Errorf("there is no tube %d: the tubes are 1 to %d", n, c.tubes)
	}
	switch from, _ := strconv.Atoi(t.picked); {
	case from == n:
		t.picked = ""
	case from > 0:
		return t.apply(colorsort.Pour(from-1, n-1))
	case len(t.now.(*colorsort.Board).Draft().Tubes[n-1].Colors) == 0:
		return t, fmt.Errorf("tube %d is empty", n)
	default:
		t.picked = strconv.Itoa(n)
	}
	return t, nil
}

// listedPour is a line of a solution as the bot or the command line lists it.
var listedPour = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\((\d\d)\) *(?:-+>|→) *\((\d\d)\)(?: *[×x](\d\d?)\b)?`)
})

// split returns each pour as two numbers, and a last number by itself.
func (c tubeControls) split(text string) (moves []string) {
	if listed := listedPour().FindAllStringSubmatch(text, -1); listed != nil {
		for _, m := range listed {
			times, _ := strconv.Atoi(m[3]) // zero if there is none
			moves = append(moves, slices.Repeat([]string{m[1] + " " + m[2]}, max(times, 1))...)
		}
		return moves
	}
	var numbers []string
	for _, word := range wordsOf(listMarker().ReplaceAllString(text, ""), "()>→-–—:") {
		switch {
		case slices.Contains([]string{"to", "into", "from", "tube", "pour"}, strings.ToLower(word)):
		case len(word) > 2 || strings.Trim(word, "0123456789") != "":
			return nil
		default:
			numbers = append(numbers, word)
		}
	}
	// With under ten tubes, "45 12" can only be two pours.
	if c.tubes < 10 && !slices.ContainsFunc(numbers, func(n string) bool { return len(n) < 2 || strings.Contains(n, "0") }) {
		numbers = strings.Split(strings.Join(numbers, ""), "")
	}
	for pair := range slices.Chunk(numbers, 2) {
		moves = append(moves, strings.Join(pair, " "))
	}
	return moves
}

func (c tubeControls) enter(t turn, move string) (turn, error) {
	from, to, whole := strings.Cut(move, " ")
	if !whole {
		return c.press(t, move)
	}
	source, target, err := colorsort.ParsePour(solver.Move(from + "->" + to))
	if err != nil {
		return t, err
	}
	return t.apply(colorsort.Pour(source, target))
}

func (tubeControls) prompt(t turn) string {
	if t.picked != "" {
		return fmt.Sprintf("Pick the tube for tube %s to go into, or %[1]s again to put it down.", t.picked)
	}
	return "Pick the tube to take from, then the tube to fill, or type both: 1 2."
}

func (tubeControls) cost(solver.Move) int { return 1 }
