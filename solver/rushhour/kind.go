package rushhour

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const example = `BB.C..
D..C.E
DXXC.E
D..FFE
..G...
..GHH.`

// Kind describes Rush Hour to code that handles every kind of puzzle.
func Kind() solver.Kind {
	return solver.Kind{
		Name:     kindName,
		Title:    "Rush Hour",
		Aliases:  []string{"rush-hour", "rush", "cars", "traffic", "unblock"},
		Example:  example,
		Parse:    text.Parser(Parse),
		Read:     read,
		Score:    score,
		Split:    split,
		Generate: generate,
	}
}

// split returns the boards of a text whose every line is a whole board, as in
// Michael Fogleman's database.
func split(s string) (levels []solver.Level) {
	for l := range strings.Lines(s) {
		if l = strings.TrimSpace(l); l == "" {
			continue
		}
		if !databaseLine.MatchString(l) || len(strings.Fields(l)[1]) != listSize*listSize {
			return nil
		}
		levels = append(levels, solver.Level{Text: l})
	}
	if len(levels) < 2 {
		return nil
	}
	return levels
}

func score(s string) int {
	if split(s) != nil {
		return 100
	}
	lines, err := linesOf(withoutJSON(s))
	if err != nil {
		return 0
	}
	if isList(lines) || exitLine().MatchString(lines[0].text) && len(lines) > 1 {
		return 100
	}
	if readings, err := read(s); err == nil {
		return scoreValid(readings[0].Puzzle.(*Board))
	}
	if _, ok := tableOf(aCarALine(lines)); ok || hasCarKeys(lines) {
		return 80
	}
	if len(lines) <= mostLines {
		k := sketch{}
		lines = k.takeFrame(k.takeRemarks(lines))
	}
	return scoreBroken(gridRows(plain(skipProse(lines))))
}

// scoreValid yields to colour sort, whose tubes of letters can form a valid
// board too, when every letter comes as often as a row is long.
func scoreValid(b *Board) int {
	if b.walls == 0 && !slices.ContainsFunc(b.cars, func(c Car) bool { return c.Length != b.width }) {
		return 30
	}
	return 95
}

// scoreBroken recognises a board with a slip by its letters: in no other kind
// of text do most of them form straight runs.
func scoreBroken(rows []gridRow) int {
	if len(rows) == 1 {
		return scoreLine(rows[0].squares)
	}
	var total, empty, foreign, cars int
	for _, row := range rows {
		for _, r := range row.squares {
			total++
			if isEmpty(r) {
				empty++
			} else if !isName(r) {
				foreign++
			}
		}
	}
	letters := lettersOf(rows)
	delete(letters, wallMark)
	width := usualWidth(rows)
	for name, squares := range letters {
		if car, err := carOf(name, squares); err == nil && car.Length < width {
			cars++
		}
	}
	switch standard := len(rows) == listSize && width == listSize; {
	case len(rows) < 3 || len(letters) == 0 || empty == 0 || foreign > 2 && foreign*10 > total:
		return 0
	case cars*2 >= len(letters):
		return pick(standard, 85, 75)
	case standard && empty*2 > total:
		return 60
	}
	return 0
}

// scoreLine recognises a 6 by 6 board on one line with a few squares too many
// or too few.
func scoreLine(squares []rune) int {
	const want, slack = listSize * listSize, 4
	if len(squares) < want-slack || len(squares) > want+slack {
		return 0
	}
	var empty, foreign, paired int
	for i, r := range squares {
		switch {
		case isEmpty(r):
			empty++
		case !isName(r):
			foreign++
		case i > 0 && squares[i-1] == r:
			paired++
		}
	}
	letters := lettersOf([]gridRow{{squares: squares}})
	delete(letters, wallMark)
	carSized := 0
	for _, at := range letters {
		if len(at) == 2 || len(at) == 3 {
			carSized++
		}
	}
	if foreign < 2 && empty >= 3 && paired > 0 && carSized*4 >= len(letters)*3 {
		return 70
	}
	return 0
}
