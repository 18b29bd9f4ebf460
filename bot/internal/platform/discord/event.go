package discord

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// Events are decoded here from their raw JSON. The library's own types lack
// forwards and contexts, and come out half empty when a message has a
// component that is newer than they are.

type user struct {
	ID          string
	Username    string
	GlobalName  string `json:"global_name"`
	Bot, System bool
}

type member struct {
	User *user
	Nick string
}

type attachment struct {
	URL, Filename string
	ContentType   string `json:"content_type"`
	Size          int64
}

func (f attachment) upload() *message.Upload {
	return &message.Upload{Ref: f.URL, Name: f.Filename, Type: f.ContentType, Size: f.Size}
}

type apiMessage struct {
	ID          string
	Type        discordgo.MessageType
	Flags       discordgo.MessageFlags
	Channel     string `json:"channel_id"`
	Guild       string `json:"guild_id"`
	Webhook     string `json:"webhook_id"`
	Edited      string `json:"edited_timestamp"`
	Author      *user
	Member      member
	Content     string
	Mentions    []user
	Roles       []string `json:"mention_roles"`
	Attachments []attachment
	Components  []field
	ReplyTo     *apiMessage                    `json:"referenced_message"`
	Forwarded   []struct{ Message apiMessage } `json:"message_snapshots"`
}

func (m *apiMessage) ephemeral() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }

type interaction struct {
	ID, Token string
	Type      discordgo.InteractionType
	Channel   string `json:"channel_id"`
	Guild     string `json:"guild_id"`
	Context   int
	Locale    string
	Installs  map[int]any `json:"authorizing_integration_owners"`
	User      *user
	Member    member
	Message   *apiMessage
	Data      struct {
		Name    string
		Target  string `json:"target_id"`
		Options []struct {
			Name  string
			Value any
		}
		Resolved struct {
			Messages    map[string]apiMessage
			Attachments map[string]attachment
		}
		field
	}
}

func (a *adapter) origin(from *user, nick, channel string, group bool) message.Origin {
	locale, _ := a.locales.Get(from.ID)
	return message.Origin{
		Platform: name,
		Chat:     channel,
		Group:    group,
		User:     from.ID,
		UserName: cmp.Or(nick, from.GlobalName, from.Username),
		Language: locale,
		Can:      message.Abilities{WhisperOnPress: true, ButtonForms: true, Menu: a.languages.Match(locale).Say(menuEntry())},
	}
}

// spoken reports whether a person wrote or edited the message just now.
func (m *apiMessage) spoken(edited bool) bool {
	typed := m.Type == discordgo.MessageTypeDefault || m.Type == discordgo.MessageTypeReply
	// A message that only gains a preview is updated without a time of editing.
	return typed && m.Author != nil && !m.Author.Bot && !m.Author.System && m.Webhook == "" && (!edited || m.Edited != "")
}

// said returns the event of a spoken message, if it is meant for the bot.
// ownRole is the bot's role if the message mentions that.
func (a *adapter) said(m *apiMessage, edited bool, ownRole string) (message.Event, bool) {
	ev := message.Event{
		ID:     m.ID,
		Type:   message.Said,
		Origin: a.origin(m.Author, m.Member.Nick, m.Channel, m.Guild != ""),
		Edited: edited,
	}
	if edited {
		ev.ID += "_" + m.Edited
	}
	ev.Origin.Message = m.ID
	ev.Content, ev.Addressed = a.content(m, ownRole)
	if q := m.ReplyTo; q != nil && len(m.Forwarded) == 0 {
		ev.Quoted, ev.AnswersBot = a.quoted(q), a.wrote(q)
		if ev.Origin.Group && ev.Quoted.Empty() && ev.Quoted.Button == "" {
			ev.Quoted.File = &message.Upload{Problem: say.New("upload.withheld", "Menu", menuEntry())}
		}
	} else if len(m.Forwarded) > 0 {
		ev.Quoted = a.quoted(m)
	}
	// Discord blanks a server's messages unless they mention the bot, as a reply
	// does when its author leaves the ping on. A mention of its role does not count.
	if ownRole != "" && m.Content == "" {
		ev.Content.File, ev.Addressed = &message.Upload{Problem: say.New("platform.role_mentioned")}, true
	}
	pinged := slices.ContainsFunc(m.Mentions, func(u user) bool { return u.ID == a.self })
	ev.Addressed = ev.Addressed || pinged && !ev.AnswersBot
	return ev, !ev.Origin.Group || ev.Addressed || ev.AnswersBot && !ev.Content.Empty()
}

