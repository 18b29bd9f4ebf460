package colorsort

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/amend"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxRepairs is how many repairs get a row of their own.
const maxRepairs = 4

// drafter is colour sort's [puzzle.Drafter]. A subject's Draft is a
// [colorsort.Draft]. The pages are in draft_pages.go and draft_obstacles.go.
type drafter struct{}

// draftOf returns a copy of a subject's board, valid or not.
func draftOf(s puzzle.Subject) (d colorsort.Draft) {
	if json.Unmarshal(s.Draft, &d) == nil {
		return d
	}
	if b := boardOf(s); b != nil {
		return b.Draft()
	}
	// Format version 1 kept an invalid board as text alone.
	_, err := colorsort.Parse(s.Position.Text)
	if bad, ok := errors.AsType[*colorsort.BoardError](err); ok {
		return bad.Draft
	}
	return d
}

// setDraft makes d the subject's board, and its puzzle too if it is valid.
func setDraft(s *puzzle.Subject, d colorsort.Draft) {
	s.Position.Kind, s.Position.Text = colorsort.Kind().Name, d.String()
	s.Position.Look = fitRows(s.Position.Look, len(d.Tubes))
	s.Puzzle, s.Answer = nil, nil
	if b, err := colorsort.New(d); err == nil {
		s.Set(b)
	}
	s.Draft, _ = json.Marshal(d) // it holds only strings and numbers
}

// amended returns s with the board that the person made of it.
func amended(s puzzle.Subject, d colorsort.Draft) *puzzle.Subject {
	before := draftOf(s)
	d.Suspects = nil
	_, err := colorsort.New(d)
	if bad, ok := errors.AsType[*colorsort.BoardError](err); ok {
		d.Suspects = bad.Draft.Suspects
	}
	s.Notes = addedTubeNotes(s.Notes)
	if len(d.Tubes) < len(before.Tubes) {
		s.Notes = nil
	}
	s.Questions = slices.DeleteFunc(slices.Clone(s.Questions), func(q puzzle.Question) bool {
		// Once a tube is gone, the numbers in the questions are no longer right.
		return !asksRules(q) && (len(d.Tubes) < len(before.Tubes) || !d.Tubes[q.Part].Barrier.IsZero())
	})
	setDraft(&s, d)
	return &s
}

func (drafter) Salvage(err error) (s puzzle.Subject, ok bool) {
	bad, ok := errors.AsType[*colorsort.BoardError](err)
	if !ok || len(bad.Draft.Tubes) == 0 {
		return s, false
	}
	setDraft(&s, bad.Draft)
	s.Puzzle = nil // the text was at fault, even if what could be drawn of it is not
	return s, true
}

func (drafter) Check(s puzzle.Subject) (solver.Puzzle, error) {
	d := draftOf(s)
	b, err := colorsort.New(d)
	if err != nil {
		return nil, withColors(say.Cause(err), d).Err()
	}
	return b, nil
}

func (drafter) Review(s puzzle.Subject) (page puzzle.Page, err error) {
	d := draftOf(s)
	if page.Sketch, err = Sketch(d, s.Position.Look); err != nil {
		return page, err
	}
	if s.Photographed && len(d.Suspects) == 0 {
		page.Sketch.Detail = say.Text{} // only a typed board can be upside down
	}
	if len(s.Questions) == 0 {
		repairs := amend.Repairs(d)
		for _, r := range repairs[:min(len(repairs), maxRepairs)] {
			page.Keys = append(page.Keys, []puzzle.Action{key(withColors(r.Label, d), toRepair, fingerprint(r))})
		}
		return page, nil
	}
	q := s.Questions[0]
	page.Prompt = q.Ask
	if asksRules(q) {
		page.Keys = [][]puzzle.Action{
			{key(say.New("button.one_piece"), toAnswerRules, colorsort.Ball)},
			{key(say.New("button.whole_run"), toAnswerRules, colorsort.Water)},
		}
		return page, nil
	}
	page.Keys = obstacleKinds(q.Part)
	page.Sketch.Detail = say.Join("\n", page.Sketch.Detail, say.New("draft.obstacles"))
	page.Sketch.Painter = lifting(page.Sketch.Painter, q.Part)
	return page, nil
}

