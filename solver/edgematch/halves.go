package edgematch

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// Other sets and solvers tell a picture's halves apart in other ways: "cat/top"
// and "cat/bottom", "1a" and "1b", "A" and "a", "3" and "-3".

// halfPairs are the known names of the halves, the head first.
const halfPairs = "head/tail h/t top/bottom front/back front/rear upper/lower up/down left/right head/body head/feet head/legs head/foot head/back head/butt " +
	"face/tail face/body front/tail top/tail in/out plus/minus male/female a/b 1/2 0/1 t/b f/b l/r u/d u/l h/b h/f +/- /- /' /~ /! " +
	"kopf/schwanz oben/unten vorne/hinten cabeza/cola cabeça/cauda tête/queue haut/bas голова/хвост верх/низ"

// A cut parts a side into its colour and its half.
type cut func(side string) (color, half string)

var (
	halfLast  = text.Pattern(`^(.*[\pL\pN])[-_/.: ]+([\pL\pN]+)$|^(.*[\p{Ll}\pN])(\p{Lu}\pL*)$|^(.*\pN)(\pL+)$|^(.+)([\pL\pN])$`)
	halfFirst = text.Pattern(`^([\pL\pN]+)[-_/.: ]+(.+)$|^([\pL\pN])(.+)$`)
	signed    = text.Pattern(`^([-+~!]?)([\pL\pN]+)([-+']?)$`)
	cardLabel = text.Pattern(`(?i)^\s*(?:(?:card|tile|piece)\s*#?\d{1,2}\s*[.):=]?|#?\d{1,2}[.):])\s+`)
)

func groupsOf(form *regexp.Regexp, side string) (first, second string) {
	match := form.FindStringSubmatch(side)
	for i := 1; i+1 < len(match); i += 2 {
		if match[i] != "" {
			return strings.ToLower(match[i]), strings.ToLower(match[i+1])
		}
	}
	return "", ""
}

var cuts = []cut{
	func(side string) (color, half string) {
		match := signed().FindStringSubmatch(side)
		if match == nil {
			return "", ""
		}
		return strings.ToLower(match[2]), match[1] + match[3]
	},
	func(side string) (color, half string) { return groupsOf(halfLast(), side) },
	func(side string) (color, half string) {
		half, color = groupsOf(halfFirst(), side)
		return color, half
	},
}

// byCase takes a capital as the head of the letter in lower case.
func byCase(side string) (color, half string) {
	color = strings.ToLower(side)
	switch {
	case side == strings.ToUpper(side) && side != color:
		return color, "upper"
	case side == color && side != strings.ToUpper(side):
		return color, "lower"
	}
	return "", ""
}

// sidesIn returns the sides of the whole cards that a line holds, or nil. A
// number before or after a single card is its ID.
func sidesIn(line string) []string {
	line = strings.ReplaceAll(cardLabel().ReplaceAllString(line, ""), "−", "-")
	fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;|\t[](){}", r) })
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
		if quoted := strings.Trim(fields[i], `"'`); len(quoted) == len(fields[i])-2 {
			fields[i] = quoted
		}
	}
	fields = slices.DeleteFunc(fields, func(field string) bool { return strings.Trim(field, ": ") == "" })
	words := strings.Fields(strings.Join(fields, " "))
	var paired, letters []string
	for pair := range slices.Chunk(words, 2) {
		paired = append(paired, strings.Join(pair, " "))
	}
	for _, word := range words {
		if utf8.RuneCountInString(word) != sides || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
			letters = nil
			break
		}
		letters = append(letters, strings.Split(word, "")...)
	}
	if len(words) != 2*sides || !strings.Contains("/"+strings.ReplaceAll(halfPairs, " ", "/")+"/", "/"+strings.ToLower(words[1])+"/") || len(words[1]) < 2 {
		paired = nil
	}
	for _, found := range [][]string{letters, fields, paired, words} {
		if id := slices.IndexFunc(found, func(word string) bool { return strings.Trim(word, "0123456789") == "" }); (id == 0 || id == sides) && len(found) == sides+1 {
			found = slices.Delete(slices.Clone(found), id, id+1)
		}
		if len(found) > 0 && len(found)%sides == 0 {
			return found
		}
	}
	return nil
}

// readHalves reads cards whose halves are not called head and tail. It returns
// the lines that hold no cards too.
func readHalves(lines []string) (r solver.Reading, prose []aside, ok bool) {
	var all []string
	for _, line := range lines {
		_, isHeader := sideOrder(line)
		found := sidesIn(line)
		if found != nil && !isHeader && !isTalk(line) {
			all = append(all, found...)
		} else if strings.TrimSpace(line) != "" {
			prose = append(prose, aside{line, all == nil})
		}
	}
	if _, err := gridSize(len(all) / sides); err != nil {
		return r, nil, false
	}
	var guess solver.Reading
	for i, cut := range append(slices.Clone(cuts), byCase) {
		colors, halves, ok := cutAll(all, cut)
		if !ok {
			continue
		}
		pair := slices.Compact(slices.Sorted(slices.Values(halves)))
		isPair := func(head, tail string) bool { return slices.Contains(strings.Fields(halfPairs), head+"/"+tail) }
		if isPair(pair[1], pair[0]) {
			slices.Reverse(pair)
		}
		set, err := Parse(standardText(colors, halves, pair[0]))
		if err != nil || slices.Contains([]string{"h/t", "head/tail"}, pair[0]+"/"+pair[1]) && allEndIn(all, halves) {
			return r, nil, false
		}
		note := say.New("edgematch.note_halves", "Head", text.Quote(all[slices.Index(halves, pair[0])]), "Tail", text.Quote(all[slices.Index(halves, pair[1])]))
		if isPair(pair[0], pair[1]) {
			return reading.New(set, note), prose, true
		}
		if guess.Puzzle == nil && i > 0 {
			guess = reading.Doubted(reading.New(set, note), reading.Doubt{Text: say.New("edgematch.doubt_halves")})
		}
	}
	return guess, prose, guess.Puzzle != nil
}

// allEndIn reports whether each side has its half last, as the format does.
func allEndIn(all, halves []string) bool {
	for i, side := range all {
		if !strings.HasSuffix(strings.ToLower(side), halves[i]) {
			return false
		}
	}
	return true
}

// cutAll succeeds if there are just two halves, and most sides have a partner.
func cutAll(all []string, cut cut) (colors, halves []string, ok bool) {
	seen := map[string][]string{}
	for _, side := range all {
		color, half := cut(side)
		if color == "" {
			return nil, nil, false
		}
		colors, halves = append(colors, color), append(halves, half)
		if !slices.Contains(seen[color], half) {
			seen[color] = append(seen[color], half)
		}
	}
	partnered := 0
	for _, color := range colors {
		partnered += len(seen[color]) - 1
	}
	return colors, halves, len(slices.Compact(slices.Sorted(slices.Values(halves)))) == 2 && 2*partnered > len(all)
}

func standardText(colors, halves []string, head string) string {
	var s strings.Builder
	for i, color := range colors {
		end := "tail"
		if halves[i] == head {
			end = "head"
		}
		if utf8.RuneCountInString(color) == 1 {
			s.WriteString(strings.ToUpper(color + end[:1]))
		} else {
			s.WriteString(strings.Join(strings.Fields(color), "-") + "-" + end)
		}
		s.WriteByte(",,,\n"[i%sides])
	}
	return s.String()
}
