package rushhour

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// usualRow is where the game has its exit: the third row of six.
func (b *Board) usualRow() int { return (b.height - 1) / 2 }

// withTarget returns the board of a grid in which the given car must get out. If
// the text format would pick another, that car becomes X, so that the board's
// text reads back as itself.
func withTarget(rows []gridRow, target rune, exit Direction) (*Board, error) {
	letters := lettersOf(rows)
	if usual, err := targetOf(letters, exit); err == nil && usual == target {
		return parseGrid(rows, exit)
	}
	spare := 'Z'
	for letters[spare] != nil && spare > 'A' {
		spare--
	}
	renamed := make([]gridRow, len(rows))
	for i, row := range rows {
		renamed[i] = gridRow{row.line, slices.Clone(row.squares)}
		for col, r := range row.squares {
			if r == target || r == 'X' {
				renamed[i].squares[col] = pick(r == target, 'X', spare)
			}
		}
	}
	return parseGrid(renamed, exit)
}

// readGrid returns a reading for each car that may be the target, or none if the
// grid is no board.
func (k sketch) readGrid(rows []gridRow) (readings []solver.Reading) {
	if checkShape(rows) != nil {
		return nil
	}
	letters := lettersOf(rows)
	if x, ok := wholeCar(letters, 'X'); ok && x.Vertical && k.exit == "" && k.target == "" {
		if a, ok := wholeCar(letters, 'A'); ok && !a.Vertical {
			return nil // X may be just a letter, and the error says what is wrong
		}
		for _, k.exit = range []Direction{Up, Down} {
			readings = append(readings, k.noted(exitNote(k.exit)).doubting(reading.Doubt{Text: say.New("rushhour.doubt_upright")}).readGrid(rows)...)
		}
		return readings
	}
	exit := cmp.Or(k.exit, Right)
	targets, sure := k.targets(rows, letters, exit)
	for _, target := range targets {
		b, err := withTarget(rows, target, exit)
		if err != nil {
			continue
		}
		k := k
		if name := string(target); name != b.cars[0].Name && !k.renamed {
			k = k.noted(say.New("rushhour.note_renamed", "Car", name))
		}
		readings = append(readings, k.reading(b))
	}
	if len(readings) > 1 || len(readings) == 1 && !sure {
		usual, _ := targetOf(letters, exit)
		documented := usual == targets[0] && !k.renamed && k.target == "" && k.lane < 0
		return []solver.Reading{reading.Doubted(readings[0], reading.Doubt{Text: say.New("rushhour.doubt_target"), Documented: documented, Instead: readings[1:]})}
	}
	return readings
}

// targetLetters are what people call the target, the likeliest first: X and A by
// convention, R for the red car, P for the primary piece.
const targetLetters = "XPRAxpra1"

// targets returns the cars that may have to get out, the likeliest first. Even a
// single one may be no more than a guess.
func (k sketch) targets(rows []gridRow, letters map[rune][]square, exit Direction) (names []rune, sure bool) {
	if said := []rune(k.target); len(said) == 1 && letters[said[0]] != nil {
		return said, true
	}
	facing := func(keep func(name rune, c Car) bool) (names []rune) {
		for _, name := range slices.Sorted(maps.Keys(letters)) {
			if c, ok := wholeCar(letters, name); ok && c.Vertical == exit.vertical() && keep(name, c) {
				names = append(names, name)
			}
		}
		return names
	}
	sure = k.target == ""
	if k.lane >= 0 {
		inLane := facing(func(_ rune, c Car) bool { return c.Row == k.lane })
		if i := strings.IndexFunc(targetLetters, func(name rune) bool { return slices.Contains(inLane, name) }); i >= 0 {
			inLane = []rune{rune(targetLetters[i])}
		}
		if letters['X'] != nil && !slices.Contains(inLane, 'X') {
			return append(inLane, 'X'), false
		}
		return inLane, sure
	}
	usual, err := targetOf(letters, exit)
	if usual == 'X' {
		return []rune{usual}, sure
	}
	// Only the game's own board has a row that is known to have the exit.
	standard := exit == Right && len(rows) == listSize && len(rows[0].squares) == listSize
	onUsualRow := facing(func(name rune, c Car) bool {
		return !exit.vertical() && c.Row == (len(rows)-1)/2 && (name != wallMark || c.Length == minCar && usual != wallMark && standard)
	})
	// In a run of letters from A onwards, P and R are cars like any other.
	rivals := facing(func(name rune, _ Car) bool {
		return strings.ContainsRune("PRpr", name) && (letters[name-1] == nil || slices.Contains(onUsualRow, name))
	})
	placed := slices.DeleteFunc(slices.Clone(rivals), func(name rune) bool { return !slices.Contains(onUsualRow, name) })
	usualCar, whole := wholeCar(letters, usual)
	usualFaces := err == nil && (!whole || usualCar.Vertical == exit.vertical())
	usualIsPlaced := usualFaces && !exit.vertical() && usualCar.Row == (len(rows)-1)/2
	switch {
	case len(placed) == 1 && (!usualFaces || usual != 'A' && !usualIsPlaced):
		return placed, sure
	case usualFaces:
		names = append([]rune{usual}, rivals...)
	default:
		names = rivals
	}
	// With no letter that is known for a target, one car alone may face the exit.
	if standard && err != nil && names == nil && len(onUsualRow) == 1 {
		return onUsualRow, false
	}
	if standard && !usualIsPlaced && (names != nil || k.renamed) {
		names = append(names, slices.DeleteFunc(onUsualRow, func(name rune) bool { return slices.Contains(names, name) })...)
	}
	return names, sure && (usualFaces || rivals != nil)
}
