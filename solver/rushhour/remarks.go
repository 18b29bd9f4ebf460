package rushhour

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
)

// telling are the senses that may change a board if they are left unexplained.
const telling = sides | lexicon.Column

const sides = lexicon.Left | lexicon.Right | lexicon.Top | lexicon.Bottom

func exitNote(exit Direction) say.Text {
	switch exit {
	case Left:
		return say.New("rushhour.note_exit_left")
	case Up:
		return say.New("rushhour.note_exit_top")
	case Down:
		return say.New("rushhour.note_exit_bottom")
	}
	return say.New("rushhour.note_exit_right")
}

// setExit takes in one more word or mark about the exit.
func (k *sketch) setExit(exit Direction, said string) {
	switch {
	case k.exit == "":
		*k = k.noted(exitNote(exit))
		k.exit = exit
	case k.exit != exit:
		*k = k.doubting(reading.LeftOut(said, false))
	}
}

// takeRemarks follows lines such as "exit on the left" and "B is the red car",
// and returns the others.
func (k *sketch) takeRemarks(lines []line) []line {
	rest := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return len(lines) > 1 && k.takeRemark(l.text) })
	return pick(len(rest) > 0, rest, lines)
}

func (k *sketch) takeRemark(remark string) bool {
	words := lexicon.Words(remark)
	senses := lexicon.Senses(words)
	marked := senses&sides == 0 && withoutMarks(remark) != remark && looksLikeRow(remark) && len(squaresOf(withoutMarks(remark))) > 3
	if marked || strings.Count(remark, ".") > 3 || !strings.ContainsAny(remark, " :=") {
		return false // a row, or a whole board
	}
	red := slices.IndexFunc(words, func(w lexicon.Word) bool { return lexicon.SameColor(w.Text, "red") && len(w.Text) > 2 })
	mine := senses&lexicon.Car != 0 && slices.ContainsFunc(words, func(w lexicon.Word) bool { return strings.EqualFold(w.Text, "my") })
	if senses&(lexicon.Exit|lexicon.Target) == 0 && red < 0 && !mine || senses&lexicon.Not != 0 {
		return false
	}
	target := carNamedIn(words)
	exit, known := map[lexicon.Sense]Direction{lexicon.Left: Left, lexicon.Right: Right, lexicon.Top: Up, lexicon.Bottom: Down}[senses&sides]
	row := rowNamedIn(words)
	if known = known && senses&lexicon.Exit != 0; !known && target < 0 && (row == 0 || senses&lexicon.Exit == 0) {
		return false
	}
	if row > 0 {
		k.rowSaid, k.rowRemark = row, remark
	}
	if known {
		k.setExit(exit, remark)
	}
	var rest []lexicon.Word
	for i, w := range words {
		if i == target {
			k.target = string([]rune(w.Text)[:pick(w.Is(lexicon.Number), len(w.Text), 1)])
		} else if numbersRow := w.Is(lexicon.Number) && i > 0 && words[i-1].Is(lexicon.Row); !numbersRow && (!known || !w.Is(sides)) {
			rest = append(rest, w)
		}
	}
	if weight := lexicon.Weigh(rest, telling, false); weight != lexicon.Harmless {
		*k = k.doubting(reading.LeftOut(remark, false))
	}
	return true
}

// rowNamedIn returns 3 for "row 3" or "the third row", and else zero.
func rowNamedIn(words []lexicon.Word) int {
	for i := 1; i < len(words); i++ {
		if words[i-1].Is(lexicon.Row) && words[i].Is(lexicon.Number) || words[i-1].Is(lexicon.Ordinal) && words[i].Is(lexicon.Row) {
			return max(words[i-1].Value, words[i].Value)
		}
	}
	return 0
}

// carNamedIn returns which word is a car's name, as B is in "get B out" and
// "the red car is BB", or -1 unless there is just one.
func carNamedIn(words []lexicon.Word) int {
	found := -1
	for i, w := range words {
		afterNoun := i > 0 && (words[i-1].Is(lexicon.Car|lexicon.Target) || words[i-1].Text == "is")
		beforeVerb := i+1 < len(words) && (words[i+1].Text == "is" || words[i+1].Is(lexicon.Exit|lexicon.Target) || words[i+1].Start > w.End+1)
		first, _ := utf8.DecodeRuneInString(w.Text)
		switch {
		case w.Is(lexicon.Number):
			if !unicode.IsDigit(first) || !afterNoun && !beforeVerb || i > 0 && words[i-1].Is(lexicon.Level|lexicon.Row) {
				continue
			}
		case !unicode.IsLetter(first) || strings.Trim(w.Text, string(first)) != "":
			continue
		// "I" and "a" are words as well, and so are the ends of "it's" and "I'm".
		case (w.Sense != lexicon.Unknown || !unicode.IsUpper(first)) && !beforeVerb && (!afterNoun || w.Text == "a" || w.Text == "s"):
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

// skipping leaves out the lines that are not the board's, and doubts the board
// unless they are a plain title or small talk.
func (k sketch) skipping(all, board []line) sketch {
	if len(board) == len(all) {
		return k
	}
	k = k.noted(say.New("rushhour.note_skipped"))
	for _, l := range all {
		if slices.Contains(board, l) {
			continue
		}
		title := l.number < board[0].number
		weight := lexicon.Weigh(lexicon.Words(l.text), telling, title)
		if !title && weight == lexicon.Harmless && strings.Count(l.text, ".") > 3 {
			weight = lexicon.Strange // perhaps a row with a slip
		}
		if weight != lexicon.Harmless {
			k = k.doubting(reading.LeftOut(l.text, weight == lexicon.Strange))
		}
	}
	return k
}
