package chat

import (
	"cmp"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// A command that comes without its puzzle waits for it: the next puzzle that the
// person sends is handled as if it had come with that command.

// awaitFor is how long a command waits for its puzzle: enough for a trip to the
// game, but not so long that tomorrow's puzzle gets a hint for a solution.
const awaitFor = time.Hour

// An awaiting is a command that came bare, as a tap in Telegram's menu sends it.
type awaiting struct {
	Command string `json:"command"`
	// Words are the arguments that it had, such as the rules.
	Words string    `json:"words,omitempty"`
	Until time.Time `json:"until"`
	// Busy is what the person was busy with. The wait ends when that changes.
	Busy string `json:"busy,omitempty"`
	// Answer is the album or event that last got the command. It lets an album's other
	// pictures get it too.
	Answer string `json:"answer,omitempty"`
}

func (f focus) busyWith() string { return f.Latest + f.Game }

// await makes this message's command wait for the person's next puzzle.
func await(x *exchange) error {
	return x.records.remember(func(p *profile) {
		p.Awaiting = &awaiting{Command: x.ev.Command, Until: time.Now().Add(awaitFor), Busy: p.busyWith()}
		if _, rest := cutArguments(x.ev.Content.Text); strings.TrimSpace(rest) == "" {
			p.Awaiting.Words = strings.TrimSpace(x.ev.Content.Text)
		}
	})
}

// askForPuzzle answers a command that has no puzzle to work on.
func askForPuzzle(x *exchange) error {
	from, question := x.ev.Origin, say.New("ask.puzzle", "Command", x.ev.Command)
	switch {
	case from.Group && from.Can.Ask:
		question = say.New("ask.puzzle_in_reply", "Command", x.ev.Command)
	case from.Group:
		return puzzle.Refuse(say.New("chat.aim_by_menu", "Command", x.ev.Command, "Menu", from.Can.Menu))
	}
	x.replies.tell(question)
	x.replies.openReplyField(message.PuzzleForm)
	return await(x)
}

// askForCode answers a bare /show.
func askForCode(x *exchange) error {
	if !x.ev.Origin.Can.Ask {
		return puzzle.Refuse(say.New("share.code_missing"))
	}
	x.replies.tell(say.New("ask.code"))
	x.replies.openReplyField(message.LineForm)
	return await(x)
}

// resumeCommand gives a message without a command the one that waits for it,
// and returns what the person then wants.
func resumeCommand(x *exchange, want intent) (intent, error) {
	if x.ev.Command != "" || x.ev.Edited || x.ev.Content.Empty() {
		return want, nil
	}
	p, err := x.records.profile()
	if err != nil {
		return want, err
	}
	waiting, answer := p.Awaiting, cmp.Or(x.ev.Album, x.ev.ID)
	if waiting == nil || waiting.Answer != answer && (waiting.Busy != p.busyWith() || time.Now().After(waiting.Until)) {
		return want, nil
	}
	resumed := x.ev
	resumed.Command = waiting.Command
	if refersToQuoted(resumed) || waiting.Command == "show" && !validCode(strings.TrimSpace(x.ev.Content.Text)) {
		return want, nil // It is about something else.
	}
	x.ev, x.resumed = resumed, true
	if c := &x.ev.Content; waiting.Words != "" {
		c.Text = waiting.Words + "\n" + c.Text
		if c.Typed != "" {
			c.Typed = waiting.Words + "\n" + c.Typed
		}
	}
	return intentOf(waiting.Command), x.records.remember(func(p *profile) { p.Awaiting.Answer = answer })
}

func intentOf(command string) intent {
	return cmp.Or(map[string]intent{"hint": toHint, "play": toPlay}[command], toSolve)
}
