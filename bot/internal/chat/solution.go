package chat

import (
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	// maxFramed is how many moves that uncover a cell share one picture.
	maxFramed = 4
	// maxLayoutText is the longest that a solved layout is worth spelling out
	// beside its picture.
	maxLayoutText = 600
)

// showSolution solves a new entry, stores it and posts its reply.
func showSolution(x *exchange, e *entry) error {
	e.Intent = toSolve // what its buttons lead to is shown whole, too
	return showAnswer(x, e, 0)
}

// showPrivately shows one of e's solutions where only this person sees it.
func showPrivately(x *exchange, e *entry, page int) (err error) {
	at := e.Site
	if x.ev.Type != message.Pressed || !x.replies.owns(at) || at.Public {
		if at, err = x.replies.ownSite(); err != nil {
			return err
		}
	}
	e = e.moved(at)
	e.Intent = toSolve
	return showAnswer(x, e, page)
}

// showAnswer posts all of a new entry's answer, whatever its intent. The page
// picks one of several solutions.
func showAnswer(x *exchange, e *entry, page int) error {
	err := solve(x, e)
	if err == nil {
		err = affordReplay(x, e)
	}
	if err != nil {
		return x.postponeEntry(err, e, taskAnswer, page)
	}
	page = min(page, max(len(e.Answer.Solutions)-1, 0))
	s, offer := x.replies.newScreen(), e.offer()
	tellSolution(s, e, page, offer.Caveat, offer.Reading)
	whole, err := drawSolution(x, s, e, page)
	if err != nil {
		return x.postponeEntry(err, e, taskAnswer, page)
	}
	for i := range s.files {
		s.files[i].Spoiler = e.Site.Public && (e.hasMoves() || len(e.Answer.Solutions) > 0) // as the steps are folded
	}
	s.add(message.Bold, offer.Question)
	for _, row := range offer.Answers {
		s.row(actionButtons(opAct, e, row)...)
	}
	onward := actionButtons(opAct, e, offer.Onward)
	if e.Answer.Status == solver.Unsolvable { // the ways out come first
		s.row(onward...)
		onward = nil
	}
	var last []button
	if !whole {
		last = append(last, x.replies.personal(e.Site, newButton(say.New("button.sheets"), opSheets, e.Code)))
	}
	if e.Answer.Status != solver.Uncover {
		s.row(followButtons(x, e)...)
		s.row(pageButtons(x, e, page)...)
		last = append(last, shareButtons(x, s, e, page)...)
	} else if len(e.Answer.Moves) > maxFramed {
		last = append(last, viewerButton(x, e))
	}
	s.row(append(onward, correctionButtons(x, e, offer)...)...)
	s.row(append(last, deleteButtons(e)...)...)
	x.replies.post(e.Site, s)
	if err := noteAid(x, e); err != nil {
		return err
	}
	return x.records.keep(e)
}

// drawSolution draws an answer, and reports whether every step is in the picture.
// Two cases get a single frame. One of several solutions would look like the only one
// on a sheet, and a sheet would push a question about a hidden cell off a phone's
// screen.
func drawSolution(x *exchange, s *screen, e *entry, page int) (whole bool, err error) {
	pic := newPicture(x, s, e.Position.Look, "solution", titledVerdict(e))
	switch a := e.Answer; {
	case len(a.Solutions) > 0:
		solved, err := e.Puzzle.Apply(a.Solutions[page])
		if err != nil {
			return false, err
		}
		return true, pic.frame(solved, nil)
	case a.Status == solver.Uncover && len(a.Moves) <= maxFramed:
		return true, pic.frame(e.Puzzle, a.Moves)
	}
	return pic.overview(e.Puzzle, e.Answer.Result())
}

// showSheets sends every step of a long solution, in pictures to zoom into.
func showSheets(x *exchange, e *entry) error {
	if !e.hasMoves() {
		return puzzle.ErrExpired
	}
	s := x.replies.newScreen().add(message.Plain, verdict(e))
	if err := newPicture(x, s, e.Position.Look, "steps", titledVerdict(e)).sheets(e.Puzzle, e.Answer.Result()); err != nil {
		return err
	}
	return x.replies.open(s)
}

func animate(x *exchange, e *entry) error {
	if !e.hasMoves() {
		return puzzle.ErrExpired
	}
	s := x.replies.newScreen().add(message.Plain, verdict(e))
	if err := newPicture(x, s, e.Position.Look, "solution", say.New("solution.animation")).animation(e.Puzzle, e.Answer.Moves); err != nil {
		return err
	}
	return x.replies.open(s)
}

// tellSolution adds a reply's words, which make sense without its picture. caveat and
// howRead come from the editor's offer.
func tellSolution(s *screen, e *entry, page int, caveat, howRead say.Text) {
	a := e.Answer
	summary := e.kit.Summary(e.Puzzle, a.Result())
	s.add(message.Bold, verdict(e))
	s.add(message.Plain, unproved(e), caveat)
	s.add(message.Plain, e.Notes...)
	s.add(message.Plain, howRead)

	list := numbered(e.kit.Steps(e.Puzzle, a.Moves), 1)
	if len(a.Solutions) > 0 {
		if a.Count > 1 {
			s.add(message.Plain, say.New("solution.page", "Number", page+1, "Total", a.Count))
		}
		if page+1 == len(a.Solutions) && a.Count > len(a.Solutions) {
			s.add(message.Plain, say.New("solution.last_kept", "Limit", len(a.Solutions)))
		}
		list = say.Join("\n", e.kit.Arrangement(e.Puzzle, a.Solutions[page]).Rows...)
		if solved, err := e.Puzzle.Apply(a.Solutions[page]); err == nil && len(solved.String()) <= maxLayoutText {
			summary.Copy = solved.String()
		}
	}
	listStyle, copyStyle := message.Plain, message.Code
	if e.Site.Public {
		listStyle, copyStyle = message.Folded, message.Folded
	}
	s.addLong(listStyle, "steps.txt", list)
	s.addLong(copyStyle, "solution.txt", say.Verbatim(summary.Copy))
	s.add(message.Plain, summary.Legend)
	if a.Status != solver.Uncover {
		s.add(message.Code, say.Verbatim("/show "+e.shareCode()))
	}
}

func numbered(steps []puzzle.Step, first int) say.Text {
	lines := make([]say.Text, len(steps))
	for i, step := range steps {
		lines[i] = say.Join(". ", say.Verbatim(strconv.Itoa(first+i)), step.Text)
	}
	return say.Join("\n", lines...)
}

// followButtons lead to the other ways of following a solution.
func followButtons(x *exchange, e *entry) []button {
	var buttons []button
	if e.hasMoves() {
		buttons = append(buttons,
			viewerButton(x, e),
			x.replies.personal(e.Site, newButton(say.New("button.animation"), opAnimation, e.Code)))
	}
	return append(buttons, playButtons(x, e)...)
}

func viewerButton(x *exchange, e *entry) button {
	return x.replies.personal(e.Site, newButton(say.New("button.step_by_step"), opViewer, e.Code).asMain())
}

func pageButtons(x *exchange, e *entry, page int) []button {
	to := func(label say.Text, page int) button {
		return x.replies.personal(e.Site, newButton(label, opSolution, e.Code, strconv.Itoa(page)))
	}
	var buttons []button
	if page > 0 {
		buttons = append(buttons, to(say.New("button.previous_solution"), page-1))
	}
	if page+1 < len(e.Answer.Solutions) {
		buttons = append(buttons, to(say.New("button.next_solution"), page+1))
	}
	return buttons
}
