package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	solveCommand = "solve"
	fastCommand  = "fast"

	puzzleOption = "puzzle"
	fileOption   = "file"
	fastOption   = "fast"

	maxCommandName = 32
	maxDescription = 100
)

// Where an application is installed, and where a command is used.
const (
	installedToServer = 0
	installedToUser   = 1

	inServer    = 0
	inBotDM     = 1
	inOtherChat = 2
)

// A command is the library's, with the fields that are newer than it.
type command struct {
	discordgo.ApplicationCommand
	Installs []int `json:"integration_types"`
	Contexts []int `json:"contexts"`
}

// register replaces the application's commands. Those that have not changed do
// not count towards Discord's daily limit.
func (a *adapter) register(ctx context.Context) error {
	put := func(installs, contexts []int) error {
		var list []command
		for _, c := range a.commands() {
			list = append(list, command{c, installs, contexts})
		}
		return a.call(ctx, request{method: http.MethodPut, path: "/applications/" + url.PathEscape(a.app) + "/commands", body: list}, nil)
	}
	err := put([]int{installedToServer, installedToUser}, []int{inServer, inBotDM, inOtherChat})
	if !errors.Is(err, platform.ErrRefused) {
		return err
	}
	if err := put([]int{installedToServer}, []int{inServer, inBotDM}); err != nil {
		return err
	}
	a.log.Info("people cannot add the app to their accounts until you turn on User Install on the Developer Portal's Installation page, and restart")
	return nil
}

// menuEntry names the command in a message's menu that solves it.
func menuEntry() say.Text { return say.New("command.menu_entry") }

func (a *adapter) commands() []discordgo.ApplicationCommand {
	var list []discordgo.ApplicationCommand
	for _, c := range a.menu {
		list = append(list, discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: c.Name, Options: a.options(c),
			Description: c.Description.String(), DescriptionLocalizations: new(a.localize(c.Description, maxDescription)),
		})
	}
	return append(list, discordgo.ApplicationCommand{
		Type: discordgo.MessageApplicationCommand,
		Name: menuEntry().String(), NameLocalizations: new(a.localize(menuEntry(), maxCommandName)),
	})
}

// localize returns text in each of Discord's locales that the bot speaks.
func (a *adapter) localize(text say.Text, limit int) map[discordgo.Locale]string {
	texts := map[discordgo.Locale]string{}
	for locale := range discordgo.Locales {
		if language := a.languages.Match(string(locale)); language.Tag != "" {
			texts[locale] = platform.Clip(language.Say(text), limit)
		}
	}
	return texts
}

func (a *adapter) options(c message.Command) []*discordgo.ApplicationCommandOption {
	var list []*discordgo.ApplicationCommandOption
	add := func(kind discordgo.ApplicationCommandOptionType, name string, description say.Text) *discordgo.ApplicationCommandOption {
		list = append(list, &discordgo.ApplicationCommandOption{
			Type: kind, Name: name, Description: description.String(), DescriptionLocalizations: a.localize(description, maxDescription),
		})
		return list[len(list)-1]
	}
	for _, w := range c.Words {
		option := add(discordgo.ApplicationCommandOptionString, w.Name, w.Description)
		option.Required = w.Required
		for _, choice := range w.Choices {
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
		}
	}
	if c.TakesPuzzle {
		add(discordgo.ApplicationCommandOptionString, puzzleOption, say.New("command.option.puzzle"))
		add(discordgo.ApplicationCommandOptionAttachment, fileOption, say.New("command.option.file"))
	}
	if c.Name == solveCommand {
		add(discordgo.ApplicationCommandOptionBoolean, fastOption, say.New("command.option.fast"))
	}
	return list
}

// textOptions names the options whose values make up a command's text, in order.
func textOptions(command string) []string {
	var names []string
	known, _ := message.FindCommand(command)
	for _, w := range known.Words {
		names = append(names, w.Name)
	}
	return append(names, puzzleOption)
}
