package message

import "strings"

// An Ack says how to acknowledge an event, on platforms that must be told
// before the answer is ready.
type Ack int

const (
	// Ignore means that the event gets no reply.
	Ignore Ack = iota
	// Public means that a reply for the whole chat will follow.
	Public
	// Whispered means that a reply for the sender alone will follow.
	Whispered
	// Quiet acknowledges a press or query, which shows nothing by itself.
	Quiet
	// OpenForm asks the adapter for a form to type the puzzle into. No reply
	// follows until the form comes back as a new event.
	OpenForm
)

// Triage decides, without any slow work, whether a parsed event gets a reply
// and who will see it. In a group the bot is silent unless it is addressed.
func Triage(ev Event) Ack {
	if ev.Type != Said {
		return Quiet
	}
	cmd, known := FindCommand(ev.Command)
	switch {
	case ev.Origin.Group && !known && !ev.Addressed && !ev.AnswersBot:
		return Ignore
	case cmd.needsPuzzle && ev.Origin.Can.Form && ev.Content.Empty() && ev.Quoted.Empty():
		return OpenForm
	case (cmd.personal || ev.Origin.Whispered) && ev.Origin.Group && ev.Origin.Can.Whisper:
		return Whispered
	}
	return Public
}

// Empty reports whether the message holds neither text nor a file.
func (c Content) Empty() bool { return c.File == nil && strings.TrimSpace(c.Text) == "" }
