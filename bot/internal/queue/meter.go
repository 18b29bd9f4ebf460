package queue

import "sync"

// maxMetered bounds a meter's memory.
const maxMetered = 20_000

// A Meter says when to check an owner against their share. A check reads all that they
// hold, so it is made only after each eighth of a share that they write. They can thus
// exceed it by an eighth for each process. A Meter is safe for concurrent use.
type Meter struct {
	// Share is the bytes that one owner may hold. Zero is no limit.
	Share int64

	mu      sync.Mutex
	written map[string]int64
}

// Due notes a write, and reports whether it is time for a count.
func (m *Meter) Due(owner string, bytes int) bool {
	if m.Share == 0 {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.written == nil || len(m.written) >= maxMetered {
		m.written = map[string]int64{}
	}
	if m.written[owner] += int64(bytes); m.written[owner] < m.Share/8 {
		return false
	}
	delete(m.written, owner)
	return true
}
