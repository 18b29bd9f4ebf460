package platform

import (
	"context"
	"log/slog"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

// Options are what an adapter is made from.
type Options struct {
	Token string
	// APIURL is empty for the platform's own servers.
	APIURL string
	Log    *slog.Logger
	// Languages are those of the adapter's menus, forms and notices.
	Languages Languages
	// Notes may be nil, and the adapter then does without what it would keep there.
	Notes Notes
}

// Notes keep what an adapter wants to know after a restart. An owner is a
// [message.Origin.Person], whose /forget deletes the note.
type Notes interface {
	// Get returns nil and no error if there is no such note.
	Get(ctx context.Context, key string) ([]byte, error)
	Put(ctx context.Context, key, owner string, value []byte) error
}

// Languages are the ones that the bot speaks. English need not be among them.
type Languages []say.Language

// Match returns the language for a person's tag, such as "pt-BR", or English.
func (l Languages) Match(tag string) say.Language {
	language, _ := languages.Among(l, tag)
	return language
}
