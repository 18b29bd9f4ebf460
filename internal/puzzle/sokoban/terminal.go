package sokoban

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

var terminal = puzzle.Terminal{Draw: drawText, Unit: "pushes", Arrows: puzzle.ArrowsMove}

// drawText has the letters and numbers by which hints name squares.
func drawText(v puzzle.Screen, p solver.Puzzle, _ string) string {
	l := p.(*sokoban.Level)
	width, _ := l.Size()
	var out strings.Builder
	out.WriteString("   ")
	for x := range width {
		fmt.Fprintf(&out, "%-2s", columnName(x))
	}
	for y, row := range strings.Split(l.String(), "\n") {
		fmt.Fprintf(&out, "\n%2d ", y+1)
		for _, symbol := range row {
			out.WriteString(squareText(v, symbol))
		}
	}
	return out.String() + "\n"
}

func squareText(v puzzle.Screen, symbol rune) string {
	text := string(symbol) + " "
	switch symbol {
	case '#':
		return v.On(color.RGBA{R: 95, G: 95, B: 95, A: 255}, "##")
	case '$':
		return v.On(color.RGBA{R: 215, G: 135, A: 255}, text)
	case '*':
		return v.On(color.RGBA{G: 175, B: 95, A: 255}, text)
	case '.':
		return v.On(color.RGBA{R: 175, G: 215, B: 175, A: 255}, text)
	case '@', '+':
		return v.On(color.RGBA{G: 135, B: 255, A: 255}, text)
	}
	return "  "
}
