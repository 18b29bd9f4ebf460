package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

// The gateway is spoken here, and not through the library, which waits for five
// missed heartbeats, ignores resume_gateway_url, identifies again on a socket
// that was told not to, and can deadlock in its handshake.

// A gatewayPlan is Discord's word on how to connect.
type gatewayPlan struct {
	URL    string
	Shards int
	Limit  identifyLimit `json:"session_start_limit"`
}

// An identifyLimit is how often the bot may start a session. Going past the
// day's Total makes Discord reset the token.
type identifyLimit struct {
	Total, Remaining int
	ResetAfter       int64 `json:"reset_after"` // in milliseconds
	// Concurrency is how many shards may identify at the same time.
	Concurrency int `json:"max_concurrency"`
}

func (a *adapter) planGateway(ctx context.Context) (gatewayPlan, error) {
	plan := gatewayPlan{Limit: identifyLimit{Total: 1000, Remaining: 1000}}
	err := a.call(ctx, request{method: http.MethodGet, path: "/gateway/bot"}, &plan)
	if turnedAway(err) { // as from a proxy that knows only this route
		err = a.call(ctx, request{method: http.MethodGet, path: "/gateway"}, &plan)
	}
	plan.Shards, plan.Limit.Concurrency = max(plan.Shards, 1), max(plan.Limit.Concurrency, 1)
	return plan, err
}

// listenToGateway keeps as many shards open as Discord asks for, until ctx ends
// or Discord refuses the bot for good.
func (a *adapter) listenToGateway(ctx context.Context, dispatch func(frame)) error {
	retry, tooFew := a.timing.redial, 0
	for ctx.Err() == nil {
		plan, err := a.planGateway(ctx)
		switch {
		case errors.Is(err, platform.ErrRejected):
			return err
		case err != nil:
			if ctx.Err() == nil {
				a.log.Warn("cannot find the gateway; trying again", "error", err)
				retry.Wait(ctx, err)
			}
			continue
		case plan.Shards <= tooFew:
			return fmt.Errorf("%w: Discord's gateway wants more than the %d shards that it recommends", platform.ErrRejected, plan.Shards)
		}
		if err := a.runShards(ctx, plan, dispatch); !errors.Is(err, errMoreShards) {
			return err
		}
		a.log.Info("the bot has outgrown its shards; starting again with more", "shards", plan.Shards)
		tooFew = plan.Shards
		pause.For(ctx, a.timing.identify)
	}
	return nil
}

func (a *adapter) runShards(ctx context.Context, plan gatewayPlan, dispatch func(frame)) error {
	a.shards.Store(int32(plan.Shards))
	gate := newIdentifyGate(plan.Limit, a.timing.identify)
	group, ctx := errgroup.WithContext(ctx)
	for id := range plan.Shards {
		s := &shard{adapter: a, id: id, plan: plan, gate: gate, dispatch: dispatch}
		// Discord wants the shards to start in order, so each takes its first turn here.
		if !s.awaitTurn(ctx) {
			break
		}
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// Status implements platform.Monitored.
func (a *adapter) Status() platform.Status {
	ready, all := a.shardsReady.Load(), a.shards.Load()
	switch {
	case ready == 0:
		return platform.Status{Trouble: "no session with the gateway"}
	case ready < all:
		return platform.Status{Up: true, Trouble: fmt.Sprintf("only %d of %d shards have a session", ready, all)}
	}
	return platform.Status{Up: true}
}

// An identifyGate keeps all the shards together within an identifyLimit.
type identifyGate struct {
	// buckets each hold the time at which one of their shards may next identify.
	// The shard whose turn it is has taken that out.
	buckets []chan time.Time
	every   time.Duration

	mu          sync.Mutex
	total, left int
	reset       time.Time
}

func newIdentifyGate(limit identifyLimit, every time.Duration) *identifyGate {
	g := &identifyGate{every: every, total: max(limit.Total, 1), left: limit.Remaining}
	g.reset = time.Now().Add(time.Duration(limit.ResetAfter) * time.Millisecond)
	for range limit.Concurrency {
		bucket := make(chan time.Time, 1)
		bucket <- time.Time{}
		g.buckets = append(g.buckets, bucket)
	}
	return g
}

func (g *identifyGate) bucket(shard int) chan time.Time { return g.buckets[shard%len(g.buckets)] }

// spend takes one of the day's identifies, or says how long it is until there are more.
func (g *identifyGate) spend() (wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.left <= 0 {
		if wait = time.Until(g.reset); wait > 0 {
			return wait
		}
		g.left, g.reset = g.total, time.Now().Add(24*time.Hour)
	}
	g.left--
	return 0
}

func (g *identifyGate) refund() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.left++
}

// awaitTurn waits until the shard may identify. It reports false if ctx ended first.
func (s *shard) awaitTurn(ctx context.Context) bool {
	select {
	case next := <-s.gate.bucket(s.id):
		pause.For(ctx, time.Until(next))
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		wait := s.gate.spend()
		if wait == 0 {
			s.hasTurn, s.identified = true, false
			return true
		}
		s.log.Warn("the day's sessions are used up, and another would reset the token; waiting", "for", wait.Round(time.Second))
		pause.For(ctx, wait)
	}
	return false
}

// endTurn lets the bucket's next shard go. The wait counts from Discord's
// answer, so that no delay on the way can bring two identifies closer together.
func (s *shard) endTurn() {
	if !s.hasTurn {
		return
	}
	s.hasTurn = false
	next := time.Now()
	if s.identified {
		next = next.Add(s.gate.every)
	} else {
		s.gate.refund()
	}
	s.gate.bucket(s.id) <- next
}