func (a *adapter) wrote(m *apiMessage) bool { return m.Author != nil && m.Author.ID == a.self }

// content returns a message without the bot's mentions, and whether it had any.
func (a *adapter) content(m *apiMessage, ownRole string) (c message.Content, mentioned bool) {
	c.Text = unescape(m.Content)
	for _, mention := range []string{"<@" + a.self + ">", "<@!" + a.self + ">", "<@&" + ownRole + ">"} {
		for i := strings.Index(c.Text, mention); i >= 0; i = strings.Index(c.Text, mention) {
			from, to := platform.Mention(c.Text, i, i+len(mention))
			c.Text, mentioned = c.Text[:from]+c.Text[to:], true
		}
	}
	if len(m.Attachments) > 0 {
		c.File = m.Attachments[0].upload()
	}
	return c, mentioned
}

// quoted returns what a message holds, or what it forwards.
func (a *adapter) quoted(m *apiMessage) message.Content {
	if len(m.Forwarded) > 0 {
		m = &m.Forwarded[0].Message
	}
	c, _ := a.content(m, "")
	if a.wrote(m) && len(m.Components) > 0 && len(m.Components[0].Components) > 0 {
		_, c.Button = parseButtonID(m.Components[0].Components[0].CustomID)
	}
	return c
}

// interacted returns the event of a command, a form or a press, and its route.
func (a *adapter) interacted(in *interaction, now time.Time) (message.Event, route, bool) {
	from := cmp.Or(in.Member.User, in.User)
	if from == nil || from.Bot || in.ID == "" || in.Token == "" {
		return message.Event{}, route{}, false
	}
	a.locales.Put(from.ID, in.Locale)
	ev := message.Event{
		ID:     in.ID,
		Type:   message.Said,
		Origin: a.origin(from, in.Member.Nick, in.Channel, in.Guild != "" || in.Context == inOtherChat),
	}
	ev.Origin.Can.Whisper = true
	_, toServer := in.Installs[installedToServer]
	r := route{ID: in.ID, Token: in.Token, At: now.UnixMilli(), Visiting: ev.Origin.Group && len(in.Installs) > 0 && !toServer}

	switch {
	case in.Type == discordgo.InteractionMessageComponent:
		ev.Type, ev.Data, r.Press = message.Pressed, in.Data.CustomID, true
		if in.Message != nil {
			r.Private = in.Message.ephemeral()
			ev.Origin.Message, ev.Origin.Whispered = in.Message.ID, r.Private
		}
	case in.Type == discordgo.InteractionModalSubmit:
		ev.Content = in.submitted()
		if command, ok := strings.CutPrefix(in.Data.CustomID, commandFormPrefix); ok {
			ev.Command = command
		} else {
			_, ev.Data = parseButtonID(in.Data.CustomID)
			ev.Origin.Whispered = in.Message != nil && in.Message.ephemeral()
		}
	case in.Type == discordgo.InteractionApplicationCommand && in.Data.Target != "":
		target := in.Data.Resolved.Messages[in.Data.Target]
		ev.Command, ev.Quoted, ev.AnswersBot = solveCommand, a.quoted(&target), a.wrote(&target)
	case in.Type == discordgo.InteractionApplicationCommand:
		ev.Command, ev.Content = in.slashCommand()
		ev.Origin.Can.Form = true
	default:
		return message.Event{}, route{}, false
	}
	if !r.Press {
		ev.Addressed = true
		r.Private = message.Triage(ev) == message.Whispered
	}
	ev.Origin.Route = r.encode()
	return ev, r, true
}

func (in *interaction) slashCommand() (command string, c message.Content) {
	values := map[string]any{}
	for _, option := range in.Data.Options {
		values[option.Name] = option.Value
	}
	var words []string
	for _, option := range textOptions(in.Data.Name) {
		if word, ok := values[option].(string); ok {
			words = append(words, word)
		}
	}
	c.Text = strings.Join(words, " ")
	id, _ := values[fileOption].(string)
	if file, ok := in.Data.Resolved.Attachments[id]; ok {
		c.File = file.upload()
	}
	if fast, _ := values[fastOption].(bool); fast {
		return fastCommand, c
	}
	return strings.ToLower(in.Data.Name), c
}
