package colorsort

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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
		return 0, 0, fmt.Errorf("a move names two tubes, counted from 1, as in %s", Pour(3, 4))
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
	next := &Board{level: b.level, cells: slices.Clone(b.cells)}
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
	if last := max(from, to); last >= len(b.marks) {
		return fmt.Errorf("there is no tube %d: the last is %d", last+1, len(b.marks))
	}
	source, target := b.tube(from), b.tube(to)
	switch {
	case from == to:
		return fmt.Errorf("tube %d cannot pour into itself", from+1)
	case len(source) == 0:
		return fmt.Errorf("tube %d is empty", from+1)
	case len(target) == b.height:
		return fmt.Errorf("tube %d is full", to+1)
	case top(source) == hidden:
		return fmt.Errorf("the colour on top of tube %d is not known yet", from+1)
	case top(target) == hidden:
		return fmt.Errorf("the colour on top of tube %d is not known yet", to+1)
	case len(target) > 0 && top(target) != top(source):
		return fmt.Errorf("%s from tube %d cannot go onto %s in tube %d",
			b.name(top(source)), from+1, b.name(top(target)), to+1)
	}
	amount := 1
	if b.rules == Water {
		amount = min(topRun(source), b.height-len(target))
	}
	color := top(source)
	for i := range amount {
		b.cells[from*b.height+len(source)-1-i] = free
		b.cells[to*b.height+len(target)+i] = color
	}
	return nil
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

// Solved reports whether every tube is empty or full of one known colour, and
// every mark is met.
func (b *Board) Solved() bool {
	for t, mark := range b.marks {
		tube := b.tube(t)
		if len(tube) == 0 {
			if mark == EndFull {
				return false
			}
		} else if mark == EndEmpty || top(tube) == hidden || topRun(tube) < b.height {
			return false
		}
	}
	return true
}

// LowerBound returns a number of moves that no solution can beat, without
// searching. Under water rules it is the number of runs less the number of
// distinct bottom colours. Under ball rules it counts the balls outside the
// longest bottom run of their colour. Hidden cells, and any below them, count for
// nothing.
func (b *Board) LowerBound() int {
	var staying [hidden]int // by colour, the most that may never have to move
	bound := 0
	for t := range b.marks {
		tube := b.tube(t)
		for len(tube) > 0 {
			color, run := top(tube), topRun(tube)
			tube = tube[:len(tube)-run]
			if color == hidden {
				break
			}
			cost := run
			if b.rules == Water {
				cost = 1
			}
			bound += cost
			if !slices.ContainsFunc(tube, func(c byte) bool { return c != color && c != hidden }) {
				// The run may stand on its own colour all the way down.
				staying[color] = max(staying[color], cost)
			}
		}
	}
	for _, n := range staying {
		bound -= n
	}
	return bound
}
