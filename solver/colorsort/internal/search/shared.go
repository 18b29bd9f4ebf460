package search

import "context"

// This file lends the meter and the table to the search for boards with obstacles.

// A Meter rations work, in nodes, and memory.
type Meter struct{ m meter }

// NewMeter returns a meter whose tables may take that many bytes together.
func NewMeter(ctx context.Context, memory int64) *Meter {
	return &Meter{meter{ctx: ctx, memory: memory}}
}

// Allow starts a turn of the given number of nodes.
func (m *Meter) Allow(nodes int64) { m.m.allow(nodes) }

// Tick counts a node and reports whether the turn goes on.
func (m *Meter) Tick() bool { return m.m.tick() }

// Halted reports whether the turn, the time or the memory has run out.
func (m *Meter) Halted() bool { return m.m.halted }

// Halt ends the turn.
func (m *Meter) Halt() { m.m.halt() }

// Nodes returns the count over all turns.
func (m *Meter) Nodes() int64 { return m.m.nodes }

// A Key is a 128-bit hash of a set of words, which are added in any order.
type Key struct{ k key }

// With returns the key with one more word.
func (k Key) With(word uint64) Key {
	x := word * 0x9e3779b97f4a7c15
	return Key{k.k.plus(key{mix(x + 0x243f6a8885a308d3), mix(x + 0x13198a2e03707344)})}
}

// A Table maps keys to non-zero bytes. Its zero value is ready for Reuse.
type Table struct{ t table }

// Reuse empties the table, frees all but its first page and puts it on a meter.
func (t *Table) Reuse(m *Meter) {
	first := t.t.firstPage()
	t.t = newTable(&m.m)
	t.t.directory = first
}

// Release is Reuse for a table that will lie idle.
func (t *Table) Release() { t.t = table{directory: t.t.firstPage()} }

// Reset forgets every entry and keeps the pages.
func (t *Table) Reset() { t.t.reset() }

// Get returns zero for a key that was never put.
func (t *Table) Get(k Key) uint8 { return t.t.get(k.k) }

// Put halts the meter if memory has run out.
func (t *Table) Put(k Key, value uint8) { t.t.put(k.k, value) }

// Full reports whether an entry has been dropped for lack of memory.
func (t *Table) Full() bool { return t.t.full }
