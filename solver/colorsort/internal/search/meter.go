package search

import "context"

const (
	pollEvery = 1024 // nodes, a fraction of a millisecond
	unlimited = 1 << 60
)

// A meter rations work and memory. Work is counted in nodes, so that the same
// search always takes the same turns, however fast the machine is.
type meter struct {
	ctx    context.Context
	memory int64 // bytes that tables may still take
	nodes  int64
	quota  int64 // the node count at which the current turn ends
	check  int64 // the node count at which to look at quota and ctx again
	// halted tells the search that has the turn to unwind and conclude nothing.
	halted bool
}

// allow starts a turn of the given number of nodes.
func (m *meter) allow(nodes int64) {
	m.quota, m.check, m.halted = m.nodes+nodes, m.nodes, false
}

// tick counts a node and reports whether the turn goes on.
func (m *meter) tick() bool {
	m.nodes++
	return m.nodes < m.check || m.poll()
}

func (m *meter) poll() bool {
	if m.halted || m.nodes >= m.quota || m.ctx.Err() != nil {
		m.halt()
		return false
	}
	m.check = min(m.nodes+pollEvery, m.quota)
	return true
}

func (m *meter) halt() { m.halted, m.check = true, 0 }

// reserve takes memory and reports whether there was that much left.
func (m *meter) reserve(bytes int64) bool {
	if bytes > m.memory {
		return false
	}
	m.memory -= bytes
	return true
}
