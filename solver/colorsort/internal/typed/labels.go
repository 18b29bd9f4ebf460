package typed

import (
	"slices"
	"strconv"
	"strings"
)

const (
	tubeNoun   = `(?:tube|bottle|flask|vial|glass|jar|column|col|stack)`
	labelsNote = "The numbers and labels in front of the tubes were left out."
)

var (
	tubeLabel = pattern(`(?i)^(?:` + tubeNoun + `\s*#?\d{1,2}\b\s*(?:[.):=,]|- )?|#\d{1,2}\b\s*(?:[.):]|- )?|` +
		`(?:t|\()?\d{1,2}\s*(?:[.):=]|- )|(?:` + tubeNoun + `\s+)?[a-z][:)](?:\s|$))`)
	titleLabel = pattern(`(?i)^(?:(?:level|lvl|stage|puzzle)\s*#?\d+\s*(?:[.:,;]|- |\s)|[^:;|*\[]{1,80}:\s)`)
	innerLabel = pattern(`(?i)[\s,;]+(` + tubeNoun + `\s*#?\d{1,2}\b|\d{1,2}[.):](?:\s|$))`)
	bareNumber = pattern(`^"?(\pL*) ?(\d{1,2})"?(?:\x{fe0f}?\x{20e3}|[.:)]?(?:[\s,;]|$))`)
	emptyLine  = pattern(`(?i)^(?:(?:\+|and|plus|with)\s*)?(?:(\d|an?|one|two|three|four)\s*[x×]?\s*)?(?:empty|empties)` +
		`(?:\s+(?:` + tubeNoun + `|one)e?s?)?(?:\s*[x×]\s*(\d))?$|^(\d)\s*[x×]\s*\*$|^\*\s*[x×]\s*(\d)$`)
	closingEmpties = pattern(`(?i)^(.*\S)\s+((?:\+|and|plus|with)\s*\w+\s+empt.*)$`)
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

func withoutLabels(pieces []string) (tubes []string, note string) {
	for i, piece := range pieces {
		label, rest, tube := cutLabel(piece)
		if tube && rest == "" && !inSequence(pieces, i) {
			tubes = append(tubes, piece)
			continue
		}
		if label != "" {
			note = labelsNote
		}
		if label != "" && !tube {
			_, rest, tube = cutLabel(rest) // a title, then perhaps the first tube's label
		}
		switch {
		case rest != "":
			tubes = append(tubes, rest)
		case tube:
			tubes = append(tubes, star)
		}
	}
	return tubes, note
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
		if rest == "" {
			rest = star
		}
		tubes = append(tubes, rest)
	}
	return tubes, len(tubes) > 1
}

// emptyTubes returns the count in a line such as "2 empty tubes", or zero.
func emptyTubes(line string) int {
	m := emptyLine().FindStringSubmatch(strings.Trim(line, "()[]\"',;. "))
	if m == nil {
		return 0
	}
	count := strings.ToLower(m[1] + m[2] + m[3] + m[4])
	if n, err := strconv.Atoi(count); err == nil {
		return n
	}
	return max(1, map[string]int{"two": 2, "three": 3, "four": 4}[count])
}

// spellOutEmpties gives each empty tube that is told in words a line of its own.
func spellOutEmpties(pieces []string) (tubes []string, note string) {
	for _, piece := range pieces {
		n := emptyTubes(piece)
		if n == 0 {
			tubes = append(tubes, piece)
			continue
		}
		note = blankNote(strings.Trim(piece, "()[]\"',;. "))
		for range n {
			tubes = append(tubes, star)
		}
	}
	return tubes, note
}

// breakBeforeEmpties moves a closing "and 2 empty tubes" to a line of its own.
func breakBeforeEmpties(lines []string) []string {
	last := len(lines) - 1
	if m := closingEmpties().FindStringSubmatch(lines[last]); m != nil && emptyTubes(m[2]) > 0 {
		return append(lines[:last:last], m[1], m[2])
	}
	return lines
}
