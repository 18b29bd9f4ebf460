package check

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	// askTimeout is a little more than /readyz allows itself.
	askTimeout   = 3 * time.Second
	maxReadiness = 4096
)

// Running is what a running bot's /readyz says of each part, by the part's
// name. It is empty if no bot runs.
type Running map[string]string

// Address checks the address that the bot would listen on, and asks the bot
// that listens there already, if one does. optional says that the bot would move
// to another port if this one is taken.
func Address(ctx context.Context, address string, optional bool) (Section, Running) {
	s := Section{Title: "Address"}
	listener, err := net.Listen("tcp", address)
	if err == nil {
		listener.Close()
		s.Findings.Add(platform.Good, "%s is free.", address)
		return s, nil
	}
	running := askReadiness(ctx, address)
	if queue, runs := running["queue"]; runs {
		s.Findings.Either(queue == "ok", "A bot is running at "+address+".", platform.Fault, "The queue of the bot at "+address+" reports: "+queue)
		return s, running
	}
	level := platform.Fault
	if optional {
		level = platform.Note
	}
	s.Findings.Add(level, "Set UNSTUCK_LISTEN to another address, or its port to 0 for any free one: %v", err)
	return s, nil
}

func askReadiness(ctx context.Context, address string) Running {
	host, port, _ := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/readyz", nil)
	if err != nil {
		return nil
	}
	client := http.Client{
		Timeout:       askTimeout,
		Transport:     &http.Transport{DisableKeepAlives: true}, // never through a proxy
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxReadiness)) // What came before a failure still counts.
	running := Running{}
	for line := range strings.Lines(string(body)) {
		if part, state, ok := strings.Cut(strings.TrimSpace(line), ": "); ok {
			running[part] = state
		}
	}
	return running
}