// fingerprint names a repair by its outcome, so that its button can never come
// to mean another.
func fingerprint(r amend.Repair) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(r.Draft.String()))), 36)
}

func lifting(p puzzle.Painter, tube int) puzzle.Painter {
	return puzzle.Showing(p, puzzle.Scene{Selected: strconv.Itoa(tube + 1)})
}

// wholeBoard matches lines that are numbered 1, 2 and 3. Such a text is a new board,
// and no correction of the last one.
var wholeBoard = regexp.MustCompile(`^\D*1\b[^\n;/]*[\n;/]+\D*2\b[^\n;/]*[\n;/]+\D*3\b`)

func (drafter) Correct(desk puzzle.Desk, s puzzle.Subject, text string) (meanings []puzzle.Subject, err error) {
	if wholeBoard.MatchString(text) {
		return nil, nil
	}
	before := draftOf(s)
	drafts, err := amend.Correct(before, withAskedTube(s, text))
	for _, d := range drafts {
		if _, err := Sketch(d, s.Position.Look); err != nil {
			return nil, err
		}
		if err := checkNames(d); err != nil {
			return nil, err
		}
		next := amended(s, d)
		next.Notes = append(next.Notes, changes(before, d)...)
		if err := recallStackRules(desk, next, tubetalk.Read(text).Rules); err != nil {
			return nil, err
		}
		meanings = append(meanings, *next)
	}
	return meanings, err
}

// withAskedTube completes an answer such as "a red curtain" with the tube that was
// asked about. It returns any other text as it is.
func withAskedTube(s puzzle.Subject, text string) string {
	if len(s.Questions) == 0 || asksRules(s.Questions[0]) {
		return text
	}
	if o, ok := tubetalk.ReadObstacle(text, tubetalk.Board{cellsOfDraft(draftOf(s))}); !ok || len(o.Tubes) > 0 {
		return text
	}
	return fmt.Sprintf("tube %d: %s", s.Questions[0].Part+1, text)
}

// changes says how a correction was understood.
func changes(before, after colorsort.Draft) (notes []say.Text) {
	if len(after.Tubes) != len(before.Tubes) {
		return []say.Text{say.New("draft.now_tubes", "Count", len(after.Tubes))}
	}
	names := namer(after)
	for t, tube := range after.Tubes {
		switch old := before.Tubes[t]; {
		case slices.Equal(tube.Colors, old.Colors):
		case len(tube.Colors) == 0:
			notes = append(notes, say.New("draft.now_empty", "Tube", t+1))
		default:
			var cells []say.Text
			for _, color := range tube.Colors {
				cells = append(cells, names(color))
			}
			notes = append(notes, say.New("draft.now_holds", "Tube", t+1, "Colors", say.Join(", ", cells...)))
		}
		if tube.Barrier.String() != before.Tubes[t].Barrier.String() {
			notes = append(notes, describeBarrier(after, t))
		}
		if size := sizeOf(after, t); size != sizeOf(before, t) {
			notes = append(notes, say.New("draft.now_size", "Tube", t+1, "Size", size))
		}
	}
	return notes
}

// describeBarrier also says what opens tube t, if the board is valid and something does.
func describeBarrier(d colorsort.Draft, t int) say.Text {
	b, names := d.Tubes[t].Barrier, namer(d)
	if board, err := colorsort.New(d); err == nil && strings.Contains(b.String(), " until ") {
		if why := whyStuck(board, t); why != nil {
			return withColors(say.Cause(why), d).Sentence()
		}
	}
	switch b.Kind {
	case colorsort.Closed:
		return say.New("draft.now_closed", "Tube", t+1)
	case colorsort.FillOnly:
		return say.New("draft.now_fill_only", "Tube", t+1)
	case colorsort.Only:
		return say.New("draft.now_only", "Tube", t+1, "Color", names(b.Color))
	}
	return say.New("draft.now_free", "Tube", t+1)
}
