package chat

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// A sentMessage is what a person's message held when it was last answered.
type sentMessage struct {
	Digest []byte `json:"digest"`
	Event  string `json:"event"`
	// Follows is the entry that the message answered or corrected. An edit of it is
	// about the same entry.
	Follows string `json:"follows,omitempty"`
	// Resumed is the bare command that the message was taken to follow. An edit of it
	// gets the same command.
	Resumed string `json:"resumed,omitempty"`
}

func messageKey(o message.Origin) string { return messages + o.Room() + "/" + o.Message }

// unlessUnchanged skips the edits that platforms report for a reaction or a
// link preview, which would undo what the person did with the reply since.
func unlessUnchanged(x *exchange, handle handler) error {
	ev := x.ev
	if ev.Origin.Message == "" {
		return handle(x)
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q%q%q", ev.Command, ev.Content.Text, ev.Content.Typed)
	if file := WantsFile(ev); file != nil {
		hash.Write(file.Data)
	}
	digest, key := hash.Sum(nil), messageKey(ev.Origin)
	if ev.Edited {
		sent, err := load[sentMessage](x.records, key)
		if err != nil || sent != nil && sent.Event != ev.ID && bytes.Equal(sent.Digest, digest) {
			return err
		}
		if sent != nil {
			x.follows, x.ev.Command = sent.Follows, cmp.Or(ev.Command, sent.Resumed)
		}
	}
	if err := tellRefusal(x, handle(x)); err != nil || len(x.replies.list) == 0 && x.sequel == nil {
		return err
	}
	sent := sentMessage{Digest: digest, Event: ev.ID, Follows: x.follows}
	if cmd, _ := message.FindCommand(x.ev.Command); ev.Command == "" && cmd.TakesPuzzle {
		sent.Resumed = cmd.Name
	}
	return x.records.save(key, sent)
}
