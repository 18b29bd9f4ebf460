package sokoban

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// Other programs draw levels with other symbols. Few ways to read those make a
// level, since there is one pusher, a closed wall, and a goal for each box.

// roles lists, in the standard symbols, what each symbol is known to stand for.
var roles = func() map[rune]string {
	roles := map[rune]string{}
	for meanings, symbols := range map[string]string{
		"#": "#=█▓■🧱", "-": " -_~", "$": "bCc📦", "@": "&PpARMKIi☺🙂😀😃😊🧍🚶🏃👷🤖🐱", ".": "GgTtDdYy^🎯❌⭕📍🔴", "*": "✅",
		".-": ".·", "$*": "$B", "@$": "@", "*@$.#": "*", "+#.": "+", ".$#*": "Xx", "#*": "Ww", ".$#": "Oo", "@.": "Ss", "+#": "%",
		"-#": "0⬜⬛", "#-": "1", "$.@": "234", "*+$.@": "56", "$#": "🟫🟧🟨", "#.": "🟥🟩🟦🟪",
	} {
		for _, symbol := range symbols {
			roles[symbol] = meanings
		}
	}
	return roles
}()

// dialects are the sets of symbols that several solvers share, each with the
// standard ones that it stands for.
var dialects = [][2]string{{"# B&.X%", "#-$@.*+"}, {"+-@*X$.", "#-$@.*+"}, {"X *@.&", "#-$@.*"}}

var (
	roleWords = map[string]rune{
		"wall": '#', "floor": '-', "empty": '-', "box": '$', "boxe": '$', "crate": '$',
		"goal": '.', "target": '.', "storage": '.', "player": '@', "pusher": '@', "me": '@', "man": '@', "robot": '@',
	}
	symbolFirst = text.Pattern(`(?i)(?:^|[\s,;(])['"]?(\S)['"]?\s*(?:=|:|\s-|\sis|\sare)\s*(?:an? |the )?(\pL{2,}?)s?\b( on\b)?`)
	// symbolAlone is "# wall, P player", with nothing between the two.
	symbolAlone = text.Pattern(`(?:^|[,;:(]\s*|\s\s)([^\sa-z]) (\pL{2,}?)s?\b( on\b)?`)
	roleFirst   = text.Pattern(`(?i)\b(\pL{2,}?)s?\s*(?:=|:|\sis|\sare)\s*['"]?(\S)['"]?(?:$|[\s,;)])`)
)

// legendIn reads lines such as "W = wall, P = player" or "box: B".
func legendIn(lines []string) map[rune]rune {
	legend := map[rune]rune{}
	for _, line := range lines {
		found := false
		for _, m := range entriesIn(line) {
			if role, ok := roleWords[strings.ToLower(m[2])]; ok {
				if m[3] != "" {
					role = cmp.Or(map[rune]rune{'$': '*', '@': '+'}[role], role) // "box on goal"
				}
				legend[[]rune(m[1])[0]], found = role, true
			}
		}
		for _, m := range roleFirst().FindAllStringSubmatch(line, -1) {
			if role, ok := roleWords[strings.ToLower(m[1])]; ok && !found && !strings.Contains(line, " on ") {
				legend[[]rune(m[2])[0]] = role
			}
		}
	}
	return legend
}

// entriesIn needs several entries that have no sign, since "A box is stuck" is none.
func entriesIn(line string) [][]string {
	entries := symbolFirst().FindAllStringSubmatch(line, -1)
	if alone := symbolAlone().FindAllStringSubmatch(line, -1); len(alone) > max(len(entries), 2) {
		return alone
	}
	return entries
}

// A drawing is a level in symbols whose meanings are not known yet.
type drawing struct {
	rows          [][]rune
	before, after []string
	// spaced says that the squares had gaps or commas between them.
	spaced bool
	counts map[rune]int
}

// drawingIn finds the lines from the first that is all wall to the last.
func drawingIn(s string) (d drawing, ok bool) {
	if len(s) > text.MaxPuzzle {
		return d, false
	}
	lines := text.Lines(strings.ReplaceAll(s, "\ufe0f", ""))
	first := slices.IndexFunc(lines, isOuterRow)
	if first < 0 {
		return d, false
	}
	end := len(lines)
	for !isOuterRow(lines[end-1]) {
		end--
	}
	if end-first < 3 || end-first > maxSide {
		return d, false
	}
	d = drawing{before: lines[:first], after: lines[end:], spaced: true, counts: map[rune]int{}}
	for _, line := range lines[first:end] {
		if strings.Contains(line, ",") {
			line = strings.Join(strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(", []{}", r) }), " ")
		}
		row := []rune(strings.TrimRight(line, " "))
		for i := 1; i < len(row); i += 2 {
			d.spaced = d.spaced && row[i] == ' '
		}
		d.rows = append(d.rows, row)
	}
	for y, row := range d.rows {
		for x := 0; d.spaced && 2*x < len(row); x++ {
			row[x], d.rows[y] = row[2*x], row[:x+1]
		}
		for _, symbol := range d.rows[y] {
			d.counts[symbol]++
		}
	}
	const mostSymbols = 9
	return d, len(d.counts) <= mostSymbols
}

