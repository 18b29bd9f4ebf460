package sokoban

import (
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// The symbols that a row may hold, and the standard one that each stands for.
// The letters are those of the .sok format.
const (
	symbols  = "#$.*@+-_ bBpP"
	standard = "#$.*@+---$*@+"
)

var errTooLarge = say.Error("sokoban.expands_too_far", "Limit", maxSide)

// expandRows undoes run-length coding and returns rows of standard symbols.
func expandRows(lines []string) ([]string, error) {
	var e expander
	for _, line := range lines {
		line = strings.TrimRight(line, " \t")
		if line == "" && len(e.out) == 0 {
			continue
		}
		// A bar at the end of a line ends the same row as the line break.
		for _, r := range strings.TrimSuffix(line, "|") + "|" {
			if err := e.add(r); err != nil {
				return nil, err
			}
		}
		if len(e.groups) > 0 {
			return nil, say.Error("sokoban.open_bracket", "Spot", e.spot(e.groups[0].start))
		}
	}
	return strings.Split(string(e.out), "|"), nil
}

type expander struct {
	out    []byte
	repeat int // the count being read, or 0
	groups []group
}

// A group is an open bracket.
type group struct{ start, repeat int }

func (e *expander) add(r rune) error {
	if r >= '0' && r <= '9' {
		if e.repeat = e.repeat*10 + int(r-'0'); e.repeat == 0 {
			return say.Error("sokoban.count_zero", "Spot", e.spot(len(e.out)))
		}
		if e.repeat > text.MaxPuzzle {
			return errTooLarge
		}
		return nil
	}
	repeat, start := e.repeat, len(e.out)
	e.repeat = 0
	switch i := strings.IndexRune(symbols, r); {
	case i >= 0:
		e.out = append(e.out, standard[i])
	case r == '(':
		e.groups = append(e.groups, group{start, repeat})
		return nil
	case repeat > 0 && (r == '|' || r == ')'):
		return say.Error("sokoban.count_alone", "Spot", e.spot(start))
	case r == '|':
		e.out = append(e.out, '|')
	case r == ')' && len(e.groups) > 0:
		last := e.groups[len(e.groups)-1]
		e.groups = e.groups[:len(e.groups)-1]
		start, repeat = last.start, last.repeat
	case r == '\t':
		return say.Error("sokoban.tab", "Spot", e.spot(start))
	default:
		return say.Error("sokoban.wrong_symbol", "Symbol", strconv.QuoteRune(r), "Spot", e.spot(start))
	}
	unit := e.out[start:]
	if int64(start)+int64(len(unit))*int64(max(repeat, 1)) > text.MaxPuzzle {
		return errTooLarge
	}
	for ; repeat > 1 && len(unit) > 0; repeat-- {
		e.out = append(e.out, unit...)
	}
	return nil
}

func (e *expander) spot(offset int) say.Text {
	before := string(e.out[:offset])
	return spot{offset - strings.LastIndexByte(before, '|') - 1, strings.Count(before, "|")}.text()
}
