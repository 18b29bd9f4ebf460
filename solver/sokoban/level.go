// Package sokoban reads, solves and generates Sokoban levels.
//
// A move is written in LURD notation: l, u, r and d walk one square, and their
// capitals push. Each move of a solution is a walk and one push, such as
// "ullD", so a shortest solution is one with the fewest pushes.
package sokoban

import (
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	kindName = "sokoban"
	maxSide  = 64
	maxBoxes = 255
)

// A Square is what lies under the boxes and the pusher.
type Square uint8

// The squares of a level.
const (
	// Outside is empty space that walls cut off from the pusher.
	Outside Square = iota
	Wall
	Floor
	Goal
)

// A Level is a position: walls, goals, boxes and the pusher. It is immutable.
// Columns (x) and rows (y) count from 0 at the top left.
type Level struct {
	width, height int
	squares       []Square // row by row; shared by all positions of a level
	boxes         []bool
	pusher        int
}

// Size returns the number of columns and rows.
func (l *Level) Size() (width, height int) { return l.width, l.height }

// At returns the square at x, y, which is Outside beyond the level's edges.
func (l *Level) At(x, y int) Square {
	if x < 0 || y < 0 || x >= l.width || y >= l.height {
		return Outside
	}
	return l.squares[y*l.width+x]
}

// Box reports whether a box stands at x, y.
func (l *Level) Box(x, y int) bool {
	return l.At(x, y) != Outside && l.boxes[y*l.width+x]
}

// Pusher returns where the pusher stands.
func (l *Level) Pusher() (x, y int) { return l.pusher % l.width, l.pusher / l.width }

// Kind returns "sokoban".
func (l *Level) Kind() string { return kindName }

// Solved reports whether every box is on a goal.
func (l *Level) Solved() bool {
	for i, box := range l.boxes {
		if box && l.squares[i] != Goal {
			return false
		}
	}
	return true
}

// String writes the level in the standard characters, with "-" for floor
// because spaces get trimmed in transit.
func (l *Level) String() string {
	rows := make([]string, l.height)
	row := make([]byte, l.width)
	for y := range rows {
		for x := range row {
			i := y*l.width + x
			row[x] = symbol(l.squares[i], l.boxes[i], i == l.pusher)
		}
		rows[y] = string(row[:1]) + strings.TrimRight(string(row[1:]), "-")
	}
	return strings.Join(rows, "\n")
}

func symbol(square Square, box, pusher bool) byte {
	choices := "-$@"
	switch square {
	case Wall:
		return '#'
	case Goal:
		choices = ".*+"
	}
	switch {
	case box:
		return choices[1]
	case pusher:
		return choices[2]
	}
	return choices[0]
}

// lurd lists the directions in the order of steps.
const lurd = "lurd"

// way names a direction by its index in lurd.
func way(dir int) say.Text {
	return [...]say.Text{say.New("way.left"), say.New("way.up"), say.New("way.right"), say.New("way.down")}[dir]
}

// steps returns what a step in each direction adds to a square's index.
func (l *Level) steps() [4]int { return [4]int{-1, -l.width, 1, l.width} }

// Apply plays any LURD string, a bare walk included. A capital must push a box
// and a small letter must not, as in other Sokoban programs.
func (l *Level) Apply(m solver.Move) (solver.Puzzle, error) {
	if m == "" {
		return nil, say.Error("sokoban.move_empty")
	}
	next := *l
	next.boxes = slices.Clone(l.boxes)
	for _, letter := range m {
		if err := next.step(letter); err != nil {
			return nil, err
		}
	}
	return &next, nil
}

func (l *Level) step(letter rune) error {
	i := strings.IndexRune(lurd+"LURD", letter)
	if i < 0 {
		return say.Error("sokoban.move_letter", "Letter", strconv.QuoteRune(letter))
	}
	dir, push := i%4, i >= 4
	to := l.pusher + l.steps()[dir]
	beyond := to + l.steps()[dir]
	switch {
	case l.squares[to] == Wall:
		return say.Error("sokoban.move_wall", "Direction", way(dir))
	case push && !l.boxes[to]:
		return say.Error("sokoban.move_no_box", "Direction", way(dir))
	case !l.boxes[to]:
	case l.squares[beyond] == Wall:
		return say.Error("sokoban.move_wall_behind", "Direction", way(dir))
	case l.boxes[beyond]:
		return say.Error("sokoban.move_box_behind", "Direction", way(dir))
	case !push:
		return say.Error("sokoban.move_needs_capital", "Direction", way(dir), "Letter", "LURD"[dir:dir+1])
	default:
		l.boxes[to], l.boxes[beyond] = false, true
	}
	l.pusher = to
	return nil
}
