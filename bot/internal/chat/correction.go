package chat

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// A board can be corrected without taps: in words, as in "tube 3 is red blue", or
// by sending it again, as text or as a screenshot.

// typedCorrection takes a message as a correction of the board that it replies
// to, or else of the latest one, if it is that.
func typedCorrection(x *exchange) (done bool, err error) {
	e, err := correctedEntry(x)
	if e == nil || err != nil || e.kit.Drafter == nil {
		return false, err
	}
	text := x.ev.Content.Text
	if input := spelledAnswer(x, e); input != nil {
		x.follows = e.Code
		return true, followKey(x, e, input, x.replies.newSite())
	}
	meanings, fault := e.kit.Drafter.Correct(desk{x, e.Fast}, e.Subject, text)
	// Several lines with a fault in them are more likely a broken board.
	faulty := fault != nil && strings.Count(text, "\n") < 2 && !overheard(x.ev)
	if len(meanings) == 0 && !faulty {
		return false, nil
	}
	if _, deliberate := asPuzzle(text); deliberate {
		return false, nil
	}
	x.follows = e.Code
	if _, refused := errors.AsType[*puzzle.Refusal](fault); refused {
		return true, fault
	} else if faulty {
		return true, puzzle.Refuse(say.New("draft.not_applied", "Why", fault))
	}
	var choices []*entry
	for _, s := range meanings {
		choices = append(choices, e.amended(s, x.replies.newSite()))
	}
	if len(choices) > 1 {
		return true, askWhich(x, choices, nil)
	}
	return true, reviewOrCarryOut(x, choices[0])
}

// spelledAnswer returns the input of the answer to e's question whose label the
// message spells out, whole or its first few words: "ice" or "one piece". It returns
// nil for none.
func spelledAnswer(x *exchange, e *entry) []string {
	if len(e.Questions) == 0 {
		return nil
	}
	page, _ := reviewPage(e)
	typed := strings.ToLower(strings.Trim(x.ev.Content.Text, " .!"))
	for _, key := range slices.Concat(page.Keys...) {
		label := strings.ToLower(x.ev.Origin.Reads().Say(key.Label))
		if label == typed || strings.Contains(typed, " ") && strings.HasPrefix(label, typed+" ") {
			return key.Input
		}
	}
	return nil
}

// correctedEntry returns the entry that a typed correction would be about, or nil.
func correctedEntry(x *exchange) (*entry, error) {
	if aim, _ := parseTap(x.ev.Quoted.Button); x.follows != "" || validCode(aim.code) {
		return x.records.findEntry(cmp.Or(x.follows, aim.code))
	}
	e, err := latestEntry(x)
	if e != nil && x.replies.answers(e.Site) { // this message is being handled again, and e is its own result
		return x.records.findEntry(e.Follows)
	}
	return e, err
}

// giveAsText shows a board as text to copy and correct. The board that comes back is
// drawn in the same colours and rows.
func giveAsText(x *exchange, e *entry) error {
	s := x.replies.newScreen().add(message.Plain, say.New("draft.copy"))
	return awaitCorrection(x, e, s.addLong(message.Code, "board.txt", say.Verbatim(e.Position.Text)), false)
}

func askForScreenshot(x *exchange, e *entry) error {
	return awaitCorrection(x, e, x.replies.newScreen().add(message.Plain, say.New("sighting.send_again")), true)
}

// awaitCorrection asks for e's board again: as it is, or later in the game.
func awaitCorrection(x *exchange, e *entry, s *screen, playedOn bool) error {
	if err := x.replies.ask(s, message.PuzzleForm); err != nil {
		return err
	}
	return x.records.remember(func(p *profile) { p.Correcting, p.PlayedOn = e.Code, playedOn })
}
