package rushhour

import (
	"cmp"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// exitNames are the words for the sides in a line such as "exit: left".
var exitNames = map[Direction]string{Left: "left", Right: "right", Up: "top", Down: "bottom"}

var exitLine = text.Pattern(`(?i)^exit\s*:\s*(\pL*)$`)

// Exit returns the way that the target car drives to leave the board.
func (b *Board) Exit() Direction { return cmp.Or(b.exit, Right) }

// atExit reports whether the target touches the exit's edge when it lies offset
// squares from the top or the left.
func (b *Board) atExit(offset int) bool {
	if !b.Exit().forward() {
		return offset == 0
	}
	return offset+b.cars[0].Length == pick(b.Exit().vertical(), b.height, b.width)
}

// newBoard returns a board without cars. Equal boards have equal fields, so the
// usual exit is always stored as the zero value.
func newBoard(width, height int, exit Direction) *Board {
	return &Board{width: width, height: height, exit: pick(exit == Right, "", exit)}
}

// cutExit takes off a first line that gives the exit.
func cutExit(lines []line) (exit Direction, rest []line, err error) {
	parts := exitLine().FindStringSubmatch(lines[0].text)
	if parts == nil {
		return Right, lines, nil
	}
	if len(lines) == 1 {
		return "", nil, errNoBoard
	}
	for d, name := range exitNames {
		if strings.EqualFold(parts[1], name) || strings.EqualFold(parts[1], string(d)) {
			return d, lines[1:], nil
		}
	}
	return "", nil, say.Error("rushhour.exit_unknown", "Line", lines[0].number, "Word", text.Quote(parts[1]))
}

// wrongAxis is the fault of a target that cannot drive towards the exit.
func wrongAxis(car string, exit Direction) error {
	switch exit {
	case Left:
		return say.Error("rushhour.target_axis_left", "Car", car)
	case Up:
		return say.Error("rushhour.target_axis_top", "Car", car)
	case Down:
		return say.Error("rushhour.target_axis_bottom", "Car", car)
	}
	return say.Error("rushhour.target_axis_right", "Car", car)
}
