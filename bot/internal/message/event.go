// Package message holds what passes between the platforms and the
// conversation: events, replies and commands, in no platform's terms.
package message

import (
	"encoding/json"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

// An EventType says what a person did.
type EventType string

const (
	// Said is a message or a command.
	Said EventType = "said"
	// Pressed is a press of a button.
	Pressed EventType = "pressed"
	// Queried is a search typed into another chat's input field, to be
	// answered with an Offer.
	Queried EventType = "queried"
)

// An Event is something a person did, in no platform's terms. Adapters drop
// what bots send. Events are stored as JSON while they wait.
type Event struct {
	// ID is unique on its platform, and the same if the platform repeats it.
	ID     string    `json:"id"`
	Type   EventType `json:"type"`
	Origin Origin    `json:"origin"`

	// Command is the lower-case command without its slash. An adapter may leave
	// it in the text, for [Event.Parsed] to find.
	Command string `json:"command,omitempty"`
	// Content is the message without the command and the bot's mention.
	Content Content `json:"content,omitzero"`
	// Quoted is the message that this one replies to or was invoked on.
	Quoted Content `json:"quoted,omitzero"`
	// Addressed is set in a group for a mention of the bot, a command that
	// names it, or a platform's own command menu.
	Addressed bool `json:"addressed,omitempty"`
	// AnswersBot is set when the message replies to one of the bot's.
	AnswersBot bool `json:"answers_bot,omitempty"`
	// Edited is set when Origin.Message was sent before and has been changed.
	Edited bool `json:"edited,omitempty"`
	// Album is the same on the pictures that were sent together.
	Album string `json:"album,omitempty"`

	// Data is the pressed button's Data, or that of the button whose Form this
	// message was typed into. It is untrusted.
	Data string `json:"data,omitempty"`

	// Sequel is set when the event is handled again to finish it. It is the
	// conversation's own note, from [Unfinished].
	Sequel string `json:"sequel,omitempty"`
}

// Unfinished is the conversation's error for an event that is half done: it has
// changed the person's records, but its slow part is left for later. The replies that
// come with it are sent, and the person's next events need not wait.
type Unfinished struct{ Sequel string }

func (Unfinished) Error() string { return "the rest of the request is left for later" }

// Content is what a message holds.
type Content struct {
	// Text is the text as it arrived, with code blocks between ``` fences.
	Text string `json:"text,omitempty"`
	// Typed is Text with the markers put back that a client turned into
	// formatting, such as the ** around bold. It is empty if there were none.
	Typed string `json:"typed,omitempty"`
	// File is the attached picture or document.
	File *Upload `json:"file,omitempty"`
	// Button is the Data of a button under a message of the bot's, which tells
	// what that message is about. It is untrusted.
	Button string `json:"button,omitempty"`
}

// An Upload is a file that a person sent.
type Upload struct {
	// Ref lets the adapter download the file.
	Ref  string `json:"ref,omitempty"`
	Name string `json:"name,omitempty"`
	// Type is the media type that the platform claims, if any.
	Type string `json:"type,omitempty"`
	// Size is the size in bytes that the platform claims, or zero.
	Size int64 `json:"size,omitempty"`
	// Data is filled in before the conversation sees the event. An adapter
	// that already has the file sets it in place of Ref.
	Data []byte `json:"-"`
	// Seen is what the conversation has made of Data. It stays with an event that
	// moves to the slow lane, so that a picture is read once.
	Seen json.RawMessage `json:"seen,omitempty"`
	// Problem takes the place of Data: a sentence for the sender that says
	// why the file was not fetched.
	Problem say.Text `json:"problem,omitzero"`
}

// An Origin says where an event happened, and so where its replies go.
type Origin struct {
	Platform string `json:"platform"`
	// Chat is empty where the platform does not tell, as for a query.
	Chat string `json:"chat,omitempty"`
	// Thread is the topic within Chat, if any.
	Thread string `json:"thread,omitempty"`
	// Group is set when other people can read the chat.
	Group bool `json:"group,omitempty"`
	// Solo is set on a platform that has no groups, no way to reply to one
	// message and no formatting, so that no advice names those.
	Solo bool `json:"solo,omitempty"`
	// Whispered is set for a message, or a press on one, that only this person
	// sees, though it stands in a group.
	Whispered bool   `json:"whispered,omitempty"`
	User      string `json:"user"`
	// Alias is set for a press by someone who may have asked for that reply
	// anonymously. It is the User that their message had.
	Alias string `json:"alias,omitempty"`
	// UserName is the person's display name. It is untrusted.
	UserName string `json:"user_name,omitempty"`
	// Language is the BCP 47 tag of the person's language, such as "pt-BR", if
	// the platform tells. It is untrusted.
	Language string `json:"language,omitempty"`
	// Message is the person's message, or the one with the pressed button.
	// It is empty for a command that left no message.
	Message string    `json:"message,omitempty"`
	Can     Abilities `json:"can,omitzero"`
	// Route is the adapter's own note on how to answer, such as an
	// interaction's token. It never goes into a log or a long-lived record.
	Route json.RawMessage `json:"route,omitempty"`
}

// Abilities are what a platform can do in answer to one event.
type Abilities struct {
	// Whisper means that a reply in a group can be shown to this person alone.
	Whisper bool `json:"whisper,omitempty"`
	// WhisperOnPress means that Whisper will hold for presses on the reply.
	WhisperOnPress bool `json:"whisper_on_press,omitempty"`
	// Form means that the adapter can open a multi-line form, and deliver
	// what is typed there as the same command.
	Form bool `json:"form,omitempty"`
	// ButtonForms means that a Button's Form works.
	ButtonForms bool `json:"button_forms,omitempty"`
	// Menu names the entry of a message's menu that solves it, on a platform
	// where a command cannot be a reply.
	Menu string `json:"menu,omitempty"`
	// Share means that ShareInline buttons work.
	Share bool `json:"share,omitempty"`
	// Copy means that Copy buttons work.
	Copy bool `json:"copy,omitempty"`
	// Ask means that Reply.Ask works.
	Ask bool `json:"ask,omitempty"`
	// ButtonRows is how many rows of buttons a reply may have, if that is more than
	// [MaxButtonRows].
	ButtonRows int `json:"button_rows,omitempty"`
	// Suffix follows a command in a group, where the bot may not be told of a
	// command that does not name it: "@some_bot".
	Suffix string `json:"suffix,omitempty"`
}

// Person identifies the user across platforms.
func (o Origin) Person() string { return o.Platform + ":" + o.User }

// Is reports whether the user is the given Person, openly or anonymously.
func (o Origin) Is(person string) bool {
	return person == o.Person() || o.Alias != "" && person == o.Platform+":"+o.Alias
}

// Room identifies the chat across platforms.
func (o Origin) Room() string { return o.Platform + ":" + o.Chat }

// Reads returns the language in which to answer the person, which is English if the
// bot does not speak theirs.
func (o Origin) Reads() say.Language {
	language, _ := languages.Lookup(o.Language)
	return language
}

// ReplySlot names the reply to ev. A message keeps its slot when it is edited,
// so that the reply is edited too.
func (ev Event) ReplySlot() string {
	id := ev.ID
	if ev.Type == Said && ev.Origin.Message != "" {
		id = ev.Origin.Message
	}
	return "reply/" + ev.Origin.Room() + "/" + id
}
