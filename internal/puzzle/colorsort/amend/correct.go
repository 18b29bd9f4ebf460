package amend

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	// longestCorrection is in bytes, and has room for a few tubes in any language.
	longestCorrection = 1000
	// maxMeanings bounds the ways in which several unsure lines combine.
	maxMeanings = 4
)

// Correct applies what a person typed to d, a correction a line:
//
//	Tube 3 is red blue blue green
//	tube 9, second from the top: brown
//	tube 3 has a red curtain
//	remove tube 5
//	add 2 empty tubes
//
// It returns one draft, which need not be valid, or several if the words have
// several meanings, as "frozen" has. It returns nothing and no error if the text
// is no correction. A whole board with numbered tubes also reads as one, so try
// it as a board first.
func Correct(d colorsort.Draft, text string) ([]colorsort.Draft, error) {
	if len(text) > longestCorrection {
		return nil, nil
	}
	drafts, corrected, unclear := []colorsort.Draft{d}, false, ""
	for line := range strings.FieldsFuncSeq(strings.ReplaceAll(text, " / ", "\n"), func(r rune) bool { return r == '\n' || r == ';' }) {
		var next []colorsort.Draft
		for _, d := range drafts {
			meanings, err := correctLine(d, line)
			if err != nil {
				return nil, err
			}
			next = append(next, meanings...)
		}
		if len(next) > 0 {
			drafts, corrected = next[:min(len(next), maxMeanings)], true
		} else if lexicon.Weigh(lexicon.Words(line), tubetalk.Telling, false) != lexicon.Harmless {
			unclear = cmp.Or(unclear, line)
		}
	}
	switch {
	case !corrected:
		return nil, nil
	case unclear != "":
		return nil, errUnclear(unclear)
	}
	return drafts, nil
}

func errUnclear(line string) error {
	return say.Error("amend.unclear", "Line", fmt.Sprintf("%.60q", strings.TrimSpace(line)))
}

func correctLine(d colorsort.Draft, line string) ([]colorsort.Draft, error) {
	if o, ok := tubetalk.ReadObstacle(line, boardOf(d)); ok && len(o.Tubes) > 0 && !strings.Contains(line, "[") {
		return withObstacle(d, o)
	}
	n, rest := cutTube(line, len(d.Tubes))
	if n == 0 {
		return withFacts(d, tubetalk.Read(line)), nil
	}
	senses := lexicon.Senses(lexicon.Words(rest))
	if n > len(d.Tubes)+1 || n > len(d.Tubes) && senses&(lexicon.Remove|lexicon.Not) != 0 {
		return nil, errNoTube(d, n)
	}
	d, t := clone(d), n-1
	if t == len(d.Tubes) {
		d.Tubes = append(d.Tubes, colorsort.Tube{})
	}
	var err error
	changed := true
	switch {
	case senses&(lexicon.Remove|lexicon.Not) != 0 && senses&(lexicon.Closed|lexicon.Frozen|lexicon.FillOnly|lexicon.Only) != 0:
		d.Tubes[t].Barrier = colorsort.Barrier{}
	case senses&lexicon.Remove != 0 && senses&^(lexicon.Remove|lexicon.Filler|lexicon.Talk|lexicon.Stop|lexicon.From) == 0:
		d = WithoutTube(d, t)
	default:
		if changed, err = setCell(d, t, rest); !changed && err == nil {
			changed, err = setTube(d, t, rest)
		}
	}
	if !changed || err != nil {
		return nil, err
	}
	return []colorsort.Draft{d}, nil
}

func errNoTube(d colorsort.Draft, n int) error {
	return say.Error("amend.no_tube", "Tube", n, "Last", len(d.Tubes))
}

func boardOf(d colorsort.Draft) (board tubetalk.Board) {
	for _, tube := range d.Tubes {
		board = append(board, tube.Colors)
	}
	return board
}

var numberLabel = regexp.MustCompile(`(?i)^\s*(?:[#t]\s*(\d{1,2})\b|(\d{1,2})\s*(?:[.):=]|is\b))`)

// cutTube finds "tube 3", "the third tube", "the last tube" or a leading "3:", and
// returns that number, or zero, and the text around it.
func cutTube(line string, last int) (n int, rest string) {
	words := lexicon.Words(line)
	for i := 0; i+1 < len(words); i++ {
		first, second := words[i], words[i+1]
		if first.Is(lexicon.Tube) && second.Is(lexicon.Number) {
			return second.Value, line[:first.Start] + line[second.End:]
		}
		if first.Is(lexicon.Ordinal) && second.Is(lexicon.Tube) {
			return first.Value, line[:first.Start] + line[second.End:]
		}
		if first.Is(lexicon.Last) && second.Is(lexicon.Tube) {
			return last, line[:first.Start] + line[second.End:]
		}
	}
	if m := numberLabel.FindStringSubmatch(line); m != nil {
		n, _ = strconv.Atoi(m[1] + m[2]) // one of them has at most two digits
		return n, line[len(m[0]):]
	}
	return 0, ""
}

func withObstacle(d colorsort.Draft, o tubetalk.Obstacle) (drafts []colorsort.Draft, err error) {
	for _, bracket := range o.Brackets {
		said, ok := parseTube("* " + bracket)
		if !ok {
			return nil, errUnclear(bracket)
		}
		next := clone(d)
		for _, n := range o.Tubes {
			switch {
			case n < 1 || n > len(d.Tubes):
				return nil, errNoTube(d, n)
			case o.Endless && len(d.Tubes[n-1].Colors) > 0:
				return nil, say.Error("amend.what_opens", "Tube", n)
			case said.Size != 0 && said.Size < len(d.Tubes[n-1].Colors):
				return nil, say.Error("amend.too_many_cells", "Tube", n, "Size", said.Size)
			}
			takeBrackets(&next.Tubes[n-1], said)
		}
		drafts = append(drafts, next)
	}
	return drafts, nil
}

// takeBrackets gives a tube the size and the barrier that were said, if any.
func takeBrackets(tube *colorsort.Tube, said colorsort.Tube) {
	tube.Size = cmp.Or(said.Size, tube.Size)
	if !said.Barrier.IsZero() {
		tube.Barrier = said.Barrier
	}
}

// withFacts follows "add an empty tube" and "ball rules".
func withFacts(d colorsort.Draft, f tubetalk.Facts) []colorsort.Draft {
	adds := f.Empties.Extra && f.Empties.Count > 0
	if !adds && f.Rules == "" || f.Order != tubetalk.Unsaid || lexicon.Weigh(f.Rest, tubetalk.Telling, false) != lexicon.Harmless {
		return nil
	}
	d = clone(d)
	d.Rules = cmp.Or(colorsort.Rules(f.Rules), d.Rules)
	if adds {
		d.Tubes = append(d.Tubes, make([]colorsort.Tube, f.Empties.Count)...)
	}
	return []colorsort.Draft{d}
}
