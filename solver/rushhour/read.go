package rushhour

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A repair undoes what a keyboard or a chat client does to a grid.
type repair struct {
	apply func(string) string
	note  say.Text
}

// punctuation reads an em dash and an en dash as so many empty squares.
func punctuation(em, en string) repair {
	return repair{strings.NewReplacer("…", "...", "—", em, "–", en).Replace, say.New("rushhour.note_dashes")}
}

// label is a row's number, or a title on the board's own line.
var label = regexp.MustCompile(`^(?:\d[.)]|[^:]{1,40}:)\s+`)

// repairsFor lists what is worth trying on lines, the likeliest first.
func repairsFor(lines []line) []repair {
	all := []repair{
		{apply: strings.Clone}, punctuation("--", "-"), punctuation("--", "--"), punctuation("-", "-"),
		{func(s string) string { return label.ReplaceAllString(s, "") }, say.New("rushhour.note_labels")},
	}
	if slices.ContainsFunc(lines, func(l line) bool { return slices.ContainsFunc([]rune(l.text)[1:], unicode.IsUpper) }) {
		return all
	}
	// A phone gives a capital to each line of a board in lower case.
	return append(all, repair{strings.ToLower, say.New("rushhour.note_capitals")})
}

func (r repair) of(lines []line) []line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].text = r.apply(lines[i].text)
	}
	return lines
}

// A sketch is a board being read: what is known of it before its cars are placed.
type sketch struct {
	// exit is empty until the text gives it, and lane is the row of a mark that did.
	exit Direction
	lane int
	// rowSaid is the row, from 1, in which rowRemark puts the exit or the target.
	rowSaid   int
	rowRemark string
	// target is the name that the text gives the car that must get out, if any.
	target string
	notes  []say.Text
	doubts []reading.Doubt
	// renamed says that the cars' letters are not the writer's own.
	renamed bool
}

func (k sketch) noted(note say.Text) sketch {
	k.notes = append(slices.Clip(k.notes), note)
	return k
}

func (k sketch) doubting(d reading.Doubt) sketch {
	k.doubts = append(slices.Clip(k.doubts), d)
	return k
}

// read is Parse for text as people type it. Every line is part of the board, is
// followed, is found harmless, or is a doubt.
func read(s string) ([]solver.Reading, error) {
	if levels := split(s); levels != nil {
		return nil, say.Error("rushhour.collection", "Count", len(levels))
	}
	readings, err := sketch{lane: -1}.read(withoutJSON(s))
	if err == nil {
		return readings, nil
	}
	if grid, ok := redrawn(s); ok {
		if readings, err := (sketch{lane: -1}).noted(say.New("rushhour.note_redrawn")).read(grid); err == nil {
			return readings, nil
		}
	}
	return nil, err
}

func (k sketch) read(s string) ([]solver.Reading, error) {
	lines, err := linesOf(s)
	if err != nil {
		return nil, err
	}
	if exit, rest, err := cutExit(lines); err == nil && len(rest) < len(lines) {
		k.exit, lines = exit, rest
	} else if err != nil && len(lines) == 1 {
		return nil, err
	}
	if len(lines) <= mostLines {
		lines = k.takeRemarks(lines)
		if readings, err := k.readTable(lines); readings != nil || err != nil {
			return readings, err
		}
		lines = k.takeFrame(lines)
	}
	for _, board := range [][]line{lines, skipTitle(lines), skipProse(lines)} {
		if readings := k.skipping(lines, board).readBoard(board); readings != nil {
			return readings, nil
		}
	}
	if hasCarKeys(lines) && !isList(lines) {
		return nil, say.Error("rushhour.table_unread")
	}
	return nil, faultOf(plain(skipProse(lines)), cmp.Or(k.exit, Right))
}

// faultOf says why lines are no board.
func faultOf(lines []line, exit Direction) error {
	rows, _, ok := relettered(lines)
	if !ok && isList(lines) {
		_, err := parseList(lines, exit)
		return withGrid(cmp.Or(err, errNoTarget), listedRows(lines), exit)
	} else if !ok {
		rows = gridRows(lines)
	}
	_, err := parseGrid(rows, exit)
	return withGrid(cmp.Or(err, errNoTarget), rows, exit)
}

// withGrid adds the rows to their fault, for an editor, if they are within the limits.
func withGrid(fault error, rows []gridRow, exit Direction) error {
	if len(rows) < 2 || len(rows) > maxSize || usualWidth(rows) > maxSize {
		return fault
	}
	grid := &reading.GridError{Err: fault, Kind: kindName, Width: usualWidth(rows), Exit: string(exit)}
	for _, row := range rows {
		grid.Rows = append(grid.Rows, strings.Map(func(r rune) rune { return pick(isEmpty(r), emptyMark, r) }, string(row.squares)))
	}
	return grid
}

// mostLines is more than a list of cars that fills the largest board, with talk around it.
const mostLines = 50

// plain applies the likeliest repair of punctuation.
func plain(lines []line) []line { return punctuation("--", "-").of(lines) }

func (k sketch) readBoard(board []line) []solver.Reading {
	if rows, names, ok := relettered(board); ok {
		k.renamed, k.target = true, names[k.target]
		return k.noted(say.New("rushhour.note_letters")).readGrid(rows)
	}
	for _, r := range repairsFor(board) {
		k, lines := k.noted(r.note), r.of(board)
		if !isList(lines) {
			if readings := k.readGrid(gridRows(lines)); readings != nil {
				return readings
			}
		} else if b, err := parseList(lines, cmp.Or(k.exit, Right)); err == nil {
			if k.target != "" && k.target != b.cars[0].Name {
				k = k.doubting(reading.Doubt{Text: say.New("rushhour.doubt_target")})
			}
			return []solver.Reading{k.reading(b)}
		}
	}
	return nil
}

// reading returns b with what was assumed about it.
func (k sketch) reading(b *Board) solver.Reading {
	r := reading.New(b, k.notes...)
	if target := b.cars[0].Name; !b.listed && target != "X" && target != "A" {
		r = reading.Noted(r, say.New("rushhour.note_target", "Car", target))
	}
	if b.width != b.height {
		r = reading.Noted(r, say.New("rushhour.note_size", "Width", b.width, "Height", b.height))
	}
	if target := b.cars[0]; target.Name == "A" && b.walls&(b.walls>>1) != 0 && target.Row != b.usualRow() {
		r = reading.Noted(r, say.New("rushhour.note_x_walls"))
	}
	if k.rowSaid > 0 && k.rowSaid != b.cars[0].Row+1 && !b.listed {
		k = k.doubting(reading.LeftOut(k.rowRemark, false))
	}
	r = reading.Doubted(r, k.doubts...)
	if open := *b; b.walls != 0 && !strings.ContainsRune(b.String(), emptyMark) {
		open.walls = 0
		other := reading.Noted(r, say.New("rushhour.note_x_empty"))
		other.Puzzle = &open
		return reading.Doubted(r, reading.Doubt{Text: say.New("rushhour.doubt_no_room"), Documented: true, Instead: []solver.Reading{other}})
	}
	if k.exit != "" || !b.Solved() {
		return r
	}
	left := *b
	left.exit = Left
	other := reading.Noted(r, exitNote(Left))
	other.Puzzle = &left
	return reading.Doubted(r, reading.Doubt{Text: say.New("rushhour.doubt_at_exit"), Documented: true, Instead: []solver.Reading{other}})
}
