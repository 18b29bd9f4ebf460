package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/say"
)

const ephemeralMark = "/ephemeral"

// A target is a message of the bot's. Its String is the reference that Send
// returns, which is stored for long and so holds no token.
type target struct {
	channel, message string
	ephemeral        bool
}

func (t target) String() string {
	if t.ephemeral {
		return t.channel + "/" + t.message + ephemeralMark
	}
	return t.channel + "/" + t.message
}

func parseTarget(ref string) (t target) {
	ref, t.ephemeral = strings.CutSuffix(ref, ephemeralMark)
	t.channel, t.message, _ = strings.Cut(ref, "/")
	return t
}

// A delivery is one message on its way.
type delivery struct {
	*adapter
	platform.Message
	// route and state are zero unless the message answers an interaction.
	route route
	state *answer
}

func (a *adapter) Send(ctx context.Context, m platform.Message) (string, error) {
	d := delivery{adapter: a, Message: m, state: &answer{}}
	if len(m.To.Route) > 0 {
		if json.Unmarshal(m.To.Route, &d.route) != nil {
			return "", fmt.Errorf("%w: the reply's route is damaged", platform.ErrRefused)
		}
		var err error
		if d.state, err = a.await(ctx, d.route); err != nil {
			return "", err
		}
		defer d.state.mu.Unlock()
	}
	t := target{m.To.Chat, m.To.Message, d.route.Press && d.route.Private}
	if m.Replace != "" {
		t = parseTarget(m.Replace)
	}

	var err error
	switch {
	case m.Action == message.Offer:
		return "", fmt.Errorf("%w: Discord has no inline queries", platform.ErrRefused)
	case m.Action == message.Popup:
		if strings.TrimSpace(toMarkdown(m.Blocks)) != "" {
			_, err = d.followUp(ctx, true)
		}
		return "", err
	case m.Action == message.Delete:
		return "", d.change(ctx, t, request{method: http.MethodDelete})
	case m.Action == message.Update || m.Replace != "":
		err = d.edit(ctx, t)
	default:
		t, err = d.post(ctx)
	}
	if err != nil {
		return "", err
	}
	return t.String(), nil
}

func (d delivery) isCommand() bool { return d.route.Token != "" && !d.route.Press }

// secret reports whether the message must be kept from others in the chat.
func (d delivery) secret() bool { return d.To.Group && (d.Private || d.state.whispered) }

func (d delivery) request(method string, body payload) request {
	return request{method: method, body: body, files: d.Files}
}

// post answers through the interaction if there is one that still works, and
// otherwise in the channel.
func (d delivery) post(ctx context.Context) (target, error) {
	sent, err := d.respond(ctx)
	if errors.Is(err, errExpired) || hasCode(err, codeTooManyFollowUps) {
		switch {
		case d.secret() || d.To.Group && d.route.Private:
			return target{}, fmt.Errorf("a private reply cannot go to the channel: %w", err)
		case !d.route.Visiting:
			sent, err = d.postInChannel(ctx)
		}
	}
	return target{d.To.Chat, sent.ID, sent.ephemeral()}, err
}

func (d delivery) respond(ctx context.Context) (apiMessage, error) {
	if !d.isCommand() {
		return d.followUp(ctx, d.Private)
	}
	if err := d.recall(ctx); err != nil {
		return apiMessage{}, err
	}
	s := d.state
	again := s.filled && d.Key != "" && s.filledBy == d.Key
	if !s.filled && d.secret() && !s.whispered {
		if err := d.withdraw(ctx); err != nil {
			return apiMessage{}, err
		}
	} else if !s.filled || again {
		sent, err := d.viaToken(ctx, handle{d.route, original}, d.request(http.MethodPatch, newPayload(d.Reply)))
		if err == nil {
			s.filled, s.filledBy = true, d.Key
		}
		if !errors.Is(err, platform.ErrGone) {
			return sent, err
		}
		s.filled = true // Someone deleted the response while it was "thinking".
	}
	return d.followUp(ctx, d.secret())
}

// recall finds out whether a command that this run did not take has been
// answered, so that a second reply does not overwrite the first.
func (d delivery) recall(ctx context.Context) error {
	s := d.state
	if s.known {
		return nil
	}
	response, err := d.viaToken(ctx, handle{d.route, original}, request{method: http.MethodGet})
	switch {
	case errors.Is(err, platform.ErrGone):
		s.known, s.filled = true, true
	case err == nil:
		s.known, s.filled = true, response.Content != "" || len(response.Attachments) > 0
	case errors.Is(err, errExpired) || d.secret() && !s.whispered:
		return err // A wrong guess would show a secret, or withdraw an answer.
	default:
		s.filled = s.filled || d.Continued
	}
	return nil
}

