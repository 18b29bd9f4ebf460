package colorsort

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/tubes"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// narrate names the colour that each move carries and the barriers that it
// removes, and joins the moves that carry balls of one colour between the same
// two tubes.
func narrate(p solver.Puzzle, moves []solver.Move) (steps []puzzle.Step) {
	board := p.(*colorsort.Board)
	name := colorSayer(board)
	for len(moves) > 0 {
		end, n := firstRun(board, moves)
		if n == 0 {
			break
		}
		d := board.Draft()
		from, to, _ := colorsort.ParsePour(moves[0]) // the move is legal
		pour := string(colorsort.Pour(from, to))
		if n > 1 {
			pour += " ×" + strconv.Itoa(n)
		}
		text := say.Join(" ", name(leaving(d, from)), say.Verbatim(pour))
		for _, t := range end.Opened(board) {
			text = say.Join(", ", text, opening(d.Tubes[t].Barrier, t))
		}
		steps = append(steps, puzzle.Step{Moves: moves[:n:n], Text: text})
		board, moves = end, moves[n:]
	}
	return append(steps, puzzle.PlainSteps(moves)...)
}

// firstRun plays moves while they are legal and carry one colour one way.
func firstRun(board *colorsort.Board, moves []solver.Move) (end *colorsort.Board, n int) {
	type carry struct {
		from, to int
		color    string
	}
	var first carry
	for ; n < len(moves); n++ {
		from, to, err := colorsort.ParsePour(moves[n])
		if err != nil || n > 0 && (from != first.from || to != first.to) {
			break
		}
		next, err := board.Apply(moves[n])
		if err != nil {
			break
		}
		if this := (carry{from, to, leaving(board.Draft(), from)}); n == 0 {
			first = this
		} else if this != first {
			break
		}
		board = next.(*colorsort.Board)
	}
	return board, n
}

// leaving returns the colour that a pour takes from a tube that is not empty.
func leaving(d colorsort.Draft, tube int) string {
	colors := d.Tubes[tube].Colors
	if d.Drain {
		return colors[len(colors)-1]
	}
	return colors[0]
}

// opening says that a tube's barrier goes, by the name that players have for it.
func opening(b colorsort.Barrier, tube int) say.Text {
	switch {
	case b.Kind == colorsort.FillOnly:
		return say.New("tubes.thaws", "Tube", tube+1)
	case b.Kind == colorsort.Only:
		return say.New("tubes.loses_tag", "Tube", tube+1)
	case b.Until.Color != "":
		return say.New("tubes.curtain_opens", "Tube", tube+1)
	case b.Until.Key != nil:
		return say.New("tubes.unlocks", "Tube", tube+1)
	case len(b.Until.Tubes) > 0:
		return say.New("tubes.plaster_breaks", "Tube", tube+1)
	}
	return say.New("tubes.opens", "Tube", tube+1)
}

func tubeNumbers(tubes []int) (numbers []say.Text) {
	for _, t := range tubes {
		numbers = append(numbers, say.Verbatim(strconv.Itoa(t+1)))
	}
	return numbers
}

// colorSayer returns how steps call the board's colours.
func colorSayer(board *colorsort.Board) func(color string) say.Text {
	colors := colorNames(board)
	labels := palette.Labels(colors)
	return func(color string) say.Text {
		if puzzle.Altered(color) {
			return say.Verbatim(puzzle.Name(color) + " [" + labels[color] + "]")
		}
		return puzzle.SayColor(color, colors)
	}
}

func summarise(p solver.Puzzle, res solver.Result) puzzle.Summary {
	board := p.(*colorsort.Board)
	summary := puzzle.Summary{Legend: puzzle.Legend(colorNames(board))}
	if len(res.Moves) > 0 {
		summary.Length = puzzle.CountSteps(len(res.Moves))
	}
	// The step list is shorter than the count of moves when it joins balls.
	if board.Draft().Rules == colorsort.Ball {
		if steps := len(narrate(p, res.Moves)); steps < len(res.Moves) {
			summary.Minimised = puzzle.CountMoves(len(res.Moves))
			summary.Length = say.Join(", ", summary.Minimised, puzzle.CountSteps(steps))
		}
	}
	return summary
}

// labelledColor returns the colour that pictures of board mark with label, in any
// letter case, or nothing.
func labelledColor(board *colorsort.Board, label string, language say.Language) string {
	labels := puzzle.ColorLabels(colorNames(board), language)
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		if strings.EqualFold(labels[name], label) {
			return name
		}
	}
	return ""
}

func colorNames(b *colorsort.Board) []string { return tubes.ColorNames(b.Draft()) }
