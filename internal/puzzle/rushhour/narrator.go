package rushhour

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// carLabel returns what pictures write on a board's i-th car: its name, unless
// the font lacks that letter.
func carLabel(i int, name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return !palette.InFont(r) }) {
		return name
	}
	return "#" + strconv.Itoa(i+1)
}

// narrate says "car" before a number, which would run into the step's own.
func narrate(_ solver.Puzzle, moves []solver.Move) []puzzle.Step {
	steps := puzzle.PlainSteps(moves)
	for i, m := range moves {
		if slide, err := rushhour.ParseSlide(m); err == nil {
			heading := puzzle.Heading(string(slide.Direction), slide.Squares)
			steps[i].Text = say.Join(" ", say.Verbatim(puzzle.Name(slide.Car)), heading)
			if unicode.IsDigit([]rune(slide.Car)[0]) {
				steps[i].Text = say.New("cars.numbered_step", "Car", slide.Car, "Heading", heading)
			}
		}
	}
	return steps
}

// narrateWithSquares adds the square of each car's top left end.
func narrateWithSquares(p solver.Puzzle, moves []solver.Move) []puzzle.Step {
	steps := narrate(p, moves)
	for i, m := range moves {
		next, err := p.Apply(m)
		if err != nil {
			break
		}
		car := tripOf(puzzle.MarkedStep{Before: p, After: next}).from
		steps[i].Text, p = say.New("cars.step_from", "Step", steps[i].Text, "Row", car.Row+1, "Column", car.Col+1), next
	}
	return steps
}

func summarise(p solver.Puzzle, res solver.Result) puzzle.Summary {
	var summary puzzle.Summary
	squares := 0
	for _, m := range res.Moves {
		slide, _ := rushhour.ParseSlide(m) // an unreadable move covers no squares
		squares += slide.Squares
	}
	if len(res.Moves) > 0 {
		summary.Minimised = puzzle.CountMoves(len(res.Moves))
		summary.Length = say.Join(", ", summary.Minimised, say.New("cars.squares", "Count", squares))
	}
	var entries []string
	for i, car := range p.(*rushhour.Board).Cars() {
		if label := carLabel(i, car.Name); label != car.Name {
			entries = append(entries, label+" = "+puzzle.Name(car.Name))
		}
	}
	summary.Legend = say.Verbatim(strings.Join(entries, ", "))
	return summary
}
