package sokoban

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver/internal/text"
)

var errNoLevel = errors.New("there is no Sokoban level here: draw one with # for walls, $ for boxes, . for goals and @ for the pusher")

// Parse reads one level in the standard characters: # wall, $ box, . goal,
// * box on a goal, @ pusher, + pusher on a goal, and space, - or _ for floor.
// Rows end with a line break, " / " or "|", and may be run-length coded, as in
// "7#|#@-$-.#|7#". It repairs nothing and skips no titles; [Kind]'s Read does.
func Parse(s string) (*Level, error) {
	if len(s) > text.MaxPuzzle {
		return nil, text.ErrTooLong
	}
	rows, err := expandRows(text.Lines(s))
	if err != nil {
		return nil, err
	}
	return build(rows)
}

// A place is a square of the text, for error messages.
type place struct{ x, y int }

func (p place) String() string { return fmt.Sprintf("row %d, column %d", p.y+1, p.x+1) }

// list names the first few places.
func list(places []place) string {
	const shown = 4
	var names []string
	for _, p := range places[:min(len(places), shown)] {
		names = append(names, p.String())
	}
	if len(places) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(places)-shown))
	}
	return strings.Join(names, "; ")
}

// An openWallError is a gap through which the pusher could leave the level.
type openWallError struct{ at place }

func (e *openWallError) Error() string {
	return fmt.Sprintf("the wall is open at %v: close it with #", e.at)
}

// A draft is a level whose symbols are placed but not yet checked.
type draft struct {
	*Level
	indent  int // columns of the text that lie left of the level
	pushers []place
}

// build makes a level of rows in which "-" is the only floor.
func build(rows []string) (*Level, error) {
	d, err := newDraft(rows)
	if err != nil {
		return nil, err
	}
	switch n := len(d.pushers); {
	case n == 0:
		return nil, errors.New("there is no pusher in any row: mark its square with @, or with + on a goal")
	case n > 1:
		return nil, fmt.Errorf("there are %d pushers (%s): keep one", n, list(d.pushers))
	}
	inside := d.flood(d.pusher)
	for _, i := range inside {
		if d.onEdge(i) {
			return nil, &openWallError{d.place(d.gap(i))}
		}
	}
	for _, i := range inside {
		if d.squares[i] == Outside {
			d.squares[i] = Floor
		}
	}
	if err := d.checkBoxes(); err != nil {
		return nil, err
	}
	return d.Level, nil
}

// newDraft crops rows to their symbols. It leaves empty squares Outside.
func newDraft(rows []string) (*draft, error) {
	left, right, top, bottom := text.MaxPuzzle, 0, len(rows), 0
	for y, row := range rows {
		if end := len(strings.TrimRight(row, "-")); end > 0 {
			left, right = min(left, len(row)-len(strings.TrimLeft(row, "-"))), max(right, end)
			top, bottom = min(top, y), y+1
		}
	}
	w, h := right-left, bottom-top
	if w <= 0 {
		return nil, errNoLevel
	}
	if h == 1 {
		return nil, errors.New("the level is all in one row: end each row with a line break or with |")
	}
	if w > maxSide || h > maxSide {
		return nil, fmt.Errorf("the level is %d by %d squares, and the limit is %d by %d", w, h, maxSide, maxSide)
	}
	d := &draft{
		Level:  &Level{width: w, height: h, squares: make([]Square, w*h), boxes: make([]bool, w*h)},
		indent: left,
	}
	for y, row := range rows[top:bottom] {
		for x := left; x < min(len(row), right); x++ {
			d.put(y*w+x-left, row[x])
		}
	}
	return d, nil
}

func (d *draft) put(i int, symbol byte) {
	switch symbol {
	case '#':
		d.squares[i] = Wall
	case '.', '*', '+':
		d.squares[i] = Goal
	case '$', '@':
		d.squares[i] = Floor
	}
	d.boxes[i] = symbol == '$' || symbol == '*'
	if symbol == '@' || symbol == '+' {
		d.pusher = i
		d.pushers = append(d.pushers, d.place(i))
	}
}

func (d *draft) place(i int) place {
	return place{d.indent + i%d.width, i / d.width}
}

func (l *Level) onEdge(i int) bool {
	x, y := i%l.width, i/l.width
	return x == 0 || y == 0 || x == l.width-1 || y == l.height-1
}

// flood lists the squares that no wall separates from start, nearest first.
// It does not spread from the level's edge.
func (l *Level) flood(start int) []int {
	seen := make([]bool, len(l.squares))
	seen[start] = true
	found := []int{start}
	for n := 0; n < len(found); n++ {
		if l.onEdge(found[n]) {
			continue
		}
		for _, step := range l.steps() {
			if to := found[n] + step; !seen[to] && l.squares[to] != Wall {
				seen[to] = true
				found = append(found, to)
			}
		}
	}
	return found
}

// gap finds the hole through which the pusher gets to exit, a square on the
// edge: the nearest square between two walls with a clear line to the edge, or
// else exit itself.
func (d *draft) gap(exit int) int {
	for _, i := range d.flood(d.pusher) {
		if i == exit {
			break
		}
		x, y := i%d.width, i/d.width
		for _, v := range [4]place{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
			flanked := d.At(x+v.y, y+v.x) == Wall && d.At(x-v.y, y-v.x) == Wall
			if flanked && d.seesEdge(x, y, v) {
				return i
			}
		}
	}
	return exit
}

// seesEdge reports whether only blank squares lie from x, y to the edge.
func (d *draft) seesEdge(x, y int, v place) bool {
	for range maxSide {
		if d.At(x, y) != Outside {
			return false
		}
		x, y = x+v.x, y+v.y
	}
	return true
}

func (d *draft) checkBoxes() error {
	var loose, empty []place
	boxes, goals := 0, 0
	for i, square := range d.squares {
		if d.boxes[i] {
			boxes++
		}
		if square == Goal {
			goals++
		}
		switch {
		case d.boxes[i] && square != Goal:
			loose = append(loose, d.place(i))
		case !d.boxes[i] && square == Goal:
			empty = append(empty, d.place(i))
		}
	}
	switch {
	case boxes > maxBoxes:
		return fmt.Errorf("the level has %d boxes, and the limit is %d", boxes, maxBoxes)
	case boxes == 0 && goals == 0:
		return errors.New("there is no box in any row: mark boxes with $ and their goals with a dot")
	case boxes != goals:
		return fmt.Errorf("there must be as many boxes as goals, but the level has %s and %s%s%s",
			text.Count(boxes, "box"), text.Count(goals, "goal"),
			where("boxes off goals", loose), where("empty goals", empty))
	}
	return d.checkStrays(slices.Concat(loose, empty))
}

// checkStrays rejects a box or goal that lies beyond the outer wall. One that
// is walled in by itself merely makes the level unsolvable.
func (d *draft) checkStrays(places []place) error {
	enclosed := make([]bool, len(d.squares))
	for _, p := range places {
		start := p.y*d.width + p.x - d.indent
		if enclosed[start] {
			continue
		}
		for _, i := range d.flood(start) {
			if enclosed[i] = true; d.onEdge(i) {
				return fmt.Errorf("the box or goal at %v is outside the walls: move it in or remove it", p)
			}
		}
	}
	return nil
}

func where(what string, places []place) string {
	if len(places) == 0 {
		return ""
	}
	return fmt.Sprintf(" (%s: %s)", what, list(places))
}
