package colorsort

import (
	"maps"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	// maxColorButtons leaves a reply room for its other buttons.
	maxColorButtons = 13
	// maxFinishedButtons does too, and is nearly always enough.
	maxFinishedButtons = 2
	// colorsPerRow is how many colours' names fit across a phone.
	colorsPerRow = 4
)

// A stop is a position on the way through an answer's moves.
type stop struct {
	board *colorsort.Board
	// pours are those that have uncovered a hidden cell and left room for it.
	pours []solver.Move
	// changed are the tubes that have been filled or opened.
	changed []int
}

// A question asks what an answer's moves have brought into view.
type question struct {
	stop
	subject puzzle.Subject
	// cells are in view, and buttons answer for the first.
	cells      []colorsort.Cell
	candidates []string
	// unseen is set if a cell may have a colour that is not on the board yet.
	unseen bool
	// filled has the tubes that were just filled or opened and may turn out finished. Each
	// comes with how far the player then gets: no game pours from a finished tube.
	filled map[int]*stop
	// language is that of the labels which a typed answer may use.
	language say.Language
}

func questionOf(s puzzle.Subject) (q question, ok bool) {
	x, start := explorationOf(s), boardOf(s)
	if x == nil || start == nil || s.Answer == nil || s.Answer.Status != solver.Uncover {
		return q, false
	}
	q = question{stop: stop{board: start}, subject: s, filled: map[int]*stop{}}
	if len(s.Answer.Moves) == 0 {
		q.pours, q.changed = x.Pours, x.Changed
	}
	untouched := slices.Clone(x.Changed) // since they were filled or opened
	q.markFilled(untouched)
	for _, m := range s.Answer.Moves {
		next, err := q.board.Apply(m)
		if err != nil {
			return q, false
		}
		from, to, _ := colorsort.ParsePour(m)
		changed := changedBy(m, q.board, next.(*colorsort.Board))
		q.board = next.(*colorsort.Board)
		d := q.board.Draft()
		if left := d.Tubes[from].Colors; len(d.Tubes[to].Colors) < sizeOf(d, to) && len(left) > 0 && left[0] == colorsort.Hidden {
			q.pours = append(slices.Clip(q.pours), m)
		}
		q.changed = append(q.changed, changed...)
		untouched = append(slices.DeleteFunc(untouched, func(t int) bool { return t == from }), changed...)
		q.markFilled(untouched)
	}
	// Buttons hold an index into the colours, so those must not change when the board is
	// stored. That reorders them, and forgets one that only a barrier now gone had named.
	stored, err := colorsort.New(q.board.Draft())
	if err != nil {
		return q, false
	}
	q.cells = q.board.UncoveredCells()
	_, q.candidates, q.unseen, _ = stored.Uncovered()
	slices.Sort(q.candidates)
	return q, true
}

// changedBy returns the tubes that a pour has filled or opened.
func changedBy(pour solver.Move, before, after *colorsort.Board) []int {
	changed := after.Opened(before)
	_, to, _ := colorsort.ParsePour(pour)
	if d := after.Draft(); len(d.Tubes[to].Colors) == sizeOf(d, to) {
		changed = append(changed, to)
	}
	return changed
}

// likeliestFinished returns the tubes that get a button. Those that a later step pours
// from come first, since the player can go no further if one is finished.
func (q question) likeliestFinished() []int {
	var halting, others []int
	for _, t := range slices.Sorted(maps.Keys(q.filled)) {
		if q.filled[t].board != q.board {
			halting = append(halting, t)
		} else {
			others = append(others, t)
		}
	}
	tubes := slices.Concat(halting, others)
	return tubes[:min(len(tubes), maxFinishedButtons)]
}

func (q *question) markFilled(tubes []int) {
	for _, t := range tubes {
		if mayBeFinished(q.board, t) {
			q.filled[t] = new(q.stop)
		}
	}
}

// report begins the answer. While a round's cells are told one by one, it keeps
// the notes about the earlier ones.
func (q question) report() *report {
	r := newReport(q.subject, q.stop)
	if len(q.subject.Answer.Moves) == 0 && len(explorationOf(q.subject).Answered) > 0 {
		r.notes = slices.Clone(q.subject.Notes)
	}
	return r
}

func (q question) offer(offer *puzzle.Offer, look puzzle.Look) {
	var others []puzzle.Action
	for _, t := range q.likeliestFinished() {
		others = append(others, finishedAction(t))
	}
	if len(q.cells) == 0 {
		offer.Question = say.New("hidden.any_finished")
		offer.Answers = [][]puzzle.Action{append(others, puzzle.NewAction(say.New("button.none_finished"), actFinished))}
		return
	}
	d, first := q.board.Draft(), q.cells[0]
	if offer.Question = say.New("hidden.question", "Tube", first.Tube+1); first.Level+1 < len(d.Tubes[first.Tube].Colors) {
		offer.Question = say.New("hidden.question_bottom", "Tube", first.Tube+1)
	}
	if len(q.cells) > 1 {
		lookAt := say.New("hidden.look_at", "Tubes", q.tubes())
		if len(q.subject.Answer.Moves) > 0 {
			lookAt = say.New("hidden.then_look_at", "Tubes", q.tubes())
		}
		offer.Question = say.Join("\n", lookAt, offer.Question)
	}
	offer.Unheard = say.Join(" ", say.New("hidden.unheard"), q.possible())
	var colors []puzzle.Action
	label := colorKeyLabels(d, look)
	for i, name := range q.candidates[:min(len(q.candidates), maxColorButtons)] {
		colors = append(colors, puzzle.NewAction(label(name), actReveal, strconv.Itoa(i)))
	}
	r := q.report()
	if _, color := r.alongColor(first.Tube); color != "" && r.Habit != leavesBehind {
		others = slices.Insert(others, 0, puzzle.NewAction(say.New("button.poured_along", "Color", namer(d)(color)), actAlong))
	}
	if q.unseen || len(q.candidates) > maxColorButtons {
		others = slices.Insert(others, 0, puzzle.Action{Label: say.New("button.another_color"), Input: []string{actReveal}, Invites: true})
	}
	if offer.Answers = puzzle.EvenRows(colors, colorsPerRow); len(others) > 0 {
		offer.Answers = append(offer.Answers, others)
	}
}

// tubes lists the numbers of those that show a hidden cell.
func (q question) tubes() say.Text {
	var numbers []say.Text
	for _, cell := range q.cells {
		numbers = append(numbers, say.Verbatim(strconv.Itoa(cell.Tube+1)))
	}
	return say.All(numbers...)
}

// possible lists the colours that a cell may have.
func (q question) possible() say.Text {
	var colors []say.Text
	name := namer(q.board.Draft())
	for _, color := range q.candidates {
		colors = append(colors, name(color))
	}
	if q.unseen {
		colors = append(colors, say.New("hidden.a_new_color"))
	}
	if len(colors) == 0 {
		return say.Text{}
	}
	return say.New("hidden.possible", "Colors", say.Any(colors...))
}

// refusal words the error of an answer that cannot be, if there is one.
func (q question) refusal(err error) error {
	if err == nil {
		return nil
	}
	return puzzle.Refuse(say.Join(" ", say.New("tubes.impossible", "Why", withColors(say.Cause(err), q.board.Draft())), q.possible()))
}
