package rushhour

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// carLetters name the cars of a grid that has none of its own. X is kept for the
// target, and o and x mean something else.
const carLetters = "BCDEFGHIJKLMNQSTUVWYZbcdefghijklmnqstuvwyz"

var wholeNumber = text.Pattern(`^-?\d{1,3}$`)

// relettered reads a grid whose squares are no single letters: numbers of two
// digits, or coloured emoji. It returns the letter that each name became. Cars 1
// to 9 keep their digits, and a red one is X.
func relettered(lines []line) (rows []gridRow, names map[string]string, ok bool) {
	var grid [][]string
	numbers, emoji := false, false
	for _, l := range lines {
		row := strings.FieldsFunc(l.text, func(r rune) bool { return isGap(r) || strings.ContainsRune("|[]{}", r) })
		if first, _ := utf8.DecodeRuneInString(l.text); unicode.Is(unicode.So, first) {
			row, emoji = strings.Split(strings.ReplaceAll(strings.Join(row, ""), "\ufe0f", ""), ""), true
		} else if slices.ContainsFunc(row, func(word string) bool {
			return !wholeNumber().MatchString(word) && len(word) > 1 && strings.Trim(word, ".-_") != ""
		}) {
			return nil, nil, false
		}
		if len(row) < 3 || len(row) > maxSize {
			return nil, nil, false
		}
		numbers = numbers || slices.ContainsFunc(row, func(word string) bool { return len(word) > 1 && wholeNumber().MatchString(word) })
		grid = append(grid, row)
	}
	if !numbers && !emoji || len(grid) < 3 {
		return nil, nil, false
	}
	all := slices.Concat(grid...)
	// Where -1 is an empty square, the cars count from 0. Where it is rare, it is a wall.
	minusIsEmpty := count(all, "-1") > count(all, "0")
	names = map[string]string{}
	free := strings.Split(carLetters, "")
	free = slices.DeleteFunc(free, func(letter string) bool { return slices.Contains(all, letter) })
	for i, row := range grid {
		rows = append(rows, gridRow{line: lines[i].number})
		for _, word := range row {
			if names[word] == "" {
				if names[word] = fixedLetter(word, minusIsEmpty); names[word] == "" && len(free) > 0 {
					names[word], free = free[0], free[1:]
				}
			}
			rows[i].squares = append(rows[i].squares, []rune(cmp.Or(names[word], "?"))[0])
		}
	}
	return rows, names, true
}

func count(words []string, word string) int {
	return len(words) - len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == word }))
}

// fixedLetter returns the letter of a square that is not just any car.
func fixedLetter(word string, minusIsEmpty bool) string {
	n, err := strconv.Atoi(word)
	switch {
	case err != nil && (strings.Trim(word, ".-_") == "" || strings.Contains("⬜⬛⚪⚫◻◼▫▪", word)):
		return string(emptyMark)
	case word == "🧱" || n < 0 && !minusIsEmpty:
		return string(wallMark)
	case err != nil && len(word) == 1:
		return word
	case err != nil:
		return pick(lexicon.SameColor(word, "red"), "X", "")
	case n == 0 && minusIsEmpty:
		return "A"
	case n <= 0:
		return string(emptyMark)
	}
	return pick(n <= 9, strconv.Itoa(n), "")
}
