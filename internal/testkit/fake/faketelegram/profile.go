package faketelegram

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

const groupScope = "all_group_chats"

var (
	commandName  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCode = regexp.MustCompile(`^([a-z]{2})?$`)
)

type botCommand struct {
	Command, Description string
	Ephemeral            bool `json:"is_ephemeral"`
}

func (s *Server) setMyCommands(r request) *refusal {
	var commands []botCommand
	var scope struct{ Type string }
	if refused := cmp.Or(r.decode("commands", &commands), r.decode("scope", &scope)); refused != nil {
		return refused
	}
	if !languageCode.MatchString(r.params["language_code"]) {
		return invalid("invalid language code specified")
	}
	for _, c := range commands {
		if !commandName.MatchString(c.Command) || c.Description == "" || fake.Length(c.Description) > 256 {
			return invalid("BOT_COMMAND_INVALID: %q", c.Command)
		}
	}
	s.menus[[2]string{scope.Type, r.params["language_code"]}] = commands
	return nil
}

// Menu waits for the commands of private chats in a language, which is empty
// for the default, and returns their descriptions by name.
func (s *Server) Menu(language string) map[string]string {
	s.TB.Helper()
	menu := map[string]string{}
	s.Await("the bot's commands", func() bool {
		for _, c := range s.menus[[2]string{"", language}] {
			menu[c.Command] = c.Description
		}
		return len(menu) > 0
	})
	return menu
}

func (s *Server) setDescription(r request) *refusal {
	text, limit := r.params["description"], 512
	if r.method == "setMyShortDescription" {
		text, limit = r.params["short_description"], 120
	}
	if fake.Length(text) > limit || !languageCode.MatchString(r.params["language_code"]) {
		return invalid("BOT_DESC_INVALID")
	}
	s.descriptions[[2]string{r.method, r.params["language_code"]}] = text
	return nil
}

// Description waits for the text that an empty chat with the bot shows in a language.
func (s *Server) Description(language string) (text string) {
	s.TB.Helper()
	s.Await("the bot's description", func() bool {
		text = s.descriptions[[2]string{"setMyDescription", language}]
		return text != ""
	})
	return text
}

// Poll is one poll by another program with the bot's token. It lasts until the
// bot polls again, or ctx ends.
func (s *Server) Poll(ctx context.Context) {
	req := httptest.NewRequestWithContext(ctx, http.MethodGet, "/bot"+token+"/getUpdates?timeout=30", nil)
	s.serve(httptest.NewRecorder(), req)
}

func (s *Server) webhookInfo() object {
	info := object{"url": "", "has_custom_certificate": false, "pending_update_count": len(s.updates)}
	if s.webhook {
		info["url"] = "https://hooks.example.test/" + token
	}
	if len(s.allowed) > 0 {
		info["allowed_updates"] = s.allowed
	}
	return info
}

func (s *Server) getChat(r request) (object, *refusal) {
	if c := s.chats[r.params["chat_id"]]; c != nil {
		return c.wire(), nil
	}
	return nil, refuse("chat not found")
}

// getChatMember hides an anonymous admin, as Telegram may from a bot that is no admin.
func (s *Server) getChatMember(r request) (object, *refusal) {
	c := s.chats[r.params["chat_id"]]
	switch {
	case c == nil:
		return nil, refuse("chat not found")
	case c.anonymous[r.params["user_id"]]:
		return object{"status": "left"}, nil
	}
	return object{"status": "member"}, nil
}
