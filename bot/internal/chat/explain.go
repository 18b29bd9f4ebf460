package chat

import (
	"errors"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/detect"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	// maxFaults keeps a hopeless text from getting a wall of complaints.
	maxFaults = 8
	// longMessage is near the length at which chat apps cut a paste in two.
	longMessage = 3500
)

// noPuzzle answers small talk, or a slip in what the bot is waiting for.
func noPuzzle(x *exchange) error {
	if overheard(x.ev) {
		return nil
	}
	lines := []say.Text{say.New("read.no_puzzle", "HowToSend", all.Default().HowToSend)}
	asked, err := openQuestion(x)
	if err != nil {
		return err
	}
	if asked != nil {
		lines = append(lines, asked.offer().Unheard)
	}
	latest, err := latestEntry(x)
	if err != nil {
		return err
	}
	if latest != nil && len(latest.Questions) > 0 {
		return puzzle.Refuse(say.Join(" ", latest.Questions[0].Ask, say.New("sighting.tap_answer")))
	}
	g, err := currentGame(x)
	if err != nil {
		return err
	}
	if g != nil && !g.won() {
		lines = append(lines, say.New("game.no_move", "Prompt", g.state().Prompt()))
	}
	return puzzle.Refuse(say.Join("\n", lines...))
}

// salvage returns the invalid board that a text was refused for, if there is one.
func salvage(problem error) (puzzle.Subject, bool) {
	for _, kit := range all.Kits() {
		if kit.Drafter == nil {
			continue
		}
		if s, ok := kit.Drafter.Salvage(problem); ok {
			return s, true
		}
	}
	return puzzle.Subject{}, false
}

// explain answers a text that is no valid puzzle.
func explain(x *exchange, problem error, from puzzle.Source, want intent) error {
	ev := x.ev
	// Talk among people can resemble a broken puzzle, but seldom over several lines.
	if errors.Is(problem, detect.ErrNoPuzzle) || overheard(ev) && strings.Count(ev.Content.Text, "\n") < 2 {
		return noPuzzle(x)
	}
	board, ok := salvage(problem)
	board.Doubts = append(faultsOf(problem), board.Doubts...)
	if ok {
		e := requested(x, board, want)
		if err := prepare(x, e, from); err != nil {
			return err
		}
		return review(x, e, say.New("read.faulty"), editAdvice(ev))
	}
	s := x.replies.newScreen().add(message.Bold, say.New("read.faulty"))
	for _, fault := range board.Doubts {
		s.add(message.Plain, fault.Why)
	}
	x.replies.post(x.replies.newSite(), s.add(message.Plain, editAdvice(ev)))
	return nil
}

// editAdvice says how to send a text again, where there is a better way than typing it.
func editAdvice(ev message.Event) say.Text {
	switch {
	case len(ev.Content.Text) > longMessage:
		return say.New("read.send_as_file")
	case ev.Origin.Message != "" && WantsFile(ev) == nil && !refersToQuoted(ev):
		return say.New("read.edit_it")
	}
	return say.Text{}
}

// faultsOf makes a list item of each line of a reader's error.
func faultsOf(problem error) (items []puzzle.Doubt) {
	faults := say.Cause(problem).Split("\n")
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		items = append(items, puzzle.Doubt{Why: say.Join(" ", say.Verbatim("•"), fault)})
	}
	if more := len(faults) - maxFaults; more > 0 {
		items = append(items, puzzle.Doubt{Why: say.New("read.more_faults", "Count", more)})
	}
	return items
}
