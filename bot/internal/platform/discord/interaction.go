package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	tokenLife = 15 * time.Minute
	// original is a token's own message: a command's response, or the pressed one.
	original = "@original"
)

// A route is what answering an interaction takes, also after a restart.
type route struct {
	ID    string `json:"id"`
	Token string `json:"token"`
	// At is when it arrived, in Unix milliseconds.
	At    int64 `json:"at"`
	Press bool  `json:"press,omitempty"`
	// Private is set for a whispered command or a press on an ephemeral message.
	Private bool `json:"private,omitempty"`
	// Visiting is set where only the person has the app, so that the bot has no
	// access to the channel.
	Visiting bool `json:"visiting,omitempty"`
}

func (r route) encode() json.RawMessage {
	data, _ := json.Marshal(r) // Strings and numbers always encode.
	return data
}

func (r route) age() time.Duration { return time.Since(time.UnixMilli(r.At)) }

// A handle is a token that can change a message, and its name for that message.
type handle struct {
	route
	message string
}

// An answer is how far an interaction has been answered.
type answer struct {
	// acknowledged is closed when the attempt to acknowledge is over.
	acknowledged chan struct{}

	mu sync.Mutex
	// known is unset while the rest is a guess, since another process or an
	// earlier run took the interaction.
	known     bool
	whispered bool
	// filled is set once a command's response is more than "thinking", and
	// filledBy is the Key of the message that it became.
	filled   bool
	filledBy string
}

// await returns an interaction's answer, locked, once it is acknowledged.
func (a *adapter) await(ctx context.Context, r route) (*answer, error) {
	guess := &answer{acknowledged: make(chan struct{}), whispered: r.Private && !r.Press}
	close(guess.acknowledged)
	state, _ := a.answers.Add(r.ID, guess)
	select {
	case <-state.acknowledged:
		state.mu.Lock()
		return state, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// A response is the first answer to an interaction.
type response struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
	// instead, if set, is sent when this one is refused.
	instead *response
}

func (r route) deferral(whisper bool) response {
	if r.Press {
		return response{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	resp := response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	if whisper {
		resp.Data = map[string]any{"flags": discordgo.MessageFlagsEphemeral}
	}
	return resp
}

// notice is a response that only the person sees.
func notice(text string) response {
	body := newPayload(message.Reply{Blocks: []message.Block{{Text: text}}})
	body.Flags = discordgo.MessageFlagsEphemeral
	return response{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: body}
}

// acknowledge posts the first response, trying again while the window is open.
func (a *adapter) acknowledge(ctx context.Context, r route, resp response) error {
	ctx, cancel := context.WithTimeout(ctx, 2*a.timing.acknowledge)
	defer cancel()
	path := "/interactions/" + url.PathEscape(r.ID) + "/" + url.PathEscape(r.Token) + "/callback"
	retry := platform.Backoff{Min: 50 * time.Millisecond, Max: 400 * time.Millisecond}
	for {
		err := a.call(ctx, request{method: http.MethodPost, path: path, token: r.Token, body: resp}, nil)
		if err == nil || hasCode(err, codeAcknowledged) {
			return nil
		}
		if errors.Is(err, platform.ErrRefused) && !errors.Is(err, errExpired) && resp.instead != nil {
			a.log.Warn("a form was refused", "error", err)
			resp = *resp.instead
			continue
		}
		if errors.Is(err, platform.ErrRefused) || !retry.Wait(ctx, err) || r.age() > a.timing.acknowledge {
			return err
		}
	}
}

// viaToken makes a request with an interaction's token: for the given message
// of it, or for a follow-up if that is empty.
func (a *adapter) viaToken(ctx context.Context, h handle, req request) (sent apiMessage, err error) {
	if h.age() > tokenLife {
		return sent, errExpired
	}
	req.token = h.Token
	req.path = "/webhooks/" + url.PathEscape(a.app) + "/" + url.PathEscape(h.Token)
	if h.message == "" {
		req.path += "?wait=true"
	} else {
		req.path += "/messages/" + url.PathEscape(h.message)
	}
	err = a.call(ctx, req, &sent)
	// A token works only once acknowledged, which whoever took it may not have done.
	if hasCode(err, codeUnknownWebhook) && h.age() < a.timing.acknowledge && a.acknowledge(ctx, h.route, h.deferral(h.Private)) == nil {
		err = a.call(ctx, req, &sent)
	}
	if err == nil && sent.ID != "" && req.method != http.MethodGet {
		a.handles.Put(sent.ID, handle{h.route, cmp.Or(h.message, sent.ID)})
	}
	return sent, err
}
