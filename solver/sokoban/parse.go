package sokoban

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var errNoLevel = say.Error("sokoban.no_level")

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

// A spot is a square of the text, for error messages.
type spot struct{ x, y int }

func (p spot) text() say.Text { return say.New("sokoban.spot", "Row", p.y+1, "Column", p.x+1) }

// list names the first few spots.
func list(spots []spot) say.Text {
	const shown = 4
	var names []say.Text
	for _, p := range spots[:min(len(spots), shown)] {
		names = append(names, p.text())
	}
	if len(spots) > shown {
		names = append(names, say.New("sokoban.more_spots", "More", len(spots)-shown))
	}
	return say.Join("; ", names...)
}

// An openWallError is a gap through which the pusher could leave the level.
type openWallError struct{ at spot }

func (e *openWallError) Error() string { return e.Unwrap().Error() }
func (e *openWallError) Unwrap() error { return say.Error("sokoban.open_wall", "Spot", e.at.text()) }

// A draft is a level whose symbols are placed but not yet checked.
type draft struct {
	*Level
	indent  int // columns of the text that lie left of the level
	pushers []spot
}

// build makes a level of rows in which "-" is the only floor.
func build(rows []string) (*Level, error) {
	d, err := newDraft(rows)
	if err != nil {
		return nil, err
	}
	switch n := len(d.pushers); {
	case n == 0:
		return nil, say.Error("sokoban.no_pusher")
	case n > 1:
		return nil, say.Error("sokoban.many_pushers", "Count", n, "Spots", list(d.pushers))
	}
	inside := d.flood(d.pusher)
	for _, i := range inside {
		if d.onEdge(i) {
			return nil, &openWallError{d.spot(d.gap(i))}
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
		return nil, say.Error("sokoban.one_row")
	}
	if w > maxSide || h > maxSide {
		return nil, say.Error("sokoban.too_large", "Width", w, "Height", h, "Limit", maxSide)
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
		d.pushers = append(d.pushers, d.spot(i))
	}
}

func (d *draft) spot(i int) spot {
	return spot{d.indent + i%d.width, i / d.width}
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
		for _, v := range [4]spot{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
			flanked := d.At(x+v.y, y+v.x) == Wall && d.At(x-v.y, y-v.x) == Wall
			if flanked && d.seesEdge(x, y, v) {
				return i
			}
		}
	}
	return exit
}

// seesEdge reports whether only blank squares lie from x, y to the edge.
func (d *draft) seesEdge(x, y int, v spot) bool {
	for range maxSide {
		if d.At(x, y) != Outside {
			return false
		}
		x, y = x+v.x, y+v.y
	}
	return true
}

func (d *draft) checkBoxes() error {
	var loose, empty []spot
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
			loose = append(loose, d.spot(i))
		case !d.boxes[i] && square == Goal:
			empty = append(empty, d.spot(i))
		}
	}
	switch {
	case boxes > maxBoxes:
		return say.Error("sokoban.too_many_boxes", "Count", boxes, "Limit", maxBoxes)
	case boxes == 0 && goals == 0:
		return say.Error("sokoban.no_box")
	case boxes != goals:
		return unequal(boxes, goals, loose, empty)
	}
	return d.checkStrays(slices.Concat(loose, empty))
}

// checkStrays rejects a box or goal that lies beyond the outer wall. One that
// is walled in by itself merely makes the level unsolvable.
func (d *draft) checkStrays(spots []spot) error {
	enclosed := make([]bool, len(d.squares))
	for _, p := range spots {
		start := p.y*d.width + p.x - d.indent
		if enclosed[start] {
			continue
		}
		for _, i := range d.flood(start) {
			if enclosed[i] = true; d.onEdge(i) {
				return say.Error("sokoban.outside", "Spot", p.text())
			}
		}
	}
	return nil
}

// unequal is the fault of a level whose boxes and goals differ in number.
func unequal(boxes, goals int, loose, empty []spot) error {
	parts := []say.Text{say.New("sokoban.unequal",
		"Boxes", say.New("sokoban.boxes", "Count", boxes), "Goals", say.New("sokoban.goals", "Count", goals))}
	if len(loose) > 0 {
		parts = append(parts, say.New("sokoban.loose_boxes", "Spots", list(loose)))
	}
	if len(empty) > 0 {
		parts = append(parts, say.New("sokoban.empty_goals", "Spots", list(empty)))
	}
	return say.Join(" ", parts...).Err()
}
