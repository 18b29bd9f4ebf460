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
	lines := []say.Text{say.New("read.no_puzzle")}
	asked, err := openQuestion(x)
	if err != nil {
		return err
	}
	if asked != nil {
		lines = append(lines, asked.offer().Unheard)
	}
	g, err := currentGame(x)
	if err != nil {
		return err
	}
	if g != nil && !g.state().Position().Solved() {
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
	s := x.replies.newScreen().add(message.Bold, say.New("read.faulty"))
	listFaults(s, problem)
	if board, ok := salvage(problem); ok {
		e := requested(x, board, want)
		if err := prepare(x, e, from); err != nil {
			return err
		}
		if err := showAsRead(x, s, e); err != nil {
			return err
		}
	}
	if len(ev.Content.Text) > longMessage {
		s.add(message.Plain, say.New("read.send_as_file"))
	} else if ev.Origin.Message != "" && WantsFile(ev) == nil && !refersToQuoted(ev) {
		s.add(message.Plain, say.New("read.edit_it"))
	}
	x.replies.post(x.replies.newSite(), s)
	return nil
}

// listFaults makes a list item of each line of a reader's error.
func listFaults(s *screen, problem error) {
	faults := say.Cause(problem).Split("\n")
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		s.add(message.Plain, say.Join(" ", say.Verbatim("•"), fault))
	}
	if more := len(faults) - maxFaults; more > 0 {
		s.add(message.Plain, say.New("read.more_faults", "Count", more))
	}
}

// showAsRead adds the picture of a board that need not be valid.
func showAsRead(x *exchange, s *screen, e *entry) error {
	sketch, err := e.kit.Drafter.Sketch(e.Subject)
	if err != nil {
		return err
	}
	s.add(message.Plain, sketch.Detail)
	return newPicture(x, s, e.Position.Look, "as-read", say.New("read.picture")).sketch(sketch)
}
