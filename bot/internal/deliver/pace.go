package deliver

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

// A pacer keeps sends to a platform's rates. The zero value is ready.
type pacer struct {
	mu      sync.Mutex
	buckets map[string]*bucket
	sweepAt int
	paused  time.Time
}

// pause holds every send back for d.
func (p *pacer) pause(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(d); until.After(p.paused) {
		p.paused = until
	}
}

func (p *pacer) pauseLeft() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Until(p.paused)
}

// delay returns how long it is until every one of the rates has a turn free.
func (p *pacer) delay(rates []platform.Rate) time.Duration {
	var longest time.Duration
	for _, r := range rates {
		longest = max(longest, time.Duration((1-p.bucket(r).Tokens())*float64(r.Every)))
	}
	return longest
}

// wait returns when a message under the given rates may go.
//
// The quickest of the rates is the one that all chats share, and the others are the
// chat's own. The order matters. A message first waits until its own chat has a turn
// free, so that a slow chat wastes no shared turn. It then takes the shared turn, and
// its chat's turn last, so that a long wait for the shared one cannot bring two of a
// chat's messages closer together.
func (p *pacer) wait(ctx context.Context, rates []platform.Rate, backlogged bool) error {
	rates = slices.SortedFunc(slices.Values(rates), func(a, b platform.Rate) int { return cmp.Compare(a.Every, b.Every) })
	for {
		if len(rates) > 1 {
			pause.For(ctx, p.delay(rates[1:]))
		}
		pause.For(ctx, p.pauseLeft())
		for i, r := range rates {
			var err error
			if i == 0 {
				err = p.bucket(r).share(ctx, backlogged)
			} else {
				err = p.bucket(r).Wait(ctx)
			}
			if err != nil {
				return err
			}
		}
		// After a pause that began meanwhile, everyone queues afresh.
		if p.pauseLeft() <= 0 || ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// A bucket holds the turns of one rate.
type bucket struct {
	*rate.Limiter
	every time.Duration
	// light and backlogged each let one message at a time ask the Limiter for a turn:
	// one from the chats without a backlog, and one from those with.
	light, backlogged chan struct{}
}

// share takes a turn of a rate that chats share. A chat with a backlog first lets
// the bucket fill almost to the top. That costs it no turns, since it takes them
// as fast as they come, and it leaves a burst for any other chat to use at once.
func (b *bucket) share(ctx context.Context, backlogged bool) error {
	front := b.light
	if backlogged {
		front = b.backlogged
	}
	select {
	case front <- struct{}{}:
		defer func() { <-front }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if backlogged {
		pause.For(ctx, time.Duration((float64(b.Burst()-1)-b.Tokens())*float64(b.every)))
	}
	return b.Wait(ctx)
}

func (p *pacer) bucket(r platform.Rate) *bucket {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b, ok := p.buckets[r.Bucket]; ok {
		return b
	}
	if p.buckets == nil {
		p.buckets = map[string]*bucket{}
	}
	if len(p.buckets) >= p.sweepAt {
		// A full bucket is the same as a new one.
		maps.DeleteFunc(p.buckets, func(_ string, b *bucket) bool { return b.Tokens() >= float64(b.Burst()) })
		p.sweepAt = 2*len(p.buckets) + 256
	}
	p.buckets[r.Bucket] = &bucket{Limiter: rate.NewLimiter(rate.Every(r.Every), max(r.Burst, 1)), every: r.Every,
		light: make(chan struct{}, 1), backlogged: make(chan struct{}, 1)}
	return p.buckets[r.Bucket]
}
