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
	target := p.(*rushhour.Board).Cars()[0].Name
	return fmt.Sprintf("Get %s out. Type a car, then use the arrows; or a move and Enter: %[1]s right 2.", target)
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
	edge := strings.Repeat("────", width)
	var out strings.Builder
	out.WriteString("╭" + edge + "╮\n")
	for row := range height {
		for col := range width {
			if b.Wall(row, col) {
				squares[row*width+col] = "####"
			}
		}
		side := "│"
		if row == cars[0].Row {
			side = " → exit"
		}
		out.WriteString("│" + strings.Join(squares[row*width:(row+1)*width], "") + side + "\n")
	}
	return out.String() + "╰" + edge + "╯\n"
}
