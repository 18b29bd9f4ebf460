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
	buckets map[string]*rate.Limiter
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
// The quickest rate is the one that chats share. A message queues for it only
// once its own chat has a turn free, so that a slow chat wastes no shared turn,
// and it takes its chat's turn last, so that the queueing cannot bunch two.
func (p *pacer) wait(ctx context.Context, rates []platform.Rate) error {
	rates = slices.SortedFunc(slices.Values(rates), func(a, b platform.Rate) int { return cmp.Compare(a.Every, b.Every) })
	for {
		if len(rates) > 1 {
			pause.For(ctx, p.delay(rates[1:]))
		}
		pause.For(ctx, p.pauseLeft())
		for _, r := range rates {
			if err := p.bucket(r).Wait(ctx); err != nil {
				return err
			}
		}
		// After a pause that began meanwhile, everyone queues afresh.
		if p.pauseLeft() <= 0 || ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func (p *pacer) bucket(r platform.Rate) *rate.Limiter {
	p.mu.Lock()
	defer p.mu.Unlock()
	if bucket, ok := p.buckets[r.Bucket]; ok {
		return bucket
	}
	if p.buckets == nil {
		p.buckets = map[string]*rate.Limiter{}
	}
	if len(p.buckets) >= p.sweepAt {
		// A full bucket is the same as a new one.
		maps.DeleteFunc(p.buckets, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
		p.sweepAt = 2*len(p.buckets) + 256
	}
	p.buckets[r.Bucket] = rate.NewLimiter(rate.Every(r.Every), max(r.Burst, 1))
	return p.buckets[r.Bucket]
}
