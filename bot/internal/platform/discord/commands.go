package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	messageCommand = "Solve puzzle"
	solveCommand   = "solve"
	fastCommand    = "fast"

	puzzleOption = "puzzle"
	fileOption   = "file"
	fastOption   = "fast"

	// formPrefix has the version of a form's ID, and the command's name follows it.
	formPrefix = "form1-"
	maxForm    = 4000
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
func (a *adapter) register(ctx context.Context, menu []message.Command) error {
	put := func(installs, contexts []int) error {
		var list []command
		for _, c := range commands(menu) {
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

func commands(menu []message.Command) []discordgo.ApplicationCommand {
	var list []discordgo.ApplicationCommand
	for _, c := range menu {
		list = append(list, discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand, Name: c.Name, Description: c.Description.String(), Options: options(c),
		})
	}
	return append(list, discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: messageCommand})
}

func options(c message.Command) []*discordgo.ApplicationCommandOption {
	var list []*discordgo.ApplicationCommandOption
	add := func(kind discordgo.ApplicationCommandOptionType, name, description string) *discordgo.ApplicationCommandOption {
		list = append(list, &discordgo.ApplicationCommandOption{Type: kind, Name: name, Description: description})
		return list[len(list)-1]
	}
	for _, w := range c.Words {
		option := add(discordgo.ApplicationCommandOptionString, w.Name, w.Description.String())
		option.Required = w.Required
		for _, choice := range w.Choices {
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
		}
	}
	if c.TakesPuzzle {
		add(discordgo.ApplicationCommandOptionString, puzzleOption, "The puzzle, with / between its rows. Leave it out for a larger box to type in")
		add(discordgo.ApplicationCommandOptionAttachment, fileOption, "A screenshot or a text file")
	}
	if c.Name == solveCommand {
		add(discordgo.ApplicationCommandOptionBoolean, fastOption, "Answer quickly, perhaps with more steps")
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

// form asks for a command's puzzle. Its input stands in an action row, since
// the library cannot decode the newer label component.
func form(command string) response {
	input := discordgo.TextInput{
		CustomID:    puzzleOption,
		Label:       "Your puzzle",
		Style:       discordgo.TextInputParagraph,
		Placeholder: "One tube a line, top to bottom, and * for an empty tube. Or a Rush Hour or Sokoban board.",
		Required:    true,
		MaxLength:   maxForm,
	}
	return response{Type: discordgo.InteractionResponseModal, Data: map[string]any{
		"custom_id":  formPrefix + command,
		"title":      "/" + command,
		"components": []discordgo.ActionsRow{{Components: []discordgo.MessageComponent{input}}},
	}}
}
