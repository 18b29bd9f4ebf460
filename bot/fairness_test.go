package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// inGroup returns a command from one member of a group.
func (s *script) inGroup(group, user, text string) message.Event {
	ev := s.said(user, text)
	ev.Origin.Chat, ev.Origin.Group, ev.Addressed = group, true, true
	return ev
}

func TestFloodedGroupsHoldUpNoOtherChat(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends over a thousand messages")
	}
	r := newRig(t)
	r.pace = func(m platform.Message) []platform.Rate {
		return []platform.Rate{{Bucket: m.To.Chat, Every: time.Hour, Burst: 1}}
	}
	r.start()
	const groups, each = 20, 60
	for i := range groups * each {
		r.receive(t, r.inGroup(fmt.Sprint("group", i%groups), fmt.Sprint("member", i), "flood"))
	}
	eventually(t, "the backlog", func() bool { n, _ := r.process.backlog.Outbox.Depth(t.Context()); return n == groups*(each-1) })
	r.say("ann", "hello")
	r.await(t, "hello")
}

func TestLanesTakeTurnsBetweenPeopleAndGroups(t *testing.T) {
	for _, lane := range []string{"quick", "blocking", "hard"} {
		t.Run(lane, func(t *testing.T) {
			r := newRig(t)
			r.cfg.Workers, r.cfg.Budget = 1, time.Millisecond
			all := make(chan struct{})
			r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
				replies, err := recite(ctx, e, ev)
				if err == nil {
					<-all
				}
				return replies, err
			}
			r.start()
			for i := range 15 {
				r.say("mallory", fmt.Sprint(lane, "-m", i))
				r.receive(t, r.inGroup("club", fmt.Sprint("member", i), fmt.Sprint(lane, "-c", i)))
			}
			r.say("ann", lane+"-ann")
			if lane != "quick" {
				eventually(t, "ann's trial", func() bool { return strings.Contains(r.logs.String(), "moved to the slow lane\" event=one:31") })
			}
			close(all)
			r.settle()
			if at := slices.IndexFunc(r.log(), func(s string) bool { return strings.Contains(s, "-ann") }); at < 0 || at > 10 {
				t.Errorf("ann's answer came at %d of:\n%s", at, strings.Join(r.log(), "\n"))
			}
		})
	}
}

func TestARequestThatHasNotHadItsEffectIsNotOvertaken(t *testing.T) {
	r := newRig(t)
	r.cfg.Budget = time.Hour
	r.start().say("ann", "blocking", "after")
	r.receive(t, r.pressed("ann", "tap"))
	r.say("bob", "meanwhile")
	r.await(t, "meanwhile")
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		ev.Content.Text = strings.Replace(ev.Content.Text, "blocking", "done", 1)
		return recite(ctx, e, ev)
	}
	r.restart()
	r.settle()
	got := slices.DeleteFunc(r.log(), func(s string) bool { return s == "ann: popup" })
	if want := []string{"bob: post #1 meanwhile", "ann: post #2 done", "ann: post #3 after", "ann: update #0 tap"}; !slices.Equal(got, want) {
		t.Errorf("sent %q", got)
	}
}

func TestASlowPressShowsABusySign(t *testing.T) {
	r := newRig(t)
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		for r.typing.Load() == 0 && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		return recite(ctx, e, ev)
	}
	r.start().receive(t, r.pressed("ann", "hint"))
	r.expect("ann: popup", "ann: update #0 hint")
}

func TestOnePersonsUploadsLeaveRoomForOthers(t *testing.T) {
	r := newRig(t)
	r.cfg.Workers, r.cfg.StoreSize = 0, 16<<20
	r.start()
	upload := func(user string) {
		ev := r.said(user, "")
		ev.Content.File = &message.Upload{Data: make([]byte, 400_000)}
		r.receive(t, ev)
	}
	upload("ann")
	for range 16 {
		upload("mallory")
	}
	upload("bob")
	r.cfg.Workers = 1
	r.restart()
	r.settle()
	if r.count("400000 bytes") != 2+3 || r.count("no longer have that file") != 13 {
		t.Errorf("sent:\n%s", strings.Join(r.log(), "\n"))
	}
	for _, line := range r.log() {
		if !strings.HasPrefix(line, "mallory") && !strings.Contains(line, "400000 bytes") {
			t.Errorf("sent %q", line)
		}
	}
}