// withdraw removes the "thinking" message of a command. It edits that message first,
// because Discord puts a follow-up in the place of an unedited one, where a private
// reply would be public.
func (d delivery) withdraw(ctx context.Context) error {
	response := handle{d.route, original}
	body := newPayload(message.Reply{Blocks: []message.Block{{Text: d.languages.Match(d.To.Language).Say(say.New("platform.done"))}}})
	if _, err := d.viaToken(ctx, response, request{method: http.MethodPatch, body: body}); err != nil && !errors.Is(err, platform.ErrGone) {
		return err
	}
	d.state.filled = true
	if _, err := d.viaToken(ctx, response, request{method: http.MethodDelete}); err != nil {
		d.log.Debug("a placeholder stays in the chat", "error", err)
	}
	return nil
}

func (d delivery) followUp(ctx context.Context, ephemeral bool) (apiMessage, error) {
	body := newPayload(d.Reply)
	if ephemeral {
		body.Flags = discordgo.MessageFlagsEphemeral
	}
	return d.viaToken(ctx, handle{route: d.route}, d.request(http.MethodPost, body))
}

func (d delivery) postInChannel(ctx context.Context) (sent apiMessage, err error) {
	body := newPayload(d.Reply)
	if d.Key != "" {
		// Discord drops a repeat of a recent nonce, which holds 25 characters.
		sum := sha256.Sum256([]byte(d.Key))
		body.Nonce, body.EnforceNonce = hex.EncodeToString(sum[:12]), true
	}
	if !d.Continued && d.To.Message != "" && !d.route.Private {
		body.Reference = &reference{Message: d.To.Message}
	}
	send := func() error {
		req := d.request(http.MethodPost, body)
		req.path = channelPath(d.To.Chat) + "/messages"
		return d.call(ctx, req, &sent)
	}
	if err = send(); hasCode(err, codeNoHistory) {
		body.Reference = nil // Quoting takes the right to read the channel's history.
		err = send()
	}
	return sent, err
}

func (d delivery) edit(ctx context.Context, t target) error {
	if d.Action == message.Post && d.Private && d.To.Group && !t.ephemeral {
		return fmt.Errorf("%w: a private reply cannot replace a public one", platform.ErrGone)
	}
	if err := d.change(ctx, t, d.request(http.MethodPatch, newPayload(d.Reply))); err != nil {
		return err
	}
	if d.isCommand() && d.state.known && !d.state.filled && !d.OnlyReplace {
		// The answer went into an older message, so the command would think for ever.
		if err := d.withdraw(ctx); err != nil {
			d.log.Debug("a command is left thinking", "error", err)
		}
	}
	return nil
}

// change edits or deletes a message by the first way that works: the press on
// it, the last token that touched it, or the channel.
func (d delivery) change(ctx context.Context, t target, req request) error {
	if t.message == "" {
		return platform.ErrGone
	}
	var handles []handle
	if d.route.Press && d.To.Message == t.message {
		handles = append(handles, handle{d.route, original})
	}
	last, ok := d.lastHandle(ctx, t.message)
	if ok && (len(handles) == 0 || last.ID != d.route.ID) {
		handles = append(handles, last)
	}
	if len(handles) == 0 && d.route.Token != "" && (t.ephemeral || d.route.Visiting) {
		// After a restart, the message may yet be this interaction's own.
		handles = append(handles, handle{d.route, t.message})
	}
	for _, h := range handles {
		if _, err := d.viaToken(ctx, h, req); !errors.Is(err, errExpired) {
			return err
		}
	}
	if t.ephemeral || d.route.Visiting && t.channel == d.To.Chat {
		return fmt.Errorf("%w: no token reaches it any more", platform.ErrGone)
	}
	req.path = channelPath(t.channel) + "/messages/" + url.PathEscape(t.message)
	return d.call(ctx, req, nil)
}

// lastHandle returns the newest handle on a message. That of a press is noted as
// soon as it arrives, but its token works only once it has been acknowledged.
func (a *adapter) lastHandle(ctx context.Context, id string) (handle, bool) {
	h, ok := a.handles.Get(id)
	if state, taken := a.answers.Get(h.ID); ok && taken {
		select {
		case <-state.acknowledged:
		case <-ctx.Done(): // the request that follows reports it
		}
	}
	return h, ok
}
