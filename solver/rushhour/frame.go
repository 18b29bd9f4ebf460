package rushhour

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

var (
	// border is the top or the bottom of a frame, with perhaps a gap for the exit.
	border      = text.Pattern(`^[+#┌└╔╚][-+#=─━═ ]*?([ .^vVK↑↓]{1,3})?[-+#=─━═]*[+#┐┘╗╝]$|^[=─━═]{4,}$`)
	gridLine    = text.Pattern(`^[+├](?:[-─]+[+┼┤]){3,}$`)
	loneMark    = text.Pattern(`(?i)^(?:[\^vk↑↓⬆⬇]\x{fe0f}?|exit)(?:\s*exit)?$`)
	rightMark   = text.Pattern(`(?i)\s*(?:(?:[-=]{0,2}>+|[→⇒➡▶]\x{fe0f}?|=|🚪)\s*(?:exit|out)?|(?:<[-=]{0,2}|←)?\s*\(?exit\)?)[\],]*$`)
	leftMark    = text.Pattern(`(?i)^(?:(?:exit\s*)?(?:<+[-=]{0,2}\s|<+|[←⇐⬅◀]\x{fe0f}?|=|🚪)|exit)\s*`)
	sizeLine    = text.Pattern(`^\d{1,2}(?:\s*[x×,\s]\s*\d{1,2})?$`)
	rowNumber   = text.Pattern(`^(\d)\s+`)
	columnNames = []string{"12345678", "01234567", "ABCDEFGH", "abcdefgh"}
)

const frameSides = "|│║┃"

// takeFrame returns the lines without what is drawn around a grid: its size,
// coordinates, a frame, and a mark or a gap that shows the exit.
//
//	6 6
//	+------+
//	|..B...|
//	|XXB..C>
func (k *sketch) takeFrame(lines []line) []line {
	if isList(lines) || len(lines) < 3 {
		return lines
	}
	var inner []line
	walls := frameSides
	for i, l := range lines {
		vertical := pick(2*i < len(lines), Up, Down)
		squares := string(squaresOf(l.text))
		switch parts := border().FindStringSubmatch(l.text); {
		case loneMark().MatchString(l.text):
			k.setExit(vertical, l.text)
		case gridLine().MatchString(l.text):
		case parts != nil && len(squares) > 3 && (l.text[0] != '#' || strings.Count(l.text, "#")+2 >= len(squares)) && (vertical == Down || len(inner) <= 2):
			if l.text[0] == '#' {
				walls += "#"
			}
			// A frame that is drawn with spaces between its signs has no gap in them.
			if gap := parts[1]; strings.TrimSpace(gap) != "" || gap != "" && strings.Count(l.text, " ") == len(gap) {
				k.setExit(vertical, l.text)
			}
		case len(squares) > 3 && slices.ContainsFunc(columnNames, func(names string) bool { return strings.HasPrefix(names, squares) }):
		case len(inner) == 0 && i < 3 && len(lines) > 4 && sizeLine().MatchString(l.text):
		default:
			inner = append(inner, l)
		}
	}
	if len(inner) < 2 {
		return lines
	}
	inner = k.takeSides(withoutRowNumbers(inner), walls)
	if !slices.Equal(inner, lines) {
		*k = k.noted(say.New("rushhour.note_frame"))
	}
	return inner
}

// withoutRowNumbers removes a first column that counts up or down.
func withoutRowNumbers(lines []line) []line {
	var numbers []byte
	bare := slices.Clone(lines)
	for i, l := range lines {
		if parts := rowNumber().FindStringSubmatch(l.text); parts != nil {
			numbers, bare[i].text = append(numbers, parts[1][0]), l.text[len(parts[0]):]
		}
	}
	if len(numbers) > 3 && (strings.Contains("012345678", string(numbers)) || strings.Contains("876543210", string(numbers))) {
		return bare
	}
	return lines
}

