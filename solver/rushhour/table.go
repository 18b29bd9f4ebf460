package rushhour

import (
	"context"
	"math/bits"
	"slices"
)

// A node is a state and the best way to it so far.
type node struct {
	state   state
	parent  int32
	moves   uint16
	squares uint16
}

const (
	// nodeBytes covers a node and its two slots, and a third more for the
	// outgrown copies that wait for the garbage collector.
	nodeBytes = (16 + 2*4) * 4 / 3
	growth    = 4
	minNodes  = 1 << 9
	maxNodes  = 1 << 29
	pollEvery = 1 << 9
)

// A table holds the states seen, in the order they were added.
type table struct {
	nodes []node
	slots []int32 // open addressing; an index into nodes plus one, or zero
	// capacity is the most nodes that memory allows, and limit the most that
	// the present search may add.
	capacity, limit int
	expanded        uint
}

func newTable(capacity int64) *table {
	return &table{capacity: int(min(max(capacity, minNodes), maxNodes))}
}

// restart leaves only the start in the table, and keeps its memory.
func (t *table) restart(limit int) {
	if t.nodes == nil {
		t.allocate()
	}
	clear(t.slots)
	t.nodes, t.limit, t.expanded = t.nodes[:0], limit, 0
	t.add(t.home(start), node{state: start})
}

func (t *table) home(s state) int {
	slot, _ := bits.Mul64(uint64(s^s>>29)*0x9e3779b97f4a7c15, uint64(len(t.slots)))
	return int(slot)
}

// find returns the index of s, or -1 and the slot to pass to add.
func (t *table) find(s state) (index int32, slot int) {
	for slot = t.home(s); ; slot++ {
		if slot == len(t.slots) {
			slot = 0
		}
		index = t.slots[slot] - 1
		if index < 0 || t.nodes[index].state == s {
			return index, slot
		}
	}
}

// add needs room, which proceed makes.
func (t *table) add(slot int, n node) int32 {
	t.nodes = append(t.nodes, n)
	t.slots[slot] = int32(len(t.nodes))
	return int32(len(t.nodes) - 1)
}

// proceed makes room for one state's neighbours, and reports whether time and
// memory let the search go on. If they do not, find is no longer reliable.
func (t *table) proceed(ctx context.Context) bool {
	if t.expanded++; t.expanded%pollEvery == 1 && ctx.Err() != nil {
		return false
	}
	need := len(t.nodes) + maxSlides
	return len(t.nodes) < t.limit && (need <= cap(t.nodes) || need <= t.capacity && t.grow(ctx))
}

// allocate takes the next of the sizes that lead up to the capacity.
func (t *table) allocate() {
	size := t.capacity
	for size/growth > max(cap(t.nodes), minNodes) {
		size /= growth
	}
	t.nodes, t.slots = make([]node, 0, size), make([]int32, 2*size)
}

func (t *table) grow(ctx context.Context) bool {
	old := t.nodes
	t.allocate()
	for i, n := range old {
		if i%(16*pollEvery) == 0 && ctx.Err() != nil {
			t.nodes = old
			return false
		}
		slot := t.home(n.state)
		for t.slots[slot] != 0 {
			if slot++; slot == len(t.slots) {
				slot = 0
			}
		}
		t.add(slot, n)
	}
	return true
}

// path returns the states from the start to the given node.
func (t *table) path(index int32) []state {
	var states []state
	for ; index > 0; index = t.nodes[index].parent {
		states = append(states, t.nodes[index].state)
	}
	states = append(states, start)
	slices.Reverse(states)
	return states
}
