package discord

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/platform"
	at "github.com/unstuck/unstuck/bot/internal/platform/adaptertest"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
)

type mishap = fakediscord.Mishap

func hears(t *testing.T, rig *at.Rig, text string) {
	t.Helper()
	rig.Private("ann").Say(text)
	at.Equal(t, "text", rig.Next().Content.Text, text)
}

func TestGatewayRecovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		disruption mishap
		then       []mishap
		// identifies counts the first too. One means that the session was resumed.
		identifies int
	}{
		"cut":               {mishap{}, nil, 1},
		"told to reconnect": {mishap{Op: fakediscord.OpReconnect}, nil, 1},
		"passing error":     {mishap{Close: 4000}, []mishap{{Close: 4008}}, 1},
		"invalid session":   {mishap{Op: fakediscord.OpInvalidSession}, nil, 2},
		"timed out":         {mishap{Close: closeTimedOut}, nil, 2},
		"bad sequence":      {mishap{}, []mishap{{Close: closeBadSequence}}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			rig, server := start(t)
			hears(t, rig, "before")
			server.Misbehave(c.then...)
			server.Disrupt(c.disruption)
			hears(t, rig, "after")
			identifies, _ := server.Handshakes()
			at.Equal(t, "identifies", identifies, c.identifies)
		})
	}
}

func TestHungHandshakesAreAbandoned(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Inject(fake.Fault{Call: fakediscord.CallGateway, Kind: fake.ErrorPage})
	server.Misbehave(mishap{Op: fakediscord.OpReconnect}, mishap{Op: fakediscord.OpHeartbeatAck}, mishap{})
	rig := newRig(t, server, func(t *timing) { t.handshake = 700 * time.Millisecond }).Start()
	hears(t, rig, "at last")
}

func TestInvalidSessionsCannotUseUpTheIdentifies(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Misbehave(slices.Repeat([]mishap{{Op: fakediscord.OpInvalidSession}}, 1000)...)
	rig := newRig(t, server, func(t *timing) { t.reconnect = platform.Backoff{Min: time.Hour, Max: time.Hour} }).Start()
	rig.AwaitLog("reconnecting")
	if identifies, _ := server.Handshakes(); identifies > 5 {
		t.Errorf("identified %d times on one connection", identifies)
	}
}

func TestHopelessClosesEndListening(t *testing.T) {
	t.Parallel()
	for _, code := range []int{4004, 4010, 4011, 4012, 4013, 4014} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			server := fakediscord.New(t, fake.Options{})
			server.Misbehave(mishap{Close: code})
			if err := newRig(t, server).Start().AwaitEnd(); !errors.Is(err, platform.ErrRejected) {
				t.Errorf("Listen returned %v", err)
			}
			identifies, resumes := server.Handshakes()
			at.Equal(t, "handshakes", identifies+resumes, 1)
		})
	}
}
