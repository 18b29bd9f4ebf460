package bot

import (
	"testing"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/testkit/publicapi"
)

func TestChatCommandsAreAsPromised(t *testing.T) {
	var offered []string
	for _, cmd := range message.Commands() {
		offered = append(offered, "/"+cmd.Name)
		for _, word := range cmd.Words {
			offered = append(offered, "/"+cmd.Name+" "+word.Name)
		}
	}
	publicapi.Check(t, "chat", offered)
}
