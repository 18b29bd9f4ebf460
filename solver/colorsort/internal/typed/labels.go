package typed

import (
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const tubeNoun = `(?:tube|bottle|flask|vial|glass|jar|column|col|stack)`

var labelsNote = say.New("typed.labels")

var (
	tubeLabel = text.Pattern(`(?i)^(?:` + tubeNoun + `\s*#?\d{1,2}\b\s*(?:[.):=,]|- )?|#\d{1,2}\b\s*(?:[.):]|- )?|` +
		`(?:t|\()?\d{1,2}\s*(?:[.):=]|- )|(?:` + tubeNoun + `\s+)?[a-z][:)](?:\s|$)|` + tubeNoun + `\s+[a-z]\s*(?:=|- ))`)
	titleLabel = text.Pattern(`(?i)^(?:(?:level|lvl|stage|puzzle)\s*#?\d+\s*(?:[.:,;=]|- |\s)|[^:;|*\[]{1,80}:\s|\pL\w{2,40}\s*=\s*["'])`)
	innerLabel = text.Pattern(`(?i)[\s,;]+(` + tubeNoun + `\s*#?\d{1,2}\b|\d{1,2}[.):](?:\s|$))`)
	bareNumber = text.Pattern(`^"?(\pL*) ?(\d{1,2})"?(?:\x{fe0f}?\x{20e3}|[.:)]?(?:[\s,;]|$))`)
)

// cutLabel splits off what stands in front of a tube's colours. With tube set
// the label names a tube, which is empty if nothing follows.
func cutLabel(line string) (label, rest string, tube bool) {
	if label = tubeLabel().FindString(line); label != "" {
		return label, strings.TrimSpace(line[len(label):]), true
	}
	label = titleLabel().FindString(line)
	return label, strings.TrimSpace(line[len(label):]), false
}

// withoutLabels leaves out what stands in front of the tubes. A label that is
// more than a tube's number becomes an aside.
func withoutLabels(pieces []string) (tubes []string, t trail) {
	var numbers []int
	allLabelled := len(pieces) > 1 && !slices.ContainsFunc(pieces, func(piece string) bool {
		label, _, _ := cutLabel(piece + " ")
		return label == ""
	})
	for i, piece := range pieces {
		label, rest, tube := cutLabel(piece)
		if tube && rest == "" && !inSequence(pieces, i) {
			tubes = append(tubes, piece)
			continue
		}
		if label != "" {
			t = t.noted(labelsNote)
		}
		if label != "" && !tube {
			t = t.leaving(aside{label, pick(rest != "" && !allLabelled, oddLabel, labelPlace(i))})
			label, rest, tube = cutLabel(rest) // a title, then perhaps the first tube's label
			if !tube {
				rest = strings.TrimSpace(label + rest)
			}
		}
		if tube && strings.ContainsAny(label, "0123456789") {
			numbers = append(numbers, numberIn(label))
		}
		switch {
		case tube && withoutTags(rest) == "":
			tubes = append(tubes, star+rest)
		case rest != "":
			tubes = append(tubes, rest)
		}
	}
	// The numbers may start again, in a second row or in a Markdown list.
	for i := 1; i < len(numbers); i++ {
		if numbers[i] != numbers[i-1]+1 && numbers[i] != numbers[0] {
			return tubes, t.doubting(reading.Doubt{Text: say.New("typed.doubt_numbering", "Before", numbers[i-1], "After", numbers[i])})
		}
	}
	return tubes, t
}

func labelPlace(piece int) place {
	if piece == 0 {
		return above
	}
	return beside
}

// closeDashLabels makes an empty tube of "Tube 5 -" where other labels end in a
// dash too, so that it is not taken for a mark.
func closeDashLabels(pieces []string) []string {
	dashed := func(piece string) bool { return strings.HasSuffix(tubeLabel().FindString(piece), "- ") }
	if !slices.ContainsFunc(pieces, dashed) {
		return pieces
	}
	pieces = slices.Clone(pieces)
	for i, piece := range pieces {
		if !dashed(piece) && dashed(piece+" ") {
			pieces[i] += " " + star
		}
	}
	return pieces
}

// inSequence reports whether the label of piece i counts up with a neighbour's.
// If not, a lone "#42" is the level's number and no empty tube.
func inSequence(pieces []string, i int) bool {
	first := max(i-1, 0)
	if first+1 >= len(pieces) {
		return false
	}
	before, _, tubeBefore := cutLabel(pieces[first])
	after, _, tubeAfter := cutLabel(pieces[first+1])
	return tubeBefore && tubeAfter && (numberIn(before) < numberIn(after) || numberIn(after) == 0)
}

// numberIn returns zero for a label that is a letter.
func numberIn(label string) int {
	n, _ := strconv.Atoi(strings.TrimFunc(label, func(r rune) bool { return r < '0' || r > '9' }))
	return n
}

// withoutNumbers removes a first column that counts the tubes from 0 or 1,
// perhaps after the same word each time.
func withoutNumbers(pieces []string) (tubes []string, ok bool) {
	first, word := 1, ""
	for i, piece := range pieces {
		m := bareNumber().FindStringSubmatch(piece)
		if m == nil {
			return nil, false
		}
		n := numberIn(m[2])
		if i == 0 {
			first, word = min(n, 1), m[1]
		}
		if n != first+i || !strings.EqualFold(m[1], word) {
			return nil, false
		}
		rest := strings.TrimPrefix(strings.TrimLeft(piece[len(m[0]):], ",; \t"), "- ")
		if withoutTags(rest) == "" {
			rest = star + rest
		}
		tubes = append(tubes, rest)
	}
	return tubes, len(tubes) > 1
}
