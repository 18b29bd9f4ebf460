// Package fake lets tests play the people in a chat. It holds what the
// loopback fakes of all platforms share: the [Platform] and [Seat] that a test
// drives, and the chats and faults behind them.
package fake

import "slices"

// A Platform seats people in chats. People and groups are known by name, and
// come into being when first named.
type Platform interface {
	// Private seats a person in their own chat with the bot.
	Private(person string) Seat
	// Group seats a person in a group that the bot is in.
	Group(group, person string) Seat
}

// A Service is a fake of a platform's servers.
type Service interface {
	Platform
	// URL and Token are what the bot is configured with.
	URL() string
	Token() string
	// Inject makes coming requests fail.
	Inject(Fault)
	// Block makes a chat refuse the bot's messages.
	Block(Seat)
	// DenyFiles makes a chat refuse the bot's attachments.
	DenyFiles(Seat)
	// Remove deletes a message, as its chat's admin can.
	Remove(s Seat, message string)
	// SetLanguage sets the language of a person's app, as a BCP 47 tag.
	SetLanguage(person, tag string)
	// Calls counts the requests with the given name, failed ones included.
	Calls(name string) int
}

// A Seat is one person in one chat. Its actions return at once, without
// waiting for the bot. [Person] adds what makes a test read well.
type Seat interface {
	// Send returns the new message's ID, or "" for a command that leaves none.
	Send(Input) string
	// Edit changes the text of the person's own message.
	Edit(message, text string)
	// Press presses a button, which a test may have forged, under a message. It
	// returns the seat where the person then is: another if the button led there.
	Press(message string, b Button) Seat
	// Messages lists all that the person can see in the chat, oldest first.
	Messages() []Message
	// Popups lists the non-empty popups that the person got here. Where they are
	// private messages, as on Discord, Messages lists them too.
	Popups() []string
	// Changed returns a channel that is closed at the next change to the chat.
	Changed() <-chan struct{}
}

// An Input is what a person sends.
type Input struct {
	// Command, without its slash, is sent the platform's usual way, with Text
	// as its argument.
	Command string
	// Text is as typed: the platform's client damages it as a real one would.
	Text string
	File *File
	// ReplyTo is the ID of the message that this one answers or is aimed at.
	ReplyTo string
	// Mention puts the bot's name before the text.
	Mention bool
}

// A FileKind says how a file is shown.
type FileKind string

// The kinds of file.
const (
	Document  FileKind = ""
	Photo     FileKind = "photo"
	Animation FileKind = "animation"
)

// A File is an attachment.
type File struct {
	Kind FileKind
	Name string
	Alt  string
	// Spoiler is set if it is blurred until tapped.
	Spoiler bool
	Data    []byte
}

// A ButtonKind says what a button does.
type ButtonKind string

// The kinds of button.
const (
	// Callback sends Data to the bot.
	Callback ButtonKind = ""
	// Link opens the address in Data.
	Link ButtonKind = "link"
	// Share starts an inline query for Data in another chat.
	Share ButtonKind = "share"
	// Copy puts Data on the clipboard.
	Copy ButtonKind = "copy"
)

// A Button stands under a message.
type Button struct {
	Kind  ButtonKind
	Label string
	Data  string
	// Main is set if it is highlighted.
	Main bool
}

// A Message is what a person sees.
type Message struct {
	ID      string
	FromBot bool
	// Text is all the text with its markup parsed, folded parts included.
	Text string
	// Folded is the part of Text that takes a tap to see.
	Folded string
	// Code lists the fixed-width parts of Text.
	Code    []string
	Files   []File
	Buttons [][]Button
	// ReplyTo is the ID of the quoted message, if any.
	ReplyTo string
	// Private is set if others in the chat cannot see the message.
	Private bool
	// Asks is set if the message opened a reply field.
	Asks  bool
	Edits int
}

// Button returns the button with the given label.
func (m Message) Button(label string) (Button, bool) {
	for _, b := range slices.Concat(m.Buttons...) {
		if b.Label == label {
			return b, true
		}
	}
	return Button{}, false
}

// Labels lists the buttons' labels in reading order.
func (m Message) Labels() []string {
	var labels []string
	for _, b := range slices.Concat(m.Buttons...) {
		labels = append(labels, b.Label)
	}
	return labels
}
