// Package discord translates between Discord's gateway and REST API and the
// bot's events and messages.
package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	name            = "discord"
	defaultURL      = "https://discord.com"
	applicationPath = "/oauth2/applications/@me"

	maxContent = 2000
	maxFiles   = 10
	maxLabel   = 80
	maxAlt     = 1024

	permissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionSendMessagesInThreads | discordgo.PermissionAttachFiles |
		discordgo.PermissionReadMessageHistory
)

type adapter struct {
	token     string
	base      string
	log       *slog.Logger
	languages platform.Languages
	transport *http.Transport
	timing    timing
	// rest makes requests, and never opens the gateway.
	rest *discordgo.Session
	// self and app are the IDs of the bot's user and application. Connect sets
	// them and the menu.
	self, app string
	menu      []message.Command
	// shards is how many there are, and shardsReady how many have a session.
	shards, shardsReady atomic.Int32

	// answers holds how far each interaction has been answered, by its ID.
	answers platform.Recent[*answer]
	// handles holds the latest token that can change a message, by its ID.
	handles platform.Recent[handle]
	// spent holds when a route that has no requests left gets more.
	spent   platform.Recent[time.Time]
	invalid invalidGuard
	// roles holds the bot's own role in each server, by the server's ID.
	roles platform.Recent[knownRole]
	// locales holds each user's language, which only interactions tell.
	locales platform.Recent[string]
	edits   platform.Edits
	excuses platform.Excuses
}

// timing holds the waits that tests change.
type timing struct {
	// acknowledge is what Discord allows for acknowledging an interaction, and store
	// how much of that may go on waiting for it to be stored.
	acknowledge, store time.Duration
	// handshake is how long the gateway may take to become ready.
	handshake time.Duration
	// identify is the least time between two identifies of one bucket of shards.
	identify time.Duration
	// reconnect spaces out a shard's connections. Its longest wait allows 720 a
	// day, so one that keeps failing does not use up the day's 1000 identifies.
	reconnect platform.Backoff
	// redial spaces out attempts that do not reach the gateway, and so cost nothing.
	redial platform.Backoff
	// restore spaces out attempts at storing a message.
	restore platform.Backoff
	// register spaces out attempts at registering the commands.
	register platform.Backoff
}

// New returns the adapter for Discord.
func New(opts platform.Options) platform.Adapter {
	a := &adapter{
		token:     strings.TrimPrefix(opts.Token, "Bot "),
		base:      strings.TrimRight(cmp.Or(opts.APIURL, defaultURL), "/"),
		log:       opts.Log.With("platform", name),
		languages: opts.Languages,
		transport: platform.NewTransport(),
		invalid:   invalidGuard{allowance: rate.NewLimiter(rate.Every(invalidEvery), invalidBurst)},
		timing: timing{
			acknowledge: 3 * time.Second,
			store:       2 * time.Second,
			handshake:   10 * time.Second,
			identify:    5 * time.Second,
			register:    platform.Backoff{Min: 500 * time.Millisecond, Max: time.Minute},
			reconnect:   platform.Backoff{Min: 250 * time.Millisecond, Max: 2 * time.Minute},
			redial:      platform.Backoff{Min: 250 * time.Millisecond, Max: 10 * time.Second},
			restore:     platform.Backoff{Min: 100 * time.Millisecond, Max: 4 * time.Second},
		},
	}
	a.rest = a.newSession()
	return a
}

// newSession returns a session that does nothing of its own accord: the
// library's retries ignore contexts and fatal errors, and its log shows tokens.
func (a *adapter) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + a.token) // It has no way to fail.
	s.LogLevel = discordgo.LogError - 1
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.StateEnabled = false
	return s
}

func (a *adapter) Name() string { return name }

func (a *adapter) Limits() platform.Limits {
	return platform.Limits{
		Text:    maxContent,
		Caption: maxContent,
		Size:    func(b message.Block) int { return platform.Units(blockMarkdown(b)) },
		Files:   maxFiles,
		Pace:    pace,
	}
}

// pace keeps within 50 requests in any second, and a channel's usual allowance.
// Answers to interactions count towards neither.
func pace(m platform.Message) []platform.Rate {
	if len(m.To.Route) > 0 {
		return nil
	}
	return []platform.Rate{
		{Bucket: name + ":" + m.To.Chat, Every: time.Second, Burst: 5},
		{Bucket: name, Every: 25 * time.Millisecond, Burst: 10},
	}
}

func (a *adapter) Connect(ctx context.Context, menu []message.Command) error {
	if !platform.WellFormed(a.token) {
		return fmt.Errorf("%w: the Discord token has characters that no token has; copy it again from the Developer Portal's Bot page", platform.ErrRejected)
	}
	var self, app struct{ ID string }
	if err := a.call(ctx, request{method: http.MethodGet, path: "/users/@me"}, &self); err != nil {
		return err
	}
	// All but the oldest applications have their bot's ID, should this be refused.
	err := a.call(ctx, request{method: http.MethodGet, path: applicationPath}, &app)
	if err != nil && !turnedAway(err) {
		return err
	}
	a.self, a.app, a.menu = self.ID, cmp.Or(app.ID, self.ID), menu
	a.log.Info("connected", "invite", a.invitation())
	return nil
}

// invitation is the link that adds the bot to a server.
func (a *adapter) invitation() string {
	return fmt.Sprintf("%s/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", defaultURL, a.app, permissions)
}

func (a *adapter) Typing(ctx context.Context, to message.Origin) error {
	var r route
	if json.Unmarshal(to.Route, &r) == nil && (!r.Press || r.Visiting) {
		return nil // A command shows "thinking" by itself, and a visitor has no channel to type in.
	}
	return a.call(ctx, request{method: http.MethodPost, path: channelPath(to.Chat) + "/typing"}, nil)
}

func (a *adapter) Download(ctx context.Context, ref string) (io.ReadCloser, error) {
	trusted := onCDN
	if a.base != defaultURL {
		trusted = func(u *url.URL) bool { return platform.SameOrigin(u, a.base) }
	}
	body, err := platform.Fetch(ctx, a.transport, a.fileAddress(ref), trusted)
	if err != nil {
		return nil, fmt.Errorf("discord download: %w", platform.Redact(err))
	}
	return body, nil
}

// fileAddress lets a configured address stand in for Discord's file hosts too.
func (a *adapter) fileAddress(ref string) string {
	if u, err := url.Parse(ref); err == nil && onCDN(u) && a.base != defaultURL {
		return a.base + u.RequestURI()
	}
	return ref
}

func onCDN(u *url.URL) bool {
	return platform.SameOrigin(u, "https://cdn.discordapp.com") || platform.SameOrigin(u, "https://media.discordapp.net")
}
