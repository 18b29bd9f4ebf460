package discord

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// Inviting the bot makes a role with its name, and autocomplete often picks
// that role for someone who means the bot.

const (
	// roleLife is how long a server's role is trusted. It changes only when the
	// bot is invited anew.
	roleLife = time.Hour
	// roleRetry spaces out lookups that fail.
	roleRetry = time.Minute
	// roleTimeout bounds how long a lookup holds up the messages behind it.
	roleTimeout = 3 * time.Second
)

type knownRole struct {
	// id is empty if the bot has no role of its own, or the lookup failed.
	id    string
	until time.Time
}

// ownRole returns the ID of the bot's role if m mentions it, or else "".
func (a *adapter) ownRole(ctx context.Context, m *apiMessage) string {
	if len(m.Roles) == 0 || m.Guild == "" {
		return ""
	}
	role, _ := a.roles.Get(m.Guild)
	if time.Now().After(role.until) {
		role = a.findRole(ctx, m.Guild)
		a.roles.Put(m.Guild, role)
	}
	if !slices.Contains(m.Roles, role.id) {
		return ""
	}
	return role.id
}

func (a *adapter) findRole(ctx context.Context, guild string) knownRole {
	ctx, cancel := context.WithTimeout(ctx, roleTimeout)
	defer cancel()
	var roles []struct {
		ID   string
		Tags struct {
			Bot string `json:"bot_id"`
		}
	}
	if err := a.call(ctx, request{method: http.MethodGet, path: "/guilds/" + url.PathEscape(guild) + "/roles"}, &roles); err != nil {
		a.log.Warn("cannot tell whether a role that was mentioned is the bot's", "error", err)
		return knownRole{until: time.Now().Add(roleRetry)}
	}
	own := knownRole{until: time.Now().Add(roleLife)}
	for _, role := range roles {
		if role.Tags.Bot == a.self {
			own.id = role.ID
		}
	}
	return own
}
