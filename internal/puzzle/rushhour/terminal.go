package rushhour

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

var terminal = puzzle.Terminal{Draw: drawText, Manual: manual, Arrows: puzzle.ArrowsNudge}

func manual(p solver.Puzzle) string {
	b := p.(*rushhour.Board)
	return fmt.Sprintf("Get %s out. Type a car, then use the arrows; or a move and Enter: %[1]s %s 2.", b.Cars()[0].Name, b.Exit())
}

func drawText(v puzzle.Screen, p solver.Puzzle, picked string) string {
	b := p.(*rushhour.Board)
	// The first car is the target, which the palette keeps the others clear of.
	cars := b.Cars()
	var names []string
	for i := range cars {
		names = append(names, fmt.Sprint("car", i))
	}
	swatches := palette.Assign(names, map[string]color.RGBA{names[0]: {R: 225, G: 30, B: 40, A: 255}})
	width, height := b.Size()
	squares := slices.Repeat([]string{" .  "}, width*height)
	for i, car := range cars {
		label := fmt.Sprintf(" %-3s", car.Name)
		if car.Name == picked {
			label = fmt.Sprintf("%-4s", "["+car.Name+"]")
		}
		stride := 1
		if car.Vertical {
			stride = width
		}
		for n := range car.Length {
			squares[car.Row*width+car.Col+n*stride] = v.On(swatches[names[i]].Color, label)
		}
	}
	var lines []string
	for row := range height {
		for col := range width {
			if b.Wall(row, col) {
				squares[row*width+col] = "####"
			}
		}
		lines = append(lines, strings.Join(squares[row*width:(row+1)*width], ""))
	}
	return fenced(b, lines)
}

// fenced draws the kerb around a board's rows, with a gap at the exit.
func fenced(b *rushhour.Board, rows []string) string {
	width, _ := b.Size()
	target, indent := b.Cars()[0], ""
	if b.Exit() == rushhour.Left {
		indent = "     "
	}
	edge := func(side rushhour.Direction) string {
		parts := slices.Repeat([]string{"────"}, width)
		if side == b.Exit() {
			parts[target.Col] = " " + puzzle.Arrow(string(side)) + "  "
		}
		return strings.Join(parts, "")
	}
	lines := []string{indent + "╭" + edge(rushhour.Up) + "╮"}
	for i, row := range rows {
		left, right := indent+"│", "│"
		if i == target.Row && b.Exit() == rushhour.Left {
			left = "exit ←"
		} else if i == target.Row && b.Exit() == rushhour.Right {
			right = " → exit"
		}
		lines = append(lines, left+row+right)
	}
	lines = append(lines, indent+"╰"+edge(rushhour.Down)+"╯")
	switch label := strings.Repeat("    ", target.Col) + " exit"; b.Exit() {
	case rushhour.Up:
		lines = slices.Insert(lines, 0, label)
	case rushhour.Down:
		lines = append(lines, label)
	}
	return strings.Join(lines, "\n") + "\n"
}
