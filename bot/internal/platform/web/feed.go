package web

import (
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// The feed keeps this much for pages that are away, for all visitors together.
const (
	maxBacklogBytes   = 16 << 20
	maxBacklogUpdates = 1000
)

type updateType string

const (
	shown   updateType = "message" // new, or in place of the one with its ID
	deleted updateType = "delete"
	popup   updateType = "popup"
	typing  updateType = "typing"
)

// An update is one change to a visitor's page.
type update struct {
	Type    updateType         `json:"type"`
	ID      string             `json:"id,omitempty"`
	Blocks  []message.Block    `json:"blocks,omitempty"`
	Files   []file             `json:"files,omitempty"`
	Buttons [][]message.Button `json:"buttons,omitempty"`
	// Language is the one that the bot wrote in, so that the page follows /language.
	Language string `json:"language,omitempty"`
}

type file struct {
	message.File
	Content []byte `json:"content"`
}

// An item is an encoded update, waiting for its visitor.
type item struct {
	// seq is a time in microseconds, so that it also grows across restarts.
	seq     int64
	visitor string
	message string
	// passing is set for what is not worth showing late.
	passing bool
	json    []byte
}

// A feed is the recent updates of all visitors, oldest first.
type feed struct {
	mu      sync.Mutex
	items   []item
	bytes   int
	seq     int64
	changed chan struct{} // closed and replaced on each publish
}

func newFeed() *feed { return &feed{changed: make(chan struct{})} }

func (f *feed) publish(visitor string, u update) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.seq = max(f.seq+1, time.Now().UnixMicro())
	f.bytes += len(data)
	room := maxBacklogUpdates - len(f.items) - 1
	f.items = slices.DeleteFunc(f.items, func(old item) bool {
		superseded := u.ID != "" && old.visitor == visitor && old.message == u.ID
		if !superseded && f.bytes <= maxBacklogBytes && room >= 0 {
			return false
		}
		f.bytes -= len(old.json)
		room++
		return true
	})
	passing := u.Type == popup || u.Type == typing
	f.items = append(f.items, item{seq: f.seq, visitor: visitor, message: u.ID, passing: passing, json: data})
	close(f.changed)
	f.changed = make(chan struct{})
	return nil
}

// after returns a visitor's items past seq, and a channel that closes when
// there may be more.
func (f *feed) after(visitor string, seq int64) ([]item, <-chan struct{}) {
	const stale = 5 * time.Second
	f.mu.Lock()
	defer f.mu.Unlock()
	var items []item
	for _, it := range f.items {
		if it.visitor == visitor && it.seq > seq && (!it.passing || time.Since(time.UnixMicro(it.seq)) < stale) {
			items = append(items, it)
		}
	}
	return items, f.changed
}
