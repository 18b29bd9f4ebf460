package telegram

import (
	"context"

	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

const (
	maxCommandDescription = 256
	maxDescription        = 512
	maxShortDescription   = 120
)

// registrations returns the calls that set the bot's menus and descriptions in
// each language. English goes without a code, which makes it the default.
func (a *adapter) registrations() (calls []func(context.Context) error) {
	spoken := []say.Language{say.English}
	for _, language := range a.languages {
		if language.Tag != "" {
			spoken = append(spoken, language)
		}
	}
	for _, language := range spoken {
		add := func(method string, p params) {
			if language.Tag != "" {
				p["language_code"] = languages.Base(language.Tag)
			}
			calls = append(calls, func(ctx context.Context) error { return a.call(ctx, request{method: method, params: p}, nil) })
		}
		add("setMyCommands", params{"commands": a.commands(language, true), "scope": params{"type": "all_group_chats"}})
		add("setMyCommands", params{"commands": a.commands(language, false)})
		add("setMyDescription", params{"description": platform.Clip(language.Say(say.New("profile.welcome")), maxDescription)})
		add("setMyShortDescription", params{"short_description": platform.Clip(language.Say(say.New("profile.about")), maxShortDescription)})
	}
	return calls
}

func (a *adapter) commands(language say.Language, inGroups bool) (menu []params) {
	for _, c := range a.menu {
		entry := params{"command": c.Name, "description": platform.Clip(language.Say(c.Description), maxCommandDescription)}
		if inGroups && c.Unseen() {
			entry["is_ephemeral"] = true
		}
		menu = append(menu, entry)
	}
	return menu
}
