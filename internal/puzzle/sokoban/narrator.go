package sokoban

import (
	"image"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// maxLegs is how many straight runs of pushes a step's text spells out.
const maxLegs = 6

// A stride is one letter of a Sokoban move: the pusher goes one square.
type stride struct {
	From, To image.Point
	Push     bool
}

// Beyond returns the square that a push sends its box to.
func (s stride) Beyond() image.Point { return s.To.Add(s.To.Sub(s.From)) }

// walk spells out the moves of a pusher who starts at from.
func walk(from image.Point, moves ...solver.Move) []stride {
	var strides []stride
	for _, m := range moves {
		for _, letter := range m {
			to := from.Add(headings[unicode.ToLower(letter)])
			strides = append(strides, stride{From: from, To: to, Push: unicode.IsUpper(letter)})
			from = to
		}
	}
	return strides
}

var (
	headings = map[rune]image.Point{'l': {-1, 0}, 'u': {0, -1}, 'r': {1, 0}, 'd': {0, 1}}
	ways     = map[image.Point]string{{-1, 0}: "left", {0, -1}: "up", {1, 0}: "right", {0, 1}: "down"}
)

// columnName names a column of a Sokoban level as a spreadsheet would: A, B and on
// to Z, then AA. Rows are numbered from 1 at the top.
func columnName(x int) string {
	const letters = 26
	if x < letters {
		return string(rune('A' + x))
	}
	return columnName(x/letters-1) + columnName(x%letters)
}

// squareName names a square of a Sokoban level, such as "C4".
func squareName(at image.Point) string { return columnName(at.X) + strconv.Itoa(at.Y+1) }

// narrate joins the moves that push one box, until another is pushed.
func narrate(p solver.Puzzle, moves []solver.Move) []puzzle.Step {
	if _, err := solver.Replay(p, moves); err != nil {
		return puzzle.PlainSteps(moves)
	}
	var steps []puzzle.Step
	var pushes []stride
	pusher, start := image.Pt(p.(*sokoban.Level).Pusher()), 0
	finish := func(end int) {
		steps = append(steps, puzzle.Step{Moves: moves[start:end:end], Text: pushesText(pushes, pusher)})
		pushes, start = nil, end
	}
	for i, m := range moves {
		strides := walk(pusher, m)
		own := pushesIn(strides)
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

// pushesIn returns the strides that push a box.
func pushesIn(strides []stride) []stride {
	var pushes []stride
	for _, s := range strides {
		if s.Push {
			pushes = append(pushes, s)
		}
	}
	return pushes
}

func countPushes(n int) say.Text { return say.New("boxes.pushes", "Count", n) }

func pushesText(pushes []stride, pusher image.Point) say.Text {
	if len(pushes) == 0 {
		return say.New("boxes.walk", "Square", squareName(pusher))
	}
	var legs []say.Text
	length := 0
	for i, s := range pushes {
		if i > 0 && s.To != pushes[i-1].Beyond() {
			return say.New("boxes.several", "Count", len(pushes))
		}
		length++
		if way := s.To.Sub(s.From); i+1 == len(pushes) || pushes[i+1].To.Sub(pushes[i+1].From) != way {
			legs, length = append(legs, puzzle.Heading(ways[way], length)), 0
		}
	}
	from, to := squareName(pushes[0].To), squareName(pushes[len(pushes)-1].Beyond())
	if len(legs) > maxLegs {
		return say.New("boxes.long_step", "From", from, "To", to, "Count", len(pushes))
	}
	return say.New("boxes.step", "From", from, "To", to, "Legs", say.Join(", ", legs...))
}

func summarise(_ solver.Puzzle, res solver.Result) puzzle.Summary {
	if len(res.Moves) == 0 {
		return puzzle.Summary{}
	}
	var lurd strings.Builder
	for _, m := range res.Moves {
		lurd.WriteString(string(m))
	}
	strides := walk(image.Point{}, res.Moves...)
	pushes := countPushes(len(pushesIn(strides)))
	return puzzle.Summary{Length: say.Join(", ", pushes, puzzle.CountMoves(len(strides))), Minimised: pushes, Copy: lurd.String()}
}
