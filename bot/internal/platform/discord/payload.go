package discord

import (
	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// A payload is a message to post or edit. Its lists are never left out or
// null: an edit would keep the old files and buttons, and mentions would ping.
type payload struct {
	Content     string                 `json:"content"`
	Components  []discordgo.ActionsRow `json:"components"`
	Attachments []upload               `json:"attachments"`
	Mentions    struct {
		Parse       [0]string `json:"parse"`
		RepliedUser bool      `json:"replied_user"`
	} `json:"allowed_mentions"`
	Flags        discordgo.MessageFlags `json:"flags,omitempty"`
	Reference    *reference             `json:"message_reference,omitempty"`
	Nonce        string                 `json:"nonce,omitempty"`
	EnforceNonce bool                   `json:"enforce_nonce,omitempty"`
}

// An upload describes the request's file with the same index.
type upload struct {
	Index int    `json:"id,string"`
	Name  string `json:"filename"`
	Alt   string `json:"description,omitempty"`
}

type reference struct {
	Message string `json:"message_id"`
	// MustExist is true unless it is spelt out.
	MustExist bool `json:"fail_if_not_exists"`
}

func newPayload(r message.Reply) payload {
	p := payload{Content: toMarkdown(r.Blocks), Components: []discordgo.ActionsRow{}, Attachments: []upload{}}
	for i, f := range r.Files {
		p.Attachments = append(p.Attachments, upload{i, fileName(f), platform.Clip(f.Alt, maxAlt)})
	}
	for _, buttons := range r.Buttons {
		var row discordgo.ActionsRow
		for _, b := range buttons {
			if b.Type != message.ShareInline && b.Type != message.Copy {
				row.Components = append(row.Components, newButton(b))
			}
		}
		if len(row.Components) > 0 {
			p.Components = append(p.Components, row)
		}
	}
	return p
}

func newButton(b message.Button) discordgo.Button {
	style := discordgo.SecondaryButton
	if b.Main {
		style = discordgo.PrimaryButton
	}
	return discordgo.Button{Style: style, Label: platform.Clip(b.Label, maxLabel), CustomID: buttonID(b)}
}

// fileName marks a spoiler in the way that every client knows.
func fileName(f message.File) string {
	if f.Spoiler {
		return "SPOILER_" + f.Name
	}
	return f.Name
}