// isOuterRow reports whether a line has only what may be wall, and blank space.
func isOuterRow(line string) bool {
	walls := 0
	for _, r := range line {
		switch {
		case strings.Contains(roles[r], "#"):
			walls++
		case !strings.Contains(roles[r], "-") && !strings.ContainsRune(",[]{}", r):
			return false
		}
	}
	return walls >= 3
}

// isStandard reports whether the drawing is in the standard symbols, but for a slip.
func (d drawing) isStandard() bool {
	foreign := slices.ContainsFunc(slices.Collect(maps.Keys(d.counts)), func(r rune) bool { return !strings.ContainsRune("#$.*@+-_ ", r) })
	complete := d.counts['$'] > 0 && d.counts['.'] > 0 && d.counts['@']+d.counts['+'] > 0
	return d.counts['#'] > 0 && !d.spaced && (!foreign || complete)
}

// A key gives the standard symbol for each of a drawing's.
type key map[rune]rune

func (d drawing) level(k key) (*Level, bool) {
	var total [utf8.RuneSelf]int
	for symbol, n := range d.counts {
		total[k[symbol]] += n
	}
	if total[0] > 0 || total['@']+total['+'] != 1 || total['$'] != total['.']+total['+'] || total['$'] == 0 {
		return nil, false
	}
	var rows []string
	for _, row := range d.rows {
		rows = append(rows, strings.Map(func(r rune) rune { return k[r] }, string(row)))
	}
	r, err := restore(strings.Join(rows, "\n"), caption(d.before) == "", nil)
	return r.level, err == nil
}

// keys yields every key in which no two symbols have one role, but for floor.
func (d drawing) keys(legend key, symbols []rune, k key, yield func(key) bool) bool {
	if len(symbols) == 0 {
		return yield(k)
	}
	meanings := roles[symbols[0]]
	if role, ok := legend[symbols[0]]; ok {
		meanings = string(role)
	}
	for _, role := range meanings {
		if role != '-' && slices.Contains(slices.Collect(maps.Values(k)), role) || role == '@' && d.counts[symbols[0]] > 1 {
			continue
		}
		k[symbols[0]] = role
		more := d.keys(legend, symbols[1:], k, yield)
		if delete(k, symbols[0]); !more {
			return false
		}
	}
	return true
}

// mostKeys is how many ways to read a drawing are worth asking about.
const mostKeys = 6

// readDialect returns the levels that s draws in other symbols, if any.
func readDialect(s string) (readings []solver.Reading) {
	d, ok := drawingIn(s)
	if !ok {
		return nil
	}
	legend := key(legendIn(slices.Concat(d.before, d.after)))
	if d.isStandard() && legend.isStandard() {
		return nil
	}
	symbols := slices.Sorted(maps.Keys(d.counts))
	add := func(k key) bool {
		l, ok := d.level(k)
		if ok && !slices.ContainsFunc(readings, func(r solver.Reading) bool { return r.Puzzle.String() == l.String() }) {
			readings = append(readings, reading.Doubted(reading.New(l, k.note(symbols)), leftOut(d.before, d.after)...))
		}
		return len(readings) < mostKeys
	}
	for _, dialect := range dialects {
		k := key{}
		for i, symbol := range dialect[0] {
			k[symbol] = rune(dialect[1][i])
		}
		if len(legend) == 0 && add(k) && readings != nil {
			return readings
		}
	}
	d.keys(legend, symbols, key{}, add)
	return readings
}

func (k key) isStandard() bool {
	for symbol, role := range k {
		if symbol != role && role != '-' {
			return false
		}
	}
	return true
}

func (k key) note(symbols []rune) say.Text {
	var meanings []say.Text
	for _, symbol := range symbols {
		if role := k[symbol]; role != symbol && symbol != ' ' {
			meanings = append(meanings, roleNote(strconv.Quote(string(symbol)), role))
		}
	}
	if meanings == nil {
		return say.New("sokoban.note_spaced")
	}
	return say.New("sokoban.note_symbols", "Meanings", say.All(meanings...))
}

func roleNote(symbol string, role rune) say.Text {
	switch role {
	case '#':
		return say.New("sokoban.role_wall", "Symbol", symbol)
	case '$':
		return say.New("sokoban.role_box", "Symbol", symbol)
	case '.':
		return say.New("sokoban.role_goal", "Symbol", symbol)
	case '@':
		return say.New("sokoban.role_pusher", "Symbol", symbol)
	case '*':
		return say.New("sokoban.role_box_on_goal", "Symbol", symbol)
	case '+':
		return say.New("sokoban.role_pusher_on_goal", "Symbol", symbol)
	}
	return say.New("sokoban.role_floor", "Symbol", symbol)
}
