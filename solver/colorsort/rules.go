package colorsort

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const pourLength = len("(04) -> (05)")

// Pour returns the move from one tube into another. Its arguments count from
// zero and the move's text counts from one: Pour(3, 4) is "(04) -> (05)".
func Pour(from, to int) solver.Move {
	if uint(from) >= maxTubes || uint(to) >= maxTubes {
		return solver.Move(fmt.Sprintf("(%02d) -> (%02d)", from+1, to+1))
	}
	return solver.Move(appendPour(make([]byte, 0, pourLength), from, to))
}

func appendPour(text []byte, from, to int) []byte {
	from, to = from+1, to+1
	return append(text,
		'(', byte('0'+from/10), byte('0'+from%10), ')', ' ', '-', '>', ' ',
		'(', byte('0'+to/10), byte('0'+to%10), ')')
}

// ParsePour returns the tubes of a move, counted from zero. The brackets,
// spaces and leading zeros are optional.
func ParsePour(m solver.Move) (from, to int, err error) {
	if len(m) == pourLength && m[0] == '(' && m[3:9] == ") -> (" && m[11] == ')' {
		from, to = twoDigits(m[1], m[2]), twoDigits(m[9], m[10])
	} else if left, right, ok := strings.Cut(string(m), "->"); ok {
		from, to = tubeNumber(left), tubeNumber(right)
	}
	if from < 1 || to < 1 {
		return 0, 0, say.Error("sort_move.malformed", "Example", Pour(3, 4))
	}
	return from - 1, to - 1, nil
}

// twoDigits returns zero for anything but digits.
func twoDigits(tens, units byte) int {
	if tens-'0' > 9 || units-'0' > 9 {
		return 0
	}
	return int(tens-'0')*10 + int(units-'0')
}

// tubeNumber returns zero for anything but a number.
func tubeNumber(text string) int {
	n, err := strconv.ParseUint(strings.Trim(text, "() "), 10, 16)
	if err != nil {
		return 0
	}
	return int(n)
}

// Apply returns the board after one pour. A hidden cell never moves, and
// nothing can be poured onto one.
func (b *Board) Apply(m solver.Move) (solver.Puzzle, error) {
	return b.ApplyAll([]solver.Move{m})
}

// ApplyAll is Apply for each move in turn, without the boards in between.
// [solver.Replay] uses it, and says which move was illegal.
func (b *Board) ApplyAll(moves []solver.Move) (solver.Puzzle, error) {
	next := b.clone()
	for _, m := range moves {
		if err := next.pour(m); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// pour states the rules. It changes b, which must not have been handed out yet.
func (b *Board) pour(m solver.Move) error {
	from, to, err := ParsePour(m)
	if err != nil {
		return err
	}
	if err := b.refusal(from, to); err != nil {
		return err
	}
	source, target := b.tube(from), b.tube(to)
	color, amount := b.outlet(source), 1
	if b.rules == Water {
		amount = min(b.movingRun(from), b.sizes[to]-len(target))
	}
	// Only a tube that fills, or one that holds a key, can open a barrier.
	mayOpen := b.barriers != nil && (len(target)+amount == b.sizes[to] || b.holdsKey(from))
	finished := 0
	if mayOpen {
		finished = b.countFinished()
	}
	if b.drain {
		copy(source, source[amount:])
		if b.covered != nil {
			b.covered[from] >>= amount
		}
	}
	for i := range amount {
		source[len(source)-1-i] = free
		b.cells[to*b.tallest+len(target)+i] = color
	}
	if mayOpen {
		b.settle(finished)
	} else if b.covered != nil {
		b.show(from)
		b.show(to)
	}
	return nil
}

// refusal says why a pour is illegal, and is nil if it is legal.
func (b *Board) refusal(from, to int) error {
	if last := max(from, to); last >= len(b.marks) {
		return say.Error("sort_move.no_tube", "Tube", last+1, "Last", len(b.marks))
	}
	if from == to {
		return say.Error("sort_move.same_tube", "Tube", from+1)
	}
	source, target := b.tube(from), b.tube(to)
	color := b.outlet(source)
	if b.barriers != nil {
		if err := b.barrierRefusal(from, to, color); err != nil {
			return err
		}
	}
	switch {
	case len(source) == 0:
		return say.Error("sort_move.empty", "Tube", from+1)
	case len(target) == b.sizes[to]:
		return say.Error("sort_move.full", "Tube", to+1)
	case color == hidden && b.drain:
		return say.Error("sort_move.unknown_bottom", "Tube", from+1)
	case color == hidden:
		return say.Error("sort_move.unknown_top", "Tube", from+1)
	case top(target) == hidden:
		return say.Error("sort_move.unknown_top", "Tube", to+1)
	case len(target) > 0 && top(target) != color:
		return say.Error("sort_move.mismatch", "Color", b.name(color), "From", from+1, "Top", b.name(top(target)), "To", to+1)
	case !b.classicTubes() && b.Finished(from):
		return say.Error("sort_move.finished", "Tube", from+1)
	}
	return nil
}

// classicTubes reports whether all tubes are alike and work the usual way. Then
// pouring from a finished tube gains nothing, and needs no rule against it.
func (b *Board) classicTubes() bool {
	return b.barriers == nil && !b.oddSizes && !b.drain && !b.repeats
}

// outlet returns the cell of a tube that would leave first, or free.
func (b *Board) outlet(tube []byte) byte {
	if b.drain && len(tube) > 0 {
		return tube[0]
	}
	return top(tube)
}

// movingRun counts the cells that leave tube t together, if there is room.
func (b *Board) movingRun(t int) int {
	tube := b.tube(t)
	level, step := len(tube)-1, -1
	if b.drain {
		level, step = 0, 1
	}
	n := 0
	for color := tube[level]; n < len(tube) && tube[level] == color && !b.isCovered(t, level); level += step {
		n++
	}
	return n
}

// top returns the last of a tube's filled cells, or free if it has none.
func top(tube []byte) byte {
	if len(tube) == 0 {
		return free
	}
	return tube[len(tube)-1]
}

// topRun counts the cells on top of a tube that have one colour.
func topRun(tube []byte) int {
	n := 0
	for n < len(tube) && tube[len(tube)-1-n] == top(tube) {
		n++
	}
	return n
}

// Finished reports whether a tube, counted from zero, is done: it is not closed,
// and is full of one known colour whose portion is the tube's size.
func (b *Board) Finished(tube int) bool {
	if tube < 0 || tube >= len(b.sizes) {
		return false
	}
	size := b.sizes[tube]
	cells := b.cells[tube*b.tallest:][:size]
	return top(cells) != free && topRun(cells) == size && top(cells) != hidden && b.portions[top(cells)-1] == size && !b.closed(tube)
}

// Solved reports whether every tube is empty or finished, and every mark is met.
func (b *Board) Solved() bool {
	for t, mark := range b.marks {
		if len(b.tube(t)) == 0 {
			if mark == EndFull {
				return false
			}
		} else if mark == EndEmpty || !b.Finished(t) {
			return false
		}
	}
	return true
}
