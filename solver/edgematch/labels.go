package edgematch

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver/internal/text"
)

var (
	labelledSide = text.Pattern(`["']?(\pL+)["']?\s*[:=]\s*["']?([-+]?[\pL\pN][\pL\pN_/+-]*(?: (?i:head|tail))?)["']?`)
	braces       = text.Pattern(`\{[^{}]*\}`)
	// cardCall is a card in a program, perhaps with its name: p1 = Tile("p1", 1, 2, -3, -4)
	cardCall = text.Pattern(`(?i)^.*\b\w*(?:card|tile|piece|square)\w*\s*\(((?:[^(),]+,){3,4}[^(),]+)\)[\s),;]*$`)
	cardID   = text.Pattern(`^\s*"?\d{1,2}"?\s*[,;\t]((?:[^,;\t]*\pL[^,;\t]*(?:[,;\t]|$)){4})$`)
	fileSign = text.Pattern(`(?i)^[\s\[\]{},]*(?:["']?(?:cards|tiles|pieces)["']?\s*[:=][\s\[]*)?$`)
)

// bareCards takes away what a table, a file or a program puts around each card's
// sides. Its lines keep their numbers, unless one of them had several cards.
func bareCards(s string) string {
	if len(s) > text.MaxPuzzle {
		return s
	}
	cards := 0
	inBraces := braces().ReplaceAllStringFunc(s, func(object string) string {
		card, ok := inSideOrder(object)
		if !ok {
			return object
		}
		cards++
		return "\n" + card + "\n"
	})
	lines := strings.Split(inBraces, "\n")
	if cards > 0 {
		lines = slices.DeleteFunc(lines, fileSign().MatchString)
	}
	for i, line := range lines {
		if card, ok := inSideOrder(line); ok {
			lines[i] = card
		} else if call := cardCall().FindStringSubmatch(line); call != nil {
			lines[i] = withoutName(strings.Split(call[1], ","))
		} else if row := cardID().FindStringSubmatch(line); row != nil {
			lines[i] = row[1]
		}
	}
	return strings.Join(lines, "\n")
}

func withoutName(arguments []string) string {
	return strings.Join(arguments[len(arguments)-sides:], ",")
}

// inSideOrder reads a card whose sides are named: "N: AH, S: CT, E: BH, W: DT". It
// may have one more field, its name.
func inSideOrder(s string) (card string, ok bool) {
	if !strings.ContainsAny(s, ":=") {
		return "", false
	}
	fields := labelledSide().FindAllStringSubmatch(cardLabel().ReplaceAllString(s, ""), sides+2)
	fields = slices.DeleteFunc(fields, func(field []string) bool { return slices.Contains([]string{"id", "name"}, strings.ToLower(field[1])) })
	var labels []string
	for _, field := range fields {
		labels = append(labels, field[1])
	}
	order, ok := sideOrder(strings.Join(labels, ", "))
	if !ok || len(fields) != sides {
		return "", false
	}
	var ordered [sides]string
	for n, side := range order {
		ordered[side] = fields[n][2]
	}
	return strings.Join(ordered[:], ", "), true
}
