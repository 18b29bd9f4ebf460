package telegram

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// Inspect implements platform.Inspector.
func (a *adapter) Inspect(ctx context.Context, running bool) (found platform.Findings) {
	found.Add(platform.Good, "The token is that of @%s.", a.self.UserName)
	a.inspectUpdates(ctx, running, &found)
	found.Either(a.self.CanJoinGroups, "The bot can be added to groups.",
		platform.Note, "The bot cannot be added to groups: send /setjoingroups to @BotFather.")
	if a.self.CanReadAllGroupMessages {
		found.Add(platform.Good, "Privacy mode is off: the bot gets every message in its groups, and answers those meant for it.")
	} else {
		found.Add(platform.Good, "Privacy mode is on: in groups the bot gets /solve@%s and replies, but may miss a mention or a bare /solve. "+
			"To change that, send /setprivacy to @BotFather, and add the bot to its groups again.", a.self.UserName)
	}
	found.Either(a.self.SupportsInlineQueries, "Inline mode is on, so solutions have a Share button.",
		platform.Note, "Inline mode is off, so there is no Share button: send /setinline to @BotFather.")
	return found
}

// inspectUpdates looks for another program that takes the bot's updates. A poll would
// tell, but it would also end the one that a running bot has open. So this goes by
// what others' polls leave behind: the kinds of update that they asked for, and how
// many are still waiting.
func (a *adapter) inspectUpdates(ctx context.Context, running bool, found *platform.Findings) {
	var info struct {
		URL     string
		Pending int      `json:"pending_update_count"`
		Kinds   []string `json:"allowed_updates"`
	}
	if err := a.call(ctx, request{method: "getWebhookInfo"}, &info); lacksMethod(err) {
		found.Add(platform.Note, "This Bot API server does not say whether there is a webhook or a second poller.")
		return
	} else if err != nil {
		found.Add(platform.Fault, "Cannot ask for the webhook: %v", err)
		return
	}
	if info.URL != "" {
		host := "another server"
		if u, err := url.Parse(info.URL); err == nil {
			host = u.Hostname() // The rest is often a secret.
		}
		found.Add(platform.Fault, "A webhook sends all messages to %s: remove it with the Bot API's deleteWebhook method, or use another bot's token.", host)
		return
	}
	found.Add(platform.Good, "There is no webhook.")
	foreign := len(info.Kinds) > 0 && !slices.Equal(slices.Sorted(slices.Values(info.Kinds)), slices.Sorted(slices.Values(updateKinds())))
	switch {
	case foreign:
		found.Add(platform.Note, "Another program was the last to poll with this token, for %s: make sure that it has stopped.", strings.Join(info.Kinds, ", "))
	case running: // It meets any second poller itself, and reports that.
	case info.Pending > 0:
		found.Add(platform.Good, "No other program is polling: updates are waiting (%d).", info.Pending)
	default:
		found.Add(platform.Note, "No update is waiting, so a second poller cannot be ruled out. Send the bot a message and check again: "+
			"if none is waiting then either, another program takes them, and must be stopped.")
	}
}

// Locate implements platform.Inspector.
func (a *adapter) Locate(ctx context.Context, chat string) (message.Origin, error) {
	var m apiMessage
	switch err := a.call(ctx, request{method: "getChat", params: params{"chat_id": chat}}, &m.Chat); {
	case lacksMethod(err): // The first post shows whether the chat exists.
		to := a.origin(&a.self, nil)
		to.Chat, to.Group = chat, number(chat) < 0
		return to, nil
	case err != nil:
		return message.Origin{}, err
	}
	return a.origin(&a.self, &m), nil
}
