package chat

import (
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// maxArguments is the most words that follow a command which takes no puzzle.
const maxArguments = 3

// supplySlash takes a message such as "help", "new easy" or a solution's bare code
// for the command that it means. Only /forget needs its slash, since it cannot be
// undone.
func supplySlash(x *exchange) error {
	ev := &x.ev
	words := strings.Fields(strings.ToLower(ev.Content.Text))
	if ev.Command != "" || ev.Content.File != nil || overheard(*ev) || len(words) == 0 || strings.ContainsAny(strings.TrimSpace(ev.Content.Text), "\n/,;") {
		return nil
	}
	cmd, known := message.FindCommand(words[0])
	switch {
	case known && cmd.Name != "forget" && (len(words) == 1 || len(cmd.Words) > 0 && len(words) <= 1+maxArguments):
		ev.Command, ev.Content = cmd.Name, message.Content{Text: strings.Join(words[1:], " ")}
	case puzzle.Echoes(ev.Content.Text, say.New("button.page.help")):
		ev.Command, ev.Content = "help", message.Content{}
	case len(words) == 1:
		// Twelve letters may also be a board, so only a code that exists counts.
		e, err := x.records.findEntry(words[0])
		if e == nil {
			return err
		}
		ev.Command = "show"
	}
	return nil
}
