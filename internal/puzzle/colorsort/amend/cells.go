package amend

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// pointing are the senses of the words that pick one cell of a tube.
const pointing = lexicon.Top | lexicon.Bottom | lexicon.Ordinal | lexicon.Last | lexicon.Height

// setCell follows "second from the top is brown", "bottom: red" or "cell 2 is ?".
// It reports false if the words are not of that form.
func setCell(d colorsort.Draft, t int, rest string) (bool, error) {
	words := lexicon.Words(rest)
	nth, end := 1, -1
	for i, w := range words {
		if w.Is(lexicon.Ordinal) || w.Is(lexicon.Number) && i > 0 && words[i-1].Is(lexicon.Height) {
			nth = w.Value
		} else if !w.Is(pointing) {
			continue
		}
		end = w.End
	}
	if end < 0 || lexicon.Senses(lexicon.Words(rest[:end]))&(lexicon.Color|lexicon.Not) != 0 {
		return false, nil
	}
	// "is brown, not red" says what it was as well.
	said := rest[end:]
	if i := slices.IndexFunc(words, func(w lexicon.Word) bool { return w.Is(lexicon.Not) }); i >= 0 {
		said = rest[end:words[i].Start]
	}
	cells, err := readCells(boardOf(d), said)
	if len(cells) != 1 || cells[0] == free {
		return false, err
	}
	tube, i := &d.Tubes[t], nth-1
	if lexicon.Senses(words)&(lexicon.Bottom|lexicon.Last) != 0 {
		i = len(tube.Colors) - nth
	}
	if i < 0 || i >= len(tube.Colors) {
		return false, say.Error("amend.no_cell", "Tube", t+1)
	}
	Splice(tube, i, i+1, cells[0])
	return true, nil
}

const free = "*"

var bracket = regexp.MustCompile(`\[[^\[\]]*\]`)

// setTube follows "is red blue blue green". The tube keeps its obstacles unless
// brackets give others. It reports false if the words name no cell.
func setTube(d colorsort.Draft, t int, rest string) (bool, error) {
	brackets := strings.Join(bracket.FindAllString(rest, -1), " ")
	rest = bracket.ReplaceAllString(rest, " ")
	cells, err := readCells(boardOf(d), rest)
	if err != nil || len(cells) == 0 && brackets == "" {
		return false, err
	}
	var talk []string
	for _, w := range lexicon.Words(rest) {
		if w.Is(pointing | lexicon.From | lexicon.To | lexicon.Not | tubetalk.Obstacles) {
			talk = append(talk, w.Text)
		}
	}
	facts := tubetalk.Read(strings.Join(talk, " "))
	if facts.Order == tubetalk.BottomFirst {
		slices.Reverse(cells)
	}
	said, ok := parseTube(free + " " + strings.Join(cells, " ") + " " + brackets)
	if left := lexicon.Senses(facts.Rest); !ok || left&(lexicon.Top|lexicon.Bottom|lexicon.Not|tubetalk.Obstacles) != 0 ||
		strings.Contains(strings.Join(said.Colors, ""), "[") {
		return false, errUnclear(rest + brackets)
	}
	tube := &d.Tubes[t]
	takeBrackets(tube, said)
	if len(cells) > 0 {
		tube.Colors, tube.Covered, tube.Mark = said.Colors, said.Covered, cmp.Or(said.Mark, tube.Mark)
	}
	if len(tube.Colors) > size(d, t) {
		return false, say.Error("amend.too_many_cells", "Tube", t+1, "Size", size(d, t))
	}
	return true, nil
}

// readCells returns the words of the clean format that s lists, under the
// board's own names. A word that means nothing is an error only among cells.
func readCells(board tubetalk.Board, s string) (cells []string, err error) {
	fields := strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,:=.!"()`, r) })
	times, unknown := 1, ""
	for i := 0; i < len(fields); i++ {
		word := fields[i]
		if i+1 < len(fields) && isShaded(word, fields[i+1]) {
			i++
			word += "-" + fields[i]
		}
		words := lexicon.Words(word)
		found := cellsIn(board, word)
		switch {
		case found != nil:
			cells, times = append(cells, slices.Repeat(found, times)...), 1
		case len(words) == 1 && words[0].Is(lexicon.Number) && words[0].Value <= 16:
			times = words[0].Value
		case lexicon.Senses(words) == lexicon.Unknown && !lexicon.Means(word, ^lexicon.Unknown):
			unknown = cmp.Or(unknown, word)
		}
	}
	if len(cells) > 0 && unknown != "" {
		var names []say.Text
		for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(board...)))) {
			names = append(names, puzzle.SayColor(name, colorsOf(board)))
		}
		return nil, say.Error("amend.unknown_color", "Word", fmt.Sprintf("%.40q", unknown), "Colors", say.All(names...))
	}
	return cells, nil
}

// colorsOf returns the colour of each cell that has a known one.
func colorsOf(board tubetalk.Board) []string {
	return slices.DeleteFunc(slices.Concat(board...), func(name string) bool { return name == colorsort.Hidden })
}

func isShaded(first, second string) bool {
	_, ok := lexicon.HueOf(first + second)
	return ok && (lexicon.Means(first, lexicon.Light|lexicon.Dark) || lexicon.Means(second, lexicon.Light|lexicon.Dark))
}

// cellsIn returns the one cell that a word names, or those of "rbbg", or nil.
func cellsIn(board tubetalk.Board, word string) []string {
	names := slices.Concat(board...)
	_, isColor := lexicon.HueOf(word)
	switch {
	case slices.Contains(names, word) || slices.Contains([]string{free, colorsort.Hidden, "+", "-"}, word):
		return []string{word}
	case lexicon.Means(word, lexicon.Empty):
		return []string{free}
	case lexicon.Means(word, lexicon.Hidden):
		return []string{colorsort.Hidden}
	case !isColor && utf8.RuneCountInString(word) > 1 && lexicon.Means(word, ^lexicon.Unknown):
		return nil
	}
	if letters := strings.Split(word, ""); !isColor && len(letters) > 1 && !slices.ContainsFunc(letters, func(letter string) bool {
		return letter != free && letter != colorsort.Hidden && !slices.Contains(names, letter)
	}) && (letters[0] != colorsort.Hidden || len(letters) > 2) {
		return letters
	}
	bare, covered := strings.CutPrefix(word, colorsort.Hidden)
	name, ok := board.ColorNamed(bare)
	if own := puzzle.OwnColor(bare, colorsOf(board)); slices.Contains(names, own) || own != "" && !ok {
		name, ok = own, true
	}
	if _, isColor = lexicon.HueOf(bare); !ok && !isColor {
		return nil
	}
	if !ok {
		name = strings.ToLower(bare)
	}
	if covered {
		name = colorsort.Hidden + name
	}
	return []string{name}
}
