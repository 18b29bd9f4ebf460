package sokoban

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// smartDashes are what keyboards and chat apps make of hyphens: the em dash,
// the en dash and the minus sign.
const smartDashes = "—–−"

// read finds one level in s and undoes the damage that chat apps do, as far as
// the text shows it. Every repair gets a note.
func read(s string) ([]solver.Reading, error) {
	if levels := split(s); levels != nil {
		return nil, say.Error("sokoban.collection", "Count", len(levels))
	}
	if len(s) > text.MaxPuzzle {
		return nil, text.ErrTooLong
	}
	if bare := unwrapped(s); bare != s {
		readings, err := readDrawn(bare)
		reading.AddNote(readings, say.New("sokoban.note_margin"))
		return readings, err
	}
	return readDrawn(s)
}

func readDrawn(s string) ([]solver.Reading, error) {
	// A legend outranks the standard symbols, and those outrank any other dialect.
	dialect := readDialect(s)
	if dialect != nil && len(legendIn(text.Lines(s))) > 0 {
		return dialect, nil
	}
	readings, err := readStandard(s)
	if err != nil && dialect != nil {
		return dialect, nil
	}
	return readings, err
}

func readStandard(s string) ([]solver.Reading, error) {
	b, err := onlyBlock(s)
	if err != nil {
		return nil, err
	}
	fix, err := repair(b)
	if err != nil {
		return nil, explain(b, err)
	}
	return []solver.Reading{reading.Doubted(reading.New(fix.level, fix.notes...), leftOut(b.before, b.after)...)}, nil
}

// leftOut doubts a level for a line beside it that looks like one of its rows,
// and for talk below it that may change it. Titles and a file's own fields say
// all sorts of things, and are passed over.
func leftOut(before, after []string) (doubts []reading.Doubt) {
	for _, line := range slices.Concat(before[max(len(before)-1, 0):], after[:min(len(after), 1)]) {
		if startsWithWall(line) && strings.ContainsAny(line, "$@.*+") {
			doubts = append(doubts, reading.LeftOut(line, false))
		}
	}
	const mostTalk = 4
	for _, line := range after[:min(len(after), mostTalk)] {
		if strings.ContainsAny(line, ";:") {
			break
		}
		words := lexicon.Words(line)
		if len(words) > 3 && lexicon.Senses(words)&(lexicon.Beware|lexicon.Remove) != 0 && len(legendIn([]string{line})) == 0 {
			doubts = append(doubts, reading.LeftOut(line, false))
		}
	}
	return doubts
}

func onlyBlock(s string) (block, error) {
	if levels := xmlLevels(s); len(levels) == 1 {
		s = levels[0].Text
	}
	if blocks := findBlocks(s); len(blocks) == 1 {
		return blocks[0], nil
	}
	if !strings.Contains(s, "#") {
		return block{}, errNoLevel
	}
	// Taking all of it for the level gets an error that points at the fault.
	return block{rows: text.Lines(s)}, nil
}

// explain improves on err when a row that belongs to the level was taken for
// a title or a comment, and says what to do about a damaged paste.
func explain(b block, err error) error {
	rows := b.rows
	if n := len(b.before); n > 0 && startsWithWall(b.before[n-1]) {
		rows = slices.Concat(b.before[n-1:], rows)
	}
	if len(b.after) > 0 && startsWithWall(b.after[0]) {
		rows = slices.Concat(rows, b.after[:1])
	}
	if len(rows) > len(b.rows) {
		if _, symbolErr := expandRows(rows); symbolErr != nil {
			return symbolErr
		}
	}
	if _, open := errors.AsType[*openWallError](err); open {
		return say.Error("sokoban.open_or_damaged", "Fault", err)
	}
	return err
}

func startsWithWall(line string) bool {
	body := strings.TrimLeft(line, floors)
	return strings.HasPrefix(body, "#") && strings.Count(body, "#") > 1
}

// A restoration is a valid level that the text may have been.
type restoration struct {
	level *Level
	notes []say.Text
}

