package discord

import (
	"cmp"
	"maps"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

// A form must be the first response to an interaction, too soon to ask the
// conversation. So a button's ID says whether it opens one, and the form's ID
// says what it answers:
//
//	form1-hint        the form of /hint
//	line1-DATA        a button that asks for a few words, and its form
//	puzzle1-DATA      a button that asks for a puzzle, and its form
const (
	commandFormPrefix = "form1-"
	// formMark ends the name of a button's form, and has the version of these IDs.
	formMark = "1-"
)

// The components that are newer than the library.
const (
	labelComponent      = 18
	fileUploadComponent = 19
)

const (
	maxFormText        = 4000
	maxFormLabel       = 45
	maxFormPlaceholder = 100
)

func buttonID(b message.Button) string {
	if b.Form != "" {
		return string(b.Form) + formMark + b.Data
	}
	return b.Data
}

// parseButtonID is the reverse of buttonID.
func parseButtonID(id string) (form message.Form, data string) {
	for _, form := range []message.Form{message.LineForm, message.PuzzleForm} {
		if data, ok := strings.CutPrefix(id, string(form)+formMark); ok {
			return form, data
		}
	}
	return "", id
}

// openForm returns the response that opens a form. Should Label components be
// refused, the deprecated action row still takes text.
func openForm(form message.Form, id, title string, language say.Language) response {
	type object = map[string]any
	modal := func(instead response, fields ...object) response {
		data := object{"custom_id": id, "title": platform.Clip(title, maxFormLabel), "components": fields}
		return response{Type: discordgo.InteractionResponseModal, Data: data, instead: &instead}
	}
	clipped := func(label say.Text) string { return platform.Clip(language.Say(label), maxFormLabel) }
	labelled := func(label say.Text, input object) object {
		return object{"type": labelComponent, "label": clipped(label), "component": input}
	}
	text := object{"type": discordgo.TextInputComponent, "custom_id": puzzleOption, "style": discordgo.TextInputShort, "max_length": maxFormText}
	fields := []object{labelled(say.New("form.line"), text)}
	if form == message.PuzzleForm {
		text["style"], text["required"] = discordgo.TextInputParagraph, false
		text["placeholder"] = platform.Clip(language.Say(say.New("form.placeholder")), maxFormPlaceholder)
		fields = []object{
			labelled(say.New("form.file"), object{"type": fileUploadComponent, "custom_id": fileOption, "required": false}),
			labelled(say.New("form.puzzle"), text),
		}
	}
	alone := maps.Clone(text)
	alone["label"], alone["required"] = clipped(say.New("form.line")), true
	row := object{"type": discordgo.ActionsRowComponent, "components": []object{alone}}
	return modal(modal(notice(language.Say(say.New("refused.reply"))), row), fields...)
}

// buttonForm returns the form that a press opens, if it opens one.
func (a *adapter) buttonForm(in *interaction) (resp response, ok bool) {
	form, _ := parseButtonID(in.Data.CustomID)
	if in.Type != discordgo.InteractionMessageComponent || form == "" {
		return response{}, false
	}
	language := a.languages.Match(in.Locale)
	var label string
	if in.Message != nil {
		for f := range (field{Components: in.Message.Components}).all {
			if f.CustomID == in.Data.CustomID {
				label = f.Label
			}
		}
	}
	return openForm(form, in.Data.CustomID, cmp.Or(label, language.Say(say.New("form.line"))), language), true
}

// submitted returns what was typed and attached in a form.
func (in *interaction) submitted() (c message.Content) {
	for f := range in.Data.all {
		text, _ := f.Value.(string)
		c.Text += text
		for _, id := range f.Values {
			if file, ok := in.Data.Resolved.Attachments[id]; ok {
				c.File = file.upload()
			}
		}
	}
	return c
}

// A field is a button, a submitted form or a part of either.
type field struct {
	CustomID   string `json:"custom_id"`
	Label      string
	Value      any
	Values     []string
	Component  *field
	Components []field
}

// all yields the field and those within it.
func (f field) all(yield func(field) bool) { f.walk(yield) }

func (f field) walk(yield func(field) bool) bool {
	more := yield(f) && (f.Component == nil || f.Component.walk(yield))
	for _, inner := range f.Components {
		more = more && inner.walk(yield)
	}
	return more
}
