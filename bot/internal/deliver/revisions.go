package deliver

import (
	"sync"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// maxRevisions is how many records are remembered, at least. That is plenty: two
// replies about one record arrive out of order only if they were made within moments
// of each other.
const maxRevisions = 4096

// revisions remembers the latest [message.Revision] that was delivered of each
// record. The zero value is ready.
type revisions struct {
	mu            sync.Mutex
	recent, older map[string]int
}

// advance notes that r is about to be shown, unless a later one has been.
func (rs *revisions) advance(r message.Revision) bool {
	if r.Of == "" {
		return true
	}
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if r.Number < max(rs.recent[r.Of], rs.older[r.Of]) {
		return false
	}
	if rs.recent == nil || len(rs.recent) >= maxRevisions {
		rs.recent, rs.older = map[string]int{}, rs.recent
	}
	rs.recent[r.Of] = r.Number
	return true
}
