package platform

import (
	"context"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// An Excuser is an adapter that can reach a person in more than one way.
type Excuser interface {
	// Excuse tells the person why they get no reply, by a route other than the
	// one on which it failed with cause. It does nothing if there is none.
	Excuse(ctx context.Context, lost message.Reply, cause error) error
}

// excuseEvery keeps a chat that refuses every reply from filling a person's
// private chat with the same excuse.
const excuseEvery = 10 * time.Minute

// Excuses remembers who was told lately that the bot cannot post in a chat.
type Excuses struct{ told Recent[time.Time] }

// Due reports whether to tell the person now, and takes it that they will be.
func (e *Excuses) Due(to message.Origin) bool {
	key := to.User + "/" + to.Chat
	if at, told := e.told.Get(key); told && time.Since(at) < excuseEvery {
		return false
	}
	e.told.Put(key, time.Now())
	return true
}

// Plain returns a message that is one plain text.
func Plain(to message.Origin, text string) Message {
	return Message{Reply: message.Reply{To: to, Action: message.Post, Blocks: []message.Block{{Text: text}}}}
}
