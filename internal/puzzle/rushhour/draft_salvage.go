package rushhour

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// The editor's pages need a valid board, so a typed grid with a slip in it opens
// as the blocks that can be made out, with the other squares empty and ringed:
//
//	AA.B      AA.B
//	C..B  →   ?..B     C has one square
//	.DD       .DD?     the row is short
//
// The rows as typed are the subject's Draft until the first change, so that
// "row 3 is CDD." also brings back the square of C above it.

// A typedGrid is a board as text, valid or not.
type typedGrid struct {
	Rows []string           `json:"rows"`
	Exit rushhour.Direction `json:"exit"`
}

// gridOf returns the text that a typed correction of s applies to.
func gridOf(s puzzle.Subject, b *rushhour.Board) (grid typedGrid, err error) {
	if json.Unmarshal(s.Draft, &grid) == nil && grid.Rows != nil {
		return grid, nil
	}
	lettered, err := layoutOf(b).board() // b may be written as a list of cars
	if err != nil {
		return grid, err
	}
	return typedGrid{Rows: strings.Split(strings.TrimPrefix(lettered.String(), exitLines[b.Exit()]), "\n"), Exit: b.Exit()}, nil
}

// Salvage needs a grid within the limits of size, with a car on it.
func (drafter) Salvage(err error) (s puzzle.Subject, ok bool) {
	grid, ok := errors.AsType[*reading.GridError](err)
	if !ok || grid.Kind != rushhour.Kind().Name {
		return s, false
	}
	l, unclear := madeOut(grid)
	if len(l.cars) == 0 {
		return s, false
	}
	b, err := l.board()
	if err != nil {
		return s, false
	}
	s.Set(b)
	s.Puzzle = nil                                                                             // the text was at fault, even though what was made of it is not
	s.Draft, _ = json.Marshal(typedGrid{Rows: grid.Rows, Exit: rushhour.Direction(grid.Exit)}) // it holds only strings
	s.Doubts = []puzzle.Doubt{{Why: say.New("blocks.made_out"), Spots: unclear}}
	return s, true
}

// madeOut returns the walls and whole cars of a grid, and the squares to check.
func madeOut(grid *reading.GridError) (l layout, unclear []puzzle.Spot) {
	l = layout{width: grid.Width, height: len(grid.Rows), walls: map[square]bool{}, exit: rushhour.Direction(grid.Exit)}
	marks := map[square]rune{}
	for row, text := range grid.Rows {
		for col, mark := range []rune(text) {
			marks[square{row, col}] = mark
		}
	}
	var strays []square
	for row := range l.height {
		for col := range l.width {
			switch at := (square{row, col}); {
			case marks[at] == '.' || l.carAt(at) >= 0:
			case marks[at] == 'x':
				l.walls[at] = true
			default:
				if car := l.longestCar(marks, at); car.Length > 1 {
					l.cars = append(l.cars, car)
				} else {
					strays = append(strays, at)
				}
			}
		}
		if _, cut := marks[square{row, l.width}]; cut {
			strays = append(strays, square{row, l.width - 1})
		}
	}
	if len(l.cars) == 0 {
		return l, nil
	}
	for _, car := range l.cars {
		if slices.ContainsFunc(l.cars, func(other rushhour.Car) bool { return other != car && other.Name == car.Name }) {
			strays = append(strays, squaresOf(car)...)
		}
	}
	if named := l.findTarget(marks, strays); !named || l.cars[0].Vertical != l.exitsVertically() {
		strays = append(strays, squaresOf(l.cars[0])...)
		l.faceExit()
	}
	for _, at := range strays {
		unclear = append(unclear, puzzle.Spot{Part: at.row, Cell: at.col})
	}
	return l, unclear
}

// longestCar follows the letter on a square to the right or downwards, whichever
// goes further. A square without a letter or a digit gives a car of no length.
func (l layout) longestCar(marks map[square]rune, from square) (longest rushhour.Car) {
	name := marks[from]
	if !unicode.IsLetter(name) && !unicode.IsDigit(name) {
		return longest
	}
	for _, way := range []square{{0, 1}, {1, 0}} {
		car := rushhour.Car{Name: string(name), Row: from.row, Col: from.col, Vertical: way.row > 0}
		for at := from; marks[at] == name && l.inside(at) && l.carAt(at) < 0; at = (square{at.row + way.row, at.col + way.col}) {
			car.Length++
		}
		if car.Length > longest.Length {
			longest = car
		}
	}
	return longest
}

// findTarget puts the target first among the cars, and reports whether it is a
// whole X or A. If not, it is a lone one with a second square, or the car that was first.
func (l *layout) findTarget(marks map[square]rune, strays []square) (named bool) {
	for _, name := range "XA" {
		if i := slices.IndexFunc(l.cars, func(car rushhour.Car) bool { return car.Name == string(name) }); i >= 0 {
			l.cars[0], l.cars[i] = l.cars[i], l.cars[0]
			return true
		}
		if i := slices.IndexFunc(strays, func(at square) bool { return marks[at] == name }); i >= 0 {
			if car, ok := l.carOver(strays[i], string(name)); ok {
				l.cars = slices.Insert(l.cars, 0, car)
				break
			}
		}
	}
	return false
}

// carOver returns a car of two free squares that covers one, and faces the exit.
func (l layout) carOver(at square, name string) (rushhour.Car, bool) {
	taken := func(at square) bool { return !l.inside(at) || l.walls[at] || l.carAt(at) >= 0 }
	before := square{at.row, at.col - 1}
	if l.exitsVertically() {
		before = square{at.row - 1, at.col}
	}
	for _, start := range []square{at, before} {
		car := rushhour.Car{Name: name, Row: start.row, Col: start.col, Length: 2, Vertical: l.exitsVertically()}
		if !slices.ContainsFunc(squaresOf(car), taken) {
			return car, true
		}
	}
	return rushhour.Car{}, false
}
