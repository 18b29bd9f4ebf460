package rushhour

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// drafter is Rush Hour's [puzzle.Drafter]. It refuses a change that would leave
// the board invalid. The pages are in draft_pages.go, and draft_salvage.go opens
// a typed grid that is invalid to begin with.
type drafter struct{}

// A layout is a board that can be changed.
type layout struct {
	width, height int
	// cars has the target first.
	cars  []rushhour.Car
	walls map[square]bool
	exit  rushhour.Direction
}

type square struct{ row, col int }

// spareNames leaves out the letters that mean a target, a wall or an empty square.
const spareNames = "BCDEFGHIJKLMNQSTUVWYZbcdefghijk"

func layoutOf(b *rushhour.Board) layout {
	l := layout{cars: b.Cars(), walls: map[square]bool{}, exit: b.Exit()}
	l.width, l.height = b.Size()
	for row := range l.height {
		for col := range l.width {
			l.walls[square{row, col}] = b.Wall(row, col)
		}
	}
	return l
}

func squaresOf(car rushhour.Car) (squares []square) {
	for i := range car.Length {
		if car.Vertical {
			squares = append(squares, square{car.Row + i, car.Col})
		} else {
			squares = append(squares, square{car.Row, car.Col + i})
		}
	}
	return squares
}

func (l layout) inside(at square) bool {
	return 0 <= at.row && at.row < l.height && 0 <= at.col && at.col < l.width
}

// carAt returns the index of the car on a square, or -1.
func (l layout) carAt(at square) int {
	return slices.IndexFunc(l.cars, func(car rushhour.Car) bool { return slices.Contains(squaresOf(car), at) })
}

// names returns each car's letter in the grid. A car keeps its own if the grid can
// hold it, and does not then take it for the target.
func (l layout) names() []string {
	names := make([]string, len(l.cars))
	names[0] = "X"
	if l.cars[0].Name == "A" {
		names[0] = "A"
	}
	for i, car := range l.cars[1:] {
		if utf8.RuneCountInString(car.Name) == 1 && !strings.EqualFold(car.Name, "X") && !slices.Contains(names, car.Name) {
			names[i+1] = car.Name
		}
	}
	for spare := range strings.SplitSeq(spareNames, "") {
		if i := slices.Index(names, ""); i >= 0 && !slices.Contains(names, spare) {
			names[i] = spare
		}
	}
	return names
}

var exitLines = map[rushhour.Direction]string{rushhour.Left: "exit: left\n", rushhour.Up: "exit: top\n", rushhour.Down: "exit: bottom\n"}

// board returns the layout as a puzzle, or says why it is none.
func (l layout) board() (*rushhour.Board, error) {
	marks := map[square]string{}
	for at, wall := range l.walls {
		if wall {
			marks[at] = "x"
		}
	}
	for i, name := range l.names() {
		for _, at := range squaresOf(l.cars[i]) {
			if !l.inside(at) || marks[at] != "" {
				return nil, say.Error("blocks.no_room")
			}
			marks[at] = name
		}
	}
	var text strings.Builder
	text.WriteString(exitLines[l.exit])
	for row := range l.height {
		for col := range l.width {
			text.WriteString(cmp.Or(marks[square{row, col}], "."))
		}
		text.WriteByte('\n')
	}
	return rushhour.Parse(text.String())
}

func (l layout) exitsVertically() bool { return l.exit == rushhour.Up || l.exit == rushhour.Down }

// faceExit moves the exit into the target's lane, if it is not there.
func (l *layout) faceExit() {
	switch upright := l.exitsVertically(); {
	case l.cars[0].Vertical && !upright:
		l.exit = rushhour.Down
	case !l.cars[0].Vertical && upright:
		l.exit = rushhour.Right
	}
}

func (l *layout) remove(car int) error {
	if car == 0 {
		return say.Error("blocks.target_stays")
	}
	l.cars = slices.Delete(l.cars, car, car+1)
	return nil
}

// amended returns s with the board that the person made of it.
func amended(s puzzle.Subject, b *rushhour.Board) *puzzle.Subject {
	s.Set(b)
	s.Notes = nil
	return &s
}

func (drafter) Check(s puzzle.Subject) (solver.Puzzle, error) {
	return rushhour.Kind().Parse(s.Position.Text)
}

func (drafter) Review(s puzzle.Subject) (puzzle.Page, error) {
	b, err := rushhour.Parse(s.Position.Text)
	if err != nil {
		return puzzle.Page{}, err
	}
	return puzzle.Page{Sketch: sketch(b, "", doubted(s)...)}, nil
}

func doubted(s puzzle.Subject) (squares []puzzle.Spot) {
	for _, doubt := range s.Doubts {
		squares = append(squares, doubt.Spots...)
	}
	return squares
}

// sketch shows a board with rulers, one car picked and some squares ringed.
func sketch(b *rushhour.Board, picked string, ringed ...puzzle.Spot) puzzle.Sketch {
	p := painterFor(b, true)
	p.ringed = ringed
	return puzzle.Sketch{Painter: puzzle.Showing(p, puzzle.Scene{Position: b, Selected: picked})}
}

// Correct follows "row 3 is AA.B.." and "remove B", a correction a line.
func (drafter) Correct(_ puzzle.Desk, s puzzle.Subject, text string) ([]puzzle.Subject, error) {
	b, ok := s.Puzzle.(*rushhour.Board)
	if !ok {
		return nil, nil
	}
	grid, err := gridOf(s, b)
	if err != nil {
		return nil, err
	}
	// A car that stands upright can be mended only by several rows together.
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if understood, err := correctRows(grid.Rows, strings.TrimSpace(line)); !understood || err != nil {
			return nil, err
		}
	}
	if b, err = rushhour.Parse(exitLines[grid.Exit] + strings.Join(grid.Rows, "\n")); err != nil {
		return nil, err
	}
	return []puzzle.Subject{*amended(s, b)}, nil
}

func correctRows(rows []string, line string) (understood bool, err error) {
	words, fields := lexicon.Words(line), strings.Fields(line)
	switch {
	case len(words) < 2:
		return false, nil
	case words[0].Is(lexicon.Remove) && utf8.RuneCountInString(fields[len(fields)-1]) == 1:
		name, all := fields[len(fields)-1], strings.Join(rows, "\n")
		if !strings.Contains(all, name) {
			name = strings.ToUpper(name)
		}
		if !strings.Contains(all, name) {
			return true, say.Error("blocks.no_such_block", "Name", puzzle.Name(name))
		}
		copy(rows, strings.Split(strings.ReplaceAll(all, name, "."), "\n"))
		return true, nil
	case !words[0].Is(lexicon.Row) || !words[1].Is(lexicon.Number):
		return false, nil
	case words[1].Value < 1 || words[1].Value > len(rows):
		return true, say.Error("blocks.no_such_row", "Row", words[1].Value, "Last", len(rows))
	}
	squares := strings.TrimLeft(line[words[1].End:], ": =")
	// Words such as "is" or "should be" stand before the squares.
	for {
		word, rest, more := strings.Cut(squares, " ")
		if !more || utf8.RuneCountInString(word) < 2 || !lexicon.Means(word, lexicon.Filler) {
			break
		}
		squares = rest
	}
	rows[words[1].Value-1] = squares
	return true, nil
}
