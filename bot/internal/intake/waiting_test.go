package intake

import (
	"fmt"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/bot/internal/backlog"
	"github.com/unstuck/unstuck/bot/internal/message"
)

// fill sends text to a chat, each time from the next user, until it is refused.
func fill(w *waiting, chat, text string, user func(i int) string) (admitted int) {
	for ; ; admitted++ {
		ev := message.Event{ID: fmt.Sprint(chat, "/", admitted), Type: message.Said, Content: message.Content{Text: text},
			Origin: message.Origin{Chat: chat, User: user(admitted)}}
		if _, err := w.admit(backlog.Request{Event: ev}); err != nil {
			return admitted
		}
	}
}

func TestManyFloodedGroupsLeaveRoomInTheQueues(t *testing.T) {
	w := newWaiting(32 << 20)
	var total, last int
	for group := range 1000 {
		last = fill(w, fmt.Sprint(group), "level", func(i int) string { return fmt.Sprint(group, "/", i) })
		total += last
	}
	if total >= 15_000 || last == 0 {
		t.Errorf("admitted %d in all, and %d from the last group", total, last)
	}
}

func TestLongMessagesTakeOnlyAShareOfALane(t *testing.T) {
	const lane = 1 << 20
	w, text := newWaiting(lane), strings.Repeat("x", 20_000)
	if n := fill(w, "ann", text, func(int) string { return "ann" }); n != 2 {
		t.Errorf("admitted %d from one person", n)
	}
	if n := fill(w, "club", text, func(i int) string { return fmt.Sprint(i) }); n != 4 {
		t.Errorf("admitted %d from one group", n)
	}
	if n := w.inChat("club"); n != 4 {
		t.Errorf("the group has %d waiting", n)
	}
	for id := range w.requests {
		w.release(id)
	}
	if len(w.loads) != 0 {
		t.Errorf("left %v", w.loads)
	}
}
