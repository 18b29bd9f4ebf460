package chat

import (
	"cmp"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

// automatic is the choice that goes back to the language of the person's app.
const automatic = "auto"

// adoptLanguage puts the language that the person has chosen, if any, in the
// place of their app's.
func (x *exchange) adoptLanguage() error {
	known, err := x.records.profile()
	if err != nil {
		return err
	}
	x.appLanguage = x.ev.Origin.Language
	x.ev.Origin.Language = cmp.Or(known.Language, x.appLanguage)
	return nil
}

// chooseLanguage answers /language and its buttons. choice is a language's tag or
// its own name; anything else gets the list.
func chooseLanguage(x *exchange, choice string) error {
	choice = strings.TrimSpace(choice)
	tag, chosen := "", strings.EqualFold(choice, automatic)
	named, isTag := languages.Lookup(choice)
	var buttons []button
	for _, l := range languages.All() {
		if isTag && l.Tag == named.Tag || strings.EqualFold(choice, languages.Name(l)) {
			tag, chosen = languages.Tag(l), true
		}
		buttons = append(buttons, newButton(say.Verbatim(languages.Name(l)), opLanguage, languages.Tag(l)))
	}
	if !chosen && x.ev.Type == message.Pressed {
		return puzzle.ErrExpired
	}
	if !chosen {
		s := x.replies.newScreen().add(message.Plain, say.New("language.choose"))
		s.rows(3, append(buttons, newButton(say.New("button.automatic_language"), opLanguage, automatic))...)
		x.replies.post(x.replies.newSite(), s)
		return nil
	}
	x.replies.ev.Origin.Language = cmp.Or(tag, x.appLanguage)
	done := say.New("language.chosen")
	if tag == "" {
		done = say.New("language.automatic")
	}
	if x.ev.Type == message.Pressed && x.replies.alone() {
		if err := x.replies.update(x.replies.newScreen().add(message.Plain, done)); err != nil {
			return err
		}
	} else {
		x.replies.tell(done)
	}
	return x.records.remember(func(p *profile) { p.Language = tag })
}
