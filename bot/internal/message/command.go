package message

import (
	"slices"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/say"
)

// A Command is an entry of a platform's command menu.
type Command struct {
	Name        string
	Description say.Text
	// TakesPuzzle commands accept puzzle text and a file.
	TakesPuzzle bool
	// Words are the other arguments, which arrive in Content.Text in order.
	Words []Word
	// personal commands are answered privately where the platform can.
	personal bool
	// raced commands start a race when the group sees them.
	raced bool
	// needsPuzzle commands open a form when they come without one.
	needsPuzzle bool
}

// Unseen reports whether a platform that can hide a command from the group should.
func (c Command) Unseen() bool { return c.personal && !c.raced }

// A Word is a one-word argument of a command.
type Word struct {
	Name        string
	Description say.Text
	Required    bool
	// Choices, if set, are the only values.
	Choices []string
}

// Commands lists the commands for a platform's menu. generated names the kinds
// of puzzle that /new can make.
func Commands(generated ...string) []Command {
	return []Command{
		{Name: "solve", Description: say.New("command.solve"), TakesPuzzle: true, needsPuzzle: true},
		{Name: "fast", Description: say.New("command.fast"), TakesPuzzle: true, needsPuzzle: true},
		{Name: "hint", Description: say.New("command.hint"), TakesPuzzle: true, needsPuzzle: true, personal: true},
		{Name: "play", Description: say.New("command.play"), TakesPuzzle: true, needsPuzzle: true, personal: true, raced: true},
		{Name: "new", Description: say.New("command.new"), Words: []Word{
			{Name: "kind", Description: say.New("command.word.kind"), Choices: generated},
			{Name: "difficulty", Description: say.New("command.word.difficulty"), Choices: []string{"easy", "medium", "hard"}},
			{Name: "extras", Description: say.New("command.word.extras"), Choices: []string{"obstacles"}},
		}},
		{Name: "daily", Description: say.New("command.daily"), Words: []Word{
			{Name: "kind", Description: say.New("command.word.kind"), Choices: generated},
		}},
		{Name: "stats", Description: say.New("command.stats")},
		{Name: "show", Description: say.New("command.show"), Words: []Word{
			{Name: "code", Description: say.New("command.word.code"), Required: true},
		}},
		{Name: "language", Description: say.New("command.language"), personal: true, Words: []Word{
			{Name: "language", Description: say.New("command.word.language")},
		}},
		{Name: "forget", Description: say.New("command.forget"), personal: true},
		{Name: "help", Description: say.New("command.help"), personal: true},
	}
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

// Parsed returns ev with its command in Command, if that still stood in its
// text. The intake parses each event, and all later stages rely on that.
func (ev Event) Parsed() Event {
	if ev.Command == "" {
		ev.Command, ev.Content = ev.Content.CutCommand()
	}
	return ev
}

// CutCommand splits off a leading "/word", and returns the word in lower case.
func (c Content) CutCommand() (command string, rest Content) {
	text, ok := strings.CutPrefix(strings.TrimLeft(c.Text, " \n"), "/")
	after := strings.TrimLeftFunc(text, unicode.IsLetter)
	word := strings.TrimSuffix(text, after)
	if !ok || word == "" {
		return "", c
	}
	_, typed, _ := strings.Cut(c.Typed, "/"+word)
	// Only the first space after the command is dropped. Any others are the indent of
	// a puzzle's first line.
	c.Text, c.Typed = strings.TrimPrefix(after, " "), strings.TrimPrefix(typed, " ")
	return strings.ToLower(word), c
}
