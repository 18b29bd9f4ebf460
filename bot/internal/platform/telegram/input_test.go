package telegram

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

const inPrivate = `"message_id":7,"date":1,"chat":{"id":9,"type":"private"},"from":{"id":9,"first_name":"Ann"}`

const richTable = `{"type":"table","cells":[[{"text":"red"},{},{"text":{"type":"bold","text":"blue"}}],[{"text":"green"},{"text":"red"},{"text":"red"}]]}`

func TestRichMessages(t *testing.T) {
	rig, server := start(t)
	item := func(label, text string) string {
		return `{"label":"` + label + `","blocks":[{"type":"paragraph","text":"` + text + `"}]}`
	}
	for _, c := range []struct {
		blocks, command string
		want            message.Content
	}{
		{`{"type":"paragraph","text":[{"type":"bot_command","text":"/hint"}]},{"type":"list","items":[` +
			item("•", "r g") + "," + item("•", "g r") + `,{"label":"•","blocks":[]}]}`, "hint", message.Content{Text: "r g\ng r\n*"}},
		{`{"type":"list","items":[` + item("1.", "r g") + "," + item("2", "") + `]}`, "", message.Content{Text: "1. r g\n2. *"}},
		{richTable, "", message.Content{Text: "red * blue\ngreen red red"}},
		{`{"type":"pre","text":"  ###\n###.#"}`, "", message.Content{Text: "```\n  ###\n###.#\n```"}},
		{`{"type":"heading","size":1,"text":["@ ",{"type":"bold","text":"🔴"},"#"]}`, "", message.Content{Text: "@ 🔴#", Typed: "# @ **🔴**#"}},
		{`{"type":"details","summary":"Level 3","blocks":[{"type":"newer","text":{"type":"custom_emoji","alternative_text":"🔴"}}]}`,
			"", message.Content{Text: "Level 3\n🔴"}},
		{`{"type":"photo","photo":[{"file_id":"p"}],"caption":{"text":"/play"}}`,
			"play", message.Content{File: &message.Upload{Ref: "p", Name: "photo.jpg", Type: "image/jpeg"}}},
	} {
		server.Push("message", `{`+inPrivate+`,"rich_message":{"blocks":[`+c.blocks+`]}}`)
		ev := rig.Next()
		at.Equal(t, c.blocks, []any{ev.Command, ev.Content}, []any{c.command, c.want})
	}
}

func FuzzRichMessage(f *testing.F) {
	f.Add(`[` + richTable + `,{"type":"list","items":[{"label":"a","blocks":[{"type":"pre","text":["x",{"type":"code","text":"y"}]}]}]}]`)
	f.Fuzz(func(t *testing.T, blocks string) {
		var m richMessage
		if json.Unmarshal([]byte(blocks), &m.Blocks) != nil {
			return
		}
		text, entities, _ := m.flatten()
		if r := readText(text, entities, me()); !utf8.ValidString(r.Text) || !utf8.ValidString(r.Typed) {
			t.Fatalf("a character was cut in two: %+v", r)
		}
	})
}

func TestAllButNoticesIsHeardInAPrivateChat(t *testing.T) {
	rig, server := start(t)
	for _, fields := range []string{
		`"location":{"latitude":1}`, `"dice":{"value":3}`, `"a_newer_kind":{}`, `"rich_message":{"blocks":5}`, `"text":"/solve@other_bot"`,
	} {
		server.Push("message", `{`+inPrivate+`,"pinned_message":{"message_id":1}}`)
		server.Push("message", `{`+inPrivate+`,`+fields+`}`)
		at.Equal(t, fields, message.Triage(rig.Next()), message.Public)
	}
	rig.Private("bob").Say("last")
	at.Equal(t, "after the notices", rig.Next().Content.Text, "last")
}

func TestAnAlbumSharesItsCaptionsCommand(t *testing.T) {
	rig, server := start(t)
	photo := &fake.File{Kind: fake.Photo, Data: at.Picture(9, 9).Data}
	server.Album(rig.Group("ann"), fake.Input{File: photo}, fake.Input{File: photo, Command: "fast"}, fake.Input{File: photo})
	refs := map[string]bool{}
	for range 3 {
		ev := rig.Next()
		at.Equal(t, "picture", []any{ev.Command, ev.Addressed, ev.Album != ""}, []any{"fast", true, true})
		refs[ev.Content.File.Ref] = true
	}
	at.Equal(t, "files", len(refs), 3)
}

func TestAnAlbumWaitsForALateCaption(t *testing.T) {
	server := faketelegram.New(t, fake.Options{})
	rig := at.New(t, server, func(opts platform.Options) platform.Adapter {
		a := New(opts).(*adapter)
		a.captionWait = time.Hour
		return a
	}).Start()
	const file = `{` + inPrivate + `,"media_group_id":"1","document":{"file_id":%q},"caption":%q}`
	server.Push("message", fmt.Sprintf(file, "first", ""))
	server.Push("message", `{`+inPrivate+`,"text":"after"}`)
	rig.Private("bob").Say("ahead")
	at.Equal(t, "another person's text", rig.Next().Content.Text, "ahead")

	server.Push("message", fmt.Sprintf(file, "second", "ball"))
	first := rig.Next().Content
	at.Equal(t, "the first file", []string{first.File.Ref, first.Text}, []string{"first", "ball"})
	at.Equal(t, "the sender's next text", rig.Next().Content.Text, "after")
	at.Equal(t, "the second file", rig.Next().Content.File.Ref, "second")
}

func TestTheProfileIsRegisteredBesideListening(t *testing.T) {
	t.Parallel()
	server := faketelegram.New(t, fake.Options{})
	server.Inject(fake.Fault{Call: "setMyCommands", Kind: fake.ServerError, Times: 1 << 20})
	server.Inject(fake.Fault{Call: "setMyDescription", Kind: fake.Stall, Wait: time.Hour})
	rig := at.New(t, server, impatient).Start()
	rig.Private("ann").Say("meanwhile")
	at.Equal(t, "text", rig.Next().Content.Text, "meanwhile")
}

func TestTheProfileInEveryLanguage(t *testing.T) {
	t.Parallel()
	server := faketelegram.New(t, fake.Options{})
	server.Inject(fake.Fault{Call: "setMyCommands", Kind: fake.ServerError, Times: 5})
	at.New(t, server, impatient).Start()
	at.Equal(t, "menus", []string{server.Menu("")["help"], server.Menu("pt")["help"]}, []string{"How to send a puzzle", "HOW TO SEND A PUZZLE"})
	at.Equal(t, "descriptions", []string{server.Description("")[:8], server.Description("pt")[:8]}, []string{"Stuck on", "STUCK ON"})
}
