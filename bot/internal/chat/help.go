package chat

import (
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

// Menu lists the commands for a platform's menu.
func Menu() []message.Command { return message.Commands(generatedKinds()...) }

func help(x *exchange) error {
	s, at := x.replies.newScreen(), x.replies.newSite()
	s.add(message.Bold, say.New("help.title"))
	var howToSend []say.Text
	for _, kit := range all.Kits() {
		howToSend = append(howToSend, kit.HowToSend)
	}
	s.add(message.Plain, say.Join(" ", append(howToSend, say.New("help.examples"))...))
	var tries []button
	for _, kit := range all.Kits() {
		s.add(message.Bold, kit.Label())
		s.add(message.Code, kit.ExampleText())
		tries = append(tries, x.replies.personal(at, newButton(say.New("button.try", "Kind", kit.Label()), opExample, kit.Name)))
	}
	for _, cmd := range Menu() {
		s.add(message.Plain, say.New("help.command", "Name", cmd.Name, "Description", cmd.Description))
	}
	inGroups := say.New("help.groups_by_reply", "Command", "/solve"+x.ev.Origin.Can.Suffix)
	if menu := x.ev.Origin.Can.Menu; menu != "" {
		inGroups = say.New("help.groups_by_menu", "Menu", menu)
	}
	if !x.ev.Origin.Solo {
		s.add(message.Plain, inGroups)
	}
	s.rows(2, tries...) // so that the labels fit a phone
	x.replies.post(at, s)
	return nil
}

func showExample(x *exchange, kind string) error {
	kit, ok := all.Lookup(kind)
	if !ok {
		return puzzle.ErrExpired
	}
	p, err := kit.Parse(kit.Example)
	if err != nil {
		return err
	}
	at, err := x.replies.ownSite()
	if err != nil {
		return err
	}
	return showSolution(x, newEntry(p, at))
}