// takeSides removes the frame's sides from the rows. The row with the exit has a
// mark, or lacks one side, or has one square too many: a K, or the gap itself.
func (k *sketch) takeSides(lines []line, walls string) []line {
	isWall := func(r rune) bool { return strings.ContainsRune(walls, r) }
	var rows, walled []int
	for i, l := range lines {
		if looksLikeRow(l.text) {
			rows = append(rows, i)
		}
		if runes := []rune(l.text); isWall(runes[0]) && isWall(runes[len(runes)-1]) {
			walled = append(walled, i)
		}
	}
	bare := slices.Clone(lines)
	sideOf := map[int]Direction{}
	for _, i := range rows {
		row := lines[i].text
		first, firstSize := utf8.DecodeRuneInString(row)
		last, _ := utf8.DecodeLastRuneInString(row)
		switch framed := 2*len(walled) > len(rows); {
		case rightMark().MatchString(row) || framed && !isWall(last):
			sideOf[i] = Right
		case leftMark().MatchString(row) || framed && !isWall(first):
			sideOf[i] = Left
		}
		row = leftMark().ReplaceAllString(withoutRightMark(row, len(squaresOf(lines[rows[0]].text))), "")
		if isWall(first) && len(row) > firstSize {
			row = row[firstSize:]
		}
		if last, size := utf8.DecodeLastRuneInString(row); isWall(last) && (sideOf[i] != Right || last != '#') && len(row) > size {
			row = row[:len(row)-size]
		}
		bare[i].text = cmp.Or(strings.TrimSpace(strings.ReplaceAll(row, "#", string(wallMark))), lines[i].text)
	}
	takeExtraSquare(bare, rows, sideOf)
	for lane, i := range rows {
		if side, ok := sideOf[i]; ok && len(sideOf) == 1 {
			k.setExit(side, lines[i].text)
			k.lane = pick(k.exit == side, lane, -1)
		}
	}
	return pick(len(sideOf) <= 1, bare, lines)
}

// withoutRightMark keeps the dashes before an arrowhead that are squares of the row.
func withoutRightMark(row string, width int) string {
	at := rightMark().FindStringIndex(row)
	if at == nil {
		return row
	}
	end := at[0]
	for row[end] == '-' && len(squaresOf(row[:end])) < width {
		end++
	}
	return row[:end]
}

func takeExtraSquare(lines []line, rows []int, sideOf map[int]Direction) {
	var grid []gridRow
	for _, i := range rows {
		grid = append(grid, gridRow{squares: squaresOf(lines[i].text)})
	}
	if len(grid) < 3 {
		return
	}
	width, letters := usualWidth(grid), lettersOf(grid)
	for n, i := range rows {
		squares := grid[n].squares
		if len(squares) != width+1 {
			continue
		}
		isMark := func(r rune) bool { return (r == 'K' || r == 'E') && len(letters[r]) == 1 }
		if sideOf[i] == Right && isEmpty(squares[width]) || isMark(squares[width]) {
			lines[i].text, sideOf[i] = string(squares[:width]), Right
		} else if sideOf[i] == Left && isEmpty(squares[0]) || isMark(squares[0]) {
			lines[i].text, sideOf[i] = string(squares[1:]), Left
		}
	}
}

func withoutMarks(row string) string {
	return leftMark().ReplaceAllString(rightMark().ReplaceAllString(row, ""), "")
}

// looksLikeRow tells a row, with whatever marks it has, from a title or talk.
func looksLikeRow(s string) bool {
	s = withoutMarks(s)
	known := func(w lexicon.Word) bool {
		return w.Sense != lexicon.Unknown && !w.Is(lexicon.Number|lexicon.Color) && (len(w.Text) > 3 || len(w.Text) == 3 && strings.Contains(s, " "+w.Text+" "))
	}
	return len(squaresOf(s)) > 2 && !proseWords().MatchString(s) && !slices.ContainsFunc(lexicon.Words(s), known)
}

var proseWords = text.Pattern(`\p{Ll}{3} \pL{2}`)
