package chat

import (
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A degree is how much a hint gives away.
type degree int

const (
	whetherSolvable degree = iota
	firstMove
	wholeSolution
)

// startHints answers /hint with a puzzle. Asking about the same puzzle again gives
// away one degree more. An edit or a tap is not asking again, and nor is the puzzle
// that follows a bare /hint.
func startHints(x *exchange, e *entry) error {
	last, next, err := lastHint(x)
	if err != nil {
		return err
	}
	if last == nil || last.Position.Text != e.Position.Text || x.resumed || x.ev.Edited || x.ev.Type == message.Pressed {
		next = whetherSolvable
	}
	return postHint(x, e, next)
}

// lastHint returns the entry that this person is getting hints on in this chat,
// or nil, and the degree that comes next.
func lastHint(x *exchange) (*entry, degree, error) {
	known, err := x.records.profile()
	if err != nil {
		return nil, 0, err
	}
	e, err := ownEntry(x, known.Hinted)
	if e == nil || err != nil {
		return nil, 0, err
	}
	if x.replies.answers(e.Site) { // this message is being handled again, and gets the same hint
		return e, known.Degree, nil
	}
	return e, known.Degree + 1, nil
}

// bareHint answers a /hint that has no puzzle. It may be about the last puzzle, or be
// a tap in the menu with a new one to follow. So it gives a hint on the last, and also
// waits: the new one must not get its whole solution.
func bareHint(x *exchange) error {
	if done, err := nextHint(x); err != nil {
		return err
	} else if !done {
		return askForPuzzle(x)
	}
	return await(x)
}

// nextHint gives a hint on what the person was last busy with, if anything.
func nextHint(x *exchange) (done bool, err error) {
	e, next, err := lastHint(x)
	if e == nil && err == nil {
		e, err = latestEntry(x)
	}
	if err != nil {
		return false, err
	} else if e != nil {
		e = e.moved(x.replies.newSite())
		e.Intent = toHint
		if e.unsolved() { // it may be in doubt
			return true, reviewOrCarryOut(x, e)
		}
		return true, postHint(x, e, next)
	}
	g, err := currentGame(x)
	if g == nil || err != nil || x.replies.newSite().Public || g.won() {
		return false, err
	}
	return true, gameHint(x, g)
}

// postHint stores a new entry and shows its hint. Where others can see it, the
// reply is only a card whose buttons answer each person alone.
func postHint(x *exchange, e *entry, d degree) error {
	e.Intent = toHint
	switch err := solve(x, e); {
	case err != nil:
		if err := x.postponeEntry(err, e, taskHint, int(d)); err != nil || e.Site.Public || d >= wholeSolution {
			return err
		}
		return rememberHint(x, e, d)
	case !e.Site.Public && e.Answer.Status != solver.Solved: // there is no solution to spoil
		return showAnswer(x, e, 0)
	case !e.Site.Public && d >= wholeSolution:
		return showSolution(x, e)
	}
	s, err := hintScreen(x, e, d)
	if err != nil {
		return err
	}
	x.replies.post(e.Site, s)
	if err := x.records.keep(e); err != nil || e.Site.Public {
		return err
	}
	if err := noteAid(x, e); err != nil {
		return err
	}
	return rememberHint(x, e, d)
}

func rememberHint(x *exchange, e *entry, d degree) error {
	return x.records.remember(func(p *profile) { p.Hinted, p.Degree = e.Code, d })
}

func hintPressed(x *exchange, e *entry, d degree) error {
	switch {
	case e.Answer == nil || d < whetherSolvable:
		return puzzle.ErrExpired
	case d >= wholeSolution:
		return showPrivately(x, e, 0)
	case e.Site.Public || !x.replies.alone():
		x.replies.tell(hintText(e, d))
		return nil
	}
	s, err := hintScreen(x, e, d)
	if err != nil {
		return err
	}
	if err := x.replies.update(s); err != nil {
		return err
	}
	return rememberHint(x, e, d)
}

func hintScreen(x *exchange, e *entry, d degree) (*screen, error) {
	s := x.replies.newScreen()
	to := func(label say.Text, d degree) button { return newButton(label, opHint, e.Code, strconv.Itoa(int(d))) }
	first := to(say.New("button.first_move"), firstMove).asMain()
	rest := x.replies.personal(e.Site, to(say.New("button.show_the_rest"), wholeSolution))
	var shown []solver.Move
	switch {
	case e.Site.Public:
		s.add(message.Bold, say.New("hint.ready"))
		s.row(to(say.New("button.is_it_solvable"), whetherSolvable), first)
		s.row(append([]button{rest}, deleteButtons(e)...)...)
	case d == whetherSolvable:
		s.add(message.Bold, hintText(e, d)).row(first)
	default:
		s.add(message.Bold, hintText(e, d)).row(rest)
		if steps := e.kit.Steps(e.Puzzle, e.Answer.Moves); len(steps) > 0 {
			shown = steps[0].Moves
		}
	}
	s.add(message.Plain, e.Notes...)
	if d == whetherSolvable || e.Site.Public {
		offer := e.offer()
		s.add(message.Plain, offer.Reading)
		s.row(append(playButtons(x, e), correctionButtons(x, e, offer)...)...)
	}
	return s, newPicture(x, s, e.Position.Look, "hint", say.New("chat.puzzle_picture")).frame(e.Puzzle, shown)
}

// hintText is short enough for a popup.
func hintText(e *entry, d degree) say.Text {
	switch a := e.Answer; {
	case a.Status == solver.Uncover && (d == whetherSolvable || len(a.Moves) == 0):
		return say.New("hint.depends")
	case len(a.Moves) == 0 && len(a.Solutions) == 0:
		return verdict(e)
	case d == whetherSolvable:
		return say.New("hint.solvable")
	case len(a.Solutions) > 0:
		return e.kit.Arrangement(e.Puzzle, a.Solutions[0]).Hint
	}
	return say.New("hint.first_move", "Step", e.kit.Steps(e.Puzzle, e.Answer.Moves)[0].Text)
}
