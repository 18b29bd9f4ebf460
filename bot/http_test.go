package bot

import (
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/config"
)

func TestABotRunsThoughTheDefaultPortIsTaken(t *testing.T) {
	r := newRig(t)
	r.cfg.Listen = config.Default().Listen
	occupier, err := net.Listen("tcp", r.cfg.Listen)
	if err != nil {
		t.Skip("another program has the port, and may let go of it")
	}
	defer occupier.Close()
	r.start()
	if r.url == "" {
		t.Fatal(r.stop())
	}
	r.say("ann", "hello")
	r.expect("ann: post #1 hello")
	if logs := r.logs.String(); !strings.Contains(logs, "default port is taken") {
		t.Errorf("no warning in:\n%s", logs)
	}
}

func TestNotReadyWhileNobodyWorksOnTheRequests(t *testing.T) {
	if testing.Short() {
		t.Skip("a lane is stalled only after a quarter of a minute")
	}
	r := newRig(t)
	r.cfg.Workers = 0
	r.start().say("ann", "hello")
	eventually(t, "the stall to show", func() bool {
		time.Sleep(250 * time.Millisecond)
		status, body := r.get("/readyz")
		return status == http.StatusServiceUnavailable && strings.Contains(body, "the quick lane holds 1 ")
	})
}
