package message

import (
	"slices"
	"strings"
	"unicode"
)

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

// A Command is an entry of a platform's command menu.
type Command struct {
	Name        string
	Description string
	// TakesPuzzle commands accept puzzle text and a file.
	TakesPuzzle bool
	// Words are the other arguments, which arrive in Content.Text in order.
	Words []Word
	// personal commands are answered privately where the platform can.
	personal bool
	// needsPuzzle commands open a form when they come without one.
	needsPuzzle bool
}

// A Word is a one-word argument of a command.
type Word struct {
	Name        string
	Description string
	Required    bool
	// Choices, if set, are the only values.
	Choices []string
}

// Commands lists the commands for a platform's menu.
func Commands() []Command {
	return []Command{
		{Name: "solve", Description: "Find the shortest solution", TakesPuzzle: true, needsPuzzle: true},
		{Name: "fast", Description: "Find a solution quickly", TakesPuzzle: true, needsPuzzle: true},
		{Name: "hint", Description: "Get a nudge without spoilers", TakesPuzzle: true, needsPuzzle: true, personal: true},
		{Name: "play", Description: "Try a puzzle by hand", TakesPuzzle: true, needsPuzzle: true, personal: true},
		{Name: "new", Description: "Make a puzzle to play or race on", Words: []Word{
			{Name: "kind", Description: "Which puzzle", Choices: []string{"colorsort", "rushhour", "sokoban"}},
			{Name: "difficulty", Description: "How hard", Choices: []string{"easy", "medium", "hard"}},
		}},
		{Name: "show", Description: "Post a solution by its code", Words: []Word{
			{Name: "code", Description: "The code under a solution", Required: true},
		}},
		{Name: "forget", Description: "Delete everything stored about you", personal: true},
		{Name: "help", Description: "How to send a puzzle", personal: true},
	}
}

// Triage decides, without any slow work, whether an event gets a reply and who
// will see it. In a group the bot is silent unless it is addressed.
func Triage(ev Event) Ack {
	if ev.Type != Said {
		return Quiet
	}
	ev = SplitCommand(ev)
	cmd, known := FindCommand(ev.Command)
	switch {
	case ev.Origin.Group && !known && !ev.Addressed && !ev.AnswersBot:
		return Ignore
	case cmd.needsPuzzle && ev.Origin.Can.Form && ev.Content.Empty() && ev.Quoted.Empty():
		return OpenForm
	case cmd.personal && ev.Origin.Group && ev.Origin.Can.Whisper:
		return Whispered
	}
	return Public
}

// FindCommand returns the command of that name, if there is one.
func FindCommand(name string) (Command, bool) {
	commands := Commands()
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return commands[i], true
}

// SplitCommand moves a leading "/word" from the text into Command.
func SplitCommand(ev Event) Event {
	rest, ok := strings.CutPrefix(strings.TrimLeft(ev.Content.Text, " \n"), "/")
	if ev.Command != "" || !ok {
		return ev
	}
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	if word == "" {
		return ev
	}
	ev.Command = strings.ToLower(word)
	_, typed, _ := strings.Cut(ev.Content.Typed, "/"+word)
	// Only the first space parts a puzzle from the command: more are its indent.
	ev.Content.Text, ev.Content.Typed = strings.TrimPrefix(rest[len(word):], " "), strings.TrimPrefix(typed, " ")
	return ev
}

// Empty reports whether the message holds neither text nor a file.
func (c Content) Empty() bool { return c.File == nil && strings.TrimSpace(c.Text) == "" }
