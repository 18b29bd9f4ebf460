package colorsort

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// controls pour with two presses: the tube to take from, then the tube to fill.
type controls struct{ tubes int }

// newControls returns nil for a board with hidden cells, since nobody can
// say what a pour would uncover.
func newControls(p solver.Puzzle) puzzle.Controls {
	tubes := p.(*colorsort.Board).Draft().Tubes
	if slices.ContainsFunc(tubes, func(t colorsort.Tube) bool { return slices.Contains(t.Colors, colorsort.Hidden) }) {
		return nil
	}
	return controls{len(tubes)}
}

func (c controls) Keys(at puzzle.State) []puzzle.Key {
	keys := make([]puzzle.Key, c.tubes)
	for i := range keys {
		number := strconv.Itoa(i + 1)
		keys[i] = puzzle.Key{Label: say.Verbatim(number), Input: number}
		if number == at.Picked {
			keys[i].Label = say.Verbatim("[" + number + "]")
		}
	}
	picked, _ := strconv.Atoi(at.Picked) // zero if there is none
	return puzzle.Fitting(keys, func(tube int) bool {
		if picked > 0 {
			return tube == picked-1 || puzzle.Legal(at.Position, colorsort.Pour(picked-1, tube))
		}
		for to := range c.tubes {
			if puzzle.Legal(at.Position, colorsort.Pour(tube, to)) {
				return true
			}
		}
		return false
	})
}

func (c controls) Press(at puzzle.State, input string) (puzzle.State, error) {
	n, err := strconv.Atoi(input)
	if err != nil {
		return at, puzzle.ErrStaleKey
	}
	if n < 1 || n > c.tubes {
		return at, say.Error("tubes.no_such_tube", "Tube", n, "Last", c.tubes)
	}
	board := at.Position.(*colorsort.Board)
	d, stuck := board.Draft(), whyStuck(board, n-1)
	switch from, _ := strconv.Atoi(at.Picked); {
	case from == n:
		at.Picked = ""
	case from > 0:
		return pour(at, from-1, n-1)
	case stuck != nil:
		return at, withColors(say.Cause(stuck), d).Err()
	case len(d.Tubes[n-1].Colors) == 0:
		return at, say.Error("tubes.nothing_to_take", "Tube", n)
	default:
		at.Picked = strconv.Itoa(n)
	}
	return at, nil
}

func pour(at puzzle.State, from, to int) (puzzle.State, error) {
	at, err := at.Apply(colorsort.Pour(from, to))
	if err != nil {
		err = puzzle.WithColors(say.Cause(err), colorNames(at.Position.(*colorsort.Board))).Err()
	}
	return at, err
}

// listedPour is a line of a solution as the bot or the command line lists it.
var listedPour = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\((\d\d)\) *(?:-+>|→) *\((\d\d)\)(?: *[×x](\d\d?)\b)?`)
})

// Split returns each pour as two numbers, and a last number by itself.
func (c controls) Split(text string) (moves []string) {
	if listed := listedPour().FindAllStringSubmatch(text, -1); listed != nil {
		for _, m := range listed {
			times, _ := strconv.Atoi(m[3]) // zero if there is none
			moves = append(moves, slices.Repeat([]string{m[1] + " " + m[2]}, max(times, 1))...)
		}
		return moves
	}
	var numbers []string
	for _, word := range puzzle.Words(text, "()>→-–—:") {
		switch {
		case slices.Contains([]string{"to", "into", "from", "tube", "pour"}, strings.ToLower(word)):
		case puzzle.Means(word, lexicon.From|lexicon.To|lexicon.Tube):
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

func (c controls) Enter(at puzzle.State, move string) (puzzle.State, error) {
	from, to, whole := strings.Cut(move, " ")
	if !whole {
		return c.Press(at, move)
	}
	source, target, err := colorsort.ParsePour(solver.Move(from + "->" + to))
	if err != nil {
		return at, err
	}
	return pour(at, source, target)
}

func (controls) Prompt(at puzzle.State) say.Text {
	if at.Picked != "" {
		return say.New("tubes.prompt_target", "Tube", at.Picked)
	}
	return say.New("tubes.prompt")
}

func (controls) Cost(solver.Move) int { return 1 }
