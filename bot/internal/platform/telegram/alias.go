package telegram

import (
	"context"
	"slices"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// An anonymous admin's messages come in the group's name, and a channel
// owner's may come in the channel's, but their presses come in their own.
// Telegram never says who wrote such a message, and may hide even that someone
// is an admin. So the reply belongs to whoever Telegram reports as no ordinary
// member of the chat that it was asked for in the name of. While Telegram does
// not answer, it belongs to nobody.

const (
	standingLife = 5 * time.Minute
	// failureLife spares the updates behind a burst of taps from a wait for each.
	failureLife = 5 * time.Second
	// standingTimeout bounds how long a lookup holds up the updates behind it.
	standingTimeout = 2 * time.Second
)

type standing struct {
	ordinary bool
	until    time.Time
}

// isAnonymous reports whether a message came in a chat's name. A person's ID is positive.
func isAnonymous(from message.Origin) bool { return number(from.User) < 0 }

// alias returns the chat in whose name the presser may have asked for the
// pressed message, or "".
func (a *adapter) alias(ctx context.Context, c *callback) string {
	m := c.Message
	if m == nil || m.Chat == nil || m.Chat.IsPrivate() || m.Ephemeral != 0 {
		return ""
	}
	// A reply that quotes nothing, as when the question was deleted, may be the group's own.
	chat := m.Chat
	if question := m.repliesTo(); question != nil {
		chat = question.SenderChat
	}
	if chat == nil || a.isOrdinary(ctx, formatID(chat.ID), formatID(c.From.ID)) {
		return ""
	}
	return formatID(chat.ID)
}

func (a *adapter) isOrdinary(ctx context.Context, chat, user string) bool {
	key := chat + "/" + user
	if known, _ := a.standings.Get(key); time.Now().Before(known.until) {
		return known.ordinary
	}
	ctx, cancel := context.WithTimeout(ctx, standingTimeout)
	defer cancel()
	var member struct{ Status string }
	if err := a.call(ctx, request{method: "getChatMember", params: params{"chat_id": chat, "user_id": user}}, &member); err != nil {
		a.log.Debug("cannot tell whether a person is an admin", "error", err)
		a.standings.Put(key, standing{true, time.Now().Add(failureLife)})
		return true
	}
	ordinary := slices.Contains([]string{"member", "restricted", "kicked"}, member.Status)
	a.standings.Put(key, standing{ordinary, time.Now().Add(standingLife)})
	return ordinary
}
