package rushhour

import (
	"errors"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// The first word of each key's input, and what follows it. All count from 0. They
// stand in old buttons, so they stay.
const (
	toBlocks = "e" // the page's number
	toBlock  = "b" // the car's index, then one of the changes below
	toSquare = "s" // row, column, then the length of a new car or "wall", then "v" if it is upright
	toExit   = "x"
	toSize   = "z" // the side that gains a line of squares, then "cut" if it loses one
)

// The changes to a car. The first three are followed by a direction.
const (
	shift  = "move"
	extend = "grow"
	cut    = "cut"
	rotate = "turn"
	split  = "split"
	target = "goal"
	remove = "drop"
)

var offsets = map[rushhour.Direction]square{rushhour.Left: {0, -1}, rushhour.Right: {0, 1}, rushhour.Up: {-1, 0}, rushhour.Down: {1, 0}}

func directions() []rushhour.Direction {
	return []rushhour.Direction{rushhour.Left, rushhour.Up, rushhour.Down, rushhour.Right}
}

var key = puzzle.NewAction

func back() puzzle.Action { return key(say.New("button.back"), toBlocks) }

func arrow(way rushhour.Direction) string { return puzzle.Arrow(string(way)) }

func (drafter) Press(_ puzzle.Desk, s puzzle.Subject, input []string) (page puzzle.Page, err error) {
	b, err := rushhour.Parse(s.Position.Text)
	if err != nil {
		return page, puzzle.ErrExpired
	}
	// Blanks stand for the words that an input lacks.
	input = slices.Concat(input, make([]string, 5))
	l := layoutOf(b)
	picked, changed, err := l.follow(input)
	if changed && err == nil {
		if b, err = l.board(); err == nil {
			page.Changed = amended(s, b)
		}
	}
	switch {
	case errors.Is(err, puzzle.ErrExpired):
		return page, err
	case err != nil:
		return page, puzzle.Refuse(say.Cause(err).Sentence())
	case picked >= 0:
		// Parsing puts the cars in another order.
		l, picked = layoutOf(b), layoutOf(b).carAt(squaresOf(l.cars[picked])[0])
		page.Prompt, page.Keys, page.Sketch = say.New("blocks.change_block"), l.blockKeys(picked), sketch(b, l.cars[picked].Name)
		page.Resting = true
	case input[0] == toSquare && !changed:
		at := puzzle.Spot{Part: puzzle.Number(input, 1), Cell: puzzle.Number(input, 2)}
		page.Prompt, page.Keys = l.squareKeys(square{at.Part, at.Cell})
		page.Sketch = sketch(b, "", at)
	case input[0] == toSize:
		page.Prompt, page.Keys, page.Sketch = say.New("blocks.change_size"), sizeKeys(), sketch(b, "")
	default:
		page.Prompt, page.Keys, page.Resting = say.New("blocks.pick_block"), layoutOf(b).firstKeys(puzzle.Number(input, 1)), true
		if changed {
			s.Doubts = nil
		}
		page.Sketch = sketch(b, "", doubted(s)...)
	}
	return page, nil
}

// follow makes the change that an input asks for, if any. It returns the car that
// the next page is about, or -1.
func (l *layout) follow(input []string) (picked int, changed bool, err error) {
	switch input[0] {
	case "", toBlocks:
		return -1, false, nil
	case toExit:
		l.exit = directions()[3-slices.Index(directions(), l.exit)] // the opposite side
		return -1, true, nil
	case toSize:
		way, ok := offsets[rushhour.Direction(input[1])]
		if ok {
			l.resize(way, input[2] == cut)
		}
		return -1, ok, nil
	case toSquare:
		at, length := square{puzzle.Number(input, 1), puzzle.Number(input, 2)}, puzzle.Number(input, 3)
		switch {
		case !l.inside(at) || input[3] == "":
			return -1, false, nil
		case length < 0:
			l.walls[at] = !l.walls[at]
		default:
			l.cars = append(l.cars, rushhour.Car{Row: at.row, Col: at.col, Length: min(length, l.width+l.height), Vertical: input[4] != ""})
		}
		return -1, true, nil
	}
	car := puzzle.Number(input, 1)
	switch {
	case input[0] != toBlock || car < 0 || car >= len(l.cars):
		return -1, false, puzzle.ErrExpired
	case input[2] == "":
		return car, false, nil
	case input[2] == remove:
		return -1, true, l.remove(car)
	case input[2] == target:
		l.cars[0], l.cars[car] = l.cars[car], l.cars[0]
		l.faceExit()
		return -1, true, nil
	case input[2] == split:
		first := &l.cars[car]
		second, half := *first, first.Length/2
		at := squaresOf(second)[half]
		first.Length, second.Row, second.Col, second.Length = half, at.row, at.col, second.Length-half
		l.cars = append(l.cars, second)
		return -1, true, nil
	}
	return car, true, l.reshape(&l.cars[car], input[2], offsets[rushhour.Direction(input[3])])
}

// reshape changes where one car lies. An end is named by the way that it faces.
func (l *layout) reshape(car *rushhour.Car, change string, way square) error {
	atStart := way.row+way.col < 0
	move := func(by int) { car.Row, car.Col = car.Row+by*way.row, car.Col+by*way.col }
	switch change {
	case shift: // to the next free place, past whatever is in the way
		for range max(l.width, l.height) {
			move(1)
			if _, err := l.board(); err == nil {
				break
			}
		}
	case extend:
		car.Length++
		if atStart {
			move(1)
		}
	case cut:
		car.Length--
		if atStart {
			move(-1)
		}
	case rotate:
		car.Vertical = !car.Vertical
		l.faceExit()
	default:
		return puzzle.ErrExpired
	}
	return nil
}

// resize adds or cuts a line of squares on the side that a way leads to.
func (l *layout) resize(way square, cutting bool) {
	by := 1
	if cutting {
		by = -1
	}
	l.width, l.height = l.width+by*way.col*way.col, l.height+by*way.row*way.row
	moved := square{by * max(-way.row, 0), by * max(-way.col, 0)}
	for i := range l.cars {
		l.cars[i].Row += moved.row
		l.cars[i].Col += moved.col
	}
	walls := map[square]bool{}
	for at, wall := range l.walls {
		walls[square{at.row + moved.row, at.col + moved.col}] = wall
	}
	l.walls = walls
}

func (l layout) firstKeys(page int) [][]puzzle.Action {
	var cars []puzzle.Action
	for i, car := range l.cars {
		cars = append(cars, key(say.Verbatim(carLabel(i, car.Name)), toBlock, i))
	}
	return append(puzzle.Grid(cars, 3, 5, page, toBlocks), []puzzle.Action{
		key(say.New("button.add_block"), toSquare), key(say.New("button.other_exit"), toExit), key(say.New("button.size"), toSize),
	})
}

func (l layout) blockKeys(i int) [][]puzzle.Action {
	car := l.cars[i]
	var moves, longer, shorter, whole []puzzle.Action
	for _, way := range directions() {
		moves = append(moves, key(say.Verbatim(arrow(way)), toBlock, i, shift, way))
		if along := (offsets[way].row != 0) == car.Vertical; along {
			longer = append(longer, key(say.New("button.extend", "Arrow", arrow(way)), toBlock, i, extend, way))
			if car.Length > 2 {
				shorter = append(shorter, key(say.New("button.shorten", "Arrow", arrow(way)), toBlock, i, cut, way))
			}
		}
	}
	whole = append(whole, key(say.New("button.rotate"), toBlock, i, rotate))
	if car.Length >= 4 {
		whole = append(whole, key(say.New("button.split"), toBlock, i, split))
	}
	if i > 0 {
		whole = append(whole, key(say.New("button.make_target"), toBlock, i, target), key(say.New("button.remove"), toBlock, i, remove))
	}
	return [][]puzzle.Action{moves, longer, shorter, append(whole, back())}
}

// squareKeys ask for a square's row, then its column, and then what starts there.
func (l layout) squareKeys(at square) (say.Text, [][]puzzle.Action) {
	var keys []puzzle.Action
	prompt, perRow := say.New("blocks.pick_row"), 4
	switch {
	case at.row < 0 || at.row >= l.height:
		for row := range l.height {
			keys = append(keys, key(say.Verbatim(strconv.Itoa(row+1)), toSquare, row))
		}
	case !l.inside(at):
		prompt = say.New("blocks.pick_column", "Row", at.row+1)
		for col := range l.width {
			if l.carAt(square{at.row, col}) < 0 {
				keys = append(keys, key(say.Verbatim(strconv.Itoa(col+1)), toSquare, at.row, col))
			}
		}
	case l.walls[at]:
		prompt, keys = say.New("blocks.pick_shape"), append(keys, key(say.New("button.clear_square"), toSquare, at.row, at.col, "wall"))
	default:
		prompt, perRow = say.New("blocks.pick_shape"), 2
		for _, length := range []int{2, 3} {
			keys = append(keys, key(say.New("button.across", "Length", length), toSquare, at.row, at.col, length),
				key(say.New("button.down", "Length", length), toSquare, at.row, at.col, length, "v"))
		}
		keys = append(keys, key(say.New("button.fixed_block"), toSquare, at.row, at.col, "wall"))
	}
	return prompt, append(puzzle.Grid(keys, 4, perRow, 0), []puzzle.Action{back()})
}

func sizeKeys() (keys [][]puzzle.Action) {
	for _, way := range directions() {
		keys = append(keys, []puzzle.Action{
			key(say.New("button.extend", "Arrow", arrow(way)), toSize, way), key(say.New("button.shorten", "Arrow", arrow(way)), toSize, way, cut),
		})
	}
	return append(keys, []puzzle.Action{back()})
}
