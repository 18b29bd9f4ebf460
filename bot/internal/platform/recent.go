package platform

import (
	"hash/fnv"
	"io"
	"sync"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// recentSize is how many entries a Recent is sure to keep. It holds at most
// twice as many.
const recentSize = 2048

// A Recent is a map that forgets its oldest entries, for notes that an adapter
// can do without after a restart. The zero value is ready for concurrent use.
type Recent[V any] struct {
	mu         sync.Mutex
	young, old map[string]V
}

// Get returns the value last put under key, if it is still remembered.
func (r *Recent[V]) Get(key string) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.get(key)
}

// Put remembers a value.
func (r *Recent[V]) Put(key string, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.put(key, value)
}

// Add is Put for a key that has no value yet. It returns the value that the
// key has afterwards, and whether that is the new one.
func (r *Recent[V]) Add(key string, value V) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if present, ok := r.get(key); ok {
		return present, false
	}
	r.put(key, value)
	return value, true
}

func (r *Recent[V]) get(key string) (V, bool) {
	value, ok := r.young[key]
	if !ok {
		value, ok = r.old[key]
	}
	return value, ok
}

func (r *Recent[V]) put(key string, value V) {
	if r.young == nil || len(r.young) >= recentSize {
		r.young, r.old = map[string]V{}, r.young
	}
	r.young[key] = value
}

// Edits tells real edits from those that platforms report when a message only
// gains a preview, a pin or a reaction.
type Edits struct{ seen Recent[uint64] }

// Note remembers what a stored event's message says.
func (e *Edits) Note(ev message.Event) {
	if ev.Type == message.Said {
		e.seen.Put(ev.Origin.Chat+"/"+ev.Origin.Message, fingerprint(ev))
	}
}

// Idle reports whether ev is an edit that is known to change nothing.
func (e *Edits) Idle(ev message.Event) bool {
	if !ev.Edited {
		return false
	}
	before, ok := e.seen.Get(ev.Origin.Chat + "/" + ev.Origin.Message)
	return ok && before == fingerprint(ev)
}

func fingerprint(ev message.Event) uint64 {
	parts := []string{ev.Command, ev.Content.Text, ev.Content.Typed}
	if ev.Addressed {
		parts = append(parts, "addressed")
	}
	if ev.Content.File != nil {
		parts = append(parts, ev.Content.File.Ref)
	}
	h := fnv.New64a()
	for _, part := range parts {
		_, _ = io.WriteString(h, part+"\x00")
	}
	return h.Sum64()
}
