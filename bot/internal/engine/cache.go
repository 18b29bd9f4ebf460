package engine

import (
	"container/list"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/solver"
)

// cacheBytes holds a few thousand solutions.
const cacheBytes = 4 << 20

type key [sha256.Size]byte

func keyOf(p solver.Puzzle, fast bool) key {
	return sha256.Sum256(fmt.Appendf(nil, "%s %t\n%s", p.Kind(), fast, p))
}

// A cache holds the most recently used results, and knows which searches are
// running. It stays in memory, so that nobody's puzzle outlasts their records.
type cache struct {
	mu      sync.Mutex
	room    int
	recent  list.List // of *result, newest first
	results map[key]*list.Element
	running map[key]flight
}

type result struct {
	key     key
	outcome chat.Outcome
	// final is set if more time could not improve the result. Any other result is
	// given only to the requests that arrived before it was found.
	final bool
	found time.Time
	size  int
}

type flight struct {
	trial bool
	done  chan struct{}
}

func newCache(bytes int) *cache {
	return &cache{room: bytes, results: map[key]*list.Element{}, running: map[key]flight{}}
}

// claim returns a result, waiting for it if a search is running. On a miss the
// search is the caller's, who must release the key afterwards.
func (c *cache) claim(ctx context.Context, k key, a Allowance) (_ chat.Outcome, hit bool, _ error) {
	for {
		c.mu.Lock()
		if element, ok := c.results[k]; ok {
			if r := element.Value.(*result); r.final || a.Asked.Before(r.found) {
				c.recent.MoveToFront(element)
				c.mu.Unlock()
				return clone(r.outcome), true, nil
			}
		}
		other, busy := c.running[k]
		if !busy {
			c.running[k] = flight{trial: a.Trial, done: make(chan struct{})}
		}
		c.mu.Unlock()
		switch {
		case !busy:
			return chat.Outcome{}, false, nil
		case a.Trial && !other.trial:
			return chat.Outcome{}, false, chat.ErrNeedsTime
		}
		select {
		case <-other.done:
		case <-ctx.Done():
			return chat.Outcome{}, false, ctx.Err()
		}
	}
}

func (c *cache) release(k key) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.running[k].done)
	delete(c.running, k)
}

func (c *cache) add(k key, outcome chat.Outcome, final bool) {
	const entryOverhead, stringHeader = 320, 16
	r := &result{key: k, outcome: clone(outcome), final: final, found: time.Now(), size: entryOverhead}
	for _, m := range slices.Concat(outcome.Moves, outcome.Solutions) {
		r.size += stringHeader + len(m)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, ok := c.results[k]; ok {
		c.remove(old)
	}
	c.results[k] = c.recent.PushFront(r)
	for c.room -= r.size; c.room < 0; {
		c.remove(c.recent.Back())
	}
}

func (c *cache) remove(element *list.Element) {
	r := c.recent.Remove(element).(*result)
	delete(c.results, r.key)
	c.room += r.size
}

func clone(o chat.Outcome) chat.Outcome {
	o.Moves, o.Solutions = slices.Clone(o.Moves), slices.Clone(o.Solutions)
	return o
}
