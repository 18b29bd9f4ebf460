package narrate

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// mostLegs is how many straight runs of pushes a step's text spells out.
const mostLegs = 6

// A Stride is one letter of a Sokoban move: the pusher goes one square.
type Stride struct {
	From, To image.Point
	Push     bool
}

// Beyond returns the square that a push sends its box to.
func (s Stride) Beyond() image.Point { return s.To.Add(s.To.Sub(s.From)) }

// Strides spells out the moves of a pusher who starts at from.
func Strides(from image.Point, moves ...solver.Move) []Stride {
	var strides []Stride
	for _, m := range moves {
		for _, letter := range m {
			to := from.Add(headings[unicode.ToLower(letter)])
			strides = append(strides, Stride{From: from, To: to, Push: unicode.IsUpper(letter)})
			from = to
		}
	}
	return strides
}

var (
	headings = map[rune]image.Point{'l': {-1, 0}, 'u': {0, -1}, 'r': {1, 0}, 'd': {0, 1}}
	ways     = map[image.Point]string{{-1, 0}: "left", {0, -1}: "up", {1, 0}: "right", {0, 1}: "down"}
)

// Column names a column of a Sokoban level as a spreadsheet would: A, B and on
// to Z, then AA. Rows are numbered from 1 at the top.
func Column(x int) string {
	const letters = 26
	if x < letters {
		return string(rune('A' + x))
	}
	return Column(x/letters-1) + Column(x%letters)
}

// Square names a square of a Sokoban level, such as "C4".
func Square(at image.Point) string { return Column(at.X) + strconv.Itoa(at.Y+1) }

// sokobanSteps joins the moves that push one box, until another is pushed.
func sokobanSteps(p solver.Puzzle, moves []solver.Move) []Step {
	level, ok := p.(*sokoban.Level)
	if _, err := solver.Replay(p, moves); !ok || err != nil {
		return plainSteps(moves)
	}
	var steps []Step
	var pushes []Stride
	pusher, start := image.Pt(level.Pusher()), 0
	finish := func(end int) {
		steps = append(steps, Step{Moves: moves[start:end:end], Text: pushesText(pushes, pusher)})
		pushes, start = nil, end
	}
	for i, m := range moves {
		strides := Strides(pusher, m)
		own := Pushes(strides)
		if len(pushes) > 0 && (len(own) == 0 || own[0].To != pushes[len(pushes)-1].Beyond()) {
			finish(i)
		}
		pushes = append(pushes, own...)
		pusher = strides[len(strides)-1].To
	}
	if start < len(moves) {
		finish(len(moves))
	}
	return steps
}

// Pushes returns the strides that push a box.
func Pushes(strides []Stride) []Stride {
	var pushes []Stride
	for _, s := range strides {
		if s.Push {
			pushes = append(pushes, s)
		}
	}
	return pushes
}

func pushesText(pushes []Stride, pusher image.Point) string {
	if len(pushes) == 0 {
		return "walk to " + Square(pusher)
	}
	var legs []string
	length := 0
	for i, s := range pushes {
		if i > 0 && s.To != pushes[i-1].Beyond() {
			return Count(len(pushes), "push", "pushes") + " of several boxes"
		}
		length++
		if way := s.To.Sub(s.From); i+1 == len(pushes) || pushes[i+1].To.Sub(pushes[i+1].From) != way {
			legs, length = append(legs, fmt.Sprintf("%s %d", ways[way], length)), 0
		}
	}
	text := "box " + Square(pushes[0].To) + " -> " + Square(pushes[len(pushes)-1].Beyond())
	if len(legs) > mostLegs {
		return text + " in " + Count(len(pushes), "push", "pushes")
	}
	return text + ": " + strings.Join(legs, ", ")
}

func describeSokoban(_ solver.Puzzle, res solver.Result) Summary {
	if len(res.Moves) == 0 {
		return Summary{}
	}
	var lurd strings.Builder
	for _, m := range res.Moves {
		lurd.WriteString(string(m))
	}
	strides := Strides(image.Point{}, res.Moves...)
	return Summary{
		Length: Count(len(Pushes(strides)), "push", "pushes") + ", " + Count(len(strides), "move", "moves"),
		Copy:   lurd.String(),
	}
}
