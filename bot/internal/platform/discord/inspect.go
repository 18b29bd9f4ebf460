package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// Inspect implements platform.Inspector. It opens no session with the gateway.
func (a *adapter) Inspect(ctx context.Context, _ bool) (found platform.Findings) {
	found.Add(platform.Good, "The token works. Add the bot to a server at %s", a.invitation())
	var app struct {
		Endpoint  string      `json:"interactions_endpoint_url"`
		Installs  map[int]any `json:"integration_types_config"`
		Public    bool        `json:"bot_public"`
		CodeGrant bool        `json:"bot_require_code_grant"`
	}
	if err := a.call(ctx, request{method: http.MethodGet, path: applicationPath}, &app); turnedAway(err) {
		found.Add(platform.Note, "The application's settings are not checked: %v", err)
	} else if err != nil {
		found.Add(platform.Fault, "Cannot read the application's settings: %v", err)
	} else {
		_, toUsers := app.Installs[installedToUser]
		found.Either(app.Endpoint == "", "Commands and presses come through the gateway.",
			platform.Fault, "Commands and presses go to another server: clear Interactions Endpoint URL on the Developer Portal's General Information page.")
		found.Either(toUsers, "User Install is on, so people can add the app to their accounts.",
			platform.Note, "People cannot add the app to their accounts: turn on User Install on the Developer Portal's Installation page.")
		found.Either(app.Public, "Anyone can add the bot to their server.",
			platform.Note, "Only you can add the bot to a server: turn on Public Bot on the Developer Portal's Bot page.")
		if app.CodeGrant {
			found.Add(platform.Fault, "The invitation does not work: turn off Requires OAuth2 Code Grant on the Developer Portal's Bot page.")
		}
	}
	switch plan, err := a.planGateway(ctx); {
	case err != nil:
		found.Add(platform.Fault, "Cannot find the gateway: %v", err)
	case plan.Limit.Remaining < plan.Shards:
		wait := (time.Duration(plan.Limit.ResetAfter) * time.Millisecond).Round(time.Minute)
		found.Add(platform.Fault, "Today's gateway sessions are used up, and the bot cannot connect for %s: stop whatever keeps restarting with this token.", wait)
	default:
		found.Add(platform.Good, "Shards to run: %d. Gateway sessions left today: %d of %d.", plan.Shards, plan.Limit.Remaining, plan.Limit.Total)
	}
	return found
}

// Locate implements platform.Inspector. The first post shows whether the channel exists.
func (a *adapter) Locate(_ context.Context, chat string) (message.Origin, error) {
	return a.origin(&user{ID: a.self}, "", chat, true), nil
}