// repair maps smart punctuation back. An em dash is two hyphens, but an en
// dash can be one or two, and then the walls must show which.
func repair(b block) (restoration, error) {
	all := strings.Join(dropCommonTabs(b.rows), "\n")
	var notes []say.Text
	for _, swap := range [][2]string{{"—", "--"}, {"…", "..."}, {"−", "-"}} {
		if strings.Contains(all, swap[0]) {
			all = strings.ReplaceAll(all, swap[0], swap[1])
			notes = append(notes, swapNote(swap[0], swap[1]))
		}
	}
	// Only the start of a message gets trimmed.
	trimmed := caption(b.before) == ""
	if !strings.Contains(all, "–") {
		return restore(all, trimmed, notes)
	}
	var found []restoration
	for _, hyphens := range []string{"-", "--"} {
		noted := append(slices.Clip(notes), swapNote("–", hyphens))
		if r, err := restore(strings.ReplaceAll(all, "–", hyphens), trimmed, noted); err == nil {
			found = append(found, r)
		}
	}
	if len(found) == 2 && found[0].level.String() != found[1].level.String() {
		found = slices.DeleteFunc(found, func(r restoration) bool { return r.level.raggedness() > 0 })
		if len(found) == 2 {
			found = nil
		}
	}
	if len(found) == 0 {
		return restoration{}, say.Error("sokoban.lost_hyphens")
	}
	return found[0], nil
}

func swapNote(got, meant string) say.Text {
	return say.New("sokoban.note_restored", "Meant", strconv.Quote(meant), "Got", strconv.Quote(got))
}

func dropCommonTabs(rows []string) []string {
	rows = slices.Clone(rows)
	for len(rows) > 0 && !slices.ContainsFunc(rows, func(row string) bool { return !strings.HasPrefix(row, "\t") }) {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}

// restore builds the level, and if its first row may have been trimmed, gives
// that row the indent that fits the walls best. The pusher cannot enter the
// first row of a closed level, so all indents that close it play alike.
func restore(s string, trimmed bool, notes []say.Text) (restoration, error) {
	rows, err := expandRows(strings.Split(s, "\n"))
	if err != nil {
		return restoration{}, err
	}
	best, err := build(rows)
	_, open := errors.AsType[*openWallError](err)
	if !trimmed || strings.HasPrefix(rows[0], "-") || err != nil && !open && !indented(rows) {
		return restoration{best, notes}, err
	}
	// A level that is closed as it stands changes only for a perfect fit.
	limit := maxSide * maxSide
	if err == nil {
		limit = min(best.raggedness(), 1)
	}
	first, indent := rows[0], 0
	for n := 1; n < 2*maxSide && limit > 0 && len(rows) > 1 && n < len(rows[1]); n++ {
		rows[0] = strings.Repeat("-", n) + first
		l, shiftErr := build(rows)
		if _, stillOpen := errors.AsType[*openWallError](shiftErr); shiftErr != nil && !stillOpen && open {
			err, open = shiftErr, false // the fault that remains once the wall is closed
		}
		if shiftErr == nil && l.raggedness() < limit {
			best, indent, limit = l, n, l.raggedness()
		}
	}
	if best == nil {
		return restoration{}, err
	}
	if indent > 0 {
		notes = append(notes, say.New("sokoban.note_indent", "Count", indent))
	}
	return restoration{best, notes}, nil
}

// indented reports whether all rows but the first have an indent.
func indented(rows []string) bool {
	return !slices.ContainsFunc(rows[1:], func(row string) bool { return row != "" && row[0] != '-' })
}

// raggedness counts the flaws in the outline: walls that touch no floor and
// stick out into the open, and corners that are missing.
func (l *Level) raggedness() int {
	flaws := 0
	for y := range l.height {
		for x := range l.width {
			var floor, open bool
			for i := range 9 {
				near := l.At(x+i%3-1, y+i/3-1)
				floor, open = floor || near >= Floor, open || near == Outside
			}
			if here := l.At(x, y); here == Wall && !floor && open || here == Outside && floor {
				flaws++
			}
		}
	}
	return flaws
}

// score rates how much s looks like Sokoban.
func score(s string) int {
	if len(s) > maxCollection {
		s = s[:text.MaxPuzzle]
	}
	if xmlLevels(s) != nil {
		return 100
	}
	s = unwrapped(s)
	best := 0
	for _, b := range findBlocks(s) {
		all := strings.Join(b.rows, "|")
		pusher, box := strings.ContainsAny(all, "@+"), strings.ContainsAny(all, "$*")
		switch {
		case pusher && box:
			return 100
		case pusher || box:
			best = max(best, 80)
		case strings.Count(all, "|") >= 2:
			best = max(best, 50)
		}
	}
	if readDialect(s) != nil {
		return 100
	}
	// Walls on all sides show a level, whatever is wrong inside them.
	if d, ok := drawingIn(s); ok && 2*d.counts['#'] > len(d.rows)*len(d.rows[0]) {
		best = max(best, 80)
	}
	if best == 0 && strings.Count(s, "#") >= 2 && strings.Contains(s, "$") && strings.Contains(s, "@") &&
		(strings.Contains(s, "###") || isRow(s)) {
		return 60
	}
	return best
}
