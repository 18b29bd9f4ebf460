package narrate

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// CarLabel returns what pictures write on a board's i-th car: its name, unless
// the font lacks that letter.
func CarLabel(i int, name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return !palette.InFont(r) }) {
		return name
	}
	return "#" + strconv.Itoa(i+1)
}

// rushHourSteps says "car" before a number, which would run into the step's own.
func rushHourSteps(_ solver.Puzzle, moves []solver.Move) []Step {
	steps := plainSteps(moves)
	for i, m := range moves {
		if slide, err := rushhour.ParseSlide(m); err == nil {
			if steps[i].Text = shorten(string(slide.Move()), longestMove); unicode.IsDigit([]rune(slide.Car)[0]) {
				steps[i].Text = "car " + steps[i].Text
			}
		}
	}
	return steps
}

func describeRushHour(p solver.Puzzle, res solver.Result) Summary {
	var summary Summary
	squares := 0
	for _, m := range res.Moves {
		slide, _ := rushhour.ParseSlide(m) // an unreadable move covers no squares
		squares += slide.Squares
	}
	if len(res.Moves) > 0 {
		summary.Length = Count(len(res.Moves), "move", "moves") + ", " + Count(squares, "square", "squares")
	}
	if board, ok := p.(*rushhour.Board); ok {
		var entries []string
		for i, car := range board.Cars() {
			if label := CarLabel(i, car.Name); label != car.Name {
				entries = append(entries, label+" = "+Name(car.Name))
			}
		}
		summary.Legend = strings.Join(entries, ", ")
	}
	return summary
}
