package cli

import (
	"fmt"
	"image/color"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// A view draws positions as text. Everything can be told apart without colour.
type view struct {
	columns int
	colored bool
	// trueColor is set if the terminal says that it has more than 256 colours.
	trueColor bool
	fixed     map[string]color.RGBA
}

func newView(out *os.File, look render.Options) view {
	v := view{
		columns:   80,
		colored:   takesEscapes(out) && os.Getenv("NO_COLOR") == "",
		trueColor: slices.Contains([]string{"truecolor", "24bit"}, os.Getenv("COLORTERM")),
		fixed:     look.Colors,
	}
	if columns, _, err := term.GetSize(int(out.Fd())); err == nil && columns > 0 {
		v.columns = columns
	}
	return v
}

// on returns text on a background.
func (v view) on(background color.RGBA, text string) string {
	if !v.colored {
		return text
	}
	return "\x1b[48;" + v.code(background) + ";38;" + v.code(palette.Ink(background)) + "m" + text + "\x1b[0m"
}

func (v view) code(c color.RGBA) string {
	if v.trueColor {
		return fmt.Sprintf("2;%d;%d;%d", c.R, c.G, c.B)
	}
	// The 6×6×6 cube's levels are 0, 95, 135, 175, 215 and 255.
	level := func(x uint8) int { return max((int(x)-35)/40, min(int(x)/48, 1)) }
	return fmt.Sprint("5;", 16+36*level(c.R)+6*level(c.G)+level(c.B))
}

// draw returns lines that each end with a line feed.
func (v view) draw(p solver.Puzzle, picked string) string {
	switch p := p.(type) {
	case *colorsort.Board:
		return v.tubes(p, picked)
	case *rushhour.Board:
		return v.cars(p, picked)
	case *sokoban.Level:
		return v.warehouse(p)
	}
	return p.String() + "\n"
}

func (v view) tubes(b *colorsort.Board, picked string) string {
	const tubeWidth = len("| ab | ")
	d := b.Draft()
	swatches := palette.Assign(colorNames(b), v.fixed)
	fit := max(v.columns/tubeWidth, 1)
	rows := (len(d.Tubes) + fit - 1) / fit
	var out strings.Builder
	number := 0
	for row := range slices.Chunk(d.Tubes, (len(d.Tubes)+rows-1)/rows) {
		for level := d.Height; level > 0; level-- {
			for _, tube := range row {
				cell := "    "
				if level <= len(tube.Colors) {
					s := swatches[tube.Colors[len(tube.Colors)-level]]
					cell = v.on(s.Color, fmt.Sprintf(" %-2s ", s.Label))
				}
				out.WriteString("│" + cell + "│ ")
			}
			out.WriteByte('\n')
		}
		out.WriteString(strings.Repeat("╰────╯ ", len(row)) + "\n")
		for _, tube := range row {
			number++
			label := " " + strconv.Itoa(number)
			if label[1:] == picked {
				label = "[" + picked + "]"
			}
			fmt.Fprintf(&out, " %-6s", label+string(tube.Mark))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (v view) cars(b *rushhour.Board, picked string) string {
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
			squares[car.Row*width+car.Col+n*stride] = v.on(swatches[names[i]].Color, label)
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

// warehouse has the letters and numbers by which hints name squares.
func (v view) warehouse(l *sokoban.Level) string {
	width, _ := l.Size()
	var out strings.Builder
	out.WriteString("   ")
	for x := range width {
		fmt.Fprintf(&out, "%-2s", narrate.Column(x))
	}
	for y, row := range strings.Split(l.String(), "\n") {
		fmt.Fprintf(&out, "\n%2d ", y+1)
		for _, symbol := range row {
			out.WriteString(v.square(symbol))
		}
	}
	return out.String() + "\n"
}

func (v view) square(symbol rune) string {
	text := string(symbol) + " "
	switch symbol {
	case '#':
		return v.on(color.RGBA{R: 95, G: 95, B: 95, A: 255}, "##")
	case '$':
		return v.on(color.RGBA{R: 215, G: 135, A: 255}, text)
	case '*':
		return v.on(color.RGBA{G: 175, B: 95, A: 255}, text)
	case '.':
		return v.on(color.RGBA{R: 175, G: 215, B: 175, A: 255}, text)
	case '@', '+':
		return v.on(color.RGBA{G: 135, B: 255, A: 255}, text)
	}
	return "  "
}
