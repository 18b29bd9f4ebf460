package message

import "github.com/unstuck/unstuck/internal/say"

// An Action says what a reply does in the chat.
type Action string

const (
	// Post answers with new messages. If the reply's Slot already holds
	// messages, they are edited to match instead.
	Post Action = "post"
	// Update edits the message whose button was pressed, and then makes it
	// the content of Slot, if that is set. It must fit one message.
	Update Action = "update"
	// Popup shows a short plain text to the one who pressed a button. Every
	// press gets exactly one, first; an empty one just ends the wait.
	Popup Action = "popup"
	// Delete removes the messages in Slot, if it holds any.
	Delete Action = "delete"
	// Offer answers a query with one message that the person may send, or
	// with none if the reply has no blocks. It carries no files.
	Offer Action = "offer"
)

// MaxPopup is how many characters a [Popup] holds on every platform.
const MaxPopup = 200

// A Reply is something the bot says, in no platform's terms. Replies are
// stored as JSON until they are delivered.
type Reply struct {
	To     Origin `json:"to"`
	Action Action `json:"action"`
	// Slot names the messages that this reply becomes, so that a later reply
	// can replace or delete them.
	Slot string `json:"slot,omitempty"`
	// OnlyReplace drops a Post whose Slot holds no messages any more.
	OnlyReplace bool `json:"only_replace,omitempty"`
	// Revision is set on an edit that shows a record which others may change too.
	Revision Revision `json:"revision,omitzero"`
	// Private shows a Post to To.User alone. It needs To.Can.Whisper.
	Private bool `json:"private,omitempty"`
	// Ask opens To.User's reply field on this message, with Ask as its
	// placeholder, so that the answer reaches the bot even in a group. It needs
	// To.Can.Ask, and a Post without buttons.
	Ask string `json:"ask,omitempty"`
	// Title labels an Offer in the list of choices.
	Title string `json:"title,omitempty"`
	// Picture is the Key of a file that was sent before, which an Offer shows
	// if the platform still has it.
	Picture string     `json:"picture,omitempty"`
	Blocks  []Block    `json:"blocks,omitempty"`
	Files   []File     `json:"files,omitempty"`
	Buttons [][]Button `json:"buttons,omitempty"`
}

// A Revision says which state of a record a reply shows. Workers that change one
// record in turn can still post their replies out of turn, as two winners of a
// race may. A reply is dropped if a later revision has been shown.
type Revision struct {
	Of     string `json:"of"`
	Number int    `json:"number"`
}

// A Style is how a block of text is shown.
type Style string

const (
	// Plain is ordinary text.
	Plain Style = ""
	// Bold is a heading.
	Bold Style = "bold"
	// Code is fixed-width text that is easy to copy.
	Code Style = "code"
	// Folded is hidden until tapped: an expandable quote or a spoiler.
	Folded Style = "folded"
)

// A Block is one or more lines of text. Text is never markup: adapters escape
// it. Each block starts on a line of its own.
type Block struct {
	Style Style  `json:"style,omitempty"`
	Text  string `json:"text"`
	// FileName, if set, is the name under which the block may go as a text
	// file when the reply is too long for a few messages.
	FileName string `json:"file_name,omitempty"`
}

// A FileType says how a file is shown.
type FileType string

const (
	// Picture is a PNG.
	Picture FileType = "picture"
	// Animation is a GIF.
	Animation FileType = "animation"
	// Document is UTF-8 text to download.
	Document FileType = "document"
)

// A File is an attachment of a reply.
type File struct {
	Type FileType `json:"type"`
	Name string   `json:"name"`
	// Alt describes a picture to people who cannot see it.
	Alt string `json:"alt,omitempty"`
	// Spoiler blurs the file until it is tapped.
	Spoiler bool `json:"spoiler,omitempty"`
	// Key, if set, names a picture that an Offer may show again.
	Key  string `json:"key,omitempty"`
	Data []byte `json:"-"`
}

// A ButtonType says what a button does.
type ButtonType string

const (
	// Press sends Data back as a Pressed event.
	Press ButtonType = ""
	// OpenPrivate opens the person's private chat with the bot, where Data
	// arrives as the text of a "start" command. It stands in for Press where
	// there is no Abilities.WhisperOnPress.
	OpenPrivate ButtonType = "open_private"
	// ShareInline lets the person pick a chat, and queries Data there.
	ShareInline ButtonType = "share_inline"
	// Copy puts Data, which is any text of up to MaxCopy bytes, on the person's
	// clipboard. It needs Abilities.Copy.
	Copy ButtonType = "copy"
)

// A Form is what a button asks the person to type. Where there are forms, the
// press opens one and makes no event; what is typed there arrives as one Said
// event that also has the button's Data. Elsewhere it is an ordinary press,
// whose reply asks for the text.
type Form string

const (
	// LineForm asks for a few words.
	LineForm Form = "line"
	// PuzzleForm asks for a puzzle, typed or as a screenshot.
	PuzzleForm Form = "puzzle"
)

// Limits within which buttons suit every platform. [Abilities.ButtonRows] may allow more rows.
const (
	MaxButtonRows    = 5
	MaxButtonsPerRow = 5
	MaxCopy          = 256
)

// A Button stands under a reply.
type Button struct {
	Type  ButtonType `json:"type,omitempty"`
	Label string     `json:"label"`
	// Data is unique within its reply: 1 to 64 of A-Z, a-z, 0-9, _ and -.
	Data string `json:"data"`
	// Main highlights the button that most people want next.
	Main bool `json:"main,omitempty"`
	// Form is set on a button that asks for text.
	Form Form `json:"form,omitempty"`
	// Keys names the keyboard keys that press the button, where there is a
	// keyboard, as a browser names them: "ArrowLeft", "d".
	Keys []string `json:"keys,omitempty"`
}

// Notice answers ev with one short text, in the form that suits its type.
func Notice(ev Event, text say.Text) []Reply {
	r := Reply{To: ev.Origin, Blocks: []Block{{Text: ev.Origin.Reads().Say(text)}}}
	switch ev.Type {
	case Pressed:
		r.Action = Popup
	case Queried:
		r.Action, r.Blocks = Offer, nil
	default:
		r.Action, r.Slot, r.Private = Post, ev.ReplySlot(), Triage(ev) == Whispered
	}
	return []Reply{r}
}
