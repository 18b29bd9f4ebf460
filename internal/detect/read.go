package detect

import (
	"errors"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// ErrNoPuzzle means that a text looks like no kind of puzzle at all, as small
// talk does. [Kinds.Read] may wrap it, so test for it with [errors.Is].
var ErrNoPuzzle = say.Error("text.no_puzzle")

const (
	unmistakable = 100
	// tieMargin is how close two scores must be for neither to win.
	tieMargin = 20
)

// Read reads one puzzle from the raw bytes of a message or a file: UTF-8 or
// UTF-16, with any line endings, perhaps in a code fence. An empty kind detects
// the kind. It returns one reading, or several if the text is ambiguous and the
// writer must be asked, or else an error that leads to the fix.
func (ks Kinds) Read(text, kind string) ([]solver.Reading, error) {
	read := ks.detect
	if kind != "" {
		k, ok := ks.Lookup(kind)
		if !ok {
			return nil, ks.unknownKind(kind)
		}
		read = k.Read
	}
	s, note, err := decode(text)
	if err != nil {
		return nil, err
	}
	readings, err := ks.readMessage(s, read)
	reading.AddNote(readings, note)
	return readings, err
}

// readMessage reads what is in code fences or spans, if that is a puzzle, and
// else the whole message.
func (ks Kinds) readMessage(s string, read func(string) ([]solver.Reading, error)) ([]solver.Reading, error) {
	if len(s) > reading.MaxPuzzle && ks.split(s) == nil {
		return nil, reading.ErrTooLong
	}
	if !strings.Contains(s, "`") && !strings.Contains(s, "~~~") || ks.isLiteral(s) {
		return read(s)
	}
	var readings []solver.Reading
	fault := ErrNoPuzzle
	for _, parts := range [][]part{ks.fencedBlocks(s), codeSpans(s), {{code: strings.ReplaceAll(s, "`", "")}}} {
		several := holdSeveralPuzzles(parts, read)
		for _, p := range parts {
			if several {
				p = part{code: p.code}
			}
			found, err := p.read(read)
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

// holdSeveralPuzzles reports whether the parts are rivals, and not remarks on one another.
func holdSeveralPuzzles(parts []part, read func(string) ([]solver.Reading, error)) bool {
	puzzles := 0
	for i := 0; i < len(parts) && len(parts) > 1; i++ {
		if readings, err := read(parts[i].code); err == nil && len(readings[0].Doubts) == 0 {
			puzzles++
		}
	}
	return puzzles > 1
}

// read reads the code. If the text around it is more than small talk, the reader
// gets to explain that too, and what it cannot explain is a doubt.
func (p part) read(read func(string) ([]solver.Reading, error)) ([]solver.Reading, error) {
	const notSmallTalk = ^(lexicon.Talk | lexicon.Filler | lexicon.Level | lexicon.Time | lexicon.Stop | lexicon.Article | lexicon.And |
		lexicon.Or | lexicon.Not | lexicon.From | lexicon.To | lexicon.Finished | lexicon.Water)
	var doubts []reading.Doubt
	for i, around := range []string{p.before, p.after} {
		for line := range strings.Lines(around) {
			weight := lexicon.Weigh(lexicon.Words(line), notSmallTalk, i == 0)
			if strings.ContainsAny(line, "*[") || strings.Count(line, "#") > 2 {
				weight = lexicon.Telling
			}
			if weight != lexicon.Harmless && len(doubts) < mostBlocks {
				doubts = append(doubts, reading.LeftOut(line, weight == lexicon.Strange))
			}
		}
	}
	readings, err := read(p.code)
	if doubts == nil {
		return readings, err
	}
	whole, wholeErr := read(strings.TrimSpace(p.before) + "\n" + p.code + "\n" + strings.TrimSpace(p.after))
	if wholeErr == nil && (len(readings) == 0 || whole[0].Puzzle.Kind() == readings[0].Puzzle.Kind()) {
		return whole, nil
	}
	for i := range readings {
		readings[i] = reading.Doubted(readings[i], doubts...)
	}
	return readings, err
}

// isLiteral reports whether s stands as it is, for one of the kinds.
func (ks Kinds) isLiteral(s string) bool {
	return slices.ContainsFunc(ks, func(k solver.Kind) bool { return takesLiterally(k, s) })
}

func takesLiterally(k solver.Kind, s string) bool { return k.Literal && parses(k, s) }

func parses(k solver.Kind, s string) bool {
	_, err := k.Parse(s)
	return err == nil
}

// A candidate is what one kind makes of a text.
type candidate struct {
	kind     solver.Kind
	score    int
	readings []solver.Reading
	err      error
	// literal marks text that stands as it is, as a board in colour sort's clean
	// format does. It is never dropped for looking like another kind.
	literal bool
}

// detect keeps the valid readings whose scores tie with the best valid one. If
// an invalid kind scores clearly higher, its error is the answer: a broken
// Sokoban level that happens to add up as tubes is still a broken level.
func (ks Kinds) detect(s string) ([]solver.Reading, error) {
	var valid []candidate
	var best int
	fault := candidate{err: ErrNoPuzzle}
	for _, k := range ks {
		c := candidate{kind: k, score: k.Score(s), literal: takesLiterally(k, s)}
		if c.score == 0 {
			continue
		}
		c.readings, c.err = k.Read(s)
		switch {
		case c.literal && c.score >= unmistakable:
			return ks.withRivals(c.readings, s), c.err
		case c.err == nil:
			valid, best = append(valid, c), max(best, c.score)
		case c.score > fault.score:
			fault = c
		}
	}
	literal := slices.IndexFunc(valid, func(c candidate) bool { return c.literal })
	// Literal text is only ambiguous if it is in another kind's own format too.
	if literal >= 0 && !slices.ContainsFunc(valid, func(c candidate) bool { return !c.literal && parses(c.kind, s) }) {
		return ks.withRivals(valid[literal].readings, s), nil
	}
	if len(valid) == 0 || fault.score >= best+tieMargin && literal < 0 {
		return nil, fault.err
	}
	slices.SortStableFunc(valid, func(a, b candidate) int { return b.score - a.score })
	var readings []solver.Reading
	for _, c := range valid {
		if c.literal || c.score >= best-tieMargin {
			readings = append(readings, c.readings...)
		}
	}
	if readings[0].Puzzle.Kind() != readings[len(readings)-1].Puzzle.Kind() {
		// Which kind is meant is the first question, and enough for one message.
		for i := range readings {
			readings[i] = reading.WithoutAlternatives(readings[i])
		}
	}
	return readings, nil
}

// withRivals offers what other kinds make of a literal text, if it is doubted.
func (ks Kinds) withRivals(readings []solver.Reading, s string) []solver.Reading {
	if len(readings) == 0 || len(readings[0].Doubts) == 0 {
		return readings
	}
	var rivals []solver.Reading
	for _, k := range ks {
		if k.Name != readings[0].Puzzle.Kind() && k.Score(s) >= unmistakable-tieMargin {
			found, _ := k.Read(s) // an invalid rival is none
			rivals = append(rivals, found...)
		}
	}
	if rivals != nil {
		doubt := reading.Doubt{Text: say.New("text.doubt_other_kind"), Documented: true, Instead: rivals}
		readings[0] = reading.Doubted(reading.WithoutAlternatives(readings[0]), doubt)
	}
	return readings
}
