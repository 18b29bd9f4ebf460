package check

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

// tidyTime is how long deleting a sample may go on after the check's time is up.
const tidyTime = 5 * time.Second

// A sample is one kind of message, and what it is edited into, if anything.
type sample struct {
	name       string
	post, edit *message.Reply
}

func samples(can message.Abilities, limits platform.Limits) []sample {
	text := func(text string, files ...message.File) *message.Reply {
		return &message.Reply{Blocks: []message.Block{{Text: "unstuck check: " + text}}, Files: files}
	}
	styled := text("styles")
	for _, style := range []message.Style{message.Bold, message.Code, message.Folded} {
		styled.Blocks = append(styled.Blocks, message.Block{Style: style, Text: "1. <red> *_* @someone\n2. 🔴 & example.com"})
	}
	withButtons := text("buttons", picture(red))
	withButtons.Buttons = buttons(can)
	spoiler := picture(red)
	spoiler.Spoiler = true
	document := message.File{Type: message.Document, Name: "check.txt", Data: []byte("unstuck check\n")}

	all := []sample{
		{"styled text", styled, text("now a picture", picture(blue))},
		{"the longest text", &message.Reply{Blocks: []message.Block{{Text: strings.Repeat("x", limits.Text)}}}, styled},
		{"a picture with buttons", withButtons, text("no buttons", picture(blue))},
		{"a spoiler", text("a spoiler", spoiler), text("no spoiler", picture(blue))},
		{"several pictures", &message.Reply{Files: []message.File{picture(red), spoiler}}, &message.Reply{Files: []message.File{picture(blue), picture(blue)}}},
		{"an animation", text("an animation", animation()), text("now a picture", picture(blue))},
		{"a text file", text("a file", document), text("the file again", document)},
	}
	if can.Ask {
		question := text("a reply field")
		question.Ask = "Nothing to answer"
		all = append(all, sample{name: "a reply field", post: question}) // It can take no edit.
	}
	return all
}

func buttons(can message.Abilities) [][]message.Button {
	row := []message.Button{{Label: "Main", Data: "check", Main: true}, {Label: "Form", Data: "check", Form: message.LineForm}}
	rows := [][]message.Button{row, {{Type: message.OpenPrivate, Label: "Private", Data: "check-private"}}}
	if can.Share {
		rows[1] = append(rows[1], message.Button{Type: message.ShareInline, Label: "Share", Data: "check"})
	}
	if can.Copy {
		rows[1] = append(rows[1], message.Button{Type: message.Copy, Label: "Copy", Data: "check"})
	}
	return rows
}

// The colours of the sample pictures, as indexes into their palette.
const (
	red = iota
	blue
)

func swatch(index uint8) *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, 320, 160), color.Palette{color.RGBA{0xd0, 0x40, 0x40, 0xff}, color.RGBA{0x40, 0x60, 0xd0, 0xff}})
	img.Pix = slices.Repeat([]uint8{index}, len(img.Pix))
	return img
}

func picture(index uint8) message.File {
	var data bytes.Buffer
	_ = png.Encode(&data, swatch(index)) // Writing to memory cannot fail.
	return message.File{Type: message.Picture, Name: "check.png", Alt: "A plain colour", Data: data.Bytes()}
}

func animation() message.File {
	var data bytes.Buffer
	_ = gif.EncodeAll(&data, &gif.GIF{Image: []*image.Paletted{swatch(red), swatch(blue)}, Delay: []int{100, 100}}) // Nor can this.
	return message.File{Type: message.Animation, Name: "check.gif", Data: data.Bytes()}
}

// tryMessages posts, edits and deletes each sample in a chat.
func tryMessages(ctx context.Context, a Adapter, chat string) (found platform.Findings) {
	to, err := a.Locate(ctx, chat)
	if err != nil {
		found.Add(platform.Fault, "Cannot find chat %s. Add the bot there, or send it a message first: %v", chat, err)
		return found
	}
	for _, s := range samples(to.Can, a.Limits()) {
		if ctx.Err() != nil {
			found.Add(platform.Fault, "No time was left to try %s: check again in a minute.", s.name)
			continue
		}
		found = append(found, s.try(ctx, a, to)...)
	}
	found.Add(platform.Note, "Replies that only one person sees need that person's tap: try /hint in a group.")
	return found
}

func (s sample) try(ctx context.Context, a Adapter, to message.Origin) (found platform.Findings) {
	ref, err := send(ctx, a, to, message.Post, *s.post, "")
	if err != nil {
		found.Add(platform.Fault, "Cannot send %s%s: %v", s.name, advice(err), err)
		return found
	}
	done := "Sent and deleted"
	if s.edit != nil {
		done = "Sent, edited and deleted"
		if _, err := send(ctx, a, to, message.Post, *s.edit, ref); err != nil {
			found.Add(platform.Fault, "Cannot edit %s%s: %v", s.name, advice(err), err)
		}
	}
	tidy, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { pause.For(tidy, tidyTime); cancel() })()
	if _, err := send(tidy, a, to, message.Delete, message.Reply{}, ref); err != nil {
		found.Add(platform.Fault, "Cannot delete %s, which stays in the chat: %v", s.name, err)
	}
	if len(found) == 0 {
		found.Add(platform.Good, "%s %s.", done, s.name)
	}
	return found
}

// send waits as long as the platform demands, but repeats nothing else.
func send(ctx context.Context, a Adapter, to message.Origin, action message.Action, r message.Reply, replace string) (string, error) {
	r.To, r.Action = to, action
	for {
		ref, err := a.Send(ctx, platform.Message{Reply: r, Replace: replace, Continued: true})
		limited, ok := errors.AsType[*platform.RetryAfterError](err)
		if !ok || !pause.For(ctx, limited.Wait) {
			return ref, err
		}
	}
}

func advice(err error) string {
	switch {
	case errors.Is(err, platform.ErrNoFiles):
		return " (let the bot attach files in this chat)"
	case errors.Is(err, platform.ErrRefused):
		return " (may the bot post in this chat?)"
	}
	return ""
}
