package check

import (
	"context"
	"errors"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

// An Adapter is a platform that can be checked.
type Adapter interface {
	platform.Adapter
	platform.Inspector
}

// Platform checks an adapter's token, which comes from the named setting, and
// the bot's settings there. If chat is set, it tries every kind of message in it.
func Platform(ctx context.Context, a Adapter, setting, chat string, running Running) Section {
	s := Section{Title: strings.ToUpper(a.Name()[:1]) + a.Name()[1:]}
	switch err := a.Connect(ctx, nil); {
	case errors.Is(err, platform.ErrRejected):
		s.Findings.Add(platform.Fault, "Check %s: %v", setting, err)
		return s
	case err != nil:
		s.Findings.Add(platform.Fault, "No answer, so the token is untested. Check the network, HTTPS_PROXY and any API address that is set: %v", err)
		return s
	}
	state, runs := running[a.Name()]
	s.Findings = a.Inspect(ctx, runs)
	if runs {
		s.Findings.Either(state == "connected", "The running bot is connected, and reports no trouble.", platform.Fault, "The running bot is "+state+".")
	}
	if chat != "" {
		s.Findings = append(s.Findings, tryMessages(ctx, a, chat)...)
	}
	return s
}
