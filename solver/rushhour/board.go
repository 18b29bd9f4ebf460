// Package rushhour solves Rush Hour: cars slide along their own axis until the
// target car reaches the exit, which is at the right edge unless the board says
// otherwise. A move is one slide of any length, written "B down 2".
package rushhour

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
)

const (
	kindName = "rushhour"
	maxSize  = 8
	minCar   = 2
)

// A Car is a car or a lorry. Row and Col count from 0 at the top left, and
// give its topmost or leftmost square.
type Car struct {
	// Name is the letter that was typed, or the car's number in a car list.
	Name     string
	Row, Col int
	Length   int
	Vertical bool
}

// square returns the car's i-th square, which may lie before or beyond it.
func (c Car) square(i int) (row, col int) {
	if c.Vertical {
		return c.Row + i, c.Col
	}
	return c.Row, c.Col + i
}

func (c Car) covers(row, col int) bool {
	lastRow, lastCol := c.square(c.Length - 1)
	return c.Row <= row && row <= lastRow && c.Col <= col && col <= lastCol
}

// A Board is an immutable position. It implements solver.Puzzle.
type Board struct {
	width, height int
	cars          []Car     // the target first
	walls         uint64    // see bit
	exit          Direction // see Exit
	listed        bool      // the cars have numbers, which only a car list can write
}

// bit is a square's place in a bitboard that has one byte a row.
func bit(row, col int) uint64 { return 1 << (row*maxSize + col) }

// Kind returns "rushhour".
func (b *Board) Kind() string { return kindName }

// Size returns the number of columns and of rows.
func (b *Board) Size() (width, height int) { return b.width, b.height }

// Cars returns the cars, the target first. Moves do not change their order.
func (b *Board) Cars() []Car { return slices.Clone(b.cars) }

// Wall reports whether a square is a wall.
func (b *Board) Wall(row, col int) bool {
	return b.inside(row, col) && b.walls&bit(row, col) != 0
}

// Solved reports whether the target car touches the edge that has the exit.
func (b *Board) Solved() bool {
	target := b.cars[0]
	return b.atExit(pick(target.Vertical, target.Row, target.Col))
}

// String returns the board as a grid, or as a car list if it came from one,
// after a line such as "exit: left" if the exit is not on the right.
func (b *Board) String() string {
	var s strings.Builder
	if b.Exit() != Right {
		s.WriteString("exit: " + exitNames[b.exit] + "\n")
	}
	if b.listed {
		return s.String() + b.list()
	}
	for row := range b.height {
		if row > 0 {
			s.WriteByte('\n')
		}
		for col := range b.width {
			switch car, ok := b.carAt(row, col); {
			case ok:
				s.WriteString(car.Name)
			case b.Wall(row, col):
				s.WriteRune(wallMark)
			default:
				s.WriteRune(emptyMark)
			}
		}
	}
	return s.String()
}

func (b *Board) inside(row, col int) bool {
	return 0 <= row && row < b.height && 0 <= col && col < b.width
}

func (b *Board) carAt(row, col int) (Car, bool) {
	for _, c := range b.cars {
		if c.covers(row, col) {
			return c, true
		}
	}
	return Car{}, false
}

// place adds a car, the target first, unless it cannot stand there.
func (b *Board) place(c Car) error {
	switch {
	case c.Length < minCar:
		return say.Error("rushhour.car_too_short", "Car", c.Name, "Length", c.Length)
	case len(b.cars) == 0 && c.Vertical != b.Exit().vertical():
		return wrongAxis(c.Name, b.Exit())
	}
	for i := range c.Length {
		row, col := c.square(i)
		if !b.inside(row, col) {
			return pick(c.Vertical, say.Error("rushhour.off_bottom", "Car", c.Name), say.Error("rushhour.off_right", "Car", c.Name))
		}
		if other, ok := b.carAt(row, col); ok {
			return say.Error("rushhour.overlap", "Car", c.Name, "Other", other.Name)
		}
	}
	b.cars = append(b.cars, c)
	return nil
}

func pick[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}
