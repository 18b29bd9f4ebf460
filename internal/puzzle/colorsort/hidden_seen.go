package colorsort

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A sighting is the colour of one cell of a level's start. A hidden cell cannot
// move before it is seen, so what appears in mid-game also holds for the start.
type sighting struct {
	Cell  colorsort.Cell `json:"cell"`
	Color string         `json:"color"`
}

// A habit is what a game does with a covered cell that lies under its like.
type habit string

const (
	// unknownHabit plans as leavesBehind does.
	unknownHabit habit = ""
	leavesBehind habit = "stays"
	poursAlong   habit = "along"
)

// knowledge is what one person has learnt of one level. The desk remembers the latest.
type knowledge struct {
	// Seen has the newest first. It leaves out what the counts force.
	Seen  []sighting `json:"seen,omitempty"`
	Habit habit      `json:"habit,omitempty"`
	// Start is how format version 1 kept Seen: as the board with those cells filled in.
	Start string `json:"start,omitempty"`
}

// An exploration is where one reply stands in a level with hidden cells: a
// subject's Progress.
type exploration struct {
	knowledge
	// Sent is the first board of the level, but for its rules.
	Sent string `json:"sent"`
	// Unsure is set if Sent may not be the level's start, or was misread.
	Unsure bool `json:"unsure,omitempty"`
	// Played is set if the subject's board is not where a restart would lead.
	Played bool `json:"played,omitempty"`
	// Previous is the code of the subject before the last answer, and Answered the
	// cells that it told of, to take back a slip.
	Previous string           `json:"previous,omitempty"`
	Answered []colorsort.Cell `json:"answered,omitempty"`
	// Pours are those that may have taken along a cell which is still to be told.
	// Format version 1 kept one, as Along.
	Pours []solver.Move `json:"pours,omitempty"`
	Along solver.Move   `json:"along,omitempty"`
	// Changed are the tubes that the last steps filled or opened, and so may have finished.
	Changed []int `json:"changed,omitempty"`
	// Fruitless are the positions since the last cell was seen from which steps were
	// made only to find that no tube was finished.
	Fruitless []string `json:"fruitless,omitempty"`
	// Awaits is the code of the subject that this one will be matched to, once it
	// is valid and vouched for.
	Awaits string `json:"awaits,omitempty"`
}

// explorationOf returns nil for a level without hidden cells.
func explorationOf(s puzzle.Subject) (x *exploration) {
	if json.Unmarshal(s.Progress, &x) != nil || x == nil {
		return nil
	}
	if x.Start != "" { // which did not say what the last answer was, so any cell may be
		x.Answered, x.Played = hiddenCells(parsed(x.Sent)), boardOf(s) == nil || cellsOf(boardOf(s)) != x.Start
	}
	if x.upgrade(x.Sent); x.Along != "" {
		x.Pours, x.Along = []solver.Move{x.Along}, ""
	}
	return x
}

func (k *knowledge) upgrade(sent string) {
	if k.Start == "" {
		return
	}
	first, start := parsed(sent), parsed(k.Start)
	for _, cell := range hiddenCells(first) {
		if color := colorAt(start, cell); color != colorsort.Hidden && color != "" {
			k.Seen = append(k.Seen, sighting{cell, color})
		}
	}
	k.Start = ""
}

func recall(desk puzzle.Desk, sent string) (k knowledge, err error) {
	err = desk.Recall(sent, &k)
	k.upgrade(sent)
	return k, err
}

// add takes in older knowledge, where it tells of other cells.
func (k *knowledge) add(older knowledge) {
	k.Habit, k.Seen = cmp.Or(k.Habit, older.Habit), slices.Clip(k.Seen)
	for _, old := range older.Seen {
		if !slices.ContainsFunc(k.Seen, func(s sighting) bool { return s.Cell == old.Cell }) {
			k.Seen = append(k.Seen, old)
		}
	}
}

// start returns Sent with the cells seen, which are still covered. It forgets a
// sighting that newer ones rule out.
func (x *exploration) start() (*colorsort.Board, error) {
	b, err := colorsort.Parse(x.Sent)
	if err != nil {
		return nil, err
	}
	x.Seen = slices.DeleteFunc(slices.Clone(x.Seen), func(s sighting) bool {
		next, ruledOut := b.Reveal(s.Cell, s.Color)
		if ruledOut == nil {
			b = next
		}
		return ruledOut != nil
	})
	return b, nil
}

// asPlayed returns b as a game with that habit treats it.
func (h habit) asPlayed(b *colorsort.Board) (*colorsort.Board, error) {
	if h != poursAlong {
		return b, nil
	}
	// A colour that is known only as "the last one" needs a name to be uncovered.
	const lastColor = "mystery"
	// With repeats, the last cells may as well be one more tube of a colour in view.
	if cells := hiddenCells(b.Draft()); len(cells) > 1 && !mayHaveKnownColor(b, cells[0]) {
		named, err := b.Reveal(cells[0], lastColor)
		if err == nil && !slices.ContainsFunc(cells, func(c colorsort.Cell) bool { return colorAt(named.Draft(), c) != lastColor }) {
			b = named
		}
	}
	d := b.Draft()
	for t := range d.Tubes {
		d.Tubes[t].Covered = nil
	}
	return colorsort.New(d)
}

func mayHaveKnownColor(b *colorsort.Board, hidden colorsort.Cell) bool {
	d := b.Draft()
	return slices.ContainsFunc(cellsIn(d), func(c colorsort.Cell) bool {
		_, err := b.Reveal(hidden, colorAt(d, c))
		return err == nil
	})
}

// coverSplitsRun reports whether the habit matters on a board as it stands.
func coverSplitsRun(d colorsort.Draft) bool {
	return d.Rules != colorsort.Ball && slices.ContainsFunc(d.Tubes, func(tube colorsort.Tube) bool {
		for i, covered := range tube.Covered {
			if covered && i > 0 && tube.Colors[i-1] == tube.Colors[i] {
				return true
			}
		}
		return false
	})
}

// parsed returns the draft of a stored board.
func parsed(text string) colorsort.Draft {
	b, err := colorsort.Parse(text)
	if err != nil {
		return colorsort.Draft{}
	}
	return b.Draft()
}

// colorAt returns nothing where there is no cell.
func colorAt(d colorsort.Draft, cell colorsort.Cell) string {
	if cell.Tube >= len(d.Tubes) || cell.Level >= len(d.Tubes[cell.Tube].Colors) {
		return ""
	}
	colors := d.Tubes[cell.Tube].Colors
	return colors[len(colors)-1-cell.Level]
}

// cellsIn lists a draft's cells by tube, each from the bottom.
func cellsIn(d colorsort.Draft) (cells []colorsort.Cell) {
	for t, tube := range d.Tubes {
		for level := range tube.Colors {
			cells = append(cells, colorsort.Cell{Tube: t, Level: level})
		}
	}
	return cells
}

func hiddenCells(d colorsort.Draft) []colorsort.Cell {
	return slices.DeleteFunc(cellsIn(d), func(c colorsort.Cell) bool { return colorAt(d, c) != colorsort.Hidden })
}

// isCovered reports whether the game covers a cell of d, known or not.
func isCovered(d colorsort.Draft, cell colorsort.Cell) bool {
	if color := colorAt(d, cell); color == "" || color == colorsort.Hidden {
		return color != ""
	}
	tube := d.Tubes[cell.Tube]
	i := len(tube.Colors) - 1 - cell.Level
	return i < len(tube.Covered) && tube.Covered[i]
}

func sizeOf(d colorsort.Draft, t int) int { return cmp.Or(d.Tubes[t].Size, d.Height) }
