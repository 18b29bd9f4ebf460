package kinds

import (
	"errors"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// ErrNoPuzzle means that a text looks like no kind of puzzle at all, as small
// talk does. [Read] may wrap it, so test for it with [errors.Is].
var ErrNoPuzzle = errors.New("this does not look like a puzzle")

const (
	unmistakable = 100
	// tieMargin is how close two scores must be for neither to win.
	tieMargin = 20
)

// Read reads one puzzle from the raw bytes of a message or a file: UTF-8 or
// UTF-16, with any line endings, perhaps in a code fence. An empty kind detects
// the kind. It returns one reading, or several if the text is ambiguous and the
// writer must be asked, or else an error that leads to the fix.
func Read(text, kind string) ([]solver.Reading, error) {
	read := detect
	if kind != "" {
		k, ok := Lookup(kind)
		if !ok {
			return nil, unknownKind(kind)
		}
		read = k.Read
	}
	s, note, err := decode(text)
	if err != nil {
		return nil, err
	}
	readings, err := readMessage(s, read)
	if note != "" {
		for i := range readings {
			readings[i].Notes = append(readings[i].Notes, note)
		}
	}
	return readings, err
}

// readMessage reads what is in code fences or spans, if that is a puzzle, and
// else the whole message.
func readMessage(s string, read func(string) ([]solver.Reading, error)) ([]solver.Reading, error) {
	if len(s) > text.MaxPuzzle && split(s) == nil {
		return nil, text.ErrTooLong
	}
	if !strings.Contains(s, "`") && !strings.Contains(s, "~~~") || isCleanColorSort(s) {
		return read(s)
	}
	var readings []solver.Reading
	fault := ErrNoPuzzle
	for _, texts := range [][]string{fencedBlocks(s), codeSpans(s), {strings.ReplaceAll(s, "`", "")}} {
		for _, part := range texts {
			found, err := read(withRules(part, s))
			if err != nil && errors.Is(fault, ErrNoPuzzle) {
				fault = err
			}
			for _, r := range found {
				same := func(old solver.Reading) bool { return old.Puzzle.String() == r.Puzzle.String() }
				if !slices.ContainsFunc(readings, same) {
					readings = append(readings, r)
				}
			}
		}
		if len(readings) > 0 {
			return readings, nil
		}
	}
	return nil, fault
}

// withRules carries a message's request for ball rules into a part of it.
func withRules(part, message string) string {
	const ball = "rules: ball"
	if strings.Contains(strings.ToLower(message), ball) && !strings.Contains(strings.ToLower(part), "rules:") {
		return ball + "\n" + part
	}
	return part
}

func isCleanColorSort(s string) bool {
	_, err := colorsort.Parse(s)
	return err == nil
}

// A candidate is what one kind makes of a text.
type candidate struct {
	score    int
	readings []solver.Reading
	err      error
	// clean marks a board in colour sort's clean format, where any word is a
	// colour. It is never dropped for looking like another kind.
	clean bool
}

// detect keeps the valid readings whose scores tie with the best valid one. If
// an invalid kind scores clearly higher, its error is the answer: a broken
// Sokoban level that happens to add up as tubes is still a broken level.
func detect(s string) ([]solver.Reading, error) {
	var valid []candidate
	var best int
	fault := candidate{err: ErrNoPuzzle}
	for i, k := range All() {
		c := candidate{score: k.Score(s), clean: i == 0 && isCleanColorSort(s)}
		if c.score == 0 {
			continue
		}
		c.readings, c.err = k.Read(s)
		switch {
		case c.clean && c.score >= unmistakable:
			return c.readings, c.err
		case c.err == nil:
			valid, best = append(valid, c), max(best, c.score)
		case c.score > fault.score:
			fault = c
		}
	}
	if len(valid) == 0 || fault.score >= best+tieMargin && !valid[0].clean {
		return nil, fault.err
	}
	slices.SortStableFunc(valid, func(a, b candidate) int { return b.score - a.score })
	var readings []solver.Reading
	for _, c := range valid {
		if c.clean || c.score >= best-tieMargin {
			readings = append(readings, c.readings...)
		}
	}
	return readings, nil
}
