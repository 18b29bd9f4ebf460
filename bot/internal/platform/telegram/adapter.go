// Package telegram translates between the Telegram Bot API and the bot's
// events and messages.
package telegram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	name       = "telegram"
	defaultURL = "https://api.telegram.org"

	maxText    = 4096
	maxCaption = 1024
	maxAlbum   = 10
	maxAsk     = 64
	// buttonRows is as many as fit a phone's screen. Telegram itself allows 100 buttons.
	buttonRows = 10
)

type adapter struct {
	token     string
	base      string
	log       *slog.Logger
	transport *http.Transport
	languages platform.Languages
	notes     platform.Notes
	// self and menu are set by Connect.
	self tgbotapi.User
	menu []message.Command
	// migrated maps a group's ID to that of the supergroup that it became.
	migrated platform.Recent[string]
	edits    platform.Edits
	excuses  platform.Excuses
	// albums holds people's albums by their IDs.
	albums platform.Recent[album]
	// captionWait is how long after an album's last file its caption may still come.
	captionWait time.Duration
	// standings holds who is an ordinary member, by chat and user.
	standings platform.Recent[standing]
	// ephemeralRefused holds when a group last refused an ephemeral message.
	ephemeralRefused platform.Recent[time.Time]
	// ephemeralKnown is set once the server has proved to have them, and
	// ephemeralUnknown once it has proved too old.
	ephemeralKnown, ephemeralUnknown atomic.Bool
	health                           health
	// retry spaces out failed polls and registrations.
	retry platform.Backoff
}

// New returns the adapter for Telegram.
func New(opts platform.Options) platform.Adapter {
	return &adapter{
		token:       opts.Token,
		base:        strings.TrimRight(cmp.Or(opts.APIURL, defaultURL), "/"),
		log:         opts.Log.With("platform", name),
		languages:   opts.Languages,
		notes:       opts.Notes,
		transport:   platform.NewTransport(),
		retry:       platform.Backoff{Min: 200 * time.Millisecond, Max: 10 * time.Second},
		captionWait: time.Second,
	}
}

func (a *adapter) Name() string { return name }

func (a *adapter) Limits() platform.Limits {
	return platform.Limits{Text: maxText, Caption: maxCaption, Size: blockSize, Files: 1, Album: maxAlbum, Pace: pace}
}

// pace keeps within 30 messages in any second overall and 20 in any minute in
// a group. A private chat is allowed about one a second, and short bursts.
func pace(m platform.Message) []platform.Rate {
	if m.Action == message.Popup || m.Action == message.Offer {
		return nil
	}
	overall := platform.Rate{Bucket: name, Every: 40 * time.Millisecond, Burst: 5}
	room := platform.Rate{Bucket: name + ":" + cmp.Or(m.To.Chat, m.To.User), Every: time.Second, Burst: 20}
	if m.Action == message.Delete {
		return []platform.Rate{overall}
	}
	if m.Private || m.Action == message.Update && m.To.Whispered {
		room.Bucket = name + ":" + m.To.User // Only this person gets it.
	} else if m.To.Group && m.To.Chat != "" {
		room.Every, room.Burst = 6*time.Second, 10
	}
	return []platform.Rate{room, overall}
}

func (a *adapter) Connect(ctx context.Context, menu []message.Command) error {
	if !platform.WellFormed(a.token) {
		return fmt.Errorf("%w: the Telegram token has characters that no token has; copy it again from @BotFather", platform.ErrRejected)
	}
	a.self.SupportsInlineQueries = true // unless Telegram says that it is off
	err := a.call(ctx, request{method: "getMe"}, &a.self)
	// Telegram answers 404 to a token that is not even shaped like one.
	if failed := (*apiError)(nil); errors.As(err, &failed) && failed.code == http.StatusNotFound {
		return errBadToken
	}
	if err != nil {
		return err
	}
	a.menu = menu
	a.log.Info("connected", "link", "https://t.me/"+a.self.UserName)
	if !a.self.SupportsInlineQueries {
		a.log.Info("there are no Share buttons until you turn on inline mode: send /setinline to @BotFather, and restart")
	}
	return nil
}

func (a *adapter) Typing(ctx context.Context, to message.Origin) error {
	if to.Chat == "" {
		return nil
	}
	_, _, err := a.postTo(ctx, to, request{method: "sendChatAction", params: params{"action": tgbotapi.ChatTyping}}, false)
	return err
}

func (a *adapter) Download(ctx context.Context, ref string) (io.ReadCloser, error) {
	var file tgbotapi.File
	if err := a.call(ctx, request{method: "getFile", params: params{"file_id": ref}}, &file); err != nil {
		return nil, err
	}
	if file.FilePath == "" || slices.Contains(strings.Split(file.FilePath, "/"), "..") {
		return nil, fmt.Errorf("%w: Telegram gave no usable path for the file", platform.ErrRefused)
	}
	// The library's own link ignores a configured address.
	path := url.URL{Path: "/file/bot" + a.token + "/" + strings.TrimLeft(file.FilePath, "/")}
	body, err := platform.Fetch(ctx, a.transport, a.base+path.EscapedPath(), func(u *url.URL) bool {
		return platform.SameOrigin(u, a.base)
	})
	if err != nil {
		return nil, fmt.Errorf("telegram download: %w", platform.Redact(err, a.token))
	}
	return body, nil
}
