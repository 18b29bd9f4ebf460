package discord

import (
	"errors"
	"fmt"
	"math"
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
		"cut":                {mishap{}, nil, 1},
		"told to reconnect":  {mishap{Op: fakediscord.OpReconnect}, nil, 1},
		"passing error":      {mishap{Close: 4000}, []mishap{{Close: 4008}}, 1},
		"invalid session":    {mishap{Op: fakediscord.OpInvalidSession}, nil, 2},
		"invalid, resumable": {mishap{Op: fakediscord.OpInvalidSession, Resumable: true}, nil, 1},
		"too late to resume": {mishap{}, []mishap{{Op: fakediscord.OpInvalidSession}}, 2},
		"timed out":          {mishap{Close: closeTimedOut}, nil, 2},
		"never resumed":      {mishap{}, slices.Repeat([]mishap{{Close: 4003}}, resumeTries), 2},
		"bad sequence":       {mishap{}, []mishap{{Close: closeBadSequence}}, 2},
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
	rig := newRig(t, server, func(t *timing) { t.handshake = 2 * time.Second }).Start()
	hears(t, rig, "at last")
}

func TestInvalidSessionsCannotUseUpTheIdentifies(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Misbehave(slices.Repeat([]mishap{{Op: fakediscord.OpInvalidSession}}, 1000)...)
	rig := newRig(t, server, func(t *timing) { t.reconnect = platform.Backoff{Min: time.Hour, Max: time.Hour} }).Start()
	rig.AwaitLog("reconnecting")
	identifies, _ := server.Handshakes()
	at.Equal(t, "identifies", identifies, 1)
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

func demanding(t *testing.T, demand func(*fakediscord.Gateway), tune ...func(*timing)) (*at.Rig, *fakediscord.Server) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Demand(demand)
	return newRig(t, server, tune...).Start(), server
}

func TestADeadConnectionIsResumedAfterOneHeartbeat(t *testing.T) {
	rig, server := start(t)
	hears(t, rig, "before")
	server.Misbehave(mishap{Dead: true})
	server.Disrupt(mishap{})
	hears(t, rig, "after")
	rig.AwaitLog(errNoHeartbeat.Error())
	identifies, _ := server.Handshakes()
	at.Equal(t, "identifies", identifies, 1)
	if n := server.Unanswered(); n > 1 {
		t.Errorf("%d heartbeats went unanswered", n)
	}
}

func TestTheStatusFollowsTheGateway(t *testing.T) {
	rig, server := start(t, func(t *timing) { t.reconnect = platform.Backoff{Min: time.Hour, Max: time.Hour} })
	hears(t, rig, "before")
	at.Equal(t, "up", rig.Status().Up, true)
	server.Disrupt(mishap{})
	rig.AwaitLog("reconnecting")
	at.Equal(t, "up", rig.Status().Up, false)
}

func TestALostResumeAddressLeadsToANewSession(t *testing.T) {
	rig, server := demanding(t, func(g *fakediscord.Gateway) { g.ResumeDown = true })
	server.Disrupt(mishap{})
	hears(t, rig, "after")
}

func TestAProxyMayKnowOnlyThePlainGatewayRoute(t *testing.T) {
	t.Parallel()
	server := fakediscord.New(t, fake.Options{})
	server.Inject(fake.Fault{Call: fakediscord.CallGateway, Kind: fake.NoSuchPage, Times: math.MaxInt})
	hears(t, newRig(t, server).Start(), "hello")
}

func TestShardsShareTheServersWithinTheIdentifyLimit(t *testing.T) {
	const every = 50 * time.Millisecond
	rig, server := demanding(t,
		func(g *fakediscord.Gateway) { g.Shards, g.Concurrency, g.IdentifyEvery = 3, 2, every },
		func(t *timing) { t.identify = every })
	hearsEveryServer := func(shards int) {
		server.AwaitSession()
		for i := range shards {
			fake.Sit(t, server.Group(fmt.Sprint(shards, i), "ann")).Mention("hello")
			rig.Next()
		}
		hears(t, rig, "in private")
	}
	hearsEveryServer(3)
	server.Demand(func(g *fakediscord.Gateway) { g.Shards = 5 })
	hearsEveryServer(5)
	identifies, _ := server.Handshakes()
	at.Equal(t, "identifies", identifies, 3+5)
}

func TestTheLastIdentifyOfTheDayIsNotExceeded(t *testing.T) {
	rig, server := demanding(t, func(g *fakediscord.Gateway) { g.IdentifiesLeft, g.Reset = 1, time.Now().Add(time.Hour) })
	server.Disrupt(mishap{Op: fakediscord.OpInvalidSession})
	rig.AwaitLog("sessions are used up")
	identifies, _ := server.Handshakes()
	at.Equal(t, "identifies", identifies, 1)
}

func TestIdentifyingGoesOnWhenTheDayIsOver(t *testing.T) {
	rig, _ := demanding(t, func(g *fakediscord.Gateway) { g.IdentifiesLeft, g.Reset = 0, time.Now().Add(200*time.Millisecond) })
	hears(t, rig, "the next day")
}
